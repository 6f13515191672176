#include "record/yaml/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/words.h"

namespace umpire::record::yaml {

void NameList::Add(std::string name, int line) {
  names_.push_back(std::move(name));
  lines_.push_back(line);
}

std::string NameList::Declare(const Value& value) {
  const std::optional<std::string> name = value.Name();
  if (const auto earlier = name ? IndexIgnoringCase(*name) : std::nullopt) {
    const int line = lines_[*earlier];
    value.Fault(fmt::format("another {} is called {}{}. Give each its own name.", kind_,
                            Quoted(names_[*earlier]),
                            line > 0 ? fmt::format(", on line {}", line) : ""));
  }
  Add(name.value_or(""), value.Line());
  return names_.back();
}

std::optional<std::size_t> NameList::IndexOf(const Value& value) const {
  const std::optional<std::string> name = value.Name();
  if (!name) return std::nullopt;
  const auto exact = std::ranges::find(names_, *name);
  if (exact != names_.end()) return exact - names_.begin();
  if (const auto place = IndexIgnoringCase(*name)) return place;
  value.Fault(
      fmt::format("there is no {} called {}. {}", kind_, Quoted(*name), Suggest(*name, names_)));
  return std::nullopt;
}

std::optional<std::size_t> NameList::IndexIgnoringCase(const std::string& name) const {
  while (keys_.size() < names_.size()) keys_.push_back(NameKey(names_[keys_.size()]));
  const auto found = std::ranges::find(keys_, NameKey(name));
  if (found == keys_.end()) return std::nullopt;
  return found - keys_.begin();
}

}  // namespace umpire::record::yaml
