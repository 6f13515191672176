#include "rules/history/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rules/game/play/apply.h"
#include "rules/vocabulary/input_error.h"

namespace umpire {
namespace {

// A state as it is kept for every step. It shares with the one before each unit that is unchanged.
struct Snapshot {
  TurnState proceedings;
  std::vector<std::shared_ptr<const UnitState>> units;
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

SnapshotPtr SnapshotOf(const MatchState& state, const Snapshot& like) {
  Snapshot snapshot{state, like.units};
  snapshot.units.resize(state.units.size());
  for (const UnitId id : state.units.Ids()) {
    std::shared_ptr<const UnitState>& kept = snapshot.units[id.index];
    if (!kept || *kept != state.units[id])
      kept = std::make_shared<const UnitState>(state.units[id]);
  }
  return std::make_shared<const Snapshot>(std::move(snapshot));
}

MatchState Restore(const Snapshot& snapshot) {
  MatchState state{snapshot.proceedings};
  state.units.reserve(snapshot.units.size());
  for (const auto& unit : snapshot.units) state.units.push_back(*unit);
  return state;
}

bool AreAlike(const Snapshot& a, const Snapshot& b) {
  return a.proceedings == b.proceedings &&
         std::ranges::equal(a.units, b.units,
                            [](const auto& x, const auto& y) { return x == y || *x == *y; });
}

struct Judgement {
  std::shared_ptr<const Ruling> ruling;
  SnapshotPtr after;
};

struct Entry {
  Step step;
  std::shared_ptr<const Game> game;
  Judgement original, present;
  bool stands = true;
  std::size_t struck_from = 0;  // Of a strike: where its target was in the order of play.
  // The corrections of this step that still stand. The last of each kind is in force.
  std::vector<StepNumber> changes, overrules;
};

Action* ActionIn(Command& command) {
  if (auto* insert = std::get_if<correction::Insert>(&command)) return &insert->action;
  if (auto* change = std::get_if<correction::Change>(&command)) return &change->action;
  return std::get_if<Action>(&command);
}

}  // namespace

class History::Impl {
 public:
  explicit Impl(Game first)
      : game(std::make_shared<const Game>(std::move(first))), state(InitialState(*game)) {
    const Judgement opening{std::make_shared<const Ruling>(RuleOnGame(*game)),
                            SnapshotOf(state, {})};
    entries.push_back({.game = game, .original = opening, .present = opening});
  }

  Appended Append(Step step) {
    const StepNumber number = entries.size();
    entries.push_back({.step = std::move(step), .game = game});
    Appended appended;
    try {
      appended = std::visit([&](const auto& command) { return ApplyCommand(command, number); },
                            entries.back().step.command);
    } catch (...) {
      entries.pop_back();
      throw;
    }
    Entry& entry = entries.back();
    if (!entry.present.ruling) {
      appended.ruling.action = NameOf(entry.step.command);
      appended.ruling.recorded = true;
      AddStepDetails(appended.ruling, number);
      entry.present = {std::make_shared<const Ruling>(appended.ruling), AfterPlay(order.size())};
    }
    entry.original = {entry.present.ruling, AfterPlay(order.size())};
    if (!std::holds_alternative<correction::Undo>(entry.step.command)) undoable.push_back(number);
    return appended;
  }

  [[nodiscard]] const Action* ActionAt(StepNumber step) const {
    const Entry& entry = entries.at(step);
    if (step == 0) return nullptr;
    if (!entry.changes.empty()) {
      return &std::get<correction::Change>(entries[entry.changes.back()].step.command).action;
    }
    const auto* insert = std::get_if<correction::Insert>(&entry.step.command);
    return insert ? &insert->action : std::get_if<Action>(&entry.step.command);
  }

  std::shared_ptr<const Game> game;
  MatchState state;
  std::vector<Entry> entries;
  std::vector<StepNumber> order;  // Of play.
  std::vector<StepNumber> undoable;

 private:
  // Each ApplyCommand throws only before it has changed anything. One that does not judge an action
  // as its own leaves its entry's ruling for Append to finish.
  Appended ApplyCommand(const Action& action, StepNumber number) {
    AppliedAction outcome = Apply(*game, state, action);
    AddStepDetails(outcome.ruling, number);
    entries[number].present = {std::make_shared<const Ruling>(outcome.ruling),
                               SnapshotOf(outcome.state, *AfterPlay(order.size()))};
    state = std::move(outcome.state);
    order.push_back(number);
    return {std::move(outcome.ruling)};
  }

  Appended ApplyCommand(const correction::Insert& insert, StepNumber number) {
    const std::size_t place = PlaceInPlay(insert.before);
    RequireApplicable(*game, place, insert.action);
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), number);
    std::vector<StepNumber> changed = JudgeAgain(place);
    std::erase(changed, number);
    return {*entries[number].present.ruling, std::move(changed)};
  }

