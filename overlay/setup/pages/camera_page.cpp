#include <fmt/core.h>

#include <algorithm>

#include "overlay/frame/probe.h"
#include "overlay/setup/camera_feed.h"
#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/raw_picture.h"
#include "rules/table/measure.h"
#include "rules/vocabulary/lengths.h"
#include "session/setup/edit/marker_allocation.h"

namespace umpire::overlay::setup {
namespace {

bool IsAnchorSeen(const TableLook& look, MarkerId marker) {
  return look.survey ? std::ranges::count(look.survey->fitted.anchors, marker, &Anchor::marker) > 0
                     : std::ranges::count(look.anchors, marker, &vision::AnchorInView::marker) > 0;
}

// A tick or a cross with the anchor's number, beside its place and towards the picture's middle.
void MarkAnchor(const PictureOnScreen& screen, ImVec2 at, MarkerId marker, bool seen) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 inwards = screen.corner + screen.size * 0.5F - at;
  const ImVec2 centre = at + inwards * (Px(36) / std::max(Norm(inwards), 1.F));
  const std::string number = std::to_string(marker.value);
  const ImVec2 half((SizeOf(number).x + Px(30)) / 2, Px(12));
  list.AddRectFilled(centre - half, centre + half, Faded(colour::kBackground, 0.8F), half.y);
  DrawVerdictMark(list, centre - ImVec2(half.x - Px(12), 0), Px(7),
                  seen ? Verdict::kLegal : Verdict::kIllegal);
  DrawText(list, centre - ImVec2(half.x - Px(23), SizeOf(number).y / 2), colour::kText, number);
}

// The table's edge, the anchors and the bases, as the fitted camera has them.
void DrawSurveyed(const PictureOnScreen& screen, const Game& game, const TableLook& look) {
  const calibration::Camera& camera = look.survey->fitted.camera;
  const auto stroke = [&](const Outline& outline, Millimetres height, int pieces, Colour ink) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const TableVector side = outline[(i + 1) % outline.size()] - outline[i];
      for (int piece = 0; piece < pieces; ++piece) {
        const auto pixel = Project(camera, outline[i] + side * (1. * piece / pieces), height);
        if (pixel) ImGui::GetWindowDrawList()->PathLineTo(screen(*pixel));
      }
    }
    ImGui::GetWindowDrawList()->PathStroke(ink, ImDrawFlags_Closed, Px(1.5F));
  };
  const Table& table = game.table;
  stroke({{}, {table.width, 0_mm}, {table.width, table.depth}, {0_mm, table.depth}}, {}, 16,
         colour::kAccent);
  for (const auto& [ref, place] : look.survey->bases) {
    // The survey may be of the game as it was a moment ago.
    if (ref.unit.index >= game.units.size()) continue;
    const Unit& unit = game.units[ref.unit];
    if (ref.base >= unit.bases.size()) continue;
    stroke(OutlineOf(unit.bases[ref.base], place.pose), place.seen.height, 1,
           ColourOf(game, unit.owner));
  }
  for (const Anchor& anchor : AnchorsOf(table)) {
    if (const auto pixel = Project(camera, anchor.pose.at)) {
      MarkAnchor(screen, screen(*pixel), anchor.marker, IsAnchorSeen(look, anchor.marker));
    }
  }
}

class CameraStep : public SetupStep {
 public:
  using SetupStep::SetupStep;

  void Draw(Window& window) override {
    feed_.Update(window, bench_.rig, bench_.draft);
    DrawForm(window);
    ImGui::SameLine();
    const Panel view("View");
    if (feed_.Duration()) DrawMoment();
    DrawPicture();
  }

 private:
  void DrawForm(Window& window) {
    const Panel form("Form", {FormWidth(), 0});
    const std::string before = bench_.rig.camera;
    picker_.Draw(window, bench_.rig.camera);
    // Another camera's lens would measure wrongly.
    if (!before.empty() && bench_.rig.camera != before) bench_.rig.lens.clear();
    if (bench_.rig.camera.empty()) return;
    if (const std::string status = feed_.Status(); !status.empty()) Banner(Tone::kWarning, status);
    if (!feed_.LensError().empty()) Banner(Tone::kError, feed_.LensError());
    OptionalLengthField("Camera height", game_.camera_height, game_.display, 200_mm);
    Hint("From the table up to the lens, by tape. It matters most when it looks straight down.");
    if (!feed_.Look()) return;
    DrawAnchors(*feed_.Look());
    if (!feed_.Look()->survey) return void(Banner(Tone::kWarning, feed_.Look()->trouble));
    DrawExactness(*feed_.Look()->survey);
  }

