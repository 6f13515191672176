#include "overlay/match/action_forms.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/widgets.h"
#include "record/numbers.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::overlay {
namespace {

void Fields(Form& form, action::Place& place) {
  Hint("The umpire's hand: it is not judged.");
  form.Where(place.unit, place.placement);
}

void Fields(Form& form, action::Start& start) {
  Hint("Ends the setting up, and opens round 1.");
  if (!form.game.neutrals.empty() && !form.state.neutral_entry_round &&
      form.game.rules.neutral_alignment == NeutralAlignment::kDice) {
    form.OneDie("Die for the neutrals' round", start.neutral_die);
  }
}

void KindAndRoll(const RuleSet& set, action::Move& move) {
  if (set.kinds.empty()) return;
  std::vector<std::string> names(set.kinds.size() + 1, "Whichever fits");
  std::ranges::transform(set.kinds, names.begin() + 1, &KindOfMove::name);
  if (std::size_t chosen = move.kind ? *move.kind + 1 : 0; Choice("Kind", chosen, names)) {
    move.kind = chosen > 0 ? std::optional(chosen - 1) : std::nullopt;
    move.roll.reset();
  }
  const Allowance allowance = move.kind ? set.kinds[*move.kind].allowance : Allowance();
  if (allowance.dice == 0) return;
  if (bool rolled = move.roll.has_value(); Checkbox("The dice are rolled", rolled))
    move.roll = rolled ? std::optional(allowance.dice) : std::nullopt;
  if (move.roll)
    NumberField("Their total", *move.roll, allowance.dice, allowance.dice * allowance.faces);
}

void Fields(Form& form, action::Move& move) {
  form.Where(move.unit, move.placement);
  if (form.right_click) {
    if (!move.via) move.via.emplace();
    move.via->push_back(*form.right_click);
  }
  std::vector<std::string> ways{"Any lawful way", "Straight"};
  if (move.via && !move.via->empty())
    ways.push_back(fmt::format("By {} waypoints", move.via->size()));
  std::size_t way = move.via ? ways.size() - 1 : 0;
  if (Choice("Path", way, ways)) {
    move.via = way == 0 ? std::nullopt : std::optional(std::vector<TablePoint>{});
  }
  if (form.game.rules.set) KindAndRoll(*form.game.rules.set, move);
  Hint("A right click on the table adds a waypoint.");
}

void Fields(Form& form, action::Pass& pass) {
  form.Pick("To", pass.to, form.game.players, "The next player");
}

void Fields(Form&, action::Next&) { Hint("Closes this phase. The baton stays where it is."); }

TablePoint NearestOnPath(const std::vector<TablePoint>& path, TablePoint point) {
  TablePoint best = path.front();
  for (std::size_t i = 1; i < path.size(); ++i) {
    const TableVector leg = path[i] - path[i - 1], off = point - path[i - 1];
    const double square = Length(leg).value * Length(leg).value;
    if (square == 0) continue;
    const double along = (leg.x.value * off.x.value + leg.y.value * off.y.value) / square;
    const TablePoint foot = path[i - 1] + leg * std::clamp(along, 0., 1.);
    if (Distance(foot, point) < Distance(best, point)) best = foot;
  }
  return best;
}

void Fields(Form& form, action::Contest& contest) {
  form.Pick("Stop", contest.unit, form.game.units);
  form.Pick("By", contest.by, form.game.units);
  const std::optional<MoveRecord>& move = form.state.units[contest.unit].move;
  if (form.click && move && !move->path.empty())
    form.click = NearestOnPath(move->path, *form.click);
  form.Point("Where on its path", contest.at);
  Checkbox("The umpire agrees", contest.umpire_agrees);
}

void Fields(Form& form, action::Argue& argue) {
  form.Pick("Player", argue.player, form.game.players);
  TextField("Argues that", argue.text, "what happens, and why");
  form.ChanceFields(argue.chance);
  form.Units("Reveals", argue.reveal, false);
  form.Units("Removes", argue.remove, false);
}

void Fields(Form& form, action::Trouble& trouble) {
  Hint("If it fails, the hidden units are revealed.");
  form.Units("Units", trouble.units, true);
  TextField("Argues that", trouble.text, "why they stay unseen");
  form.ChanceFields(trouble.chance);
}

void Fields(Form& form, action::Nominate& nominate) {
  form.Pick("Superior", nominate.by, form.game.players);
  form.Pick("Hands to", nominate.to, form.game.players);
  form.Units("Units", nominate.units, true);
}

void Fields(Form& form, action::Arrive& arrive) {
  form.Units("Units", arrive.units, true);
  form.Pick("Entry point", arrive.entry, form.game.entry_points);
  NumberField("Turns unopposed", arrive.unopposed, 0, 99);
}

void Fields(Form& form, action::Deploy& deploy) {
  form.Where(deploy.unit, deploy.placement);
  form.Pick("Entry point", deploy.entry, form.game.entry_points, "Where it arrived");
  Checkbox("With hasty fortifications", deploy.fortified);
}

void Fields(Form& form, action::Divert& divert) {
  form.Units("Units", divert.units, true);
  form.Pick("To", divert.to, form.game.entry_points);
}

void Steering(const Form& form, action::March& march, CounterId counter, const std::string& name) {
  const std::vector<EntryId>& choices = form.now.counters[counter].steering;
  if (choices.size() < 2) return;
  for (const PlayerId player : form.on_phones) {
    if (form.game.players[player].owner == Owner(form.game.march.counters[counter].side))
      return Hint("It is steered on a phone, in secret.");
  }
  const std::optional<EntryId> bound =
      march.steer.contains(counter) ? march.steer[counter] : form.state.counters[counter].bound_for;
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const EntryId entry : choices) names.push_back("To " + form.game.entry_points[entry].name);
  std::size_t chosen = std::find(choices.begin(), choices.end(), bound) - choices.begin();
  if (Choice("##Steer " + name, chosen, names)) march.steer[counter] = choices[chosen];
}

