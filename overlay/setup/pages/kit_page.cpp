#include <fmt/core.h>

#include "calibration/kit/kit.h"
#include "overlay/frame/file_chooser.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "record/disk.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {
namespace {

class KitStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Tend(Window& window) override { errand_.Finish(window); }

  void Draw(Window& /*window*/) override {
    DrawForm();
    ImGui::SameLine();
    ImGui::BeginGroup();
    DrawAdvice();
    canvas_.Begin(game_.table.width, game_.table.depth);
    DrawTableMap(canvas_, game_, nullptr);
    canvas_.End();
    ImGui::EndGroup();
    if (const auto file = chooser_.Draw()) Make(*file);
  }

 private:
  void DrawForm() {
    const Panel form("Form", {FormWidth(), 0});
    EnumSegments("Paper", options_.paper, {"A4", "Letter"});
    Millimetres size = game_.marker_size;
    if (LengthField("Base markers", size, DisplayUnit::kMillimetres, 6_mm)) {
      SetMarkerSize(game_, size);
    }
    Hint("The side of the black square. The next step says what size your camera needs.");
    Checkbox("Anchors", options_.anchors);
    ImGui::SameLine(Px(180));
    Checkbox("Tabs for the bases", options_.tabs);
    Checkbox("Baton and cards", options_.tokens);
    ImGui::SameLine(Px(180));
    Checkbox("Calibration board", options_.board);
    if (Button("Save the kit as a PDF…",
               {.primary = made_.empty(),
                .disabled_because = errand_.Busy() ? "The kit is being made." : "",
                .width = -1})) {
      ChooseFile();
    }
    errand_.DrawError();
    if (!made_.empty()) DrawMade();
  }

  void DrawMade() {
    Paragraph(fmt::format("The kit has {}, and is saved as {}.",
                          Counted(static_cast<std::size_t>(pages_), "page"), made_.string()));
    if (Button("Open it to print", {.primary = true, .width = -1})) {
      errand_.Start([desk = &bench_.desk, file = made_]() -> Then {
        desk->ShowDocument(file);
        return {};
      });
    }
    for (const std::string& warning : warnings_) Banner(Tone::kWarning, warning);
  }

  void DrawAdvice() const {
    const Panel advice("Advice", {0, Px(140)});
    Paragraph("1.  Print at 100%, not “fit to page”, on matt paper.");
    Paragraph(game_.table.anchors.empty()
                  ? "2.  Tape the anchors down as shown below, with their top edges to the north."
                  : "2.  Tape the anchors down at this game's own places, as shown below.");
    Paragraph("3.  Stick each tab to its base, with the marker showing behind the figures.");
    Hint("With no camera there is nothing to print.");
  }

  // The chooser can only show a folder that is there.
  void ChooseFile() {
    errand_.Start([this, folder = bench_.folder]() -> Then {
      std::error_code told_by_the_write;
      std::filesystem::create_directories(folder, told_by_the_write);
      return [this, folder](Window&) {
        chooser_.Open({.title = "Save the kit",
                       .extensions = {".pdf"},
                       .folder = folder,
                       .save_as = FileStem(game_.title) + "-kit.pdf"});
      };
    });
  }

  void Make(const std::filesystem::path& file) {
    errand_.Start([this, file, game = game_, options = options_]() -> Then {
      calibration::Kit kit = calibration::MakeKit(ModelOf(game), options);
      record::WriteSafely(file, kit.pdf);
      return [this, file, game, pages = kit.pages, warnings = std::move(kit.warnings)](Window&) {
        made_ = file;
        pages_ = pages;
        warnings_ = warnings;
        bench_.kit_printed = game;
      };
    });
  }

  calibration::KitOptions options_;
  std::filesystem::path made_;
  int pages_ = 0;
  std::vector<std::string> warnings_;
  FileChooser chooser_;
  Errand errand_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeKitStep(Bench& bench) { return std::make_unique<KitStep>(bench); }

}  // namespace umpire::overlay::setup
