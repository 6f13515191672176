#include "record/lists/roster_models.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "record/lists/roster_nodes.h"
#include "record/numbers.h"
#include "record/sets/terms.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

using pugi::xml_node;

struct CountedName {
  int count = 0;
  std::string noun;
};

// "10 Spearmen" and "2x Gun Drone", but not "25 pdr" or "95 Regiment".
std::optional<CountedName> CountInName(xml_node selection) {
  const std::string name = KeyOf(selection, "name");
  if (name.empty() || !IsDigit(name[0]) ||
      !Matches(
          R"(^[1-9]\d{0,2}(x| x)? (?!(pdr|pounder|lb|[mc]m|in|inch|ton|cwt|cal|commando|)"
          R"(section|platoon|troop|company|battery|squadron|battalion|regiment|points|pts)\b)\pL)",
          name)) {
    return std::nullopt;
  }
  return CountedName{std::stoi(name), name.substr(name.find(' ') + 1)};
}

// "Heavy Cavalry", "Infantry:" and "Infantry (Line)" name a type; "Monsters of Chaos" does not.
std::optional<std::string> TypeNamed(const std::string& key, bool exactly) {
  constexpr std::pair<std::string_view, const char*> kTypes[] = {
      {"mounted", "cavalry"}, {"war machine", "artillery"},      {"infantry", "infantry"},
      {"cavalry", "cavalry"}, {"artillery", "artillery"},        {"vehicle", "vehicle"},
      {"monster", "monster"}, {"monstrous creature", "monster"}, {"behemoth", "monster"},
      {"chariot", "chariot"}};
  std::string_view head = std::string_view(key).substr(0, key.find_first_of("(:,"));
  if (head.ends_with(' ')) head.remove_suffix(1);
  for (const auto& [word, type] : kTypes) {
    if (exactly ? key == word && word != "behemoth" : head.ends_with(word)) return type;
  }
  return std::nullopt;
}

// The values of the selection's characteristics that have one of two names.
std::vector<std::string> Characteristics(xml_node selection, std::string_view name,
                                         std::string_view other_name) {
  std::vector<std::string> values;
  for (const xml_node profile : Listed(selection, "profiles")) {
    for (const xml_node trait : Listed(profile, "characteristics")) {
      const std::string key = KeyOf(trait, "name");
      if (key != name && key != other_name) continue;
      values.emplace_back(trait.attribute("value").as_string(trait.text().get()));
    }
  }
  return values;
}

// Profiles write "-" or "*" for a value that a model lacks, and those are passed over.
std::optional<std::string> FirstCharacteristic(xml_node selection, std::string_view name,
                                               std::string_view other_name, const char* pattern) {
  for (const std::string& value : Characteristics(selection, name, other_name)) {
    if (Matches(pattern, NameKey(value))) return value;
  }
  for (const xml_node inner : Listed(selection, "selections")) {
    if (IsInnerUnit(inner)) continue;
    if (auto value = FirstCharacteristic(inner, name, other_name, pattern)) return value;
  }
  return std::nullopt;
}

std::optional<std::string> OwnType(xml_node selection) {
  for (const bool exactly : {true, false}) {
    for (const xml_node category : Listed(selection, "categories")) {
      if (auto type = TypeNamed(KeyOf(category, "name"), exactly)) return type;
    }
  }
  for (const std::string& value : Characteristics(selection, "troop type", "unit type")) {
    if (auto type = TypeNamed(NameKey(value), false)) return type;
  }
  return std::nullopt;
}

// New Recruit's catalogues mark "mount" and "crew", and an export may give that as the type.
bool HasRole(xml_node selection, std::string_view role) {
  return IsOfType(selection, role) || KeyOf(selection, "subType") == role;
}

bool HasStatLine(xml_node selection) {
  return std::ranges::any_of(Listed(selection, "profiles"), [](xml_node profile) {
    return KeyOf(profile, "typeName") == "unit" || KeyOf(profile, "typeName") == "model";
  });
}

// A champion, musician or standard bearer, who is one of the rank and file made up.
bool IsCommandModel(xml_node model) {
  const auto is_champion = [](xml_node category) { return KeyOf(category, "name") == "champion"; };
  return KeyOf(model, "group") == "command" || KeyOf(model, "name") == "musician" ||
         KeyOf(model, "name") == "standard bearer" ||
         std::ranges::any_of(Listed(model, "categories"), is_champion);
}