// Counters go by their public labels, and a dummy's row is like any other (A9).
void Fields(Form& form, action::March& march) {
  const std::vector<CounterId>& counters = form.now.to_march;
  if (counters.empty()) Hint("No counter can move in this turn.");
  for (const CounterId counter : counters) {
    const WithId id(counter.index);
    const std::string& name = form.now.counters[counter].face.label;
    std::optional<Die> die;
    if (march.dice.contains(counter)) die = march.dice[counter];
    Emblem(form.game, form.game.march.counters[counter].side);
    form.OneDie(name, die);
    march.dice.erase(counter);
    if (die) march.dice[counter] = *die;
    Steering(form, march, counter, name);
  }
}

void Fields(Form& form, action::NeutralEntry& entry) {
  form.OneDie("Die", entry.die);
  if (!entry.die || entry.die->face > 2) return entry.round.reset();
  bool named = entry.round.has_value();
  if (Checkbox("Name another round", named)) entry.round = named ? std::optional(3) : std::nullopt;
  if (entry.round) NumberField("Round", *entry.round, 1, 99);
}

void Fields(Form& form, action::AlignNeutrals& align) {
  Hint("Odd gives the first mover's side the neutral on its right; even, the one on its left.");
  form.OneDie("Die", align.die);
}

void Fields(Form& form, action::Treaty& treaty) {
  form.Pick("Neutral", treaty.neutral, form.game.neutrals);
  form.Pick("Joins", treaty.joins, form.game.sides);
}

// Returns whether it is still a casualty.
bool CasualtyFields(Form& form, action::Casualty& casualty) {
  const WithId id(casualty.unit.index);
  bool hit = true;
  Checkbox(form.game.units[casualty.unit].name, hit);
  const std::string shown = casualty.points ? fmt::format("{:g}", casualty.points->value) : "all";
  ParsedField("Points lost", shown, [&](const std::string& typed) {
    if (typed.empty() || typed == "all") return casualty.points.reset();
    const double points = record::ParseNumber(typed);
    if (points < 0) throw InputError("Give a number of points, or all.");
    casualty.points = Points{points};
  });
  if (!casualty.points) form.Bases(casualty.unit, casualty.bases);
  return hit;
}

