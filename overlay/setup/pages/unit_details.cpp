#include "overlay/setup/pages/unit_details.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/setup/form.h"
#include "record/limits.h"
#include "record/numbers.h"
#include "record/sets/terms.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {
namespace {

void DrawMarkerLayout(PageContext& context, BaseRef ref) {
  using session::MarkerLayout;
  const MarkerLayout layout =
      session::MarkerLayoutOf(context.game, context.game.units[ref.unit].bases[ref.base]);
  std::vector<std::string> words{"On a sabot",   "On a tab behind",     "On a tab beside",
                                 "Flat, on top", "Behind and in front", "None"};
  if (layout == MarkerLayout::kCustom) words.emplace_back("Where the game file says");
  if (auto chosen = static_cast<std::size_t>(layout); Choice("Marker", chosen, words)) {
    context.Edit(edit::SetMarkerLayout{ref, static_cast<MarkerLayout>(chosen)});
  }
}

void DrawBaseFields(PageContext& context, UnitId id, Unit& unit, std::size_t& shown_base) {
  const Game& game = context.game;
  shown_base = std::min(shown_base, unit.bases.size() - 1);
  if (unit.bases.size() > 1) {
    EnumSegments("They stand in", unit.arrangement, {"Line", "Column", "Square"});
    std::vector<std::string> names(unit.bases.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("Base {}", i + 1);
    Choice("Shown below", shown_base, names);
  }
  const WithId of_base(shown_base);
  Base& base = unit.bases[shown_base];
  // Bases are sold in millimetres, so this field shows those whatever the game is measured in.
  ParsedField("Size", session::DescribeBase(base), [&](const std::string& typed) {
    session::ResizeBase(game, base, record::ParseBase(typed, DisplayUnit::kMillimetres));
  });
  Tooltip("Frontage by depth, such as 60 x 40 mm, 32 mm round or 42 x 75 mm oval.");
  DrawMarkerLayout(context, {id, shown_base});
  for (std::size_t i = 0; i < base.markers.size(); ++i) {
    MarkerField(i == 0 ? "Its number" : "The second's", game, base.markers[i].id);
  }
  if (!base.markers.empty()) {
    LengthField("Its height", base.height, DisplayUnit::kMillimetres);
    Tooltip(
        "How far the marker is above the ground: 0.3 mm on card, or the thickness of a base that "
        "it lies on.");
  }
}

void DrawMoveField(const Game& game, Unit& unit) {
  ParsedField(
      "Move", unit.move ? record::FormatGameLength(*unit.move, game.display) : "",
      [&](const std::string& typed) {
        unit.move = record::TidyName(typed).empty()
                        ? std::nullopt
                        : std::optional(record::ParseGameLength(typed, game.display));
      },
      "As the game says");
}

void DrawSetFields(PageContext& context, UnitId id, Unit& unit) {
  const RuleSet& set = *context.game.rules.set;
  if (set.objectives && set.objectives->held_by == HeldBy::kGreaterControl)
    NumberField("Control", unit.control, 0, record::limit::kControl);
  Checkbox("Begins in reserve", unit.reserve);
  const auto is_unmarked = [](const Base& base) { return base.markers.empty(); };
  if (!set.cohesion.link || unit.bases.size() < 2 || std::ranges::none_of(unit.bases, is_unmarked))
    return;
  Hint("Cohesion is checked for certain only when every base has a marker.");
  if (!Button("Give every base a marker")) return;
  for (std::size_t base = 0; base < unit.bases.size(); ++base) {
    if (is_unmarked(unit.bases[base]))
      context.Edit(edit::SetMarkerLayout{{id, base}, session::MarkerLayout::kSabot});
  }
}

void DrawArrival(const Game& game, Unit& unit) {
  enum : std::size_t { kOnTable, kInReserve, kArrives };
  std::size_t start = unit.reserve ? kInReserve : kOnTable;
  if (unit.arrives) start = kArrives;
  if (Choice("Begins", start, {"On the table", "In reserve", "Arrives in a set round"})) {
    unit.reserve = start == kInReserve;
    unit.arrives = start == kArrives ? std::optional(PlannedArrival{}) : std::nullopt;
  }
  if (!unit.arrives) return;
  NumberField("In round", unit.arrives->round, 0, record::limit::kRounds);
  IdChoice("By", unit.arrives->entry, game.entry_points, game.entry_points.Ids(), "Any road");
}

}  // namespace

void DrawUnitDetails(PageContext& context, UnitId id, std::size_t& shown_base) {
  const WithId of_unit(id.index);
  const Game& game = context.game;
  Unit unit = game.units[id];
  SectionHeading(unit.name);
  DrawBaseFields(context, id, unit, shown_base);

  SectionHeading("In battle");
  ParsedField("Its type", std::string(unit.type), [&](const std::string& typed) {
    if (record::TidyName(typed).empty()) throw InputError("Give a type, such as infantry.");
    unit.type = record::LowerCase(typed);
  });
  DrawMoveField(game, unit);
  if (game.rules.set) {
    DrawSetFields(context, id, unit);
    return context.Replace(game.units, id, unit);
  }
  LengthField("Range", unit.range, game.display);
  Tooltip("Of its small arms.");
  LengthField("Charge", unit.charge, game.display);
  Checkbox("Can fight", unit.fighting);
  ImGui::SameLine(0, Px(24));
  Checkbox("Hidden", unit.hidden);
  DrawArrival(game, unit);
  if (const std::vector<PlayerId> players = session::PlayersOf(game, unit.owner);
      players.size() > 1) {
    IdChoice("Player", unit.player, game.players, players, "The first with the baton");
  }
  std::string formation = unit.formation;
  if (TextField("Formation", formation, "None")) unit.formation = record::TidyName(formation);
  context.Replace(game.units, id, unit);
}

}  // namespace umpire::overlay::setup
