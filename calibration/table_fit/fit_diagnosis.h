// When the markers do not fit what the game file says, finds the simplest mistake that explains it.
#pragma once

#include <optional>
#include <vector>

#include "calibration/table_fit/table_fit.h"

namespace umpire::calibration {

struct FitDiagnosis {
  TableFit fit;  // With what is mistaken left out.
  std::vector<MarkerId> misplaced_anchors;
  bool lens_is_wrong = false;
  bool height_is_wrong = false;
  bool table_size_is_wrong = false;
  bool print_scale_is_wrong = false;
  // How much worse the anchors still fit than anchors laid by hand should; 1 when they do not. The
  // camera's doubt has been multiplied by it.
  double unexplained = 1;
};

// Gives up each stated fact in turn, and keeps what makes the fit far better than chance would.
// Returns nullopt as FitTable does.
[[nodiscard]] std::optional<FitDiagnosis> DiagnoseFit(TableEvidence evidence, const Camera& start);

// What is taken for a lens about which nothing is known.
[[nodiscard]] Lens GuessedLens(int width, int height);

}  // namespace umpire::calibration
