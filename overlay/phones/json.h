// What the messages to and from a phone have in common.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/outline.h"
#include "session/view/palette.h"

namespace umpire::overlay::phones {

using Json = nlohmann::json;

[[nodiscard]] inline std::string JsonText(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// To the tenth of a millimetre.
[[nodiscard]] inline Json PointsJson(const Outline& points) {
  Json list = Json::array();
  for (const TablePoint at : points)
    list.push_back({std::round(at.x.value * 10) / 10, std::round(at.y.value * 10) / 10});
  return list;
}

[[nodiscard]] inline std::string CssColour(session::Rgb rgb) {
  return fmt::format("#{:02x}{:02x}{:02x}", rgb.red, rgb.green, rgb.blue);
}

// A whole number from `least` to `most`. Throws InputError for anything else.
[[nodiscard]] inline std::size_t WholeIn(const Json& number, std::size_t least, std::size_t most) {
  if (!number.is_number_unsigned() || number < least || number > most) {
    throw InputError("That is not part of this game. Open the page again.");
  }
  return number;
}

template <typename Kind, typename Item>
[[nodiscard]] Id<Kind> IdIn(const Json& number, const IdVector<Kind, Item>& all) {
  return {WholeIn(number, all.empty() ? 1 : 0, all.empty() ? 0 : all.size() - 1)};
}

}  // namespace umpire::overlay::phones
