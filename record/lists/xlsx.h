// Excel's workbooks: SpreadsheetML, from ECMA-376 part 1, section 18.
#pragma once

#include <vector>

#include "record/lists/grid.h"
#include "record/lists/zip_archive.h"

namespace umpire::record {

// The sheets that are not hidden. A formula gives the value that it had when it was saved.
[[nodiscard]] std::vector<Worksheet> ReadXlsx(ZipArchive& archive, Diagnostics& diagnostics);

}  // namespace umpire::record
