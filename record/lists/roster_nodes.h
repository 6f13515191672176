// BattleScribe's roster XML, which New Recruit writes too. Forces hold selections, and those hold
// more: a unit, its models, their weapons. Each selection lists only its own cost.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "record/diagnostics.h"

namespace umpire::record {

// The items in one of a node's containers, such as "selections" or "costs".
[[nodiscard]] inline auto Listed(pugi::xml_node node, const char* container) {
  return node.child(container).children();
}

// The NameKey of an attribute.
[[nodiscard]] std::string KeyOf(pugi::xml_node node, const char* attribute);
[[nodiscard]] bool IsOfType(pugi::xml_node selection, std::string_view type);
// The name that the player gave it, or else the catalogue's.
[[nodiscard]] std::string NameOfSelection(pugi::xml_node selection);
// Returns `usual` if there is no such attribute, and also, with a fault, if it is no number.
[[nodiscard]] double NumberIn(pugi::xml_node node, const char* attribute, double usual,
                              Diagnostics& diagnostics);

}  // namespace umpire::record
