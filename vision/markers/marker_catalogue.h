// The catalogue of a game's markers: the codes, sizes and heights that the reader looks for.
#pragma once

#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "vision/markers/codebook.h"
#include "vision/markers/marker_reader.h"

namespace umpire::vision {

enum class MarkerRole { kAnchor, kBase, kCard };

struct KnownMarker {
  MarkerRole role = MarkerRole::kCard;
  Millimetres size;
  Millimetres height;  // Above the ground on which its piece's centre stands.
  LocalPoint at;       // From that centre.

  [[nodiscard]] Millimetres ArmLength() const {
    return {std::hypot(at.right.value, at.forward.value)};
  }
  [[nodiscard]] Millimetres PrintedSize(const calibration::FittedCamera& fitted) const {
    return size * (role == MarkerRole::kBase ? fitted.base_print_scale : fitted.print_scale);
  }
};

// Markers near enough in size to be found by one search.
struct SizeClass {
  Millimetres size;
  std::vector<Code> codes;
  std::set<Millimetres> heights;  // Above the table, at which any of them may lie.
};

struct MarkerCatalogue {
  explicit MarkerCatalogue(const TableModel& model);

  TableModel ground;  // Only the table and its hills.
  calibration::MarkerFamily marker_family;
  std::vector<Code> family;
  std::map<MarkerId, KnownMarker> markers;
  std::vector<SizeClass> classes;  // Smallest first.
  std::vector<Code> listed_codes, anchor_codes;
  std::vector<Millimetres> levels;  // The table's own, and each height of hill.
  int side = 0;                     // Cells along a black square.
};

}  // namespace umpire::vision
