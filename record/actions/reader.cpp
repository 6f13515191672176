#include "record/actions/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/actions/vocabulary.h"
#include "record/words.h"

namespace umpire::record {
namespace {

using yaml::Fields;
using yaml::Sign;
using yaml::Value;

template <typename... Kinds>
std::vector<Action> DefaultOfEachAlternative(const std::variant<Kinds...>& /*of_these*/) {
  return {Kinds{}...};
}

const std::vector<Action>& BlankActions() {
  static const std::vector<Action> kBlanks = DefaultOfEachAlternative(Action{});
  return kBlanks;
}

// `4` was rolled by a player, and `{rolled: 4}` by the program.
std::optional<Die> ReadDie(const Value& value) {
  const Value face = value.IsMap() ? value.Map({"rolled"}).Required("rolled", "4") : value;
  const std::optional<int> number = face.Whole(1, 6);
  return number ? std::optional(Die{*number, value.IsMap()}) : std::nullopt;
}

action::Chance ReadChance(const Fields& fields) {
  return {.succeeds = fields["succeeds"].Flag(),
          .strength = fields["strength"].Word(kStrengthWords).value_or(Strength::kAverage),
          .die = ReadDie(fields["die"])};
}

// Under a rule set a base may leave out its facing, and then keeps it.
void ReadPoses(const Value& value, bool needs_facing, Placement& placement) {
  std::vector<Pose>& poses = placement.bases;
  for (const Value& item : value.Items(limit::kBases)) {
    const Fields fields = item.Map({"at", "facing"});
    const Value facing =
        placement.facing || !needs_facing ? fields["facing"] : fields.Required("facing", "0");
    if (!facing && !placement.facing) placement.unturned.push_back(poses.size());
    poses.push_back({fields.Required("at", "[900, 200]").Point().value_or(TablePoint{}),
                     facing.Facing().value_or(placement.facing.value_or(0_deg))});
  }
  if (poses.empty()) value.Fault("this is empty. Give `{at: [x, y], facing: 0}` for each base.");
}

void ReadKindAndRoll(const Fields& fields, const std::optional<RuleSet>& set, action::Move& move) {
  if (!set || set->kinds.empty()) {
    for (const char* key : {"as", "roll"}) {
      if (fields[key]) fields[key].Fault("this game has no kinds of move. Take it out.");
    }
    return;
  }
  yaml::NameList kinds("kind of move");
  int least = 1, most = 0;
  for (const KindOfMove& kind : set->kinds) {
    kinds.Add(kind.name);
    most = std::max(most, kind.allowance.dice * kind.allowance.faces);
  }
  move.kind = kinds.IndexOf(fields["as"]);
  if (move.kind) {
    const Allowance& allowance = set->kinds[*move.kind].allowance;
    least = allowance.dice;
    most = allowance.dice * allowance.faces;
  }
  if (most == 0 && fields["roll"])
    return fields["roll"].Fault("this move rolls no dice. Take it out.");
  move.roll = fields["roll"].Whole(least, most);
}

}  // namespace

void RequireNoValue(const Value& value) {
  if (!value.IsText()) {
    static_cast<void>(value.Map({}));
  } else if (ParseYesOrNo(value.Text().value_or("")) != true) {
    value.Fault("this action takes no value. Write just its name.");
  }
}

ActionReader::ActionReader(const Game& game)
    : game_(game),
      sides_("side", game.sides),
      neutrals_("neutral", game.neutrals),
      players_("player", game.players),
      units_("unit", game.units),
      entries_("entry point", game.entry_points),
      counters_("counter", game.march.counters) {}

const std::vector<std::string_view>& ActionReader::Words() {
  static const std::vector<std::string_view> kWords = [] {
    std::vector<std::string_view> words;
    for (const Action& blank : BlankActions()) words.push_back(NameOf(blank));
    return words;
  }();
  return kWords;
}

Action ActionReader::Read(std::string_view word, const Value& value) const {
  Action action = BlankActions().at(std::ranges::find(Words(), word) - Words().begin());
  std::visit([&](auto& chosen) { Fill(chosen, value); }, action);
  return action;
}

std::vector<UnitId> ActionReader::ReadUnits(const Value& value) const {
  std::vector<UnitId> units;
  for (const Value& item : value.Items(limit::kUnits)) {
    const std::optional<UnitId> unit = units_.Find(item);
    if (!unit) continue;
    if (std::ranges::find(units, *unit) != units.end()) {
      item.Fault(Quoted(game_.units[*unit].name) + " is named twice. Name it once.");
    }
    units.push_back(*unit);
  }
  return units;
}

std::vector<std::size_t> ActionReader::ReadBaseNumbers(const Value& value,
                                                       std::optional<UnitId> unit) const {
  const std::size_t count = unit ? game_.units[*unit].bases.size() : limit::kBases;
  std::vector<std::size_t> bases;
  for (const Value& item : value.Items(limit::kBases)) {
    const std::optional<int> number = item.Whole(1, static_cast<int>(count));
    if (!number) continue;
    if (std::ranges::find(bases, static_cast<std::size_t>(*number - 1)) != bases.end()) {
      item.Fault(fmt::format("base {} is named twice. Name it once.", *number));
    }
    bases.push_back(*number - 1);
  }
  return bases;
}

template <typename PlacingAction>
void ActionReader::FillPlacement(PlacingAction& placing, const Fields& fields,
                                 std::string_view where) const {
  const std::optional<UnitId> unit = units_.Find(fields.Required("unit", "NAME"));
  placing.unit = unit.value_or(UnitId{});
  Placement& placement = placing.placement;
  placement.facing = fields["facing"].Facing();
  if (fields.OneOf({where, "bases"}) == "bases") {
    ReadPoses(fields["bases"], !game_.rules.set, placement);
  } else {
    placement.at = fields[where].Point().value_or(TablePoint{});
  }
  if (unit && placement.bases.size() > game_.units[*unit].bases.size()) {
    fields["bases"].Fault(fmt::format("this places {} bases, and {} has {}. Give one for each.",
                                      placement.bases.size(), Quoted(game_.units[*unit].name),
                                      game_.units[*unit].bases.size()));
  }
  placement.assumed = ReadBaseNumbers(fields["assumed"], unit);
  placing.plus_minus = fields["plus_minus_mm"].Length(Sign::kNotNegative).value_or(0_mm);
}

void ActionReader::Fill(action::Place& place, const Value& value) const {
  FillPlacement(place, value.Map({"unit", "at", "facing", "bases", "assumed", "plus_minus_mm"}),
                "at");
}

void ActionReader::Fill(action::Start& start, const Value& value) {
  if (value.IsMap()) {
    start.neutral_die = ReadDie(value.Map({"neutral_die"})["neutral_die"]);
  } else {
    RequireNoValue(value);
  }
}

void ActionReader::Fill(action::Move& move, const Value& value) const {
  const Fields fields = value.Map({"unit", "to", "facing", "bases", "via", "assumed",
                                   "plus_minus_mm", "seen", "phase_unknown", "as", "roll"});
  ReadKindAndRoll(fields, game_.rules.set, move);
  FillPlacement(move, fields, "to");
  move.via = fields["via"].Path();
  move.seen = fields["seen"].Flag().value_or(false);
  move.phase_unknown = fields["phase_unknown"].Flag().value_or(false);
}

void ActionReader::Fill(action::Pass& pass, const Value& value) const {
  if (value.IsText() && NameKey(value.Text().value_or("")) == "true") return;
  pass.to = players_.Find(value.IsText() ? value : value.Map({"to"})["to"]);
}

void ActionReader::Fill(action::Next& /*next*/, const Value& value) { RequireNoValue(value); }

void ActionReader::Fill(action::Contest& contest, const Value& value) const {
  const Fields fields = value.Map({"unit", "by", "at", "umpire_agrees"});
  contest = {.unit = units_.Required(fields, "unit"),
             .by = units_.Required(fields, "by"),
             .at = fields.Required("at", "[900, 300]").Point().value_or(TablePoint{}),
             .umpire_agrees = fields["umpire_agrees"].Flag().value_or(false)};
}

void ActionReader::Fill(action::Argue& argue, const Value& value) const {
  const Fields fields =
      value.Map({"player", "text", "strength", "die", "succeeds", "reveal", "remove"});
  argue = {.player = players_.Required(fields, "player"),
           .text = fields["text"].Text().value_or(""),
           .chance = ReadChance(fields),
           .reveal = ReadUnits(fields["reveal"]),
           .remove = ReadUnits(fields["remove"])};
}

void ActionReader::Fill(action::Trouble& trouble, const Value& value) const {
  const Fields fields = value.Map({"units", "text", "strength", "die", "succeeds"});
  trouble = {.units = ReadUnits(fields.Required("units", "[NAME]")),
             .text = fields["text"].Text().value_or(""),
             .chance = ReadChance(fields)};
}

void ActionReader::Fill(action::Nominate& nominate, const Value& value) const {
  const Fields fields = value.Map({"by", "to", "units"});
  nominate = {.by = players_.Required(fields, "by"),
              .to = players_.Required(fields, "to"),
              .units = ReadUnits(fields.Required("units", "[NAME]"))};
}

void ActionReader::Fill(action::Arrive& arrive, const Value& value) const {
  const Fields fields = value.Map({"units", "entry", "unopposed"});
  arrive = {.units = ReadUnits(fields.Required("units", "[NAME]")),
            .entry = entries_.Required(fields, "entry"),
            .unopposed = fields["unopposed"].Whole(0, limit::kRounds).value_or(0)};
}

void ActionReader::Fill(action::Deploy& deploy, const Value& value) const {
  const Fields fields = value.Map(
      {"unit", "at", "facing", "bases", "entry", "fortified", "assumed", "plus_minus_mm"});
  FillPlacement(deploy, fields, "at");
  deploy.entry = entries_.Find(fields["entry"]);
  deploy.fortified = fields["fortified"].Flag().value_or(false);
}

void ActionReader::Fill(action::Divert& divert, const Value& value) const {
  const Fields fields = value.Map({"units", "to"});
  divert = {.units = ReadUnits(fields.Required("units", "[NAME]")),
            .to = entries_.Required(fields, "to")};
}

void ActionReader::Fill(action::March& march, const Value& value) const {
  const Fields fields = value.Map({"dice", "steer"});
  for (const auto& [name, face] : fields["dice"].Entries(NameKey)) {
    const std::optional<CounterId> counter = counters_.Find(name);
    const std::optional<Die> die = ReadDie(face);
    if (!face) name.Fault("this counter has no die. Write it like `Blue van: 4`.");
    if (counter && die) march.dice[*counter] = *die;
  }
  for (const auto& [name, to] : fields["steer"].Entries(NameKey)) {
    const std::optional<CounterId> counter = counters_.Find(name);
    const std::optional<EntryId> entry = entries_.Find(to);
    if (!to) name.Fault("this counter has no entry point. Write it like `Blue van: West road`.");
    if (counter && entry) march.steer[*counter] = *entry;
  }
}

void ActionReader::Fill(action::NeutralEntry& entry, const Value& value) {
  const Fields fields = value.Map({"die", "round"});
  entry = {.die = ReadDie(fields["die"]), .round = fields["round"].Whole(1, limit::kRounds)};
}

void ActionReader::Fill(action::AlignNeutrals& align, const Value& value) {
  align.die = ReadDie(value.Map({"die"})["die"]);
}

void ActionReader::Fill(action::Treaty& treaty, const Value& value) const {
  const Fields fields = value.Map({"neutral", "joins"});
  treaty = {.neutral = neutrals_.Required(fields, "neutral"),
            .joins = sides_.Required(fields, "joins")};
}

action::Casualty ActionReader::ReadCasualty(const Value& value) const {
  if (!value.IsMap()) return {.unit = units_.Find(value).value_or(UnitId{})};
  const Fields fields = value.Map({"unit", "points", "bases"});
  const std::optional<UnitId> unit = units_.Find(fields.Required("unit", "NAME"));
  if (fields.Mentions("bases") && fields["bases"].Items(limit::kBases).empty()) {
    fields["bases"].Fault("this is empty. Number the bases, or leave it out for the whole unit.");
  }
  return {.unit = unit.value_or(UnitId{}),
          .points = fields["points"].ArmyPoints(),
          .bases = ReadBaseNumbers(fields["bases"], unit)};
}

void ActionReader::Fill(action::Fire& fire, const Value& value) const {
  const Fields fields = value.Map({"side", "unit", "at", "radius", "casualties", "firer_assumed"});
  if (fields.OneOf({"side", "unit"}) == "unit") {
    fire.by = units_.Required(fields, "unit");
  } else {
    fire.by = sides_.Find(fields["side"]).value_or(SideId{});
  }
  fire.at = fields.Required("at", "[1600, 600]").Point().value_or(TablePoint{});
  fire.radius = fields["radius"].Length(Sign::kNotNegative).value_or(0_mm);
  for (const Value& item : fields["casualties"].Items(limit::kUnits)) {
    fire.casualties.push_back(ReadCasualty(item));
  }
  fire.firer_assumed = fields["firer_assumed"].Flag().value_or(false);
}

void ActionReader::Fill(action::Melee& melee, const Value& value) const {
  const Fields fields = value.Map({"unit", "against"});
  melee = {.unit = units_.Required(fields, "unit"), .against = units_.Required(fields, "against")};
}

void ActionReader::Fill(action::Retire& retire, const Value& value) const {
  const Fields fields = value.Map({"side", "units", "assumed"});
  retire = {.side = sides_.Required(fields, "side"),
            .units = ReadUnits(fields.Required("units", "[NAME]")),
            .assumed = fields["assumed"].Flag().value_or(false)};
}

void ActionReader::Fill(action::Remove& remove, const Value& value) const {
  const Fields fields = value.Map({"units", "unit", "bases"});
  const std::string_view key = fields.OneOf({"units", "unit"});
  if (!key.empty()) remove.units = ReadUnits(fields[key]);
  if (remove.units.size() == 1) {
    remove.bases = ReadBaseNumbers(fields["bases"], remove.units.front());
    // No bases would mean all of them, which is the opposite of what was typed.
    if (fields.Mentions("bases") && fields["bases"].Items(limit::kBases).empty()) {
      fields["bases"].Fault("this is empty. Number the bases, or leave it out to remove the unit.");
    }
  } else if (remove.units.size() > 1 && fields["bases"]) {
    fields["bases"].Fault("these can be of only one unit. Write a `remove` for each.");
  }
}

void ActionReader::Fill(action::End& end, const Value& value) const {
  if (value.IsText()) {
    if (ParseYesOrNo(value.Text().value_or("")) != true)
      value.Fault("write `end`, `end: {winner: Blue}` or `end: {drawn: yes}`.");
    return;
  }
  const Fields fields = value.Map({"winner", "drawn"});
  end.winner = sides_.Find(fields["winner"]);
  end.drawn = fields["drawn"].Flag().value_or(false);
  if (end.winner && end.drawn) value.Fault("a drawn game has no winner. Give one or the other.");
}

}  // namespace umpire::record
