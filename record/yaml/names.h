#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/yaml/value.h"

namespace umpire::record::yaml {

// The names of one kind of thing, in order, for resolving what a file refers to.
class NameList {
 public:
  explicit NameList(std::string_view kind) : kind_(kind) {}  // "unit", for messages.

  void Add(std::string name, int line = 0);
  // Adds the name that `value` gives, and returns it. One that is taken is a fault. The list grows
  // by one whatever happens, to stay in step with the things that it names.
  std::string Declare(const Value& value);

  // An exact match comes first. A name that is not in the list is a fault.
  [[nodiscard]] std::optional<std::size_t> IndexOf(const Value& value) const;

 private:
  [[nodiscard]] std::optional<std::size_t> IndexIgnoringCase(const std::string& name) const;

  std::string_view kind_;
  std::vector<std::string> names_;
  std::vector<int> lines_;
  mutable std::vector<std::string> keys_;  // NameKey of the first so many, made when needed.
};

template <typename Kind>
class Names : public NameList {
 public:
  using NameList::NameList;
  Names(std::string_view kind, const IdVector<Kind>& things) : NameList(kind) {
    for (const Kind& thing : things) Add(thing.name);
  }

  [[nodiscard]] std::optional<Id<Kind>> Find(const Value& value) const {
    const std::optional<std::size_t> place = IndexOf(value);
    return place ? std::optional(Id<Kind>{*place}) : std::nullopt;
  }
  // For a name that is required. After a fault it returns an id that must not be used.
  [[nodiscard]] Id<Kind> Required(const Fields& fields, std::string_view key) const {
    return Find(fields.Required(key, "NAME")).value_or(Id<Kind>{});
  }
};

}  // namespace umpire::record::yaml
