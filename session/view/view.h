// What the window reads of a running match, and what it may ask of it. A view never changes: the
// session makes a new one, so panels need no locks.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/interpreter/questions.h"
#include "rules/table/table_event.h"
#include "session/picture.h"

namespace umpire {
class History;
}

namespace umpire::session {

enum class SessionKind {
  kLive,    // A camera, a stream, or a video that is played as if it were one.
  kMap,     // No camera: the map is the table.
  kReplay,  // A kept match, with a playhead.
};

struct Message {
  std::size_t id = 0;
  bool is_error = false;  // Else a warning.
  std::string text;
};

struct BookmarkView {
  std::size_t id = 0;
  Seconds time;
  std::string note;
};

// A moment on the timeline: when a step that still stands took effect.
struct Moment {
  StepNumber step = 0;
  Seconds time;
};

struct SessionView {
  SessionKind kind = SessionKind::kMap;
  // Null while the match is being opened, or if it could not be: see `messages`. The pointer
  // changes only when the history does, so it can key a cache.
  std::shared_ptr<const History> history;
  // In a replay, the last step at or before the playhead: draw the state after it. In play it is
  // empty: draw the state now.
  std::optional<StepNumber> shown_step;
  std::vector<Question> questions;
  std::vector<Message> messages;
  bool judging = true;

  std::shared_ptr<const Picture> picture;  // The pointer changes only when the picture does.
  bool frozen = false;
  std::string source_status;  // In words, while something is amiss: "Reconnecting to the camera".
  std::map<BaseRef, Presence> presence;
  // Where the camera last saw each base, which counts nudges that are too small to be moves.
  std::map<BaseRef, SeenBase> seen;
  std::map<MarkerId, TablePoint> tokens;  // The baton and impact tokens that lie on the table.

  Seconds time;      // The match's clock; in a replay, the playhead.
  Seconds duration;  // Of a replay.
  bool playing = false;
  double speed = 1;
  std::vector<Moment> timeline;  // In play order. Times never fall; untimed steps are given some.
  std::vector<BookmarkView> bookmarks;
};

namespace request {

// Any action or correction. Dice that are left out are rolled. A refusal becomes a Message.
struct Do {
  Command command;
};

struct AnswerQuestion {
  StepNumber step = 0;
  std::size_t answer = 0;
};

// Makes the last move or deployment an unjudged `place`.
struct PlaceInstead {};

// While judging is off, whatever the camera sees put down is a `place`.
struct SetJudging {
  bool on = true;
};

// Holds the picture still. The game is followed all the same.
struct Freeze {
  bool on = true;
};

struct DismissMessage {
  std::size_t id = 0;
};

// Keeps a picture in the match, and as a PNG file beside it. `draw` is called off the window's
// thread, so it must hold copies of what it needs. A Message says where the file went.
struct KeepEvidence {
  std::function<cv::Mat()> draw;
  std::string caption;
};

struct AddBookmark {
  std::string note;  // For the present time.
};

struct RemoveBookmark {
  std::size_t id = 0;
};

// The rest are for a replay.
struct SetPlaying {
  bool on = true;
};

struct SetSpeed {
  double speed = 1;
};

struct Seek {
  Seconds time;
};

// To just after a step of the timeline, even where several share one time. Step 0 is the start.
struct SeekStep {
  StepNumber step = 0;
};

}  // namespace request

using Request =
    std::variant<request::Do, request::AnswerQuestion, request::PlaceInstead, request::SetJudging,
                 request::Freeze, request::DismissMessage, request::KeepEvidence,
                 request::AddBookmark, request::RemoveBookmark, request::SetPlaying,
                 request::SetSpeed, request::Seek, request::SeekStep>;

}  // namespace umpire::session
