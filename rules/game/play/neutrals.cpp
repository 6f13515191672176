#include "rules/game/play/neutrals.h"

#include "rules/game/play/oddities.h"
#include "rules/game/queries/command.h"
#include "rules/table/zone.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::play {
namespace {

using geometry::Vec;

void RequireNeutrals(const RulingContext& context) {
  if (!context.game.neutrals.empty()) return;
  throw InputError(
      fmt::format("{} needs neutrals, and the game has none: add them, or leave it out",
                  context.ruling.action));
}

// Gives whether dice may be rolled at all.
bool CheckDiceAreUsed(RulingContext& context) {
  RequireNeutrals(context);
  if (NeutralsUseDice(context.game)) return true;
  context.Fault(Rule::kNoDice, "The neutrals join by treaty in this game, so no die is rolled.");
  context.ruling.summary = "Nothing changes.";
  return false;
}

Vec CentreOfArea(const geometry::Chain& ring) {
  Vec moment;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    moment = moment + (ring[0] + ring[i - 1] + ring[i]) *
                          (Cross(ring[i - 1] - ring[0], ring[i] - ring[0]) / 6);
  }
  const double area = SignedArea(ring);
  return area != 0 ? moment * (1 / area) : ring.front();
}

std::optional<Vec> WhereNeutralLies(const Game& game, const Neutral& neutral) {
  if (!neutral.sector.empty()) return CentreOfArea(geometry::ToChain(neutral.sector));
  if (!neutral.road || !game.entry_points[*neutral.road].at) return std::nullopt;
  return geometry::ToVec(*game.entry_points[*neutral.road].at);
}

// One whose road has not been seen is taken to lie across the table from the other. So is the
// second of a game that has only one, whose id may be given.
NeutralId NeutralOnRight(RulingContext& context, SideId side) {
  const Game& game = context.game;
  const Vec right = -LeftOf(geometry::InwardFrom(game.sides[side].edge));
  const Vec middle = geometry::BoundsOf(game.table).high * 0.5;
  const std::optional<Vec> first = WhereNeutralLies(game, game.neutrals[NeutralId{0}]);
  const std::optional<Vec> second =
      game.neutrals.size() > 1 ? WhereNeutralLies(game, game.neutrals.back()) : std::nullopt;
  const double lead = Dot(first.value_or(middle) - second.value_or(middle), right);
  if (!first && !second) {
    context.unsure = true;
    context.Note(
        Rule::kEntryUnseen,
        "No neutral's road has been seen, so the first listed is taken to be on the right.");
  }
  return {lead >= -geometry::kLengthEpsilon ? 0U : 1U};
}

void Join(RulingContext& context, NeutralId neutral, SideId side) {
  const Game& game = context.game;
  MatchState& state = context.state;
  state.neutrals[neutral] = {.side = side};
  PlayerId commander = FirstBatonPlayer(game, side);
  for (const PlayerId player : game.players.Ids()) {
    if (game.players[player].owner != Owner{neutral}) continue;
    commander = player;
    if (std::ranges::count(state.baton_order, player) == 0) state.baton_order.push_back(player);
  }
  for (const UnitId unit : game.units.Ids()) {
    if (game.units[unit].owner != Owner{neutral}) continue;
    state.units[unit].side = side;
    state.units[unit].commander = commander;
  }
  context.Note(Rule::kNeutralJoins,
               fmt::format("{} joins {}, and {} moves its units.", context.Name(neutral),
                           context.Name(side), context.Name(commander)),
               neutral);
}

}  // namespace

bool NeutralsUseDice(const Game& game) {
  return !game.neutrals.empty() && game.rules.neutral_alignment == NeutralAlignment::kDice;
}

std::string AlignmentDueInWords(const Game& game) {
  return fmt::format("The neutrals enter: {} rolls one die to see which joins it.",
                     game.sides[FirstMover(game)].name);
}

void CheckNeutralStrength(RulingContext& context) {
  const auto neutral = std::ranges::count_if(context.game.units, [](const Unit& unit) {
    return std::holds_alternative<NeutralId>(unit.owner);
  });
  const auto allowed = (std::ssize(context.game.units) - neutral) / 2;
  if (neutral <= allowed) return;
  context.Fault(Rule::kNeutralStrength,
                fmt::format("The neutrals have {}, but may have only {}: half as many as the two "
                            "sides together.",
                            CountInWords(neutral, "unit"), allowed));
}

int RollNeutralEntry(RulingContext& context, const std::optional<Die>& die) {
  const int face = context.UseDie(die, "neutral entry");
  return face >= 3 ? face : face + 6;
}

void JoinWaitingNeutrals(RulingContext& context) {
  const MatchState& state = context.state;
  for (const NeutralId neutral : context.game.neutrals.Ids()) {
    const std::optional<SideId> promised = state.neutrals[neutral].promised;
    if (promised && (!state.baton || SideOf(context.game, state, *state.baton) == promised)) {
      Join(context, neutral, *promised);
    }
  }
}

