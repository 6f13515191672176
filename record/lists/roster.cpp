// BattleScribe's roster XML, which New Recruit writes too. Forces hold selections, and those hold
// more: a unit, its models, their weapons. Each selection lists only its own cost.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "record/limits.h"
#include "record/lists/army_list_builder.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

using pugi::xml_node;

std::string KeyOf(xml_node node, const char* attribute) {
  return NameKey(node.attribute(attribute).value());
}

// The `item`s in the node's `items`.
auto Listed(xml_node node, const char* items, const char* item) {
  return node.child(items).children(item);
}

auto SelectionsOf(xml_node node) { return Listed(node, "selections", "selection"); }

bool IsOfType(xml_node selection, std::string_view type) {
  return KeyOf(selection, "type") == type;
}

std::string NameOfSelection(xml_node selection) {
  const std::string custom = TidyName(selection.attribute("customName").value());
  return custom.empty() ? TidyName(selection.attribute("name").value()) : custom;
}

std::optional<std::string> TypeFromCategories(xml_node selection) {
  for (const xml_node category : Listed(selection, "categories", "category")) {
    const std::string name = KeyOf(category, "name");
    if (name == "mounted") return "cavalry";
    if (name == "war machine") return "artillery";
    for (const char* type : {"infantry", "cavalry", "artillery", "vehicle", "monster", "chariot"}) {
      if (name == type) return type;
    }
  }
  return std::nullopt;
}

class RosterReader {
 public:
  RosterReader(const ImportOptions& options, ArmyListBuilder& list)
      : options_(options), list_(list) {}

  void Read(xml_node roster) {
    ChooseCurrency(roster);
    ReadForces(roster, 0);
    const Points declared = OwnCost(roster);
    if (declared > Points{} && Abs(declared - imported_) > Points{0.01}) {
      list_.Warn(0,
                 fmt::format("the roster comes to {}, but its units to {}. Check their points.",
                             Counted(declared.value, "point"), Counted(imported_.value, "point")));
    }
  }

 private:
  // What a selection and all those inside it come to.
  struct Totals {
    Points cost;
    double models = 0;
    std::optional<Base> base;
  };

  // A roster may also count power levels, command points and the like.
  void ChooseCurrency(xml_node roster) {
    const auto is_points = [](xml_node node) {
      const std::string name = std::string_view(node.name()) == "cost" ? KeyOf(node, "name") : "";
      return name == "pts" || name == "points" || name == "pt" || name == "pts.";
    };
    xml_node cost = roster.find_node(is_points);
    if (!cost) {
      cost = roster.find_node([](xml_node node) {
        return std::string_view(node.name()) == "cost" && node.attribute("value").as_double() > 0;
      });
      list_.Warn(0, cost ? "the roster has no points, so its " +
                               Quoted(cost.attribute("name").value()) + " is taken for them."
                         : "the roster has no points, so each unit is worth 1.");
    }
    if (cost) currency_ = KeyOf(cost, "name");
  }

  [[nodiscard]] double NumberIn(xml_node node, const char* attribute, double usual) const {
    try {
      return node.attribute(attribute) ? ParseNumber(node.attribute(attribute).value()) : usual;
    } catch (const InputError& error) {
      list_.FileDiagnostics().Add(
          0, fmt::format("{} of {}: {}", attribute, Quoted(node.attribute("name").value()),
                         error.what()));
      return usual;
    }
  }

  [[nodiscard]] Points OwnCost(xml_node node) const {
    for (const xml_node cost : Listed(node, "costs", "cost")) {
      if (KeyOf(cost, "name") == currency_) return {NumberIn(cost, "value", 0)};
    }
    return {};
  }

  [[nodiscard]] std::optional<Base> OwnBase(xml_node selection) const {
    for (const xml_node profile : Listed(selection, "profiles", "profile")) {
      for (const xml_node trait : Listed(profile, "characteristics", "characteristic")) {
        const std::string name = KeyOf(trait, "name");
        if (name != "base size" && name != "base") continue;
        const char* size =
            trait.attribute("value") ? trait.attribute("value").value() : trait.text().get();
        try {
          return ParseBase(size);
        } catch (const InputError&) {
          list_.Warn(0, fmt::format("the base size {} of {} is not understood, and is not used.",
                                    Quoted(size), Quoted(NameOfSelection(selection))));
        }
      }
    }
    return std::nullopt;
  }

