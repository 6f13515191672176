#include "record/lists/typed_unit.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "record/limits.h"
#include "record/numbers.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {

Unit ParseTypedUnit(std::string_view line, const Unit& like) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(line, ',')) {
    parts.push_back(TidyName(std::string_view(part.begin(), part.end())));
  }
  if (parts.empty() || parts.front().empty()) throw InputError("Begin with the unit's name.");
  if (parts.front().size() > limit::kNameBytes) throw InputError("Give a shorter name.");
  Unit unit{.name = parts.front(), .owner = like.owner, .type = like.type, .points = like.points};
  Base base{.shape = like.bases.front().shape,
            .frontage = like.bases.front().frontage,
            .depth = like.bases.front().depth};
  std::size_t count = like.bases.size();
  std::set<std::string_view> given;
  for (const std::string& typed : parts | std::views::drop(1)) {
    const std::string part = LowerCase(typed);
    if (part.empty()) continue;
    std::string_view what = "type";
    if (Matches(R"(^[0-9.]+ ?(pts?|points?)?$)", part)) {
      what = "points";
      unit.points = ParsePoints(part);
    } else if (Matches(R"(^[0-9]+ ?(bases?|stands?|models?)$)", part)) {
      what = "number of bases";
      count = ParseWhole(part.substr(0, part.find_first_not_of("0123456789")), 1, limit::kBases);
    } else if (Matches("^[0-9]", part)) {
      what = "base";
      base = ParseBase(part);
    } else {
      unit.type = part;
    }
    if (!given.insert(what).second) {
      throw InputError(
          fmt::format("{} gives its {} a second time. Give that once, and use a point "
                      "for decimals.",
                      Quoted(typed), what));
    }
  }
  unit.bases.assign(count, base);
  return unit;
}

}  // namespace umpire::record
