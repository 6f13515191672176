// The printed kit: everything that a game needs on paper, at true size.
#pragma once

#include <string>
#include <vector>

#include "calibration/paper.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

// Where a unit's name shows: behind each base, along its flank, or on a label to stick on top.
enum class NamePlace { kBehind, kBeside, kOnBase };

struct KitOptions {
  Paper paper = Paper::kA4;
  NamePlace names = NamePlace::kBehind;
  bool guide = true;  // The first page, on how to print, cut and lay out the rest.
  bool anchors = true;
  bool tabs = true;
  bool tokens = true;  // Entry cards, the baton and impact tokens.
  bool board = true;
  std::vector<UnitId> units;  // Whose tabs to print. Empty for all.
};

struct Kit {
  std::string pdf;  // The file's bytes: hand them to record::WriteSafely.
  int pages = 0;
  std::vector<std::string> warnings;  // What will not work well on the table, with the remedy.
};

// Throws InputError if a marker is too large for the paper, or there is nothing to print.
[[nodiscard]] Kit MakeKit(const TableModel& model, const KitOptions& options = {});

}  // namespace umpire::calibration
