// From the bytes that editors and spreadsheets save to UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "record/diagnostics.h"

namespace umpire::record {

struct DecodeOptions {
  std::string encoding;  // As ICU names it: "windows-1250". Empty if the user has named none.
  bool strict = false;   // Refuse text that Windows-1252 turns into such words as "U³ani".
};

// Returns UTF-8, with a line feed for every line end. Any form of Unicode is recognised. A code
// page cannot be told from a few names, so unless `options` names one, a line that is not Unicode
// is read as Windows-1252, with a warning that shows the result. Stops with a fault for what is not
// text, or is plainly in another script.
[[nodiscard]] std::string DecodeText(std::string_view bytes, Diagnostics& diagnostics,
                                     const DecodeOptions& options = {});

}  // namespace umpire::record
