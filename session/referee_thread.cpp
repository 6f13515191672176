#include "session/referee_thread.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "record/actions_file.h"
#include "record/disk.h"
#include "rules/game/march/counters.h"
#include "rules/game/queries/command.h"
#include "rules/history/place_instead.h"
#include "rules/interpreter/answers.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"
#include "session/permissions.h"
#include "session/timeline.h"
#include "session/unused_path.h"
#include "vision/stills/photo.h"

namespace umpire::session {
namespace {

constexpr std::chrono::seconds kBetweenTriesOfTheDisk{2};

std::vector<Seconds> RoundStarts(const History& history, const std::vector<Moment>& timeline) {
  std::vector<Seconds> times;
  for (int round = 1; round <= history.State().round; ++round) {
    const std::size_t place = OpeningOfRound(history, round);
    if (place < timeline.size()) times.push_back(timeline[place].time);
  }
  return times;
}

}  // namespace

RefereeThread::RefereeThread(OpenedMatch opened, StateStore& store,
                             std::function<void(const std::string&)> on_ruling)
    : store_(store),
      referee_(std::move(opened),
               {.on_ruling = std::move(on_ruling), .on_warning = [&store](const std::string& text) {
                  store.ShowMessage({.text = text});
                }}) {
  referee_.GetInterpreter().SetQuestionsShown(true);
  if (const record::Match* match = referee_.File()) {
    if (match->IsReadOnly()) {
      read_only_because_ = fmt::format(
          "{} is open in another Umpire, so it is read-only here. Close it there, and open it "
          "again, to play on or to correct it.",
          match->File().filename().string());
    }
    for (auto& question : match->DismissedQuestions()) dismissed_.insert(std::move(question));
    PublishBookmarks();
  }
  store_.Update([&](SessionState& state) {
    state.read_only_because = read_only_because_;
    state.is_kept = referee_.File() != nullptr;
  });
  Publish();
  thread_ = std::jthread([this](const std::stop_token& stop) { Work(stop); });
}

void RefereeThread::Enqueue(Job job, std::optional<Viewer> asker) {
  const std::scoped_lock lock(mutex_);
  jobs_.emplace_back(std::move(job), asker);
  enqueued_.notify_one();
}

void RefereeThread::Submit(Viewer by, MatchRequest request, Seconds now) {
  Enqueue([this, by, request = std::move(request), now](Referee&) { Handle(by, request, now); },
          by);
}

void RefereeThread::Finish() {
  thread_ = {};
  const std::vector<Step> lost = referee_.Uncommitted();
  if (lost.empty()) return;
  std::string text = write_error_ + "\nThese actions were not saved:";
  for (const Step& step : lost) {
    text += "\n- " + record::StepToText(step, referee_.GetHistory().GetGame());
  }
  throw std::runtime_error(text);
}

void RefereeThread::Work(const std::stop_token& stop) {
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    const auto has_jobs = [&] { return !jobs_.empty(); };
    if (write_error_.empty()) {
      enqueued_.wait(lock, stop, has_jobs);
    } else {
      enqueued_.wait_for(lock, stop, kBetweenTriesOfTheDisk, has_jobs);
    }
    last = stop.stop_requested();
    const auto jobs = std::exchange(jobs_, {});
    lock.unlock();

    for (const auto& [job, asker] : jobs) {
      try {
        job(referee_);
      } catch (const std::exception& error) {
        store_.ShowMessage({.is_error = true, .text = error.what(), .only_for = asker});
      }
    }
    CommitAndPublish();
  }
}