void Judge(RulingContext& context, const action::NeutralEntry& entry) {
  if (entry.round && *entry.round < 1) {
    throw InputError(fmt::format("there is no round {}: name one from 1 on", *entry.round));
  }
  if (!CheckDiceAreUsed(context)) return;
  const int rolled = RollNeutralEntry(context, entry.die);
  const int face = context.ruling.dice.back().die.face;
  if (context.state.neutral_entry_round) {
    context.Fault(Rule::kWrongPhase,
                  fmt::format("That die has been rolled already: the neutrals enter in round {}.",
                              *context.state.neutral_entry_round));
  } else if (entry.round && face >= 3) {
    context.Fault(
        Rule::kNoOption,
        fmt::format("A round may be named only on a 1 or a 2, and the die shows {}.", face));
  }
  if (context.SummariseIfIllegal("The roll for the neutrals' entry")) return;
  context.state.neutral_entry_round = entry.round.value_or(rolled);
  const SideId chooser = face == 1 ? FirstMover(context.game) : Opponent(FirstMover(context.game));
  context.ruling.summary = fmt::format(
      "On a {}, the neutrals enter in round {}{}.", face, *context.state.neutral_entry_round,
      entry.round ? fmt::format(", as {} chooses", context.Name(chooser)) : "");
}

void Judge(RulingContext& context, const action::AlignNeutrals& align) {
  if (!CheckDiceAreUsed(context)) return;
  MatchState& state = context.state;
  const int face = context.UseDie(align.die, "neutral alignment");
  if (state.alignment_rolled) {
    context.Fault(Rule::kWrongPhase, "The die for the neutrals' sides has been rolled already.");
  } else if (!state.neutral_entry_round) {
    context.Fault(Rule::kNeutralTooEarly, "The neutrals' round of entry has not been rolled yet.");
  } else if (state.round < *state.neutral_entry_round) {
    context.Fault(Rule::kNeutralTooEarly, fmt::format("The neutrals do not enter until round {}.",
                                                      *state.neutral_entry_round));
  }
  if (context.SummariseIfIllegal("The roll for the neutrals' sides")) return;
  state.alignment_rolled = true;
  const SideId side = FirstMover(context.game);
  const bool odd = face % 2 == 1;
  const NeutralId right = NeutralOnRight(context, side);
  const NeutralId won{odd ? right.index : 1 - right.index};
  const NeutralId lost{1 - won.index};
  const auto is_undecided = [&](NeutralId id) {
    return id.index < state.neutrals.size() && !state.neutrals[id].side;
  };
  if (won.index < state.neutrals.size()) {
    context.ruling.summary =
        fmt::format("{} rolls a {}, which gives it the neutral on its {}, {}{}.",
                    context.Name(side), face, odd ? "right" : "left", context.Name(won),
                    is_undecided(won) ? "" : ", but that has taken a side already");
  } else {
    context.ruling.summary =
        fmt::format("{} rolls a {}, which gives {} to {}{}.", context.Name(side), face,
                    context.Name(lost), context.Name(Opponent(side)),
                    is_undecided(lost) ? "" : ", but it has taken a side already");
  }
  if (is_undecided(won)) Join(context, won, side);
  if (is_undecided(lost)) state.neutrals[lost].promised = Opponent(side);
  JoinWaitingNeutrals(context);
}

void Judge(RulingContext& context, const action::Treaty& treaty) {
  RequireNeutrals(context);
  if (NeutralsUseDice(context.game)) {
    context.Fault(Rule::kNoDiplomacy, "The neutrals join by dice in this game, not by treaty.");
  } else if (const std::optional<SideId> side = context.state.neutrals[treaty.neutral].side) {
    context.Fault(
        Rule::kWrongPhase,
        fmt::format("{} has already joined {}.", context.Name(treaty.neutral), context.Name(*side)),
        treaty.neutral);
  }
  if (context.SummariseIfIllegal("The treaty")) return;
  context.ruling.summary = fmt::format("{} signs a treaty with {}.", context.Name(treaty.neutral),
                                       context.Name(treaty.joins));
  Join(context, treaty.neutral, treaty.joins);
}

void Judge(RulingContext& context, const action::Melee& melee) {
  context.ruling.summary =
      fmt::format("{} attacks {} in melee.", context.Name(melee.unit), context.Name(melee.against));
  NoteMeleeOutOfContact(context, melee);
  const std::optional<SideId> attacker = context.state.units[melee.unit].side;
  if (!attacker || context.state.units[melee.against].side) return;
  const NeutralId neutral = std::get<NeutralId>(context.game.units[melee.against].owner);
  context.Fault(
      Rule::kNeutralMelee,
      fmt::format("{} is neutral, so {} goes over to {} for good.", context.Name(melee.against),
                  context.Name(neutral), context.Name(Opponent(*attacker))),
      melee.against);
  if (context.imposed != Verdict::kLegal) Join(context, neutral, Opponent(*attacker));
}

}  // namespace umpire::play
