#include <fmt/core.h>

#include <algorithm>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/camera_advice.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "overlay/toolkit/file_chooser.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {
namespace {

void DrawSavedKit(PageContext& context) {
  const session::SavedKit& kit = context.view.kit;
  Paragraph(fmt::format("{} has {}, and takes {}. Print it at 100%, on matt paper or thin card.",
                        kit.file.filename().string(), CountInWords(kit.pages, "page"),
                        CountInWords(kit.cuts, "straight cut")));
  if (kit.label_pages > 0) {
    Paragraph(
        fmt::format("From page {} on, print on the labels.", kit.pages - kit.label_pages + 1));
  }
  Hint("It is in " + kit.file.parent_path().string());
  if (kit.outdated) Banner(Tone::kWarning, "Markers have changed since. Print it again.");
  for (const std::string& warning : kit.warnings) Banner(Tone::kWarning, warning);
}

// Null if every marker came with an army file, or there is none.
const Base* FirstBaseToPrint(const Game& game) {
  for (const Unit& unit : game.units) {
    for (const Base& base : unit.bases) {
      if (!base.markers.empty() && !base.marker_size) return &base;
    }
  }
  return nullptr;
}

void DrawMountFields(PageContext& context) {
  constexpr std::array kAbout{
      "A card that the base stands on, against two folded lips. No glue.",
      "A small card, tacked under the rear of the base. A column covers it.",
      "A small card, tacked under the right of the base. A line covers it.",
      "Laid on top of a base or a movement tray, clear of the figures."};
  const Base* base = FirstBaseToPrint(context.game);
  if (base == nullptr) return;
  std::size_t mount = base->mount ? static_cast<std::size_t>(*base->mount) : kAbout.size();
  if (SegmentedControl("##Mount", mount, {"Sabot", "Tab behind", "Tab beside", "Flat"})) {
    context.Edit(edit::SetMounts{static_cast<Mount>(mount)});
  }
  Hint(mount < kAbout.size() ? kAbout.at(mount) : "Each marker is where the game file says.");
  Millimetres size = context.game.marker_size;
  if (LengthField("Marker size", size, DisplayUnit::kMillimetres, 4_mm)) {
    context.Edit(edit::SetMarkerSize{size});
  }
  Tooltip("The side of the black square.");
  Millimetres height = base->height;
  if (base->mount && LengthField("Its height", height, DisplayUnit::kMillimetres)) {
    context.Edit(edit::SetMounts{*base->mount, height});
  }
  Tooltip("Above the table: 0.3 mm on card, or the thickness of a base that it lies on.");
}

class KitPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    // Anchors that are on the table already need no printing, and nor do the tokens made with them.
    const auto& attempt = context.view.feed.attempt;
    if (attempt && !std::exchange(has_looked_, true) && attempt->survey) {
      options_.guide = options_.anchors = options_.tokens = false;
    }
    options_.already_printed = context.view.already_printed;
    if (prints_all_) options_.already_printed.clear();
    DrawForm(context);
    ImGui::SameLine();
    ImGui::BeginGroup();
    DrawCheck(context);
    BeginTableMap(canvas_, context.game, &context.view.feed.OfTable());
    canvas_.End();
    ImGui::EndGroup();
    if (const auto file = chooser_.Draw()) context.Ask(request::SaveKit{*file, options_});
  }

 private:
  static void DrawCheck(PageContext& context) {
    const auto& attempt = context.view.feed.attempt;
    const bool sees_kit = attempt && !IsBareTable(*attempt);
    const float height = !sees_kit ? 72 : attempt->warnings.empty() ? 190 : 290;
    const Panel panel("Check", {0, Px(height)});
    if (sees_kit) return DrawSurveyReport(context, *attempt);
    if (context.view.camera.address.empty()) {
      Paragraph("To play on screen, you need no kit.");
      return Hint(
          "For a camera or photos, tape the anchors down as below, with their N arrows to the "
          "north.");
    }
    Paragraph("Tape the anchors down as below, with their N arrows to the north.");
    Hint("The table shows here once the camera sees four of them.");
  }

  void DrawPaperChoice() {
    std::vector<std::string> papers{"A4", "Letter"};
    auto chosen = static_cast<std::size_t>(options_.paper);
    for (const calibration::LabelSheet& sheet : calibration::kLabelSheets) {
      if (options_.labels && options_.labels->name == sheet.name) chosen = papers.size();
      papers.push_back(fmt::format("{}, with {} labels", PaperName(sheet.paper), sheet.name));
    }
    if (!Choice("Paper", chosen, papers)) return;
    options_.labels =
        chosen < 2 ? std::nullopt : std::optional(calibration::kLabelSheets.at(chosen - 2));
    options_.paper =
        options_.labels ? options_.labels->paper : static_cast<calibration::Paper>(chosen);
  }

  void DrawForm(PageContext& context) {
    const session::SetupView& view = context.view;
    const Panel form("Form", {FormWidth(), 0});
    DrawMountFields(context);
    DrawPaperChoice();
    if (Checkbox("Anchors", options_.anchors)) options_.guide = options_.anchors;
    ImGui::SameLine(Px(180));
    Checkbox("Units' markers", options_.tabs);
    Checkbox("Baton and cards", options_.tokens);
    ImGui::SameLine(Px(180));
    Checkbox("Lens board", options_.board);
    if (!view.already_printed.empty()) {
      Checkbox(fmt::format("Also the {} that armies brought", view.already_printed.size()),
               prints_all_);
    }
    const std::string busy = view.working ? "Wait a moment." : "";
    if (Button("Print the kit", {.primary = view.kit.file.empty() || view.kit.outdated,
                                 .disabled_because = busy,
                                 .tooltip = "Makes the PDF beside the game, and opens it."})) {
      context.Ask(request::SaveKit{{}, options_});
    }
    ImGui::SameLine();
    if (Button("Save it as…", {.disabled_because = busy})) {
      chooser_.Open({.title = "Save the kit",
                     .extensions = {".pdf"},
                     .folder = view.folder,
                     .save_as = session::FileStem(context.game.title) + "-kit.pdf"});
    }
    if (!view.kit.file.empty()) DrawSavedKit(context);
    // It comes and goes as the camera reports, so nothing that is pressed lies below it.
    if (FirstBaseToPrint(context.game) != nullptr) DrawMarkerSizeAdvice(context);
  }

  calibration::KitOptions options_{.board = false};
  bool has_looked_ = false, prints_all_ = false;
  FileChooser chooser_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeKitPage() { return std::make_unique<KitPage>(); }

}  // namespace umpire::overlay::setup
