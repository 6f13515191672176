// Frames as they happen: from a camera, a phone's stream, or a file played at its own pace.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "vision/sources/cameras.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

struct LiveOptions {
  // A camera's number or device as ListCameras gives it, a URL (http, https or rtsp), or a file.
  std::string address;
  Seconds clock_start;  // The first frame's time, for a match that is resumed.
  double speed = 1;     // For a file: how many of its seconds pass in one.
  Seconds file_start;   // For a file: where to begin. Its times are its own plus clock_start.
  Seconds timeout{5};   // A stream that is silent for this long counts as lost.
  CameraSettings camera;
};

enum class LiveState { kConnecting, kLive, kLost, kEnded };

struct LiveStatus {
  LiveState state = LiveState::kConnecting;
  std::string text;  // A sentence for the players. It never holds a URL's password.
};

// Reads on a thread of its own, and keeps only the newest frame. A camera or stream that fails is
// tried again for ever, and the clock runs on meanwhile. Only a file ends. Any thread may call.
class LiveSource {
 public:
  // Returns at once. Throws InputError if the address can never work: a missing or unreadable
  // file, or a kind of URL that is not a camera's.
  explicit LiveSource(LiveOptions options);
  ~LiveSource();
  LiveSource(const LiveSource&) = delete;
  LiveSource& operator=(const LiveSource&) = delete;

  // The newest frame, as soon as there is one that is later than `after` (any, if nullopt).
  // Returns nullopt if `stop` is asked for, the file has ended, or `longest` passes first.
  [[nodiscard]] std::optional<Frame> WaitForFrame(std::optional<Seconds> after,
                                                  const std::stop_token& stop,
                                                  Seconds longest = 3600_s) const;

  [[nodiscard]] LiveStatus Status() const;

  // What was done about the camera since the last call, in words for a player. Each is given once.
  [[nodiscard]] std::vector<std::string> TakeWarnings();

  // The present time on the frames' clock. It runs on while the camera is lost.
  [[nodiscard]] Seconds Now() const;

  [[nodiscard]] bool IsFile() const;

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace umpire::vision
