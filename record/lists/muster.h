// What the readers of each kind of army list share.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "record/army_list.h"
#include "record/faults.h"

namespace umpire::record {

// Gathers a list's units, with its faults and warnings.
class Muster {
 public:
  Muster(std::string_view file, std::optional<Base> usual_base)
      : faults_(file), usual_base_(std::move(usual_base)) {}

  [[nodiscard]] Faults& FileFaults() { return faults_; }
  void Warn(int line, const std::string& text);

  // Gives `unit` so many bases, and a number after its name if that is taken. Line 0 is unknown.
  Unit& Add(int line, Unit unit, const std::optional<Base>& base, std::size_t bases);

  // Throws InputError if there was any fault, or no unit.
  [[nodiscard]] ArmyList Finish();

 private:
  Faults faults_;
  std::optional<Base> usual_base_;
  ArmyList list_;
  std::set<std::string> names_taken_;
  std::map<std::string, int> last_number_;
  std::size_t bases_ = 0;
  std::size_t without_base_ = 0;
};

void ReadSpreadsheet(std::string_view text, const ImportOptions& options, Muster& muster);
void ReadRoster(std::string_view text, const ImportOptions& options, Muster& muster);

// The roster inside a .rosz file.
[[nodiscard]] std::string UnpackRoster(std::string_view zip, Faults& faults);

}  // namespace umpire::record
