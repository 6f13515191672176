// The documents of rosters and workbooks, read within the limits.
#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "record/diagnostics.h"

namespace umpire::record {

// Both drop the namespace prefix from every name. A roster's `text` is UTF-8.
[[nodiscard]] pugi::xml_document ParseRosterXml(std::string_view text, Diagnostics& diagnostics);
[[nodiscard]] pugi::xml_document ParseWorkbookXml(std::string_view bytes, Diagnostics& diagnostics);

// New Recruit's JSON is its XML written another way, with a list under the name of each container
// element and `$text` for a value. This returns that XML, with each item named by its number.
[[nodiscard]] pugi::xml_document ParseJsonAsXml(std::string_view text, Diagnostics& diagnostics);

}  // namespace umpire::record
