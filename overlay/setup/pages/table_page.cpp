#include <algorithm>
#include <array>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "record/limits.h"
#include "record/words.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::overlay::setup {
namespace {

// A size is taken as it is typed, so the first digits of a larger one must not pass for a table.
constexpr Millimetres kSmallestTable{300};

constexpr std::array kTablePresets{"6 × 4 ft",   "4 × 4 ft",     "8 × 4 ft",
                                   "8 × 6 ft",   "3 × 3 ft",     "60 × 44 in",
                                   "44 × 30 in", "180 × 120 cm", "120 × 80 cm"};

class TableStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Draw(Window& /*window*/) override {
    DrawForm();
    ImGui::SameLine();
    canvas_.Begin(game_.table.width, game_.table.depth);
    DrawTableMap(canvas_, game_, nullptr);
    canvas_.End();
  }

 private:
  void DrawForm() {
    const Panel form("Form", {FormWidth(), 0});
    std::string title = game_.title;
    if (TextField("Title", title, "What the battle is called")) {
      game_.title = record::TidyName(title);
    }
    DisplayUnitField(game_.display);
    SectionHeading("Size");
    DrawPresets();
    record::Extent size{game_.table.width, game_.table.depth};
    const bool wider = LengthField("West to east", size.width, game_.display, kSmallestTable);
    const bool deeper = LengthField("South to north", size.depth, game_.display, kSmallestTable);
    if ((wider || deeper) && std::max(size.width, size.depth) <= record::limit::kLength) {
      ResizeTable(game_, size);
    }
    Hint(
        "Check the size with a tape: every distance is measured against it. Any unit will do, "
        "such as 183 cm or 5' 6\".");
    Hint(game_.table.anchors.empty()
             ? "“South” is only a name for the edge from anchor 0 to anchor 1. The anchors are "
               "printed squares by which the camera finds the table."
             : "This game has anchors at places of its own. They stay where they are.");
  }

  void DrawPresets() {
    const float width =
        (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (std::size_t i = 0; i < kTablePresets.size(); ++i) {
      const record::Extent size = record::ParseExtent(kTablePresets.at(i));
      const bool chosen = Abs(size.width - game_.table.width) < 0.5_mm &&
                          Abs(size.depth - game_.table.depth) < 0.5_mm;
      if (i % 3 != 0) ImGui::SameLine();
      if (Button(kTablePresets.at(i), {.primary = chosen, .width = width}) && !chosen) {
        ResizeTable(game_, size);
      }
    }
  }

  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeTableStep(Bench& bench) {
  return std::make_unique<TableStep>(bench);
}

}  // namespace umpire::overlay::setup
