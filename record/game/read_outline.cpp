#include "record/game/read_outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

// Positive if `point` is to the left of the line from `a` to `b`, and 0 if it is on it.
int SideOfLine(TablePoint a, TablePoint b, TablePoint point) {
  const TableVector along = b - a;
  const TableVector across = point - a;
  const double twice_area = along.x.value * across.y.value - along.y.value * across.x.value;
  constexpr double kRounding = 1e-6;
  if (std::abs(twice_area) < kRounding) return 0;
  return twice_area > 0 ? 1 : -1;
}

bool SidesMeet(TablePoint a, TablePoint b, TablePoint c, TablePoint d) {
  return std::max(a.x, b.x) >= std::min(c.x, d.x) && std::max(c.x, d.x) >= std::min(a.x, b.x) &&
         std::max(a.y, b.y) >= std::min(c.y, d.y) && std::max(c.y, d.y) >= std::min(a.y, b.y) &&
         SideOfLine(a, b, c) * SideOfLine(a, b, d) <= 0 &&
         SideOfLine(c, d, a) * SideOfLine(c, d, b) <= 0;
}

std::optional<std::string> SelfCrossing(const Outline& corners) {
  const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
  const auto side = [&](std::size_t i) {
    return fmt::format("from {} to {}", FormatPoint(corner(i), DisplayUnit::kMillimetres),
                       FormatPoint(corner(i + 1), DisplayUnit::kMillimetres));
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t j = i + 2; j < corners.size() - (i == 0 ? 1 : 0); ++j) {
      if (SidesMeet(corner(i), corner(i + 1), corner(j), corner(j + 1))) {
        return fmt::format("the side {} meets the side {}", side(i), side(j));
      }
    }
  }
  return std::nullopt;
}

std::optional<Outline> DistinctPoints(const yaml::Value& value) {
  std::optional<Outline> points = value.Path();
  if (points) points->erase(std::unique(points->begin(), points->end()), points->end());
  return points;
}

}  // namespace

Outline ReadOutline(const yaml::Value& value) {
  std::optional<Outline> read = DistinctPoints(value);
  if (!read) return {};
  Outline& corners = *read;
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  const auto is_off_the_line = [&](TablePoint p) {
    return SideOfLine(corners[0], corners[1], p) != 0;
  };
  if (corners.size() < 3 || std::ranges::none_of(corners, is_off_the_line)) {
    value.Fault("this encloses no ground. Give three corners or more that are not in one line.");
    return {};
  }
  if (const auto crossing = SelfCrossing(corners)) {
    value.Fault("this crosses itself: " + *crossing +
                ". List the corners in order round the edge.");
    return {};
  }
  return corners;
}

Outline ReadLine(const yaml::Value& value) {
  const std::optional<Outline> points = DistinctPoints(value);
  if (!points) return {};
  if (points->size() >= 2) return *points;
  value.Fault("this has no length. Give two different points or more.");
  return {};
}

}  // namespace umpire::record
