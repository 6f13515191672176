// One connection to a camera or a stream, from its opening to its failure.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "vision/sources/frame.h"
#include "vision/sources/live_address.h"
#include "vision/sources/live_source.h"

namespace umpire::vision {

// Either may be called on any thread.
struct LiveHandlers {
  // `has_time` is false when the sender does not time its frames, as with MJPEG over HTTP.
  // Otherwise the frame's time is on the sender's clock.
  std::function<void(const Frame& frame, bool has_time)> on_frame;
  std::function<void(const std::string& text)> on_warning;
};

// Gives frames until the connection fails, is silent for longer than `options.timeout`, or `stop`
// is asked for. Returns the cause, as a sentence for a player. If decoding falls behind, it skips
// to the newest key frame.
[[nodiscard]] std::string RunLiveConnection(const LiveAddress& address, const LiveOptions& options,
                                            const std::stop_token& stop,
                                            const LiveHandlers& handlers);

}  // namespace umpire::vision