void RefereeThread::CommitAndPublish() {
  history_changed_ = history_changed_ || referee_.HasUncommitted();
  try {
    referee_.Commit();
  } catch (const std::exception& error) {
    if (write_error_.empty()) {
      write_error_ = error.what();
      write_error_message_ =
          write_error_ +
          " Rulings are held back until they can be saved, and are lost if you leave before then.";
    }
    store_.Update([unsaved = referee_.Uncommitted().size()](SessionState& state) {
      state.unsaved_rulings = unsaved;
    });
    return store_.ShowMessage({.is_error = true, .text = write_error_message_});
  }
  if (!std::exchange(write_error_, {}).empty()) store_.ClearMessage(write_error_message_);
  if (history_changed_ || table_changed_) Publish();
}

void RefereeThread::Publish() {
  std::shared_ptr<const History> history;
  std::vector<Moment> timeline;
  std::vector<Seconds> round_starts;
  table_changed_ = false;
  if (std::exchange(history_changed_, false)) {
    history = std::make_shared<const History>(referee_.GetHistory());
    timeline = TimelineOf(*history);
    round_starts = RoundStarts(*history, timeline);
  }
  if (referee_.GetHistory().State().march_turns != orders_are_for_turn_) march_orders_.clear();
  std::vector<Question> questions = QuestionsToAsk();
  std::map<BaseRef, SeenBase> seen = referee_.GetInterpreter().Units().LastSeen();
  std::map<MarkerId, TablePoint> tokens = referee_.GetInterpreter().Tokens().Lying();
  store_.Update([&](SessionState& state) {
    state.unsaved_rulings = 0;
    state.march_orders_given.clear();
    for (const auto& [side, orders] : march_orders_) state.march_orders_given.push_back(side);
    state.questions = std::move(questions);
    state.seen = std::move(seen);
    state.tokens = std::move(tokens);
    if (!history) return;
    state.history = history;
    state.timeline = std::move(timeline);
    state.round_starts = std::move(round_starts);
    if (state.shown_step > StepNumber{0}) {
      state.shown_step = StepShownAt(state.timeline, state.time, state.shown_step);
    }
    if (state.timeline.empty()) return;
    state.duration = std::max(state.duration, state.timeline.back().time);
  });
}

void RefereeThread::PublishBookmarks() {
  std::vector<BookmarkView> bookmarks;
  for (record::Bookmark& kept : MatchForBookmarks().Bookmarks()) {
    bookmarks.push_back({kept.id, kept.time, std::move(kept.note)});
  }
  store_.Update([&](SessionState& state) { state.bookmarks = std::move(bookmarks); });
}

std::vector<Question> RefereeThread::QuestionsToAsk() {
  std::vector<Question> questions = referee_.GetInterpreter().OpenQuestions();
  std::erase_if(questions, [&](const Question& question) {
    return dismissed_.contains({question.step, std::string(NameOf(question.kind))});
  });
  return questions;
}

void RefereeThread::Handle(Viewer by, const MatchRequest& request, Seconds now) {
  if (!read_only_because_.empty()) throw InputError("Nothing was changed. " + read_only_because_);
  if (const auto* step = std::get_if<request::Do>(&request)) RequireSeen(step->last_step_seen);
  if (const std::string why = WhyNotAllowed(referee_.GetHistory(), by, request); !why.empty())
    throw InputError(why);
  std::visit(
      Overloaded{[&](const request::Do& step) { Do(step.command, now); },
                 [&](const request::GiveMarchOrders& given) { TakeMarchOrders(by, given, now); },
                 [&](const request::KeepPicture& picture) { KeepPicture(picture, now, {}); },
                 [&](const request::AnswerQuestion& answer) { Answer(answer, now); },
                 [&](const request::PlaceInstead&) { PlaceInstead(now); },
                 [&](const request::SetJudging& judging) {
                   referee_.GetInterpreter().SetJudging(judging.on);
                   store_.Update([&](SessionState& state) { state.judging = judging.on; });
                 },
                 [&](const request::AddBookmark& bookmark) {
                   MatchForBookmarks().AddBookmark(now, bookmark.note);
                   PublishBookmarks();
                 },
                 [&](const request::RemoveBookmark& bookmark) {
                   MatchForBookmarks().RemoveBookmark(bookmark.id);
                   PublishBookmarks();
                 }},
      request);
}

