#include "session/setup/edit/list_edits.h"

#include <algorithm>

#include "record/limits.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::session {

bool IsTaken(std::string_view name, const std::vector<std::string>& taken) {
  return std::ranges::find(taken, record::NameKey(name), record::NameKey) != taken.end();
}

std::string UniqueName(const std::string& wanted, const std::vector<std::string>& taken) {
  return IsTaken(wanted, taken) ? NumberedName(wanted, taken, 2) : wanted;
}

std::string NumberedName(const std::string& stem, const std::vector<std::string>& taken,
                         int first) {
  std::vector<std::string> keys(taken.size());
  std::ranges::transform(taken, keys.begin(), record::NameKey);
  for (int number = first;; ++number) {
    std::string name = stem + " " + std::to_string(number);
    if (std::ranges::count(keys, record::NameKey(name)) == 0) return name;
  }
}

std::string CheckedName(std::string_view typed, std::string_view present,
                        const std::vector<std::string>& taken) {
  std::string name = record::TidyName(typed);
  if (name.empty()) throw InputError("It needs a name.");
  if (name.size() > record::limit::kNameBytes) throw InputError("Give a shorter name.");
  if (record::NameKey(name) != record::NameKey(present) && IsTaken(name, taken)) {
    throw InputError(record::Quoted(name) + " is taken. Give each its own name.");
  }
  return name;
}

}  // namespace umpire::session
