#pragma once

#include <span>
#include <vector>

#include "vision/markers/pose_estimate.h"

namespace umpire::vision {

// Every base that LocateBase can place, in the order of the game file.
[[nodiscard]] inline std::vector<LocatedBase> LocateBases(const TableModel& model,
                                                          const calibration::FittedCamera& fitted,
                                                          std::span<const Sighting> sightings) {
  std::vector<LocatedBase> bases;
  for (const UnitId unit : model.units.Ids()) {
    for (std::size_t base = 0; base < model.units[unit].bases.size(); ++base) {
      if (const auto place = LocateBase(model.units[unit].bases[base], fitted, sightings))
        bases.push_back({{unit, base}, *place});
    }
  }
  return bases;
}

}  // namespace umpire::vision
