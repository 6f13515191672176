#include "calibration/paper.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {

Paper ParsePaper(std::string_view name) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  for (const Paper paper : {Paper::kA4, Paper::kLetter}) {
    if (std::ranges::equal(name, PaperName(paper), {}, lower, lower)) return paper;
  }
  throw InputError(
      fmt::format("'{}' is not a paper size that Umpire knows. Use a4 or letter.", name));
}

}  // namespace umpire::calibration
