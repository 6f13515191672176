// When the neutrals come in, and on which side (N1 to N3, N6 to N8).
#include "rules/geometry/zone.h"
#include "rules/input_error.h"
#include "rules/play/command.h"
#include "rules/play/hearing.h"

namespace umpire::play {
namespace {

using geometry::Vec;

void RequireNeutrals(const Hearing& hearing) {
  if (!hearing.game.neutrals.empty()) return;
  throw InputError(
      fmt::format("{} needs neutrals, and the game has none: add them, or leave it out",
                  hearing.ruling.action));
}

// Gives whether dice may be rolled at all.
bool CheckDiceAreUsed(Hearing& hearing) {
  RequireNeutrals(hearing);
  if (NeutralsUseDice(hearing.game)) return true;
  hearing.Fault(Rule::kNoDice, "The neutrals join by treaty in this game, so no die is rolled.");
  hearing.ruling.summary = "Nothing changes.";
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

// One whose road has not been seen is taken to lie across the table from the other.
NeutralId NeutralOnRight(Hearing& hearing, SideId side) {
  const Game& game = hearing.game;
  const Vec right = -LeftOf(geometry::InwardFrom(game.sides[side].edge));
  const Vec middle = geometry::BoundsOf(game.table).high * 0.5;
  const std::optional<Vec> first = WhereNeutralLies(game, game.neutrals[NeutralId{0}]);
  const std::optional<Vec> second = WhereNeutralLies(game, game.neutrals[NeutralId{1}]);
  const double lead = Dot(first.value_or(middle) - second.value_or(middle), right);
  if (!first && !second) {
    hearing.unsure = true;
    hearing.Note(Rule::kEntryUnseen,
                 "Neither neutral's road has been seen, so the first listed is taken to be on the "
                 "right.");
  }
  return {lead >= -geometry::kHair ? 0U : 1U};
}

void Join(Hearing& hearing, NeutralId neutral, SideId side) {
  const Game& game = hearing.game;
  MatchState& state = hearing.state;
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
  hearing.Note(Rule::kNeutralJoins,
               fmt::format("{} joins {}, and {} moves its units.", hearing.Name(neutral),
                           hearing.Name(side), hearing.Name(commander)),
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

void CheckNeutralStrength(Hearing& hearing) {
  const auto neutral = std::ranges::count_if(hearing.game.units, [](const Unit& unit) {
    return std::holds_alternative<NeutralId>(unit.owner);
  });
  const auto allowed = (std::ssize(hearing.game.units) - neutral) / 2;
  if (neutral <= allowed) return;
  hearing.Fault(Rule::kNeutralStrength,
                fmt::format("The neutrals have {}, but may have only {}: half as many as the two "
                            "sides together.",
                            CountInWords(static_cast<double>(neutral), "unit"), allowed));
}

int RollNeutralEntry(Hearing& hearing, const std::optional<Die>& die) {
  const int face = hearing.UseDie(die, "neutral entry");
  return face >= 3 ? face : face + 6;
}

void KeepPromises(Hearing& hearing) {
  const MatchState& state = hearing.state;
  for (const NeutralId neutral : hearing.game.neutrals.Ids()) {
    const std::optional<SideId> promised = state.neutrals[neutral].promised;
    if (promised && (!state.baton || SideOf(hearing.game, state, *state.baton) == promised)) {
      Join(hearing, neutral, *promised);
    }
  }
}

void Hear(Hearing& hearing, const action::NeutralEntry& entry) {
  if (entry.round && *entry.round < 1) {
    throw InputError(fmt::format("there is no round {}: name one from 1 on", *entry.round));
  }
  if (!CheckDiceAreUsed(hearing)) return;
  const int rolled = RollNeutralEntry(hearing, entry.die);
  const int face = hearing.ruling.dice.back().die.face;
  if (hearing.state.neutral_entry_round) {
    hearing.Fault(Rule::kWrongPhase,
                  fmt::format("That die has been rolled already: the neutrals enter in round {}.",
                              *hearing.state.neutral_entry_round));
  } else if (entry.round && face >= 3) {
    hearing.Fault(
        Rule::kNoOption,
        fmt::format("A round may be named only on a 1 or a 2, and the die shows {}.", face));
  }
  if (hearing.Refuses("The roll for the neutrals' entry")) return;
  hearing.state.neutral_entry_round = entry.round.value_or(rolled);
  const SideId chooser = face == 1 ? FirstMover(hearing.game) : Opponent(FirstMover(hearing.game));
  hearing.ruling.summary = fmt::format(
      "On a {}, the neutrals enter in round {}{}.", face, *hearing.state.neutral_entry_round,
      entry.round ? fmt::format(", as {} chooses", hearing.Name(chooser)) : "");
}

void Hear(Hearing& hearing, const action::AlignNeutrals& align) {
  if (!CheckDiceAreUsed(hearing)) return;
  MatchState& state = hearing.state;
  const int face = hearing.UseDie(align.die, "neutral alignment");
  if (state.alignment_rolled) {
    hearing.Fault(Rule::kWrongPhase, "The die for the neutrals' sides has been rolled already.");
  } else if (!state.neutral_entry_round) {
    hearing.Fault(Rule::kNeutralTooEarly, "The neutrals' round of entry has not been rolled yet.");
  } else if (state.round < *state.neutral_entry_round) {
    hearing.Fault(Rule::kNeutralTooEarly, fmt::format("The neutrals do not enter until round {}.",
                                                      *state.neutral_entry_round));
  }
  if (hearing.Refuses("The roll for the neutrals' sides")) return;
  state.alignment_rolled = true;
  const SideId side = FirstMover(hearing.game);
  const bool odd = face % 2 == 1;
  const NeutralId right = NeutralOnRight(hearing, side);
  const NeutralId won{odd ? right.index : 1 - right.index};
  const NeutralId lost{1 - won.index};
  hearing.ruling.summary =
      fmt::format("{} rolls a {}, which gives it the neutral on its {}, {}{}.", hearing.Name(side),
                  face, odd ? "right" : "left", hearing.Name(won),
                  state.neutrals[won].side ? ", but that has taken a side already" : "");
  if (!state.neutrals[won].side) Join(hearing, won, side);
  if (!state.neutrals[lost].side) state.neutrals[lost].promised = Opponent(side);
  KeepPromises(hearing);
}

void Hear(Hearing& hearing, const action::Treaty& treaty) {
  RequireNeutrals(hearing);
  if (NeutralsUseDice(hearing.game)) {
    hearing.Fault(Rule::kNoDiplomacy, "The neutrals join by dice in this game, not by treaty.");
  } else if (const std::optional<SideId> side = hearing.state.neutrals[treaty.neutral].side) {
    hearing.Fault(
        Rule::kWrongPhase,
        fmt::format("{} has already joined {}.", hearing.Name(treaty.neutral), hearing.Name(*side)),
        treaty.neutral);
  }
  if (hearing.Refuses("The treaty")) return;
  hearing.ruling.summary = fmt::format("{} signs a treaty with {}.", hearing.Name(treaty.neutral),
                                       hearing.Name(treaty.joins));
  Join(hearing, treaty.neutral, treaty.joins);
}

void Hear(Hearing& hearing, const action::Melee& melee) {
  hearing.ruling.summary =
      fmt::format("{} attacks {} in melee.", hearing.Name(melee.unit), hearing.Name(melee.against));
  const std::optional<SideId> attacker = hearing.state.units[melee.unit].side;
  if (!attacker || hearing.state.units[melee.against].side) return;
  const NeutralId neutral = std::get<NeutralId>(hearing.game.units[melee.against].owner);
  hearing.Fault(
      Rule::kNeutralMelee,
      fmt::format("{} is neutral, so {} goes over to {} for good.", hearing.Name(melee.against),
                  hearing.Name(neutral), hearing.Name(Opponent(*attacker))),
      melee.against);
  if (hearing.imposed != Verdict::kLegal) Join(hearing, neutral, Opponent(*attacker));
}

}  // namespace umpire::play
