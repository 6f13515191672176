// What may be asked of a session. A request is plain data.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>

#include "rules/game/model/action.h"
#include "rules/interpreter/questions.h"
#include "session/film/film_stretch.h"
#include "session/measuring/ruler.h"
#include "session/view/viewer.h"

namespace umpire::session {
namespace request {

// Any action or correction. Dice that are left out are rolled. A refusal becomes a Message.
struct Do {
  Command command;
  std::optional<StepNumber> last_step_seen;  // If given, it is refused once there is a later one.
};

// One side's dice and steering for the next march turn. That is made once both sides have given
// theirs, or when the shared screen asks for it.
struct GiveMarchOrders {
  action::March orders;
  StepNumber last_step_seen = 0;
};

// It does nothing if play has overtaken the question, or has raised another at the same step.
struct AnswerQuestion {
  StepNumber step = 0;
  Question::Kind kind = Question::Kind::kCloseCall;
  std::size_t answer = 0;
};

// Makes the last move or deployment an unjudged `place`.
struct PlaceInstead {};

// While judging is off, whatever the camera sees put down is a `place`.
struct SetJudging {
  bool on = true;
};

struct AddBookmark {
  std::string note;  // For the present time.
};

struct RemoveBookmark {
  std::size_t id = 0;
};

// What a screen wants worked out. It stands until the next, and the answers come in the asker's
// own view, which keeps them up to date as play goes on.
struct Inquire {
  std::optional<RulerPins> ruler;
  std::optional<Action> preview;
  bool guides = false;
  std::optional<UnitId> guided_unit;
  std::optional<StepNumber> situation_before;  // For a form that acts in the past.
};

// Holds the asker's picture and table still. The game is followed all the same.
struct Freeze {
  bool on = true;
};

struct DismissMessage {
  std::size_t id = 0;
};

// Keeps a picture of the measurement in the match, and as a PNG file beside it. A Message says
// where the file went.
struct KeepEvidence {
  RulerPins ruler;
};

// Keeps the evidence of a dispute that was settled on a photo.
struct KeepPicture {
  std::string caption, png;
};

// Has a message shown.
struct Tell {
  std::string text;
};

// These write beside the match, and a Message says where.
struct WriteReport {};
struct ExportFilm {
  FilmStretch stretch;
};
struct CancelExport {};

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

// These change the match, so one that is open read-only refuses them.
using MatchRequest =
    std::variant<request::Do, request::GiveMarchOrders, request::KeepPicture,
                 request::AnswerQuestion, request::PlaceInstead, request::SetJudging,
                 request::AddBookmark, request::RemoveBookmark>;

// These mean something only in a replay.
using PlayheadRequest =
    std::variant<request::SetPlaying, request::SetSpeed, request::Seek, request::SeekStep>;

using RequestBody = std::variant<MatchRequest, PlayheadRequest, request::Inquire, request::Freeze,
                                 request::DismissMessage, request::KeepEvidence, request::Tell,
                                 request::WriteReport, request::ExportFilm, request::CancelExport>;

struct Request {
  Viewer by;
  RequestBody what;
};

}  // namespace umpire::session
