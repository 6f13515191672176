#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/raw_picture.h"
#include "overlay/toolkit/file_chooser.h"
#include "rules/vocabulary/words.h"

namespace umpire::overlay::setup {
namespace {

using calibration::Coverage;

// Shades each part of the picture until the board has been seen there.
void DrawCoverage(ImVec2 corner, ImVec2 size, const Coverage& coverage) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 cell(size.x / Coverage::kColumns, size.y / Coverage::kRows);
  ImVec2 low = corner;
  for (const auto& row : coverage.areas) {
    for (const double seen : row) {
      const auto lacking = static_cast<float>(1 - std::min(seen, 1.));
      list.AddRectFilled(low, low + cell, Faded(colour::kBackground, 0.6F * lacking));
      list.AddRect(low, low + cell, Faded(colour::kText, 0.3F));
      DrawVerdictMark(list, low + ImVec2(Px(16), Px(16)), Px(8),
                      lacking > 0 ? Verdict::kClose : Verdict::kLegal);
      low.x += cell.x;
    }
    low = {corner.x, low.y + cell.y};
  }
}

void DrawLensReport(const calibration::LensReport& report) {
  Paragraph(fmt::format("Fitted to {}. It places a point to ± {:.1f} pixels.",
                        CountInWords(static_cast<std::size_t>(report.views_used), "view"),
                        report.plus_minus.value));
  if (report.warnings.empty()) return Paragraph("It is saved, and in use.");
  for (const std::string& warning : report.warnings) Banner(Tone::kWarning, warning);
  Hint("A doubtful lens is worse than none, so it is not in use. Add more views.");
}

void DrawViewsGathered(PageContext& context) {
  const Coverage& coverage = context.view.lens.coverage;
  const std::string advice = calibration::NextAdvice(coverage);
  Paragraph(advice.empty() ? "That is enough." : advice);
  Hint(fmt::format("{} kept, of {} or more. Tilt it so that each edge in turn is the furthest:",
                   CountInWords(static_cast<std::size_t>(coverage.views), "view"),
                   Coverage::kViewsWanted));
  constexpr std::array kEdges{"left", "right", "top", "bottom"};
  for (std::size_t i = 0; i < kEdges.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, Px(14));
    VerdictMark(coverage.tilts.at(i) ? Verdict::kLegal : Verdict::kClose);
    Text(kEdges.at(i));
  }
  if (Button("Fit the lens", {.primary = advice.empty(),
                              .disabled_because = coverage.views > 0 ? "" : "It needs views."})) {
    context.Ask(request::FitLens{});
  }
  if (coverage.views == 0) return;
  ImGui::SameLine();
  if (Button("Start again")) context.Ask(request::ForgetBoardViews{});
}

class LensPage : public SetupPage {
 public:
  void Finish(PageContext& context) override { context.Ask(request::WatchBoard{false}); }

  void Draw(PageContext& context) override {
    {
      const Panel form("Form", {FormWidth(), 0});
      DrawLensInUse(context);
      DrawCalibration(context);
    }
    ImGui::SameLine();
    DrawPicture(context.view);
    if (const auto file = lens_chooser_.Draw()) context.Ask(request::UseLens{*file});
    if (const auto file = view_chooser_.Draw()) context.Ask(request::AddBoardViews{*file});
  }

 private:
  void DrawLensInUse(PageContext& context) {
    const std::filesystem::path& lens = context.view.camera.lens;
    Paragraph(lens.empty() ? "With no lens file, the lens is worked out from the anchors."
                           : "The lens in use is " + lens.filename().string() + ".");
    if (!context.view.feed.lens_error.empty()) Banner(Tone::kError, context.view.feed.lens_error);
    if (Button("Use a lens file…")) {
      lens_chooser_.Open(
          {"Use a lens file", {".yaml", ".yml", ".xml", ".json"}, lens.parent_path()});
    }
    if (lens.empty()) return;
    ImGui::SameLine();
    if (Button("Use none")) context.Ask(request::UseLens{});
  }

  void DrawCalibration(PageContext& context) {
    const session::LensCalibrationView& lens = context.view.lens;
    SectionHeading("Calibrate");
    const bool live = !context.view.feed.picture.colour.empty() && !context.view.feed.duration;
    if (Button(
            lens.watching ? "Stop watching" : "Watch the board",
            {.primary = lens.watching,
             .disabled_because = live ? "" : "Choose a webcam or a phone in the Camera step."})) {
      context.Ask(request::WatchBoard{!lens.watching});
    }
    SameLineIfRoom(ButtonWidth("Add a video or photo…"));
    if (Button("Add a video or photo…", {.disabled_because = lens.busy ? "Wait a moment." : ""})) {
      view_chooser_.Open({"Views of the board", session::VideoAndPhotoExtensions()});
    }
    if (lens.busy) return Paragraph("Working…", colour::kMuted);
    lens.report ? DrawLensReport(*lens.report) : DrawViewsGathered(context);
  }

  void DrawPicture(const session::SetupView& view) {
    const Panel panel("View");
    const bool of_camera = view.lens.watching || view.lens.last.picture.empty();
    const auto screen =
        ShowRawPicture(texture_, of_camera ? view.feed.picture.colour : view.lens.last.picture,
                       "Show the kit's calibration board to the camera: all over the picture, and "
                       "leaning each way. The parts that still need it are shaded here.");
    if (!screen) return;
    DrawCoverage(screen->corner, screen->size, view.lens.coverage);
    for (const calibration::PixelPoint corner : view.lens.last.corners) {
      ImGui::GetWindowDrawList()->AddCircleFilled((*screen)(corner), Px(2.5F), colour::kLegal);
    }
  }

  FileChooser lens_chooser_, view_chooser_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeLensPage() { return std::make_unique<LensPage>(); }

}  // namespace umpire::overlay::setup
