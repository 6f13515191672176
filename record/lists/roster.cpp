#include "record/lists/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "record/limits.h"
#include "record/lists/roster_models.h"
#include "record/lists/roster_nodes.h"
#include "record/words.h"
#include "rules/vocabulary/words.h"

namespace umpire::record {
namespace {

using pugi::xml_node;

class RosterReader {
 public:
  RosterReader(const ImportOptions& options, ArmyListBuilder& list)
      : options_(options), list_(list), diagnostics_(list.FileDiagnostics()) {}

  void Read(xml_node roster) {
    ChooseCurrency(roster);
    ReadForces(roster, 0);
    const Points declared = OwnCost(roster);
    if (declared > Points{} && Abs(declared - imported_) > Points{0.01}) {
      diagnostics_.Warn(
          0, fmt::format("the roster comes to {}, but its units to {}. Check their points.",
                         CountInWords(declared.value, "point"),
                         CountInWords(imported_.value, "point")));
    }
  }

 private:
  // A roster may also count power levels, command points and the like.
  void ChooseCurrency(xml_node roster) {
    const auto is_cost = [](xml_node node) {
      return std::string_view(node.parent().name()) == "costs";
    };
    xml_node cost = roster.find_node([&](xml_node node) {
      const std::string name = is_cost(node) ? KeyOf(node, "name") : "";
      return name == "pts" || name == "points" || name == "pt" || name == "pts.";
    });
    if (!cost) {
      cost = roster.find_node(
          [&](xml_node node) { return is_cost(node) && node.attribute("value").as_double() > 0; });
      diagnostics_.Warn(0, cost ? "the roster has no points, so its " +
                                      Quoted(cost.attribute("name").value()) + " is taken for them."
                                : "the roster has no points, so each unit is worth 1.");
    }
    if (cost) currency_ = KeyOf(cost, "name");
  }

  [[nodiscard]] Points OwnCost(xml_node node) const {
    for (const xml_node cost : Listed(node, "costs")) {
      if (KeyOf(cost, "name") == currency_) return {NumberIn(cost, "value", 0, diagnostics_)};
    }
    return {};
  }

  void LimitDepth(std::size_t depth) const {
    if (depth <= limit::kNesting) return;
    diagnostics_.Stop(0, fmt::format("the roster is nested more than {} deep, which is the limit. "
                                     "Check that it is the right file.",
                                     limit::kNesting));
  }

  // With all that is inside it, but for its detachments and transports, which go in `inner_units`.
  Points TotalCost(xml_node selection, std::size_t depth,
                   std::vector<xml_node>& inner_units) const {
    LimitDepth(depth);
    Points cost = OwnCost(selection);
    for (const xml_node inner : Listed(selection, "selections")) {
      if (IsInnerUnit(inner)) {
        inner_units.push_back(inner);
      } else {
        cost += TotalCost(inner, depth + 1, inner_units);
      }
    }
    return cost;
  }

  void ReadForces(xml_node parent, std::size_t depth) {
    LimitDepth(depth);
    for (const xml_node force : Listed(parent, "forces")) {
      for (const xml_node selection : Listed(force, "selections")) {
        ReadSelection(selection, "", depth + 1);
      }
      ReadForces(force, depth + 1);
    }
  }

  void ReadSelection(xml_node selection, const std::string& formation, std::size_t depth) {
    Unit unit{.name = NameOfSelection(selection), .formation = formation};
    std::vector<xml_node> inner_units;
    const Points cost = TotalCost(selection, depth, inner_units);
    const RosterModels models = CountModels(selection, diagnostics_);
    unit.move = MoveInProfiles(selection);
    unit.control = ControlInProfiles(selection).value_or(unit.control);
    // Spells that put something on the table are listed as units, with no cost and no models.
    std::erase_if(inner_units, [&](xml_node inner) {
      std::vector<xml_node> deeper;
      return (models.count > 0 || inner.parent().parent() != selection) &&
             TotalCost(inner, depth + 1, deeper) == Points{} && deeper.empty() &&
             CountModels(inner, diagnostics_).count == 0;
    });
    // One that holds units, and no models of its own, is a brigade or the like.
    const bool is_formation = models.count == 0 && !inner_units.empty();
    const std::string inner_formation = is_formation ? unit.name : formation;
    if (!is_formation) AddUnit(std::move(unit), cost, models, IsOfType(selection, "unit"));
    for (const xml_node inner : inner_units) ReadSelection(inner, inner_formation, depth + 1);
  }

  void AddUnit(Unit unit, Points cost, const RosterModels& models, bool is_typed_as_unit) {
    if (models.count == 0 && !is_typed_as_unit) {
      if (cost <= Points{}) return;  // A setting of the army, such as its size.
      diagnostics_.Warn(
          0, Quoted(unit.name) + " costs points but has no models. Remove it if it is no unit.");
    }
    if (unit.name.empty()) unit.name = "Unit";
    if (cost < Points{} || cost > limit::kArmyPoints) {
      diagnostics_.Add(0, fmt::format("{} cannot cost {:g} points. Mend the roster.",
                                      Quoted(unit.name), cost.value));
    }
    if (currency_) unit.points = {std::round(cost.value * 1000) / 1000};
    imported_ += cost;
    unit.type = models.type.value_or(unit.type);
    const double bases = options_.base_per_model ? std::clamp(models.count, 1.0, 1e6) : 1;
    list_.Add(0, std::move(unit), models.base, static_cast<std::size_t>(bases));
  }

  const ImportOptions& options_;
  ArmyListBuilder& list_;
  Diagnostics& diagnostics_;
  std::optional<std::string> currency_;
  Points imported_;
};

}  // namespace

void ReadRoster(const pugi::xml_document& document, const ImportOptions& options,
                ArmyListBuilder& list) {
  const xml_node roster = document.child("roster");
  if (!roster) {
    list.FileDiagnostics().Stop(
        0,
        "this is not a roster, though it may be a catalogue or another program's list. Export "
        "the army from BattleScribe or New Recruit as .rosz, .ros or .json.");
  }
  RosterReader(options, list).Read(roster);
}

}  // namespace umpire::record
