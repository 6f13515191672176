// What one screen may know of a running match. It is plain data: see view_json.h. The large parts
// never change once made, so views share them, and a part's address can key a cache.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/interpreter/questions.h"
#include "rules/table/table_event.h"
#include "session/measuring/guides.h"
#include "session/measuring/ruler.h"
#include "session/measuring/ruling_preview.h"
#include "session/timeline.h"
#include "session/view/contours.h"
#include "session/view/situation.h"
#include "session/view/viewer.h"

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
  std::optional<Viewer> only_for;  // Who made the request that it answers.
  std::filesystem::path document;  // That the request wrote, and that is to be opened.
};

struct BookmarkView {
  std::size_t id = 0;
  Seconds time;
  std::string note;
};

// The part of a view that needs no working out.
struct SessionStatus {
  SessionKind kind = SessionKind::kMap;
  bool is_kept = false;                   // In a match file.
  std::optional<double> export_progress;  // From 0 to 1, while a film is being made.
  std::string read_only_because;          // Empty if the match can be changed.
  std::size_t unsaved_rulings = 0;        // They are held back until the match can be written.
  bool judging = true;
  std::vector<Question> questions;
  std::vector<Message> messages;

  std::string source_status;  // In words, while something is amiss: "Reconnecting to the camera".
  bool camera_lost = false;   // The table was being followed, and now cannot be.
  std::vector<SideId> march_orders_given;              // For the next march turn.
  std::shared_ptr<const std::vector<Contour>> relief;  // May be null.
  std::map<BaseRef, Presence> presence;
  std::map<MarkerId, TablePoint> tokens;  // The baton and impact tokens that lie on the table.

  Seconds time;      // The match's clock; in a replay, the playhead.
  Seconds duration;  // Of a replay.
  bool playing = false;
  double speed = 1;
  std::vector<Moment> timeline;       // In play order. Times never fall.
  std::vector<Seconds> round_starts;  // From round 1.
  std::vector<BookmarkView> bookmarks;
};

struct View : SessionStatus {
  Viewer viewer;
  std::shared_ptr<const Situation> situation;  // Now; in a replay, at the playhead. Never null.
  // Null unless the viewer has frozen the picture. Then this goes with that picture, as do
  // `presence`, `tokens`, `ruler` and `guides`.
  std::shared_ptr<const Situation> frozen;

  // The answers to the viewer's Inquire. `preview` and `guides` are worked out in the background,
  // and may answer an earlier request.
  std::optional<RulerView> ruler;
  std::optional<StepNumber> earlier_than;
  std::shared_ptr<const Situation> earlier;  // Just before that step.
  std::shared_ptr<const RulingPreview> preview;
  std::shared_ptr<const Guides> guides;
};

}  // namespace umpire::session
