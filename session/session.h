// A match that runs behind its screens. All judging, decoding and disk work is on its own threads.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "session/match_options.h"
#include "session/picture.h"
#include "session/request.h"
#include "session/view/view.h"
#include "vision/sources/cameras.h"

namespace umpire::session {

struct Snapshot {
  View view;
  std::shared_ptr<const Picture> picture;  // May be null. The pointer changes only when it does.
};

class Session {
 public:
  // Finishes the requests that it has been given.
  virtual ~Session() = default;

  // These two wait for no camera, decoder or disk, and any thread may call them. A viewer's player
  // must be one of the game's.
  [[nodiscard]] virtual Snapshot SnapshotFor(Viewer viewer) = 0;
  virtual void Submit(Request request) = 0;

  // The table just after a step, or else as it is, with any measurement on it. The viewer's own
  // view is left as it was.
  [[nodiscard]] virtual View Glance(Viewer viewer, std::optional<StepNumber> step,
                                    const std::optional<RulerPins>& ruler) = 0;

  // For a thread that shows views. Returns when one may have changed since it last returned `seen`
  // (at first, 0), or when `patience` is over.
  virtual std::size_t WaitForNews(std::size_t seen, const std::stop_token& stop,
                                  Seconds patience) = 0;

  // Finishes as the destructor would. Throws std::runtime_error, with the lost actions written out,
  // if some could not be saved.
  virtual void Close() = 0;
};

// Called, from any thread, whenever a view may have changed. May be empty.
using Wake = std::function<void()>;

struct PlayOptions {
  // If `match.match` holds a match of this game, or `match.game` is a match, it is resumed.
  MatchOptions match;
  std::vector<std::string>
      cameras;  // Each a device, a stream's URL or a video file. With none, the map is the table.
  vision::CameraSettings camera_settings;
  double speed = 1;                  // Of a video file.
  bool record = false;               // Keeps the camera's video beside the match.
  std::filesystem::path debug_film;  // Where to write one; empty for none.
  bool print = false;  // Also prints each ruling, once it is on disk, on standard output.
  bool json = false;   // Prints them as JSON.
};

// These read their files before they return, and throw InputError if they cannot be used; a window
// that is already open calls them from another thread. Later faults become messages in the view.
// A match that another program is writing is opened as a read-only replay.
[[nodiscard]] std::unique_ptr<Session> StartPlay(const PlayOptions& options, Wake wake);
[[nodiscard]] std::unique_ptr<Session> StartReplay(const std::filesystem::path& match, Wake wake);

// A name that is not yet taken for a new match of `game`, beside that file: "elm-ford-2.match".
[[nodiscard]] std::filesystem::path NewMatchPath(const std::filesystem::path& game);

}  // namespace umpire::session