  void LimitDepth(std::size_t depth) const {
    if (depth <= limit::kNesting) return;
    list_.FileDiagnostics().Stop(0,
                                 fmt::format("the roster is nested more than {} deep, which is the "
                                             "limit. Check that it is the right file.",
                                             limit::kNesting));
  }

  void AddUp(xml_node selection, std::size_t depth, Totals& totals) const {
    LimitDepth(depth);
    totals.cost += OwnCost(selection);
    if (IsOfType(selection, "model")) totals.models += NumberIn(selection, "number", 1);
    if (!totals.base) totals.base = OwnBase(selection);
    for (const xml_node inner : SelectionsOf(selection)) AddUp(inner, depth + 1, totals);
  }

  void ReadForces(xml_node parent, std::size_t depth) {
    LimitDepth(depth);
    for (const xml_node force : Listed(parent, "forces", "force")) {
      for (const xml_node selection : SelectionsOf(force)) ReadSelection(selection, "", depth + 1);
      ReadForces(force, depth + 1);
    }
  }

  // One that holds units, and no models of its own, is a brigade or the like.
  static bool IsFormation(xml_node selection) {
    bool has_units = false;
    for (const xml_node inner : SelectionsOf(selection)) {
      if (IsOfType(inner, "model")) return false;
      has_units |= IsOfType(inner, "unit");
    }
    return has_units && !IsOfType(selection, "model");
  }

  void ReadSelection(xml_node selection, const std::string& formation, std::size_t depth) {
    LimitDepth(depth);
    Unit unit{.name = NameOfSelection(selection), .formation = formation};
    if (IsFormation(selection)) {
      for (const xml_node inner : SelectionsOf(selection))
        ReadSelection(inner, unit.name, depth + 1);
      return;
    }
    Totals totals;
    AddUp(selection, depth, totals);
    if (totals.models == 0 && !IsOfType(selection, "unit")) {
      if (totals.cost <= Points{}) return;  // A setting of the army, such as its size.
      list_.Warn(
          0, Quoted(unit.name) + " costs points but has no models. Remove it if it is no unit.");
    }
    if (unit.name.empty()) unit.name = "Unit";
    if (totals.cost < Points{} || totals.cost > limit::kArmyPoints) {
      list_.FileDiagnostics().Add(0, fmt::format("{} cannot cost {:g} points. Mend the roster.",
                                                 Quoted(unit.name), totals.cost.value));
    }
    if (currency_) unit.points = {std::round(totals.cost.value * 1000) / 1000};
    imported_ += totals.cost;
    unit.type = TypeFromCategories(selection).value_or(unit.type);
    const double bases = options_.base_per_model ? std::clamp(totals.models, 1.0, 1e6) : 1;
    list_.Add(0, std::move(unit), totals.base, static_cast<std::size_t>(bases));
  }

  const ImportOptions& options_;
  ArmyListBuilder& list_;
  std::optional<std::string> currency_;
  Points imported_;
};

}  // namespace

void ReadRoster(std::string_view text, const ImportOptions& options, ArmyListBuilder& list) {
  Diagnostics& diagnostics = list.FileDiagnostics();
  const auto tags = std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; });
  if (static_cast<std::size_t>(tags) > limit::kRosterTags) {
    diagnostics.Stop(
        0, fmt::format("the roster has more than {} tags and attributes, which is the limit. "
                       "Check that it is the right file.",
                       limit::kRosterTags));
  }
  // pugixml expands no entity that a document defines, and fetches nothing.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    text = text.substr(0, parsed.offset);
    diagnostics.Stop(1 + static_cast<int>(std::ranges::count(text, '\n')),
                     fmt::format("this roster is damaged or cut short ({}). Save it again.",
                                 parsed.description()));
  }
  const xml_node roster = document.child("roster");
  if (!roster) {
    diagnostics.Stop(
        0, fmt::format("this holds a {}, not a roster. Save the army itself, as .ros or .rosz.",
                       Quoted(document.document_element().name())));
  }
  RosterReader(options, list).Read(roster);
}

}  // namespace umpire::record
