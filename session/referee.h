// The one place where the parts meet, for live play and recordings alike: table events become
// actions, actions become rulings, and each ruling goes to disk before anyone is told of it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/interpreter/interpreter.h"
#include "session/open_match.h"
#include "session/table_picture.h"
#include "vision/tracking/tracker.h"

namespace umpire::session {

// One thread at a time. Nothing is written or announced until Commit.
class Referee : private StepSink {
 public:
  struct Listener {
    std::function<void(const std::string& json_line)> on_ruling;
    std::function<void(const std::string& text)> on_warning;
  };

  Referee(OpenedMatch opened, Listener listener);

  // The frame from that camera whose picture goes with the rulings that follow. `pose` may be null.
  void SetCurrentFrame(std::size_t camera, const vision::Frame& frame,
                       const std::shared_ptr<const calibration::Camera>& pose);
  // A new one is kept in the match as standing from `since`.
  void SetPose(std::size_t camera, const std::shared_ptr<const calibration::Camera>& pose,
               Seconds since);
  // Likewise, if it has changed.
  void SetRelief(const calibration::Relief& relief);

  // `seen_at` is the time of the frame that showed it.
  void Read(const TableEvent& event, Seconds seen_at);
  // Every event before `time` has been read.
  void AdvanceTo(Seconds time);

  // A person's own step. Throws InputError for one that makes no sense.
  void Do(Command command, std::optional<Seconds> time);

  // Writes what is new to the match, and then announces it. If that throws, as on a full disk,
  // nothing is lost: the next call tries again.
  void Commit();
  [[nodiscard]] bool HasUncommitted() const { return !unsaved_.empty(); }
  [[nodiscard]] std::vector<Step> Uncommitted() const;

  // Ends a sitting whose video ran to `time`. Commit is still to be called.
  void Close(Seconds time);

  [[nodiscard]] const History& GetHistory() const override { return opened_.history; }
  [[nodiscard]] Interpreter& GetInterpreter() { return interpreter_; }
  [[nodiscard]] record::Match* File() { return opened_.file ? &*opened_.file : nullptr; }
  [[nodiscard]] bool IsResumed() const { return opened_.resumed; }
  [[nodiscard]] Seconds ReadUntil() const { return read_until_; }

 private:
  void Take(Step step) override;
  void AmendGame(Game game) override;
  void Mention(const std::string& text) override { listener_.on_warning(text); }
  void Append(Step step);

  // Steps, and the game as it was amended just before the first of them.
  struct Batch {
    std::optional<Game> game;
    std::vector<record::StepToKeep> steps;
  };

  OpenedMatch opened_;
  Listener listener_;
  DiceSource dice_;
  Interpreter interpreter_;
  TablePicture picture_{kKeptPictureSide};
  std::map<std::size_t, std::shared_ptr<const calibration::Camera>> poses_;
  std::size_t relief_revision_ = 0;
  std::string unsaved_relief_;
  // Where a resumed match takes up the video: never before a frame whose event has been read.
  Seconds read_until_;
  Seconds save_due_;  // When that is next written, if no ruling comes first.
  std::deque<Batch> unsaved_;
  std::vector<record::CameraPose> unsaved_cameras_;
};

}  // namespace umpire::session
