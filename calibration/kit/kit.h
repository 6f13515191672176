// The printed kit: everything that a game needs on paper, at true size.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "calibration/kit/label_sheets.h"
#include "calibration/paper.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

// Where a unit's name is: hidden under its base; or on show behind it, along its flank, or on a
// label to stick on top.
enum class NamePlace { kUnder, kBehind, kBeside, kOnBase };

struct KitOptions {
  Paper paper = Paper::kA4;
  std::optional<LabelSheet> labels;  // For the bases' markers, on pages of their own at the end.
  NamePlace names = NamePlace::kUnder;
  bool guide = true;  // The first page, on how to print, cut and lay out the rest.
  bool anchors = true;
  bool tabs = true;
  bool tokens = true;  // Entry cards, the baton and impact tokens.
  bool board = true;
  std::vector<UnitId> units;  // Whose tabs to print. Empty for all.
  std::vector<MarkerId>
      spare_cards;  // Entry cards to print, though the game has no use for them yet.
  std::set<MarkerId> already_printed;  // A base that has only these is left out.
};

struct Kit {
  std::string pdf;  // The file's bytes: hand them to record::WriteSafely.
  int pages = 0;
  int label_pages = 0;                // The last so many.
  int cuts = 0;                       // Straight ones, through a page or a strip of it.
  std::vector<std::string> warnings;  // What will not work well on the table, with the remedy.
};

// Throws InputError if a marker is too large for the paper, or there is nothing to print.
[[nodiscard]] Kit MakeKit(const TableModel& model, const KitOptions& options = {});

}  // namespace umpire::calibration
