// Shapes on the table.
#pragma once

#include "record/yaml/value.h"

namespace umpire::record {

// A simple polygon, or an open line. Each is empty if `value` is absent or has a fault.
[[nodiscard]] Outline ReadOutline(const yaml::Value& value);
[[nodiscard]] Outline ReadLine(const yaml::Value& value);

}  // namespace umpire::record