  Appended ApplyCommand(const correction::Change& change, StepNumber number) {
    const std::size_t place = PlaceInPlay(change.step);
    RequireApplicable(*entries[change.step].game, place, change.action);
    entries[change.step].changes.push_back(number);
    return {{.summary = fmt::format("Step {} is changed.", change.step), .target = change.step},
            JudgeAgain(place)};
  }

  Appended ApplyCommand(const correction::Strike& strike, StepNumber number) {
    const std::size_t place = entries[number].struck_from = PlaceInPlay(strike.step);
    return {{.summary = fmt::format("Step {} is struck out.", strike.step), .target = strike.step},
            TakeOutOfPlay(place)};
  }

  Appended ApplyCommand(const correction::Overrule& overrule, StepNumber number) {
    // Matches of the first release hold overrules after the end that name any step at all.
    if (state.phase == Phase::kEnded && overrule.step != 0 &&
        std::ranges::count(order, overrule.step) == 0) {
      const std::string why =
          fmt::format("Step {} is no action that stands: name one that is.", overrule.step);
      return {{.verdict = Verdict::kIllegal,
               .summary = "Nothing changes.",
               .findings = {{.rule = Rule::kNotApplicable, .text = why}}}};
    }
    const std::size_t place = overrule.step == 0 ? 0 : PlaceInPlay(overrule.step);
    entries[overrule.step].overrules.push_back(number);
    return {{.summary =
                 fmt::format("Step {} is ruled {}{}{}.", overrule.step, NameOf(overrule.verdict),
                             overrule.reason.empty() ? "" : ": ",
                             overrule.reason.substr(0, overrule.reason.find_last_not_of('.') + 1)),
             .target = overrule.step},
            overrule.step == 0 ? JudgeGameAgain() : JudgeAgain(place)};
  }

  Appended ApplyCommand(const correction::Undo& /*undo*/, StepNumber /*number*/) {
    if (undoable.empty()) return {{.summary = "There is nothing to take back."}};
    const StepNumber last = undoable.back();
    undoable.pop_back();
    entries[last].stands = false;
    return {{.summary = fmt::format("Step {} ({}) is taken back.", last,
                                    NameOf(entries[last].step.command)),
             .target = last},
            Reverse(last)};
  }

  // Steps are undone last first, so the play is just as this one left it.
  std::vector<StepNumber> Reverse(StepNumber number) {
    const Command& command = entries[number].step.command;
    if (const auto* change = std::get_if<correction::Change>(&command)) {
      entries[change->step].changes.pop_back();
      return JudgeAgain(PlaceInPlay(change->step));
    }
    if (const auto* strike = std::get_if<correction::Strike>(&command)) {
      const std::size_t place = entries[number].struck_from;
      order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), strike->step);
      entries[strike->step].stands = true;
      entries[strike->step].present.after = nullptr;
      return JudgeAgain(place);
    }
    if (const auto* overrule = std::get_if<correction::Overrule>(&command)) {
      if (!entries[number].original.ruling->target) return {};  // It was refused.
      entries[overrule->step].overrules.pop_back();
      return overrule->step == 0 ? JudgeGameAgain() : JudgeAgain(PlaceInPlay(overrule->step));
    }
    const auto found = std::find(order.rbegin(), order.rend(), number);
    return TakeOutOfPlay(order.rend() - found - 1);
  }

  std::vector<StepNumber> TakeOutOfPlay(std::size_t place) {
    entries[order[place]].stands = false;
    order.erase(order.begin() + static_cast<std::ptrdiff_t>(place));
    return JudgeAgain(place);
  }

  [[nodiscard]] std::size_t PlaceInPlay(StepNumber step) const {
    const auto found = std::find(order.rbegin(), order.rend(), step);
    if (found != order.rend()) return order.rend() - found - 1;
    const StepNumber last = entries.size() - 2;
    if (step == 0 || step > last) {
      throw InputError(
          last == 0
              ? fmt::format("there is no step {}: nothing has been played", step)
              : fmt::format("there is no step {} to correct: name one from 1 to {}", step, last));
    }
    throw InputError(
        fmt::format("step {} {}: name an action that still stands", step,
                    ActionAt(step) ? "has been taken back" : "is itself a correction"));
  }

  // The state once that many steps of the play have been made.
  [[nodiscard]] const SnapshotPtr& AfterPlay(std::size_t count) const {
    return entries[count == 0 ? 0 : order[count - 1]].present.after;
  }

  void RequireApplicable(const Game& then, std::size_t place, const Action& action) const {
    static_cast<void>(Apply(then, Restore(*AfterPlay(place)), action));
  }

  void AddStepDetails(Ruling& ruling, StepNumber number) const {
    const Entry& entry = entries[number];
    ruling.step = number;
    ruling.time = entry.step.time;
    if (entry.step.plus_minus) ruling.plus_minus = entry.step.plus_minus;
    if (const auto* insert = std::get_if<correction::Insert>(&entry.step.command)) {
      ruling.target = insert->before;
    }
    if (const correction::Overrule* overrule = OverruleOf(number)) {
      ruling.overruled = {std::exchange(ruling.verdict, overrule->verdict), overrule->reason};
    }
  }

  // An overrule was of the action as it then was, so it lapses when that is changed.
  [[nodiscard]] const correction::Overrule* OverruleOf(StepNumber number) const {
    const Entry& entry = entries[number];
    if (entry.overrules.empty() ||
        (!entry.changes.empty() && entry.changes.back() > entry.overrules.back())) {
      return nullptr;
    }
    return &std::get<correction::Overrule>(entries[entry.overrules.back()].step.command);
  }

  [[nodiscard]] AppliedAction Replay(StepNumber number, const MatchState& before) const {
    const Action& action = *ActionAt(number);
    const correction::Overrule* overrule = OverruleOf(number);
    try {
      return Apply(*entries[number].game, before, action,
                   overrule ? std::optional(overrule->verdict) : std::nullopt);
    } catch (const InputError& error) {
      return {before,
              {.action = std::string(NameOf(action)),
               .verdict = Verdict::kIllegal,
               .summary = "Nothing changes.",
               .findings = {
                   {.rule = Rule::kNotApplicable,
                    .text = fmt::format("This no longer makes sense, since {}.", error.what())}}}};
    }
  }

  // From that place in the play on, until the state is again what it was. Gives the steps whose
  // rulings changed.
  std::vector<StepNumber> JudgeAgain(std::size_t place) {
    std::vector<StepNumber> changed;
    MatchState running = Restore(*AfterPlay(place));
    for (; place < order.size(); ++place) {
      AppliedAction outcome = Replay(order[place], running);
      AddStepDetails(outcome.ruling, order[place]);
      running = std::move(outcome.state);
      Judgement& present = entries[order[place]].present;
      if (!present.ruling || *present.ruling != outcome.ruling) {
        present.ruling = std::make_shared<const Ruling>(std::move(outcome.ruling));
        changed.push_back(order[place]);
      }
      SnapshotPtr after = SnapshotOf(running, *AfterPlay(place));
      if (present.after && AreAlike(*present.after, *after)) break;
      present.after = std::move(after);
    }
    state = Restore(*AfterPlay(order.size()));
    return changed;
  }

  std::vector<StepNumber> JudgeGameAgain() {
    Ruling ruling = *entries[0].original.ruling;
    AddStepDetails(ruling, 0);
    entries[0].present.ruling = std::make_shared<const Ruling>(std::move(ruling));
    return {0};
  }
};

