#include "rules/apply.h"

#include "rules/overloaded.h"
#include "rules/play/hearing.h"

namespace umpire {
namespace {

template <typename Chosen>
void HearAfterTheEnd(play::Hearing& hearing, const Chosen& chosen) {
  hearing.Fault(Rule::kGameOver, std::string(play::kGameOverText));
  hearing.ruling.summary = "Nothing changes.";
  if constexpr (requires { chosen.placement; }) {
    play::ShowStance(hearing.ruling, chosen.unit,
                     Resolve(hearing.game, hearing.state, chosen.unit, chosen.placement));
  }
}

}  // namespace

Outcome Apply(const Game& game, MatchState state, const Action& action,
              std::optional<Verdict> imposed) {
  Outcome outcome{.state = std::move(state), .ruling = {.action = std::string(NameOf(action))}};
  play::Hearing hearing{game, outcome.state, outcome.ruling, imposed};
  std::visit(
      [&](const auto& chosen) {
        if (outcome.state.phase == Phase::kEnded) {
          HearAfterTheEnd(hearing, chosen);
        } else {
          Hear(hearing, chosen);
        }
      },
      action);
  outcome.ruling.verdict = hearing.OwnVerdict();
  return outcome;
}

void RollMissingDice(const Game& game, Action& action, const DiceSource& dice) {
  const auto roll = [&](std::optional<Die>& die) {
    if (!die) die = Die{dice(), true};
  };
  const auto roll_chance = [&](action::Chance& chance) {
    if (!chance.succeeds) roll(chance.die);
  };
  const auto roll_march = [&](action::March& march) {
    for (const CounterId counter : game.march.counters.Ids()) {
      if (!march.dice.contains(counter)) march.dice[counter] = {dice(), true};
    }
  };
  const auto roll_for_neutrals = [&](std::optional<Die>& die) {
    if (play::NeutralsUseDice(game)) roll(die);
  };
  std::visit(Overloaded{[&](action::Start& start) { roll_for_neutrals(start.neutral_die); },
                        [&](action::NeutralEntry& entry) { roll_for_neutrals(entry.die); },
                        [&](action::AlignNeutrals& align) { roll_for_neutrals(align.die); },
                        [&](action::Argue& argue) { roll_chance(argue.chance); },
                        [&](action::Trouble& trouble) { roll_chance(trouble.chance); },
                        [&](action::March& march) { roll_march(march); }, [](auto&) {}},
             action);
}

Ruling RuleOnGame(const Game& game) {
  MatchState state = InitialState(game);
  Ruling ruling{.action = "game"};
  play::Hearing hearing{game, state, ruling, std::nullopt};
  play::CheckCommanders(hearing);
  play::CheckNeutralStrength(hearing);
  play::CheckCounters(hearing);
  ruling.verdict = hearing.OwnVerdict();
  ruling.summary = fmt::format("{} against {}, with {} and a Critical Distance of {}.",
                               game.sides[SideId{0}].name, game.sides[SideId{1}].name,
                               CountInWords(static_cast<double>(game.units.size()), "unit"),
                               LengthInWords(game, CriticalDistance(game).value));
  return ruling;
}

}  // namespace umpire
