// Disputes on photos that phones have sent.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "overlay/phones/json.h"
#include "session/request.h"
#include "session/setup/photo/photo_dispute.h"

namespace umpire::overlay::phones {

// Each phone has at most one, and the oldest make way. Any thread may use it, but only one at a
// time is served: the others, like any bad request, get InputError at once.
class PhotoDesk {
 public:
  // These two return JSON, as page/types.js describes.
  [[nodiscard]] std::string Open(const std::string& phone, std::string_view bytes,
                                 const Game& game);
  [[nodiscard]] std::string Measure(const std::string& phone, const Json& ruler,
                                    DisplayUnit display);

  // As JPEG. The photo is upright, and may be smaller than it came.
  [[nodiscard]] std::string Photo(const std::string& phone);
  [[nodiscard]] std::string EvidencePicture(const std::string& phone);
  // Nullopt if this measurement has been given to keep already.
  [[nodiscard]] std::optional<session::request::KeepPicture> TakeEvidence(const std::string& phone);

 private:
  struct Dispute {
    std::string phone;
    std::unique_ptr<session::PhotoDispute> ruler;
    bool is_kept = false;
  };
  [[nodiscard]] std::unique_lock<std::mutex> Serve();
  [[nodiscard]] Dispute& DisputeOf(const std::string& phone, bool needs_evidence = false);

  std::mutex mutex_;
  std::deque<Dispute> disputes_;
};

}  // namespace umpire::overlay::phones