void RefereeThread::RequireSeen(std::optional<StepNumber> last_step_seen) const {
  if (!last_step_seen || last_step_seen == referee_.GetHistory().LastStep()) return;
  throw InputError("The game has moved on, so nothing was done. Look again.");
}

// Orders from a phone are secret, so they go before whatever the shared screen has for that side.
void RefereeThread::Do(Command command, Seconds now) {
  auto* action = std::get_if<Action>(&command);
  if (auto* turn = action != nullptr ? std::get_if<action::March>(action) : nullptr) {
    for (const auto& [side, orders] : std::exchange(march_orders_, {})) {
      for (const auto& [counter, die] : orders.dice) turn->dice[counter] = die;
      for (const auto& [counter, entry] : orders.steer) turn->steer[counter] = entry;
    }
  }
  referee_.Do(std::move(command), now);
}

void RefereeThread::TakeMarchOrders(Viewer by, const request::GiveMarchOrders& given, Seconds now) {
  RequireSeen(given.last_step_seen);
  const History& history = referee_.GetHistory();
  const Game& game = history.GetGame();
  const std::optional<SideId> side =
      by.player ? SideOf(game, history.State(), *by.player) : std::nullopt;
  if (!side) throw InputError("You have no side to give orders for.");
  march_orders_[*side] = given.orders;
  orders_are_for_turn_ = history.State().march_turns;
  table_changed_ = true;
  const auto has_orders = [&](CounterId id) {
    return march_orders_.contains(game.march.counters[id].side);
  };
  if (std::ranges::all_of(CountersToMarch(game, history.State()), has_orders))
    Do(action::March{}, now);
}

void RefereeThread::Answer(const request::AnswerQuestion& answer, Seconds now) {
  const std::optional<std::vector<Command>> commands =
      CommandsOfAnswer(QuestionsToAsk(), answer.step, answer.kind, answer.answer);
  if (!commands) return;
  for (const Command& command : *commands) referee_.Do(command, now);
  // Any other answer closes its question in the history, where an undo can open it again.
  if (!commands->empty()) return;
  const std::string_view kind = NameOf(answer.kind);
  if (record::Match* match = referee_.File()) match->DismissQuestion(answer.step, kind);
  dismissed_.emplace(answer.step, kind);
  table_changed_ = true;
}

void RefereeThread::PlaceInstead(Seconds now) {
  referee_.GetInterpreter().FlushHeldUnit();
  referee_.Do(LastMoveAsPlacing(referee_.GetHistory()), now);
}

void RefereeThread::KeepEvidence(Viewer by, RulerEvidence evidence, Seconds now) {
  const auto keep = [this, by, evidence = std::move(evidence), now](Referee&) {
    KeepPicture({evidence.caption, vision::EncodePng(DrawRulerEvidence(evidence))}, now, by);
  };
  Enqueue(keep, by);
}

void RefereeThread::KeepPicture(const request::KeepPicture& picture, Seconds now,
                                std::optional<Viewer> tell) {
  record::Match* match = referee_.File();
  if (match != nullptr && read_only_because_.empty()) {
    match->AddEvidence({now, referee_.GetHistory().LastStep(), picture.caption, picture.png});
  }
  const auto file =
      FirstUnusedPath(match != nullptr ? match->File() : "umpire", "-evidence-", ".png");
  record::WriteSafely(file, picture.png);
  store_.ShowMessage({.text = fmt::format("The evidence is saved as {}.", absolute(file).string()),
                      .only_for = tell});
}

record::Match& RefereeThread::MatchForBookmarks() {
  if (referee_.File() == nullptr) {
    throw InputError("This game is not being kept in a match, so it can have no bookmarks.");
  }
  return *referee_.File();
}

}  // namespace umpire::session
