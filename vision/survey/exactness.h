// How exact a set-up will be, before the bases are on the table.
#pragma once

#include <span>
#include <vector>

#include "vision/survey/survey.h"

namespace umpire::vision {

// `sightings` show how noisy the first picture is. With no base among them, a usual figure is
// taken.
[[nodiscard]] Exactness ExactnessOf(const TableModel& model,
                                    std::span<const calibration::FittedCamera> cameras,
                                    std::span<const Sighting> sightings);

// The least that a camera would read with ease, if the table filled pictures of this size.
[[nodiscard]] Millimetres AdvisedMarkerSize(const TableModel& model, cv::Size picture);

// The fewest pixels along a marker of the game's family at which nearly all are read.
[[nodiscard]] calibration::Pixels LeastReadableSide(const TableModel& model);

// An even grid over the whole table.
[[nodiscard]] std::vector<TablePoint> SpotsOver(const Table& table);

[[nodiscard]] bool InView(const calibration::Camera& camera, TablePoint spot);

}  // namespace umpire::vision
