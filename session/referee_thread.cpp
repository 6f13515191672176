#include "session/referee_thread.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "record/disk.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"
#include "session/free_path.h"
#include "session/timeline.h"
#include "vision/stills/photo.h"

namespace umpire::session {
namespace {

constexpr std::chrono::seconds kBetweenTriesOfTheDisk{2};

}  // namespace

RefereeThread::RefereeThread(OpenedMatch opened, StateStore& store,
                             std::function<void(const std::string&)> on_ruling)
    : store_(store),
      referee_(std::move(opened),
               {.on_ruling = std::move(on_ruling), .on_warning = [&store](const std::string& text) {
                  store.ShowMessage(text, false);
                }}) {
  if (referee_.File() != nullptr) PostBookmarks();
  PostHistory();
  thread_ = std::jthread([this](const std::stop_token& stop) { Work(stop); });
}

void RefereeThread::Enqueue(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  given_.notify_one();
}

void RefereeThread::Submit(Request request, Seconds now) {
  Enqueue([this, request = std::move(request), now](Referee&) { Handle(request, now); });
}

void RefereeThread::Work(const std::stop_token& stop) {
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    const auto has_jobs = [&] { return !jobs_.empty(); };
    if (disk_fault_.empty()) {
      given_.wait(lock, stop, has_jobs);
    } else {
      given_.wait_for(lock, stop, kBetweenTriesOfTheDisk, has_jobs);
    }
    last = stop.stop_requested();
    const std::deque<Job> jobs = std::exchange(jobs_, {});
    lock.unlock();

    for (const Job& job : jobs) {
      try {
        job(referee_);
      } catch (const std::exception& error) {
        store_.ShowMessage(error.what(), true);
      }
    }
    CommitAndPost();
  }
}

void RefereeThread::CommitAndPost() {
  history_changed_ = history_changed_ || referee_.HasUncommitted();
  try {
    referee_.Commit();
  } catch (const std::exception& error) {
    if (disk_fault_.empty()) {
      disk_fault_ = fmt::format(
          "{} Play is still being followed, and its rulings will appear once they can be saved.",
          error.what());
    }
    store_.ShowMessage(disk_fault_, true);
    return;
  }
  if (!disk_fault_.empty()) store_.ClearMessage(std::exchange(disk_fault_, {}));
  if (std::exchange(history_changed_, false)) PostHistory();
}

void RefereeThread::PostHistory() {
  PostSightings();
  const auto history = std::make_shared<const History>(referee_.Played());
  std::vector<Question> questions = OpenQuestions(*history);
  std::erase_if(questions, [&](const Question& question) {
    return answered_.contains({question.step, question.kind});
  });
  std::vector<Moment> timeline = TimelineOf(*history);
  store_.Update([&](SessionView& view) {
    view.history = history;
    view.questions = std::move(questions);
    view.timeline = std::move(timeline);
    if (view.shown_step > StepNumber{0}) {
      view.shown_step = StepShownAt(view.timeline, view.time, view.shown_step);
    }
    if (!view.timeline.empty()) view.duration = std::max(view.duration, view.timeline.back().time);
  });
}

void RefereeThread::PostSightings() {
  std::map<BaseRef, SeenBase> seen = referee_.Reader().Units().LastSeen();
  std::map<MarkerId, TablePoint> tokens = referee_.Reader().Tokens().Lying();
  store_.Update([&](SessionView& view) {
    view.seen = std::move(seen);
    view.tokens = std::move(tokens);
  });
}

void RefereeThread::PostBookmarks() {
  std::vector<BookmarkView> bookmarks;
  for (record::Bookmark& kept : KeptMatch().Bookmarks()) {
    bookmarks.push_back({kept.id, kept.time, std::move(kept.note)});
  }
  store_.Update([&](SessionView& view) { view.bookmarks = std::move(bookmarks); });
}

void RefereeThread::Handle(const Request& request, Seconds now) {
  std::visit(Overloaded{
                 [&](const request::Do& step) { referee_.Do(step.command, now); },
                 [&](const request::AnswerQuestion& answer) { Answer(answer, now); },
                 [&](const request::PlaceInstead&) { PlaceInstead(now); },
                 [&](const request::KeepEvidence& evidence) { KeepEvidence(evidence, now); },
                 [&](const request::SetJudging& judging) {
                   referee_.Reader().SetJudging(judging.on);
                   store_.Update([&](SessionView& view) { view.judging = judging.on; });
                 },
                 [&](const request::DismissMessage& dismiss) {
                   store_.Update([&](SessionView& view) {
                     std::erase_if(view.messages, [&](auto& one) { return one.id == dismiss.id; });
                   });
                 },
                 [&](const request::AddBookmark& bookmark) {
                   KeptMatch().AddBookmark(now, bookmark.note);
                   PostBookmarks();
                 },
                 [&](const request::RemoveBookmark& bookmark) {
                   KeptMatch().RemoveBookmark(bookmark.id);
                   PostBookmarks();
                 },
                 [](const auto&) {},  // A playhead's requests mean nothing in play.
             },
             request);
}

void RefereeThread::Answer(const request::AnswerQuestion& answer, Seconds now) {
  const std::vector<Question> open = OpenQuestions(referee_.Played());
  const auto question = std::ranges::find(open, answer.step, &Question::step);
  // Play may have overtaken the question since it was drawn.
  if (question == open.end() || answer.answer >= question->answers.size()) return;
  const std::vector<Command>& commands = question->answers[answer.answer].commands;
  for (const Command& command : commands) referee_.Do(command, now);
  // Any other answer closes its question in the history, where an undo can open it again.
  if (commands.empty()) answered_.emplace(question->step, question->kind);
  history_changed_ = true;
}

void RefereeThread::PlaceInstead(Seconds now) {
  referee_.Reader().Settle();
  const History& history = referee_.Played();
  const std::vector<StepNumber>& order = history.PlayOrder();
  const auto last = std::find_if(order.rbegin(), order.rend(), [&](StepNumber step) {
    const Action& action = *history.ActionAt(step);
    return std::holds_alternative<action::Move>(action) ||
           std::holds_alternative<action::Deploy>(action);
  });
  if (last == order.rend()) throw InputError("There is no move to turn into a placing.");
  const Action& moved = *history.ActionAt(*last);
  const auto as_place = [](const auto& move) {
    return action::Place{move.unit, move.placement, move.plus_minus};
  };
  const auto* move = std::get_if<action::Move>(&moved);
  referee_.Do(
      correction::Change{
          *last, move != nullptr ? as_place(*move) : as_place(std::get<action::Deploy>(moved))},
      now);
}

void RefereeThread::KeepEvidence(const request::KeepEvidence& evidence, Seconds now) {
  const std::string png = vision::EncodePng(evidence.draw());
  record::Match* match = referee_.File();
  if (match != nullptr) {
    match->AddEvidence({now, referee_.Played().LastStep(), evidence.caption, png});
  }
  const auto file =
      FirstFreePath(match != nullptr ? match->File() : "umpire", "-evidence-", ".png");
  record::WriteSafely(file, png);
  store_.ShowMessage(fmt::format("The evidence is saved as {}.", absolute(file).string()), false);
}

record::Match& RefereeThread::KeptMatch() {
  if (referee_.File() == nullptr) {
    throw InputError("This game is not being kept in a match, so it can have no bookmarks.");
  }
  return *referee_.File();
}

}  // namespace umpire::session
