#include "session/permissions.h"

#include <algorithm>

#include "rules/game/queries/command.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::session {
namespace {

constexpr const char* kOnlyAtTheLaptop = "That is done at the laptop.";

std::string Unless(bool holds, const char* reason) { return holds ? "" : reason; }

std::string WhyNotThisAction(const History& history, PlayerId player, const Action& action) {
  const MatchState& state = history.State();
  const std::optional<SideId> side = SideOf(history.GetGame(), state, player);
  const auto has_baton = [&] {
    return Unless(state.baton.value_or(player) == player, "You do not have the baton.");
  };
  return std::visit(Overloaded{[&](const action::Pass&) { return has_baton(); },
                               [&](const action::Next&) { return has_baton(); },
                               [&](const action::Argue& argue) {
                                 return Unless(argue.player == player, "Argue only for yourself.");
                               },
                               [&](const action::Contest& contest) {
                                 return Unless(side && state.units[contest.by].side == side,
                                               "Contest with a unit of your own side.");
                               },
                               [](const action::Start&) { return std::string(); },
                               [](const action::AlignNeutrals&) { return std::string(); },
                               [](const auto&) { return std::string(kOnlyAtTheLaptop); }},
                    action);
}

std::string WhyNotThisCommand(const History& history, PlayerId player, const Command& command) {
  const MatchState& state = history.State();
  return std::visit(
      Overloaded{[&](const Action& action) { return WhyNotThisAction(history, player, action); },
                 [&](const correction::Overrule& overrule) {
                   const std::optional<UnitId> unit = history.RulingAt(overrule.step).unit;
                   const auto side = SideOf(history.GetGame(), state, player);
                   return Unless(unit && state.units[*unit].side != side,
                                 "Only the other side can allow your move.");
                 },
                 [&](const correction::Change& change) {
                   const bool gives_die =
                       history.ActionAt(change.step) != nullptr &&
                       history.ActionAt(change.step)->index() == change.action.index() &&
                       WithOwnDie(history.RulingAt(change.step), change.action, 1);
                   return Unless(gives_die, kOnlyAtTheLaptop);
                 },
                 [](const auto&) { return std::string(kOnlyAtTheLaptop); }},
      command);
}

}  // namespace

std::string WhyNotAllowed(const History& history, Viewer by, const MatchRequest& request) {
  if (!by.is_remote) return "";
  if (!by.player) return "You are only watching. Take a seat to play.";
  const Game& game = history.GetGame();
  const auto is_own = [&](const auto& order) {
    return game.march.counters[order.first].side == SideOf(game, history.State(), *by.player);
  };
  return std::visit(Overloaded{[&](const request::Do& step) {
                                 return WhyNotThisCommand(history, *by.player, step.command);
                               },
                               [&](const request::GiveMarchOrders& given) {
                                 return Unless(std::ranges::all_of(given.orders.dice, is_own) &&
                                                   std::ranges::all_of(given.orders.steer, is_own),
                                               "Give orders only to your own counters.");
                               },
                               [](const request::AnswerQuestion&) { return std::string(); },
                               [](const request::KeepPicture&) { return std::string(); },
                               [](const auto&) { return std::string(kOnlyAtTheLaptop); }},
                    request);
}

std::optional<Action> WithOwnDie(const Ruling& ruling, Action action, int face) {
  if (ruling.dice.size() != 1 || !ruling.dice.front().die.by_program ||
      ruling.dice.front().counter) {
    return std::nullopt;
  }
  std::visit(
      [face](auto& chosen) {
        if constexpr (requires { chosen.chance; }) chosen.chance.die = Die{face};
        if constexpr (requires { chosen.die; }) chosen.die = Die{face};
        if constexpr (requires { chosen.neutral_die; }) chosen.neutral_die = Die{face};
      },
      action);
  return action;
}

}  // namespace umpire::session
