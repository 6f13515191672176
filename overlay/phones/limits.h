// The most that phones may ask of Umpire. The manual lists them.
#pragma once

#include <cstddef>

#include "rules/vocabulary/units.h"

namespace umpire::overlay::phones {

constexpr std::size_t kMostPhones = 32;  // Open pages at once.
constexpr std::size_t kMostPhotoBytes = std::size_t{25} * 1024 * 1024;
constexpr std::size_t kMostTapBytes = std::size_t{16} * 1024;
constexpr std::size_t kMostArgumentBytes = 2000;
constexpr std::size_t kMostPhotosKept = 2;
// From one address: so many at once, and then so many a second.
constexpr double kRequestBurst = 100, kRequestsASecond = 20;
// A page opens its stream afresh after this long, so one whose phone has vanished holds nothing
// longer.
constexpr Seconds kStreamLife{60};

}  // namespace umpire::overlay::phones
