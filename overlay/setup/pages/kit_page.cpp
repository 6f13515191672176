#include <fmt/core.h>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "overlay/toolkit/file_chooser.h"
#include "rules/vocabulary/words.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {
namespace {

void DrawSavedKit(PageContext& context) {
  const session::SavedKit& kit = context.view.kit;
  Paragraph(fmt::format("{} has {}.", kit.file.filename().string(),
                        CountInWords(static_cast<std::size_t>(kit.pages), "page")));
  Hint("It is in " + kit.file.parent_path().string());
  if (Button("Open it to print", {.primary = true, .width = -1})) context.Ask(request::ShowKit{});
  for (const std::string& warning : kit.warnings) Banner(Tone::kWarning, warning);
}

void DrawKitAdvice(const Table& table) {
  const Panel advice("Advice", {0, Px(140)});
  Paragraph("1.  Print at 100%, not “fit to page”, on matt paper.");
  Paragraph(table.anchors.empty()
                ? "2.  Tape the anchors down as shown below, with their top edges to the north."
                : "2.  Tape the anchors down at this game's own places, as shown below.");
  Paragraph("3.  Stick each tab to its base, with the marker showing behind the figures.");
  Hint("With no camera there is nothing to print.");
}

class KitPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    DrawForm(context);
    ImGui::SameLine();
    ImGui::BeginGroup();
    DrawKitAdvice(context.game.table);
    BeginTableMap(canvas_, context.game, nullptr);
    canvas_.End();
    ImGui::EndGroup();
    if (const auto file = chooser_.Draw()) context.Ask(request::SaveKit{*file, options_});
  }

 private:
  void DrawForm(PageContext& context) {
    const session::SetupView& view = context.view;
    const Panel form("Form", {FormWidth(), 0});
    EnumSegments("Paper", options_.paper, {"A4", "Letter"});
    Millimetres size = context.game.marker_size;
    if (LengthField("Base markers", size, DisplayUnit::kMillimetres, 6_mm)) {
      context.Edit(edit::SetMarkerSize{size});
    }
    Hint("The side of the black square. The next step says what size your camera needs.");
    Checkbox("Anchors", options_.anchors);
    ImGui::SameLine(Px(180));
    Checkbox("Tabs for the bases", options_.tabs);
    Checkbox("Baton and cards", options_.tokens);
    ImGui::SameLine(Px(180));
    Checkbox("Calibration board", options_.board);
    if (Button("Save the kit as a PDF…", {.primary = view.kit.file.empty(),
                                          .disabled_because = view.working ? "Wait a moment." : "",
                                          .width = -1})) {
      chooser_.Open({.title = "Save the kit",
                     .extensions = {".pdf"},
                     .folder = view.folder,
                     .save_as = session::FileStem(context.game.title) + "-kit.pdf"});
    }
    if (!view.kit.file.empty()) DrawSavedKit(context);
  }

  calibration::KitOptions options_;
  FileChooser chooser_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeKitPage() { return std::make_unique<KitPage>(); }

}  // namespace umpire::overlay::setup
