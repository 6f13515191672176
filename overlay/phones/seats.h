// Which phone is which player.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "session/view/viewer.h"

namespace umpire::overlay::phones {

constexpr session::Viewer kWatcher{.is_remote = true};

// A phone is known by the token in its cookie. Any thread may use it.
class Seats {
 public:
  // Throws InputError if another phone has the seat, or this one has another.
  void Take(const std::string& phone, PlayerId player);
  void Free(PlayerId player);

  // A phone with no seat only watches.
  [[nodiscard]] session::Viewer ViewerOf(const std::string& phone) const;
  [[nodiscard]] std::vector<PlayerId> Taken() const;

 private:
  mutable std::mutex mutex_;
  std::map<PlayerId, std::string> phones_;
};

}  // namespace umpire::overlay::phones
