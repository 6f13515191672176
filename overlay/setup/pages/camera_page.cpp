#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/camera_advice.h"
#include "overlay/setup/pages/coverage_map.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/raw_picture.h"
#include "overlay/setup/table_map.h"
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
                         const SurveyAttempt& attempt, const calibration::FittedCamera& fitted) {
  const calibration::Camera& camera = fitted.camera;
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
  for (const Anchor& anchor : AnchorsOf(game)) {
    const auto pixel = Project(camera, anchor.pose.at);
    if (!pixel || (attempt.survey->views.size() > 1 && !InPicture(camera.lens, *pixel))) continue;
    MarkAnchor(screen, screen(*pixel), anchor.marker,
               std::ranges::count(fitted.anchors, anchor.marker, &Anchor::marker) > 0);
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
    const std::shared_ptr<const SurveyAttempt>& attempt = context.view.feed.attempt;
    const bool has_survey = attempt && attempt->survey;
    if (has_survey) SegmentedControl("##Shown", shown_, {"Picture", "Coverage"});
    has_survey&& shown_ == 1 ? DrawCoverageMap(context, *attempt->survey)
                             : DrawPicture(context.view);
  }

 private:
  void DrawForm(PageContext& context) {
    const session::SetupView& view = context.view;
    const Panel form("Form", {FormWidth(), 0});
    DrawCameraTabs(context);
    std::vector<std::string> further = view.camera.further;
    const std::string address = camera_ == 0 ? view.camera.address : further[camera_ - 1];
    const CameraPicker::Picked picked = pickers_[camera_].Draw(address, view.webcams);
    if (picked.address != address && camera_ == 0)
      context.Ask(request::ChooseCamera{picked.address});
    if (camera_ > 0) further[camera_ - 1] = picked.address;
    if (further != view.camera.further) context.Ask(request::ChooseFurtherCameras{further});
    if (picked.wants_webcams) context.Ask(request::ListWebcams{});
    if (view.camera.address.empty()) return;
    if (!view.feed.status.empty()) Banner(Tone::kWarning, view.feed.status);
    if (!view.feed.lens_error.empty()) Banner(Tone::kError, view.feed.lens_error);
    DrawHeight(context);
    Hint("From the table up to the lens, by tape. It matters most when it looks straight down.");
    DrawAddCamera(context);
    if (!view.feed.attempt) return;
    const SurveyAttempt& attempt = *view.feed.attempt;
    DrawMarkerSizeAdvice(context);
    if (!IsBareTable(attempt)) return DrawSurveyReport(context, attempt);
    SectionHeading("Aim it");
    Paragraph(
        "Let the table nearly fill the picture. No anchor is in view yet: the Kit step prints "
        "them, and checks them.");
  }

  void DrawCameraTabs(const PageContext& context) {
    const std::size_t count = 1 + context.view.camera.further.size();
    if (std::exchange(has_added_, false)) camera_ = count - 1;
    camera_ = std::min(camera_, count - 1);
    std::vector<std::string> names;
    names.reserve(count);
    for (std::size_t camera = 0; camera < count; ++camera)
      names.push_back(session::NameOfCamera(camera));
    if (count > 1) SegmentedControl("##Camera", camera_, names);
  }

  void DrawAddCamera(PageContext& context) {
    constexpr std::size_t kMostFurther = 3;
    std::vector<std::string> further = context.view.camera.further;
    if (camera_ > 0 && camera_ == further.size() && Button("Remove this camera")) {
      further.pop_back();
      pickers_.erase(camera_);
      context.Ask(request::ChooseFurtherCameras{further});
    }
    if (further.size() >= kMostFurther || (!further.empty() && further.back().empty())) return;
    if (camera_ > 0 && camera_ == further.size()) ImGui::SameLine();
    if (Button("Add a camera", {.tooltip = "A spare phone will do. It covers more table, sees "
                                           "behind figures, and measures hills."})) {
      further.emplace_back();
      context.Ask(request::ChooseFurtherCameras{further});
      has_added_ = true;
    }
  }

  void DrawHeight(PageContext& context) const {
    const Game& game = context.game;
    std::vector<std::optional<Millimetres>> heights = game.camera_heights;
    if (heights.empty() && context.view.camera.further.empty()) {
      std::optional<Millimetres> height = game.camera_height;
      OptionalLengthField("Camera height", height, game.display, 200_mm);
      return context.Set<&Game::camera_height>(height);
    }
    if (heights.empty()) heights = {game.camera_height};
    heights.resize(std::max(heights.size(), 1 + context.view.camera.further.size()));
    const WithId id(camera_);
    OptionalLengthField("Camera height", heights[camera_], game.display, 200_mm);
    context.Set<&Game::camera_heights>(heights);
  }

  void DrawCoverageMap(const PageContext& context, const vision::Survey& survey) {
    Hint(
        "How exact a gap is in each part, in ± mm. No camera sees what is hatched, and two or more "
        "see what is paler.");
    BeginTableMap(canvas_, context.game, &context.view.feed.OfTable());
    DrawCoverage(canvas_, context.game.table, survey.exactness);
    canvas_.End();
  }

  void DrawPicture(const session::SetupView& view) {
    const char* instead = view.feed.status.empty() ? "Waiting for a picture…" : "No picture.";
    if (view.camera.address.empty()) {
      instead =
          "Fix a camera high over the table, so that it sees all of it, and choose it on the left. "
          "With no camera, you play on a map on the screen.";
    }
    const std::vector<std::string> chosen = view.camera.Addresses();
    const std::size_t index =
        std::ranges::find(chosen,
                          camera_ == 0 ? view.camera.address : view.camera.further[camera_ - 1]) -
        chosen.begin();
    if (camera_ > 0 && index == chosen.size())
      instead =
          "Choose this camera on the left. It must share two anchors, or some pieces, with "
          "another.";
    cv::Mat picture = camera_ == 0 ? view.feed.picture.colour : cv::Mat();
    if (index > 0 && index <= view.feed.further.size()) picture = view.feed.further[index - 1];
    const auto screen = ShowRawPicture(texture_, picture, instead);
    if (!screen || !view.feed.attempt) return;
    const std::optional<vision::Survey>& survey = view.feed.attempt->survey;
    if (camera_ > 0 && (!survey || index >= survey->views.size())) return;
    ImGui::PushClipRect(screen->corner, screen->corner + screen->size, true);
    if (survey)
      DrawSurveyOnPicture(*screen, *view.game, *view.feed.attempt, survey->views[index].fitted);
    for (const vision::AnchorInView& anchor : view.feed.attempt->anchors) {
      const ImVec2 at = ((*screen)(anchor.corners[0]) + (*screen)(anchor.corners[2])) * 0.5F;
      MarkAnchor(*screen, at, anchor.marker, true);
    }
    ImGui::PopClipRect();
  }

  std::size_t camera_ = 0, shown_ = 0;
  bool has_added_ = false;
  std::map<std::size_t, CameraPicker> pickers_;
  TableCanvas canvas_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<SetupPage> MakeCameraPage() { return std::make_unique<CameraPage>(); }

}  // namespace umpire::overlay::setup
