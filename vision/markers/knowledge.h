// What the reader knows of a game's markers before it sees a picture.
#pragma once

#include <map>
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

  [[nodiscard]] Millimetres PrintedSize(const calibration::FittedCamera& fitted) const {
    return size * (role == MarkerRole::kBase ? fitted.base_print_scale : fitted.print_scale);
  }
};

// Markers near enough in size to be found by one search.
struct SizeClass {
  Millimetres size;
  std::vector<Code> codes;
};

struct MarkerReader::Knowledge {
  explicit Knowledge(const TableModel& model);

  TableModel ground;  // Only the table and its hills.
  std::vector<Code> family;
  std::map<MarkerId, KnownMarker> markers;
  std::vector<SizeClass> classes;  // Smallest first.
  std::vector<Code> anchor_codes;
  std::vector<Millimetres> levels;  // The table's own, and each height of hill.
  int side = 0;                     // Cells along a black square.
};

}  // namespace umpire::vision
