#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/camera_advice.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/raw_picture.h"
#include "overlay/toolkit/annotations.h"
#include "rules/table/measure.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/words.h"

namespace umpire::overlay::setup {
namespace {

using session::SurveyAttempt;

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
void DrawSurveyOnPicture(const PictureOnScreen& screen, const Game& game,
                         const SurveyAttempt& attempt) {
  const calibration::Camera& camera = attempt.survey->fitted.camera;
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
  for (const auto& [ref, place] : attempt.survey->bases) {
    // The survey may be of the game as it was a moment ago.
    if (ref.unit.index >= game.units.size()) continue;
    const Unit& unit = game.units[ref.unit];
    if (ref.base >= unit.bases.size()) continue;
    stroke(OutlineOf(unit.bases[ref.base], place.pose), place.seen.height, 1,
           ColourOf(game, unit.owner));
  }
  for (const Anchor& anchor : AnchorsOf(table)) {
    if (const auto pixel = Project(camera, anchor.pose.at)) {
      MarkAnchor(screen, screen(*pixel), anchor.marker, IsAnchorSeen(attempt, anchor.marker));
    }
  }
}

void DrawVideoSlider(PageContext& context) {
  const session::CameraFeedView& feed = context.view.feed;
  auto seconds = static_cast<float>(feed.moment.value);
  FieldLabel("Picture at " + FormatClock(feed.moment));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::SliderFloat("##Moment", &seconds, 0, static_cast<float>(feed.duration->value), "",
                         ImGuiSliderFlags_NoInput)) {
    context.Ask(request::SeekVideo{{seconds}});
  }
  AnnotateItem(AnnotationKind::kControl, "Moment");
}

class CameraPage : public SetupPage {
 public:
  void Draw(PageContext& context) override {
    DrawForm(context);
    ImGui::SameLine();
    const Panel view("View");
    if (context.view.feed.duration) DrawVideoSlider(context);
    DrawPicture(context.view);
  }

 private:
  void DrawForm(PageContext& context) {
    const session::SetupView& view = context.view;
    const Panel form("Form", {FormWidth(), 0});
    const CameraPicker::Picked picked = picker_.Draw(view.camera.address, view.webcams);
    if (picked.address != view.camera.address) context.Ask(request::ChooseCamera{picked.address});
    if (picked.wants_webcams) context.Ask(request::ListWebcams{});
    if (view.camera.address.empty()) return;
    if (!view.feed.status.empty()) Banner(Tone::kWarning, view.feed.status);
    if (!view.feed.lens_error.empty()) Banner(Tone::kError, view.feed.lens_error);
    std::optional<Millimetres> height = context.game.camera_height;
    OptionalLengthField("Camera height", height, context.game.display, 200_mm);
    context.Set<&Game::camera_height>(height);
    Hint("From the table up to the lens, by tape. It matters most when it looks straight down.");
    if (!view.feed.attempt) return;
    const SurveyAttempt& attempt = *view.feed.attempt;
    DrawMarkerSizeAdvice(context);
    if (!IsBareTable(attempt)) return DrawSurveyReport(context, attempt);
    SectionHeading("Aim it");
    Paragraph(
        "Let the table nearly fill the picture. No anchor is in view yet: the Kit step prints "
        "them, and checks them.");
  }

  void DrawPicture(const session::SetupView& view) {
    const char* instead = view.feed.status.empty() ? "Waiting for a picture…" : "No picture.";
    if (view.camera.address.empty()) {
      instead =
          "Fix a camera high over the table, so that it sees all of it, and choose it on the left. "
          "With no camera, you play on a map on the screen.";
    }
    const auto screen = ShowRawPicture(texture_, view.feed.picture.colour, instead);
    if (!screen || !view.feed.attempt) return;
    ImGui::PushClipRect(screen->corner, screen->corner + screen->size, true);
    if (view.feed.attempt->survey) DrawSurveyOnPicture(*screen, *view.game, *view.feed.attempt);
    for (const vision::AnchorInView& anchor : view.feed.attempt->anchors) {
      const ImVec2 at = ((*screen)(anchor.corners[0]) + (*screen)(anchor.corners[2])) * 0.5F;
      MarkAnchor(*screen, at, anchor.marker, true);
    }
    ImGui::PopClipRect();
  }

  CameraPicker picker_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeCameraPage() { return std::make_unique<CameraPage>(); }

}  // namespace umpire::overlay::setup