  void DrawAnchors(const TableLook& look) const {
    const std::vector<Anchor> anchors = AnchorsOf(game_.table);
    std::string unseen;
    std::size_t seen = 0;
    for (const Anchor& anchor : anchors) {
      if (IsAnchorSeen(look, anchor.marker)) {
        ++seen;
      } else {
        unseen += (unseen.empty() ? " Not seen: " : ", ") + std::to_string(anchor.marker.value);
      }
    }
    SectionHeading("What the camera sees");
    const Verdict enough = unseen.empty() ? Verdict::kLegal : Verdict::kClose;
    VerdictMark(look.survey ? enough : Verdict::kIllegal);
    Paragraph(fmt::format("{} of {} anchors.{}", seen, anchors.size(), unseen));
  }

  void DrawExactness(const vision::Survey& survey) {
    std::size_t marked = 0;
    for (const Unit& unit : game_.units) {
      for (const Base& base : unit.bases) marked += base.markers.empty() ? 0 : 1;
    }
    VerdictMark(survey.bases.size() >= marked ? Verdict::kLegal : Verdict::kClose);
    Paragraph(fmt::format("{} of {}, so far.", survey.bases.size(), Counted(marked, "base")));

    const vision::Exactness& exactness = survey.exactness;
    SectionHeading("How exact it will be");
    Paragraph(fmt::format("Gaps to about ± {:.1f} mm, and ± {:.1f} mm at worst.",
                          exactness.typical_gap.value, exactness.worst_gap.value));
    Hint(
        "That holds 19 times in 20. A ruling that hangs on less is called close, for you to "
        "decide.");
    for (const vision::SetupWarning& warning : survey.warnings)
      Banner(Tone::kWarning, warning.text);
    const Millimetres advised{std::ceil(exactness.advised_marker_size.value)};
    if (advised > game_.marker_size &&
        Button(fmt::format("Make the base markers {:g} mm", advised.value),
               {.tooltip = "This camera reads them with ease. Print the tabs again afterwards."})) {
      SetMarkerSize(game_, advised);
    }
  }

  void DrawMoment() {
    auto seconds = static_cast<float>(feed_.moment.value);
    FieldLabel("Picture at " + FormatClock(feed_.moment));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderFloat("##Moment", &seconds, 0, static_cast<float>(feed_.Duration()->value), "",
                           ImGuiSliderFlags_NoInput)) {
      feed_.moment = {seconds};
    }
    ProbeItem(ProbeKind::kControl, "Moment");
  }

  void DrawPicture() {
    const char* instead = feed_.Status().empty() ? "Waiting for a picture…" : "No picture.";
    if (bench_.rig.camera.empty()) {
      instead =
          "Fix a camera high over the table, so that it sees all of it, and choose it on the left. "
          "With no camera, you play on a map on the screen.";
    }
    const auto screen = ShowRawPicture(texture_, feed_.GetPicture().colour, instead);
    if (!screen || !feed_.Look()) return;
    ImGui::PushClipRect(screen->corner, screen->corner + screen->size, true);
    if (feed_.Look()->survey) DrawSurveyed(*screen, game_, *feed_.Look());
    for (const vision::AnchorInView& anchor : feed_.Look()->anchors) {
      const ImVec2 at = ((*screen)(anchor.corners[0]) + (*screen)(anchor.corners[2])) * 0.5F;
      MarkAnchor(*screen, at, anchor.marker, true);
    }
    ImGui::PopClipRect();
  }

  CameraFeed& feed_ = bench_.feed;
  CameraPicker picker_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeCameraStep(Bench& bench) {
  return std::make_unique<CameraStep>(bench);
}

}  // namespace umpire::overlay::setup
