#pragma once

#include <cstdint>
#include <string_view>

#include "record/lists/grid.h"

namespace umpire::record {

// Splits text with line feeds as RFC 4180 does, but with any separator, and allowing spaces round a
// quoted cell and the inch mark of `6"`. Reads no further than `most_rows` that hold anything.
[[nodiscard]] Grid ParseCsv(std::string_view text, char separator, Diagnostics& diagnostics,
                            std::size_t most_rows = SIZE_MAX);

}  // namespace umpire::record
