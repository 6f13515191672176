#pragma once

#include "record/numbers.h"
#include "record/yaml/document.h"

namespace umpire::record::yaml {

// Warns of each kind of length, in a game file or an actions file, that has no unit and is absurd
// as millimetres. The file must have been read without a fault.
void WarnOfMissingUnits(const TreeNode& root, Extent table, const Diagnostics& diagnostics);

}  // namespace umpire::record::yaml
