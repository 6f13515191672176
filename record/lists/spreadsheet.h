// An army list as a table: a row of headings, and then a row for each unit.
#pragma once

#include <string_view>
#include <vector>

#include "record/lists/army_list_builder.h"
#include "record/lists/grid.h"

namespace umpire::record {

void ReadCsvList(std::string_view text, const ImportOptions& options, ArmyListBuilder& list);

// Reads one sheet: that of `options.sheet`, or the one named as the side, or else the one with the
// most known headings.
void ReadWorkbookList(const std::vector<Worksheet>& sheets, const ImportOptions& options,
                      ArmyListBuilder& list);

}  // namespace umpire::record
