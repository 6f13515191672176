// Numbers and lengths as people type them, in files, options and the window's fields.
//
// Each function throws InputError for text that it cannot read, or that could mean two things. The
// message gives the cause and the remedy; the caller puts the place in front.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/game/model/game.h"

namespace umpire::record {

// `12.5`, `12,5`, `1 1/2`, `1½`, `1 800`. Always finite. `1,800` is ambiguous.
[[nodiscard]] double ParseNumber(std::string_view typed);

[[nodiscard]] int ParseWhole(std::string_view typed, int least, int most);

// `45`, `2,5`, `45 pts`. Never negative.
[[nodiscard]] Points ParsePoints(std::string_view typed);

// `30`, `30 cm`, `12,5cm`, `1 1/2"`, `6 ft`, `5' 6"`. A bare number is in `bare`. It may be
// negative.
[[nodiscard]] Millimetres ParseLength(std::string_view typed,
                                      DisplayUnit bare = DisplayUnit::kMillimetres);

// `90`, `-45°`, `90 degrees`, `east`, `NW`.
[[nodiscard]] Degrees ParseFacing(std::string_view typed);

// `75`, `75.5 s`, `1:15`, `1:01:15`. Never negative.
[[nodiscard]] Seconds ParseTime(std::string_view typed);

struct Extent {
  Millimetres width, depth;
  bool operator==(const Extent&) const = default;
};

// `6x4 ft`, `60 × 40`, `6' by 4'`. A unit on the second length alone serves for both.
[[nodiscard]] Extent ParseExtent(std::string_view typed,
                                 DisplayUnit bare = DisplayUnit::kMillimetres);

// A base with no marker: `60x40` is a rectangle, `32 mm` or `32 round` is round, and `75x42 oval`
// is oval.
[[nodiscard]] Base ParseBase(std::string_view typed, DisplayUnit bare = DisplayUnit::kMillimetres);

// One length or two, if they have no unit; nullopt for anything else. One is given as both.
[[nodiscard]] std::optional<Extent> BareExtent(std::string_view typed);

// What to tell someone who typed a length or a size with no unit, if it is under `least` as
// millimetres and is not 0. Otherwise nullopt.
[[nodiscard]] std::optional<std::string> MissingUnitAdvice(std::string_view typed,
                                                           Millimetres least);

// The least that people mean in millimetres, where lists and game files have the same thing.
namespace least {
constexpr Millimetres kBase{8};
constexpr Millimetres kCharge{25};
constexpr Millimetres kRange{50};
}  // namespace least

}  // namespace umpire::record
