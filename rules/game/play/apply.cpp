#include "rules/game/play/apply.h"

#include <concepts>

#include "rules/game/march/counters.h"
#include "rules/game/play/arguments.h"
#include "rules/game/play/arrivals.h"
#include "rules/game/play/casualties.h"
#include "rules/game/play/contest.h"
#include "rules/game/play/march_turn.h"
#include "rules/game/play/moves.h"
#include "rules/game/play/neutrals.h"
#include "rules/game/play/nomination.h"
#include "rules/game/play/ruling_context.h"
#include "rules/game/play/sequence.h"
#include "rules/game/play/set_play.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire {
namespace {

template <typename Chosen>
concept RollsNoDice =
    OneOf<Chosen, action::Place, action::Move, action::Pass, action::Next, action::Contest,
          action::Nominate, action::Arrive, action::Deploy, action::Divert, action::Treaty,
          action::Fire, action::Melee, action::Retire, action::Remove, action::End>;

// Dice, range and what an Argument is worth are the players' own affair.
template <typename Chosen>
concept OnlyRecorded =
    OneOf<Chosen, action::Place, action::Next, action::Argue, action::Trouble, action::Arrive,
          action::Fire, action::Melee, action::Remove, action::End>;

template <typename Chosen>
void JudgeAfterTheEnd(play::RulingContext& context, const Chosen& chosen) {
  context.Fault(Rule::kGameOver, "The game is over: undo its end to go on.");
  context.ruling.summary = "Nothing changes.";
  if constexpr (requires { chosen.placement; }) {
    play::SetRulingPoses(
        context.ruling, chosen.unit,
        ResolvePlacement(context.game, context.state, chosen.unit, chosen.placement));
  }
}

}  // namespace

MatchState InitialState(const Game& game) {
  MatchState state;
  state.baton_order = play::OpeningBatonOrder(game);
  state.owed.resize(game.sides.size());
  state.first_arrival.resize(game.sides.size());
  state.neutrals.resize(game.neutrals.size());
  state.objectives.resize(game.objectives.size());
  state.counters = march::OpeningCounters(game);
  for (const UnitId id : game.units.Ids()) {
    UnitState& unit = state.units.emplace_back();
    unit.hidden = game.units[id].hidden;
    if (const auto* side = std::get_if<SideId>(&game.units[id].owner)) {
      unit.side = *side;
      unit.commander = play::OpeningCommander(game, id);
    }
  }
  return state;
}

AppliedAction Apply(const Game& game, MatchState state, const Action& action,
                    std::optional<Verdict> imposed) {
  AppliedAction outcome{.state = std::move(state),
                        .ruling = {.action = std::string(NameOf(action))}};
  play::RulingContext context{game, outcome.state, outcome.ruling, imposed};
  std::visit(
      [&]<typename Chosen>(const Chosen& chosen) {
        outcome.ruling.recorded = OnlyRecorded<Chosen>;
        if (outcome.state.phase == Phase::kEnded) {
          JudgeAfterTheEnd(context, chosen);
        } else if (!game.rules.set || !play::JudgeUnderSet(context, action)) {
          Judge(context, chosen);
        }
      },
      action);
  if (game.rules.set) play::SettleAfterAction(context);
  context.Conclude();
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
  std::visit(
      Overloaded{[&](action::Start& start) { roll_for_neutrals(start.neutral_die); },
                 [&](action::NeutralEntry& entry) { roll_for_neutrals(entry.die); },
                 [&](action::AlignNeutrals& align) { roll_for_neutrals(align.die); },
                 [&](action::Argue& argue) { roll_chance(argue.chance); },
                 [&](action::Trouble& trouble) { roll_chance(trouble.chance); },
                 [&](action::March& march) { roll_march(march); }, [](const RollsNoDice auto&) {}},
      action);
}

Ruling RuleOnGame(const Game& game) {
  MatchState state = InitialState(game);
  Ruling ruling{.action = "game"};
  play::RulingContext context{game, state, ruling, std::nullopt};
  play::CheckCommanders(context);
  if (game.rules.set) play::NoteWhatIsNotChecked(context);
  play::CheckNeutralStrength(context);
  play::CheckCounters(context);
  context.Conclude();
  ruling.summary = fmt::format("{} against {}, with {} and {}.", game.sides[SideId{0}].name,
                               game.sides[SideId{1}].name, CountInWords(game.units.size(), "unit"),
                               RulesInWords(game));
  return ruling;
}

}  // namespace umpire