// Some catalogues give their models the type "upgrade" or "unit".
bool IsModelOf(xml_node selection, xml_node parent) {
  if (IsOfType(selection, "model")) return true;
  if (IsOfType(parent, "model") || IsInnerUnit(selection)) return false;
  const std::optional<CountedName> counted = CountInName(selection);
  if (!counted) return IsOfType(parent, "unit") && HasStatLine(selection);
  return counted->noun.starts_with("model") ||
         KeyOf(parent, "name").find(counted->noun.substr(0, 5)) != std::string::npos;
}

class ModelCounter {
 public:
  explicit ModelCounter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  RosterModels OfUnit(xml_node unit) {
    RosterModels models = IsOfType(unit, "model") ? OfModel(unit) : Within(unit);
    if (!models.base) models.base = LargestBase(unit).base;
    // A mount changes the type that the unit's own entry gives.
    if (!models.type || !is_mounted_) models.type = OwnType(unit) ? OwnType(unit) : models.type;
    return models;
  }

 private:
  struct BaseOwner {
    std::optional<Base> base;
    xml_node selection;
  };

  static double Area(const std::optional<Base>& base) {
    return base ? base->frontage.value * base->depth.value : 0;
  }

  // A rider's own entry lists the base that he would have on foot, and a gun's lists its crew's.
  BaseOwner LargestBase(xml_node selection) {
    BaseOwner largest{std::nullopt, selection};
    for (const std::string& size : Characteristics(selection, "base size", "base")) {
      try {
        const Base base = ParseBase(size);
        if (Area(base) > Area(largest.base)) largest.base = base;
      } catch (const InputError&) {
        diagnostics_.Warn(0,
                          fmt::format("the base size {} of {} is not understood, and is not used.",
                                      Quoted(size), Quoted(NameOfSelection(selection))));
      }
    }
    for (const xml_node inner : Listed(selection, "selections")) {
      if (IsInnerUnit(inner)) continue;
      const BaseOwner other = LargestBase(inner);
      if (Area(other.base) > Area(largest.base) ||
          (other.base && HasRole(inner, "mount") && Area(other.base) == Area(largest.base))) {
        largest = other;
      }
    }
    return largest;
  }

  RosterModels OfModel(xml_node model) {
    const auto [base, owner] = LargestBase(model);
    const int each = CountInName(model).value_or(CountedName{1}).count;
    RosterModels models{NumberIn(model, "number", 1, diagnostics_) * each, base, OwnType(model)};
    if (owner != model && OwnType(owner)) {
      models.type = OwnType(owner);
      is_mounted_ = true;
    }
    // With no base or profile of its own, it may be only a heading over the real models.
    if (!base && !HasStatLine(model)) models.count = std::max(models.count, Within(model).count);
    return models;
  }

  RosterModels Within(xml_node parent) {
    std::vector<std::pair<xml_node, RosterModels>> groups;
    for (const xml_node inner : Listed(parent, "selections")) {
      if (IsInnerUnit(inner) || HasRole(inner, "crew") || HasRole(inner, "mount")) continue;
      groups.emplace_back(inner, IsModelOf(inner, parent) ? OfModel(inner) : Within(inner));
    }
    const bool bases_are_given = std::ranges::any_of(
        groups, [](const auto& group) { return group.second.base.has_value(); });
    RosterModels all;
    double most = 0;
    for (const auto& [selection, group] : groups) {
      if (bases_are_given && !group.base && IsCommandModel(selection)) continue;
      all.count += group.count;
      if (group.count <= most) continue;
      most = group.count;
      all.base = group.base;
      all.type = group.type;
    }
    return all;
  }

  Diagnostics& diagnostics_;
  bool is_mounted_ = false;
};

}  // namespace

RosterModels CountModels(xml_node unit, Diagnostics& diagnostics) {
  return ModelCounter(diagnostics).OfUnit(unit);
}

std::optional<GameLength> MoveInProfiles(xml_node unit) {
  const auto move = FirstCharacteristic(unit, "m", "move", R"(^\d{1,2}(\.\d)? ?("|in|cm)?$)");
  return move ? std::optional(ParseGameLength(*move, DisplayUnit::kInches)) : std::nullopt;
}

std::optional<int> ControlInProfiles(xml_node unit) {
  const auto control = FirstCharacteristic(unit, "oc", "control", R"(^\d{1,3}$)");
  return control ? std::optional(ParseWhole(*control, 0, limit::kControl)) : std::nullopt;
}

bool IsInnerUnit(xml_node selection) {
  return IsOfType(selection, "unit") && !CountInName(selection);
}

}  // namespace umpire::record
