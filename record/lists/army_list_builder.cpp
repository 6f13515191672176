#include "record/lists/army_list_builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/limits.h"
#include "record/words.h"
#include "rules/vocabulary/words.h"

namespace umpire::record {

ArmyListBuilder::ArmyListBuilder(std::string_view file, std::optional<Base> usual_base)
    : diagnostics_(
          file,
          [&warnings = list_.warnings](const std::string& text) {
            if (warnings.size() < limit::kFaults && std::ranges::count(warnings, text) == 0)
              warnings.push_back(text);
          }),
      usual_base_(std::move(usual_base)) {}

Unit& ArmyListBuilder::Add(int line, Unit unit, const std::optional<Base>& base,
                           std::size_t bases) {
  constexpr std::size_t kRoomForNumber = 8;
  bases_ += bases;
  if (list_.units.size() == limit::kUnits || bases > limit::kBases || bases_ > limit::kListBases) {
    diagnostics_.Stop(
        line, fmt::format("{} is past the limits of a list: {} units, {} bases in a unit "
                          "and {} bases in all. Use fewer.",
                          Quoted(unit.name), limit::kUnits, limit::kBases, limit::kListBases));
  }
  if (std::max({unit.name.size() + kRoomForNumber, unit.type.size(), unit.formation.size()}) >
      limit::kNameBytes) {
    diagnostics_.Stop(line,
                      Quoted(unit.name) + " has too long a name, type or formation. Shorten it.");
  }
  const std::string listed = unit.name;
  int& number = last_number_.emplace(NameKey(listed), 1).first->second;
  while (!names_taken_.insert(NameKey(unit.name)).second) {
    unit.name = fmt::format("{} {}", listed, ++number);
  }
  if (unit.name != listed) {
    diagnostics_.Warn(line, fmt::format("the name {} is taken, so this unit is {}.", Quoted(listed),
                                        Quoted(unit.name)));
  }
  without_base_ += base || usual_base_ ? 0 : 1;
  unit.bases.assign(bases, base.value_or(usual_base_.value_or(Base{.frontage{60}, .depth{40}})));
  return list_.units.emplace_back(std::move(unit));
}

ArmyList ArmyListBuilder::Finish() {
  diagnostics_.ThrowIfAny();
  if (list_.units.empty())
    diagnostics_.Stop(0, "this list has no units. Check that it is the right file.");
  if (without_base_ > 0) {
    list_.warnings.resize(std::min(list_.warnings.size(), limit::kFaults - 1));  // Room for this.
    diagnostics_.Warn(
        0, fmt::format("the list gives no base size for {}, so 60 x 40 mm is used. Set the true "
                       "size under Armies, or with the command's --base.",
                       CountInWords(without_base_, "unit")));
  }
  return std::move(list_);
}

}  // namespace umpire::record