History::History(Game game) : impl_(std::make_unique<Impl>(std::move(game))) {}
History::History(const History& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
History::History(History&& other) noexcept = default;
History& History::operator=(const History& other) { return *this = History(other); }
History& History::operator=(History&& other) noexcept = default;
History::~History() = default;

Appended History::Append(Step step, const DiceSource& dice) {
  if (Action* action = ActionIn(step.command)) RollMissingDice(GetGame(), *action, dice);
  return impl_->Append(std::move(step));
}

Ruling History::Preview(const Action& action) const {
  Ruling ruling = Apply(GetGame(), State(), action).ruling;
  ruling.step = LastStep() + 1;
  return ruling;
}

void History::ReplaceGame(Game game) {
  const auto shape = [](const Game& of) {
    std::vector sizes{of.sides.size(),        of.players.size(),      of.neutrals.size(),
                      of.entry_points.size(), of.terrain.size(),      of.units.size(),
                      of.march.hexes.size(),  of.march.routes.size(), of.march.counters.size(),
                      of.objectives.size()};
    for (const Unit& unit : of.units) sizes.push_back(unit.bases.size());
    return sizes;
  };
  if (shape(game) != shape(GetGame())) {
    throw InputError(
        "units, bases, players, terrain, entry points and counters cannot be added or taken away "
        "during a match: start a new one");
  }
  impl_->game = std::make_shared<const Game>(std::move(game));
}

const Game& History::GetGame() const { return *impl_->game; }
StepNumber History::LastStep() const { return impl_->entries.size() - 1; }

const Step& History::StepAt(StepNumber step) const {
  if (step == 0) throw std::out_of_range("step 0 is the ruling on the game, and holds no action");
  return impl_->entries.at(step).step;
}

const Action* History::ActionAt(StepNumber step) const { return impl_->ActionAt(step); }

const Ruling& History::RulingAt(StepNumber step) const {
  return *impl_->entries.at(step).present.ruling;
}

const Ruling& History::OriginalRulingAt(StepNumber step) const {
  return *impl_->entries.at(step).original.ruling;
}

bool History::Stands(StepNumber step) const { return impl_->entries.at(step).stands; }
const std::vector<StepNumber>& History::PlayOrder() const { return impl_->order; }

std::optional<StepNumber> History::NextToUndo() const {
  return impl_->undoable.empty() ? std::nullopt : std::optional(impl_->undoable.back());
}

const MatchState& History::State() const { return impl_->state; }

MatchState History::CorrectedStateAfter(StepNumber step) const {
  return Restore(*impl_->entries.at(step).present.after);
}

}  // namespace umpire
