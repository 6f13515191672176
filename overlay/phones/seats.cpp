#include "overlay/phones/seats.h"

#include "rules/vocabulary/input_error.h"

namespace umpire::overlay::phones {

void Seats::Take(const std::string& phone, PlayerId player) {
  const std::scoped_lock lock(mutex_);
  if (phone.empty()) throw InputError("This browser keeps no cookies, so it can only watch.");
  for (const auto& [seat, holder] : phones_) {
    if (seat == player && holder != phone)
      throw InputError("Another phone has that seat. The laptop can free it.");
    if (seat != player && holder == phone)
      throw InputError("This phone has a seat already. The laptop can free it.");
  }
  phones_[player] = phone;
}

void Seats::Free(PlayerId player) {
  const std::scoped_lock lock(mutex_);
  phones_.erase(player);
}

session::Viewer Seats::ViewerOf(const std::string& phone) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [seat, holder] : phones_) {
    if (holder == phone) return {seat, true};
  }
  return kWatcher;
}

std::vector<PlayerId> Seats::Taken() const {
  const std::scoped_lock lock(mutex_);
  std::vector<PlayerId> taken;
  taken.reserve(phones_.size());
  for (const auto& [seat, holder] : phones_) taken.push_back(seat);
  return taken;
}

}  // namespace umpire::overlay::phones
