// LibreOffice's workbooks: OpenDocument 1.3, part 3, section 9.
#pragma once

#include <vector>

#include "record/lists/grid.h"
#include "record/lists/zip_archive.h"

namespace umpire::record {

// The sheets that are not hidden. A formula gives the value that it had when it was saved.
[[nodiscard]] std::vector<Worksheet> ReadOds(ZipArchive& archive, Diagnostics& diagnostics);

}  // namespace umpire::record
