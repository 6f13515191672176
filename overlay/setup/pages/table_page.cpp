#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "record/limits.h"
#include "record/rule_set_file.h"
#include "record/words.h"

namespace umpire::overlay::setup {
namespace {

// A size is taken as it is typed, so the first digits of a larger one must not pass for a table.
constexpr Millimetres kSmallestTable{300};

constexpr std::array kTablePresets{"6 × 4 ft",   "4 × 4 ft",     "8 × 4 ft",
                                   "8 × 6 ft",   "3 × 3 ft",     "60 × 44 in",
                                   "44 × 30 in", "180 × 120 cm", "120 × 80 cm"};

void DrawGameChoice(PageContext& context) {
  const std::optional<RuleSet>& own = context.game.rules.set;
  const std::vector<RuleSet>& shipped = record::ShippedSets();
  std::vector<std::string> names{"Critical Distance"};
  std::size_t chosen = 0;
  for (const RuleSet& set : shipped) {
    if (own == set) chosen = names.size();
    names.push_back(set.title);
  }
  if (own && chosen == 0) {
    chosen = names.size();
    names.push_back(own->source);
  }
  if (Choice("Which game?", chosen, names) && chosen <= shipped.size())
    context.Edit(edit::ChooseRuleSet{chosen > 0 ? shipped[chosen - 1].source : ""});
  if (own && !own->suits.empty())
    Hint("It suits " + own->suits + ". Check its figures in the Rules step.");
}

std::vector<std::string> TablePresetsOf(const Game& game) {
  if (!game.rules.set || game.rules.set->tables.empty())
    return {kTablePresets.begin(), kTablePresets.end()};
  const bool in_inches = game.display == DisplayUnit::kInches;
  const Millimetres unit = in_inches ? kInch : 1_mm;
  std::vector<std::string> presets(game.rules.set->tables.size());
  std::ranges::transform(game.rules.set->tables, presets.begin(), [&](TableVector size) {
    return fmt::format("{:.5g} × {:.5g} {}", size.x / unit, size.y / unit, in_inches ? "in" : "mm");
  });
  return presets;
}

void DrawTablePresets(PageContext& context) {
  const Table& table = context.game.table;
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  const std::vector<std::string> presets = TablePresetsOf(context.game);
  for (std::size_t i = 0; i < presets.size(); ++i) {
    const record::Extent size = record::ParseExtent(presets[i]);
    const bool chosen =
        Abs(size.width - table.width) < 0.5_mm && Abs(size.depth - table.depth) < 0.5_mm;
    if (i % 3 != 0) ImGui::SameLine();
    if (Button(presets[i], {.primary = chosen, .width = width}) && !chosen) {
      context.Edit(edit::ResizeTable{size});
    }
  }
}

void DrawTableForm(PageContext& context) {
  const Game& game = context.game;
  const Panel form("Form", {FormWidth(), 0});
  DrawGameChoice(context);
  if (std::string title = game.title; TextField("Title", title, "What the battle is called")) {
    context.Set<&Game::title>(record::TidyName(title));
  }
  if (DisplayUnit display = game.display; DisplayUnitField(display)) {
    context.Edit(edit::SetDisplay{display});
  }
  SectionHeading("Size");
  DrawTablePresets(context);
  record::Extent size{game.table.width, game.table.depth};
  const bool wider = LengthField("West to east", size.width, game.display, kSmallestTable);
  const bool deeper = LengthField("South to north", size.depth, game.display, kSmallestTable);
  if ((wider || deeper) && std::max(size.width, size.depth) <= record::limit::kLength) {
    context.Edit(edit::ResizeTable{size});
  }
  Hint(
      "Check the size with a tape: every distance is measured against it. Any unit will do, "
      "such as 183 cm or 5' 6\".");
  Hint(game.table.anchors.empty()
           ? "“South” is only a name for the edge from anchor 0 to anchor 1. The anchors are "
             "printed squares by which the camera finds the table."
           : "This game has anchors at places of its own. They stay where they are.");
}

class TablePage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    DrawTableForm(context);
    ImGui::SameLine();
    BeginTableMap(canvas_, context.game, nullptr);
    canvas_.End();
  }

 private:
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeTablePage() { return std::make_unique<TablePage>(); }

}  // namespace umpire::overlay::setup