void Fields(Form& form, action::Fire& fire) {
  const Game& game = form.game;
  std::vector<std::string> firers;
  for (const Side& side : game.sides) firers.push_back(side.name);
  for (const Unit& unit : game.units) firers.push_back(unit.name);
  const auto* unit = std::get_if<UnitId>(&fire.by);
  std::size_t by = unit != nullptr ? unit->index + 2 : std::get<SideId>(fire.by).index;
  if (Choice("Fired by", by, firers)) {
    fire.by = by < 2 ? decltype(fire.by)(SideId{by}) : UnitId{by - 2};
    fire.firer_assumed = false;
  }
  form.Point("Where it lands", fire.at);
  LengthField("Radius", fire.radius, game.display);

  std::optional<UnitId> added;
  form.Pick("Casualties", added, game.units, "Add a unit");
  std::vector<action::Casualty> kept;
  for (action::Casualty& casualty : fire.casualties) {
    if (CasualtyFields(form, casualty)) kept.push_back(casualty);
  }
  const auto listed = [&](UnitId id) {
    return std::ranges::count(fire.casualties, id, &action::Casualty::unit) > 0;
  };
  for (const UnitId id : form.now.UnitsWithin(fire.at, fire.radius)) {
    if (listed(id)) continue;
    const WithId row(id.index);
    if (bool hit = false; Checkbox(game.units[id].name, hit)) added = id;
  }
  if (added && !listed(*added)) kept.push_back({*added});
  fire.casualties = std::move(kept);
}

void Fields(Form& form, action::Melee& melee) {
  if (form.clicked_unit) melee.against = *form.clicked_unit;
  form.Pick("Attacker", melee.unit, form.game.units);
  form.Pick("Against", melee.against, form.game.units);
}

void Fields(Form& form, action::Retire& retire) {
  form.Pick("Side", retire.side, form.game.sides);
  form.Units("Units", retire.units, true);
  Points worth;
  for (const UnitId unit : retire.units) worth += form.game.units[unit].points;
  Hint(fmt::format("Points owed: {:g}. Points retiring: {:g}.", form.state.owed[retire.side].value,
                   worth.value));
}

void Fields(Form& form, action::Remove& remove) {
  form.Units("Units", remove.units, true);
  if (remove.units.size() != 1) return remove.bases.clear();
  form.Bases(remove.units.front(), remove.bases);
}

void Fields(Form& form, action::End& end) {
  Hint("Nothing more is judged after this. Undo takes it back.");
  Paragraph("Who won, for the report?", colour::kMuted);
  enum : std::size_t { kDrawn = 2, kUnsaid };
  std::size_t result = end.drawn ? kDrawn : kUnsaid;
  if (end.winner) result = end.winner->index;
  SegmentedControl(
      "##Result", result,
      {form.game.sides.front().name, form.game.sides.back().name, "A draw", "Not said"});
  end = {result < kDrawn ? std::optional(SideId{result}) : std::nullopt, result == kDrawn};
}

}  // namespace

std::string TitleOf(const Action& action) {
  constexpr std::array<const char*, std::variant_size_v<Action>> kTitles{"Place",
                                                                         "Start the battle",
                                                                         "Move",
                                                                         "Pass the baton",
                                                                         "Next phase",
                                                                         "Contest a move",
                                                                         "Argument",
                                                                         "Trouble Argument",
                                                                         "Nominate",
                                                                         "Arrive",
                                                                         "Deploy",
                                                                         "Divert",
                                                                         "March turn",
                                                                         "Neutrals' round",
                                                                         "Neutrals' sides",
                                                                         "Treaty",
                                                                         "Fire",
                                                                         "Melee",
                                                                         "Retire",
                                                                         "Remove casualties",
                                                                         "End the game"};
  return kTitles.at(action.index());
}

void FillIn(Form& form, Action& action) {
  std::visit([&](auto& chosen) { Fields(form, chosen); }, action);
}

}  // namespace umpire::overlay
