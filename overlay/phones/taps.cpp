#include "overlay/phones/taps.h"

#include "overlay/phones/limits.h"
#include "record/words.h"
#include "session/permissions.h"

namespace umpire::overlay::phones {
namespace {

namespace request = session::request;

// None, to have it rolled.
std::optional<Die> DieIn(const Json& face) {
  const auto number = static_cast<int>(WholeIn(face, 0, 6));
  return number > 0 ? std::optional(Die{number}) : std::nullopt;
}

action::Argue ArgumentIn(const Json& tap, PlayerId player) {
  const auto text = tap.at("text").get<std::string>();
  if (text.size() > kMostArgumentBytes) throw InputError("Make the Argument shorter.");
  const std::size_t strength =
      WholeIn(tap.at("strength"), 0, static_cast<std::size_t>(Strength::kAbsurd));
  return {player,
          record::TidyName(text),
          {.strength = static_cast<Strength>(strength), .die = DieIn(tap.at("die"))}};
}

action::March OrdersIn(const Json& tap, const Game& game) {
  action::March orders;
  for (const Json& order : tap.at("orders")) {
    const CounterId counter = IdIn(order.at("counter"), game.march.counters);
    if (const std::optional<Die> die = DieIn(order.at("die"))) orders.dice[counter] = *die;
    if (!order.at("to").is_null()) orders.steer[counter] = IdIn(order["to"], game.entry_points);
  }
  return orders;
}

Command CommandIn(const std::string& word, const Json& tap, const session::Situation& now,
                  PlayerId player) {
  const Game& game = now.game;
  if (word == "start") return action::Start{};
  if (word == "pass") return action::Pass{};
  if (word == "next") return action::Next{};
  if (word == "align") return action::AlignNeutrals{DieIn(tap.at("die"))};
  if (word == "argue") return ArgumentIn(tap, player);
  if (word == "contest") {
    return action::Contest{IdIn(tap.at("unit"), game.units),
                           IdIn(tap.at("by"), game.units),
                           {{tap.at("at").at(0).get<double>()}, {tap["at"].at(1).get<double>()}},
                           tap.at("umpireAgrees").get<bool>()};
  }
  const StepNumber step = WholeIn(tap.at("step"), 1, now.LastStep());
  if (word == "allow")
    return correction::Overrule{.step = step, .reason = "Allowed by " + game.players[player].name};
  if (const Action* action = now.ActionAt(step); word == "die" && action != nullptr) {
    const auto face = static_cast<int>(WholeIn(tap.at("die"), 1, 6));
    if (const auto own = session::WithOwnDie(now.RulingAt(step), *action, face))
      return correction::Change{step, *own};
  }
  throw InputError("That cannot be done here.");
}

}  // namespace

session::MatchRequest RequestOfTap(const Json& tap, const session::Situation& now,
                                   PlayerId player) {
  const auto word = tap.at("tap").get<std::string>();
  // A question says for itself whether it is still open.
  if (word == "answer") {
    const std::size_t kind =
        WholeIn(tap.at("kind"), 0, static_cast<std::size_t>(Question::Kind::kUnreadable));
    return request::AnswerQuestion{WholeIn(tap.at("step"), 0, now.LastStep()),
                                   static_cast<Question::Kind>(kind),
                                   WholeIn(tap.at("answer"), 0, 9)};
  }
  if (tap.at("seen") != now.LastStep())
    throw InputError("The game has moved on, so nothing was done. Look again.");
  if (word == "orders") return request::GiveMarchOrders{OrdersIn(tap, now.game), now.LastStep()};
  return request::Do{CommandIn(word, tap, now, player), now.LastStep()};
}

}  // namespace umpire::overlay::phones
