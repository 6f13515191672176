// What the readers of each kind of army list share.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "record/army_list.h"
#include "record/diagnostics.h"

namespace umpire::record {

// Gathers a list's units, with its faults and warnings.
class ArmyListBuilder {
 public:
  ArmyListBuilder(std::string_view file, std::optional<Base> usual_base);
  ArmyListBuilder(const ArmyListBuilder&) = delete;
  ArmyListBuilder& operator=(const ArmyListBuilder&) = delete;

  [[nodiscard]] Diagnostics& FileDiagnostics() { return diagnostics_; }

  // Gives `unit` so many bases, and a number after its name if that is taken. Line 0 is unknown.
  Unit& Add(int line, Unit unit, const std::optional<Base>& base, std::size_t bases);

  // Throws InputError if there was any fault, or no unit.
  [[nodiscard]] ArmyList Finish();

 private:
  ArmyList list_;
  Diagnostics diagnostics_;
  std::optional<Base> usual_base_;
  std::set<std::string> names_taken_;
  std::map<std::string, int> last_number_;
  std::size_t bases_ = 0;
  std::size_t without_base_ = 0;
};

}  // namespace umpire::record
