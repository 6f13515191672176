#include "overlay/setup/errand.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/frame/widgets.h"

namespace umpire::overlay::setup {
namespace {

// A file may have a hundred faults, and a banner has room for a few.
std::string FirstLines(std::string_view text) {
  constexpr int kMostLines = 4;
  std::size_t end = 0;
  for (int line = 0; line < kMostLines; ++line) {
    end = text.find('\n', end + 1);
    if (end == std::string_view::npos) return std::string(text);
  }
  return fmt::format("{}\nAnd {} more.", text.substr(0, end),
                     std::ranges::count(text.substr(end), '\n'));
}

}  // namespace

void Errand::Start(std::function<Then()> work) {
  error_.clear();
  job_.Start(std::move(work));
}

void Errand::Abandon() {
  error_.clear();
  job_ = {};
}

void Errand::Finish(Window& window) {
  try {
    if (const std::optional<Then> then = job_.Take(); then && *then) (*then)(window);
  } catch (const std::exception& failure) {
    error_ = FirstLines(failure.what());
  }
}

void Errand::DrawError() {
  if (!error_.empty() && Banner(Tone::kError, error_, true)) error_.clear();
}

}  // namespace umpire::overlay::setup
