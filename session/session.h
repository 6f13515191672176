// A match that runs behind the window. All judging, decoding and disk work is on its own threads.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "session/match_options.h"
#include "session/view/view.h"

namespace umpire::session {

// Both calls return at once, and may be made from any thread. Destroying a session finishes the
// requests that it has been given.
class Session {
 public:
  virtual ~Session() = default;
  [[nodiscard]] virtual std::shared_ptr<const SessionView> View() const = 0;
  virtual void Submit(Request request) = 0;
};

// Called, from the session's threads, whenever there is a new view.
using Wake = std::function<void()>;

struct PlayOptions {
  // If `match.match` holds a match of this game, or `match.game` is a match, it is resumed.
  MatchOptions match;
  std::string camera;   // A device, a stream's URL or a video file; empty plays on the map alone.
  double speed = 1;     // Of a video file.
  bool record = false;  // Keeps the camera's video beside the match.
  bool print = false;   // Also prints each ruling, once it is on disk, on standard output.
  bool json = false;    // Prints them as JSON.
};

// These read their files before they return, and throw InputError if they cannot be used; a window
// that is already open calls them from another thread. Later faults become messages in the view.
[[nodiscard]] std::unique_ptr<Session> StartPlay(const PlayOptions& options, Wake wake);
[[nodiscard]] std::unique_ptr<Session> StartReplay(const std::filesystem::path& match, Wake wake);

// A name that is not yet taken for a new match of `game`, beside that file: "elm-ford-2.match".
[[nodiscard]] std::filesystem::path NewMatchPath(const std::filesystem::path& game);

}  // namespace umpire::session
