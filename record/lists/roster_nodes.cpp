#include "record/lists/roster_nodes.h"

#include <fmt/core.h>

#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {

std::string KeyOf(pugi::xml_node node, const char* attribute) {
  return NameKey(node.attribute(attribute).value());
}

bool IsOfType(pugi::xml_node selection, std::string_view type) {
  return KeyOf(selection, "type") == type;
}

std::string NameOfSelection(pugi::xml_node selection) {
  const std::string custom = TidyName(selection.attribute("customName").value());
  return custom.empty() ? TidyName(selection.attribute("name").value()) : custom;
}

double NumberIn(pugi::xml_node node, const char* attribute, double usual,
                Diagnostics& diagnostics) {
  try {
    return node.attribute(attribute) ? ParseNumber(node.attribute(attribute).value()) : usual;
  } catch (const InputError& error) {
    diagnostics.Add(0, fmt::format("{} of {}: {}", attribute,
                                   Quoted(node.attribute("name").value()), error.what()));
    return usual;
  }
}

}  // namespace umpire::record
