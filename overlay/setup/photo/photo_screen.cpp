#include "overlay/setup/photo/photo_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "overlay/setup/form.h"
#include "overlay/setup/photo/outline_drag.h"
#include "overlay/setup/photo/photo_canvas.h"
#include "overlay/setup/photo/scale_forms.h"
#include "overlay/setup/table_map.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay::setup {
namespace {

using session::PaperInPhoto;
using session::PhotoView;
using Stage = PhotoView::Stage;

// The terrain, entry points and bases where the game and the survey have them, and the name of
// whatever a click would take.
void DrawSurveyOnPhoto(const PhotoCanvas& photo, const session::PairedPhoto& paired,
                       const session::DraggedOutlines& dragged) {
  const TableCanvas& canvas = photo.Canvas();
  const Game& game = paired.game;
  const auto shown = [&](const Outline& outline, Millimetres height) {
    Outline points;
    for (const TablePoint point : outline) {
      const auto pixel = Project(paired.survey.fitted.camera, point, height);
      if (pixel) points.push_back(photo.OnCanvas(*pixel));
    }
    return points;
  };
  for (const Feature& feature : game.terrain) {
    const Pen pen{Faded(colour::kText, 0.6F), 1};
    const Outline points = shown(feature.points, feature.height);
    feature.is_line ? canvas.Path(points, pen) : canvas.Stroke(points, pen);
  }
  for (const vision::LocatedEntry& entry : paired.survey.entry_points) {
    for (const TablePoint at : shown({entry.at}, {})) canvas.Dot(at, 4, colour::kNeutral);
  }
  for (const auto& [base, place] : paired.survey.bases) {
    const Unit& unit = game.units[base.unit];
    const Base& shape = unit.bases[base.base];
    const auto moved = dragged.find(base);
    const Millimetres top = place.seen.height;
    canvas.Stroke(shown(OutlineOf(shape, place.pose), top),
                  {ColourOf(game, unit.owner), 1.5F, moved != dragged.end()});
    if (moved != dragged.end())
      canvas.Stroke(shown(OutlineOf(shape, moved->second), top), {colour::kAccent, 1.5F});
  }
  const auto thing = photo.Mouse() ? session::ThingAt(paired, *photo.Mouse()) : std::nullopt;
  const std::string name = thing ? session::NameOfThing(game, *thing) : "";
  if (!name.empty()) canvas.Label(*canvas.Mouse(), name, {.pivot = {0, 0}, .shift = {Px(14), 0}});
}

void DrawPaperOnPhoto(const PhotoCanvas& photo, const PhotoView& view) {
  const TableCanvas& canvas = photo.Canvas();
  if (view.paper_fit) {
    Outline outline;
    for (const auto corner : view.paper_fit->corners) outline.push_back(photo.OnCanvas(corner));
    canvas.Stroke(outline, {colour::kLegal, 1.5F});
  }
  for (const calibration::PixelPoint corner : view.paper.corners) {
    canvas.Circle(photo.OnCanvas(corner), canvas.LengthOf(7), {colour::kLegal});
  }
}

void DrawRulerOnPhoto(const PhotoCanvas& photo, const PhotoView& view) {
  const TableCanvas& canvas = photo.Canvas();
  PhotoCanvas::Points line = view.ruler.ends;
  if (view.stage == Stage::kByGame) {
    // From edge to edge, as it was measured.
    line.clear();
    for (int end = 0; end < 2 && view.evidence; ++end) {
      const vision::TablePoint3d spot = end == 0 ? view.evidence->from : view.evidence->to;
      const auto pixel = Project(view.paired->survey.fitted.camera, spot.at, spot.height);
      if (pixel) line.push_back(*pixel);
    }
  }
  if (line.size() == 2) {
    canvas.Line(photo.OnCanvas(line[0]), photo.OnCanvas(line[1]), {colour::kBackground, 4});
    canvas.Line(photo.OnCanvas(line[0]), photo.OnCanvas(line[1]), {colour::kAccent});
  }
  for (std::size_t i = 0; i < view.ruler.ends.size(); ++i) {
    const TablePoint end = photo.OnCanvas(view.ruler.ends[i]);
    DrawHandle(canvas, end);
    canvas.Label(end, i == 0 ? "A" : "B",
                 {.font = Font::kStrong, .pivot = {0.5F, 1}, .shift = {0, -Px(10)}});
  }
}

class PhotoScreen : public SessionScreen<session::PhotoSession, PhotoView> {
 public:
  using SessionScreen::SessionScreen;

  void Drop(Window& /*window*/, const std::filesystem::path& file) override {
    const bool is_its_game =
        CurrentView().stage == Stage::kChoosingGame && !session::HasVideoOrPhotoExtension(file);
    is_its_game ? Submit({request::PairWithGame{file}}) : Submit({request::OpenFile{file}});
  }

 private:
  Requests DrawView(Window& /*window*/, const PhotoView& view) override {
    session::PhotoRuler ruler = view.ruler;
    if (ruler.ends.size() < 2) pane_ = Pane::kEvidence;
    if (pane_ == Pane::kEvidence) dragging_outlines_ = false;
    DrawForm(view, ruler);
    ImGui::SameLine(0, 0);
    if (pane_ == Pane::kEvidence && !view.evidence_picture.empty() && !photo_.IsHoldingPoint()) {
      const Panel pane("Evidence", {}, 0);
      ShowPicture(evidence_texture_, view.evidence_picture, ImGui::GetContentRegionAvail());
    } else if (!view.picture.colour.empty()) {
      DrawPhoto(view, ruler);
    }
    if (ruler != view.ruler) Ask(request::SetRuler{ruler});
    if (const auto file = game_chooser_.Draw()) Ask(request::PairWithGame{*file});
    if (const auto file = photo_chooser_.Draw()) Ask(request::AddPhoto{*file});
    if (const auto file = evidence_chooser_.Draw()) Ask(request::SaveEvidence{*file});
    return std::exchange(requests_, {});
  }

  void Ask(PhotoRequest body) {
    if (body) requests_.push_back(std::move(*body));
  }

  void DrawForm(const PhotoView& view, session::PhotoRuler& ruler) {
    const Panel form("Form", {FormWidth(), 0});
    if (Button(view.is_of_match ? "‹  Back to the game" : "‹  Start screen"))
      Ask(request::OpenFile{});
    if (DismissableBanner(Tone::kError, view.error)) Ask(request::DismissBanners{});
    switch (view.stage) {
      case Stage::kSearching:
        return Paragraph("Looking at the photo…", colour::kMuted);
      case Stage::kChoosingGame:
        if (view.picture.colour.empty()) return;
        return Ask(DrawGameChoice(view, game_chooser_));
      case Stage::kByGame:
        Ask(DrawPairedGame(*view.paired));
        DrawRulerFields(view, ruler);
        for (const vision::SetupWarning& warning : view.paired->survey.warnings) {
          Banner(Tone::kWarning, warning.text);
        }
        return;
      case Stage::kByPaper:
        Ask(DrawPaperFields(view));
        if (view.paper.corners.size() == PaperInPhoto::kCorners) DrawRulerFields(view, ruler);
    }
  }

  void DrawRulerFields(const PhotoView& view, session::PhotoRuler& ruler) {
    const bool by_game = view.stage == Stage::kByGame;
    SectionHeading("The ruler");
    if (ruler.ends.size() < 2 && by_game) {
      Paragraph(
          "Click the two units, entry points, pieces of terrain or spots to measure between.");
      return Hint("Each outline should sit on its base. If not, this is another game.");
    }
    if (ruler.ends.size() < 2) {
      return Paragraph(
          "Click the two points to measure between. Hold the button to place each under the "
          "magnifier; the arrow keys nudge it.");
    }
    by_game ? DrawEndThings(*view.paired, ruler) : DrawEndHeights(ruler);
    DisplayUnitField(ruler.display);
    OptionalLengthField("Limit, if any", ruler.limit, ruler.display, 0_mm);
    if (!view.refusal.empty()) Banner(Tone::kWarning, view.refusal);
    if (view.evidence) {
      DrawResult(view, ruler);
      ImGui::SameLine();
    }
    if (Button("Measure again"))
      ruler = {{}, ruler.heights, {}, ruler.dragged, ruler.limit, ruler.display};
    if (!view.saved_as.empty()) Hint("The evidence is saved as " + view.saved_as.string() + ".");
  }

  void DrawOutlineButtons(session::PhotoRuler& ruler) {
    if (Button("Drag an outline",
               {.primary = dragging_outlines_, .tooltip = "If one misses its base's true edge."})) {
      dragging_outlines_ = !dragging_outlines_;
      pane_ = dragging_outlines_ ? Pane::kPhoto : Pane::kEvidence;
    }
    if (!ruler.dragged.empty()) {
      ImGui::SameLine();
      if (Button("Put them back")) ruler.dragged.clear();
    }
    if (dragging_outlines_)
      Hint("Zoom in with the wheel. Q and E turn it. The evidence will say that it was dragged.");
  }

  void DrawAddPhoto(const PhotoView& view) {
    if (view.is_adding_photo) return Hint("Measuring with the other photo…");
    if (!view.paired->further.empty())
      Hint(fmt::format("Measured from {} photos together.", view.paired->further.size() + 1));
    if (Button("Add a photo…", {.tooltip = "One from another place, with nothing moved, measures "
                                           "heights and sees behind figures."})) {
      photo_chooser_.Open({.title = "Add a photo",
                           .extensions = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"},
                           .folder = view.file.parent_path()});
    }
  }

  void DrawResult(const PhotoView& view, session::PhotoRuler& ruler) {
    const vision::Evidence& evidence = *view.evidence;
    Paragraph(FormatMeasurement(evidence.length, evidence.plus_minus, evidence.display),
              colour::kText, Font::kTitle);
    if (evidence.limit) Paragraph(vision::VerdictOf(evidence), colour::kText, Font::kStrong);
    if (view.stage == Stage::kByGame) {
      Hint("The limit is " + FormatLength(evidence.limit->length, evidence.display) + ": " +
           evidence.limit->source + ". The true gap is within the bound 19 times in 20.");
      EnumSegments("Show", pane_, {"The evidence", "The photo"});
      DrawOutlineButtons(ruler);
      DrawAddPhoto(view);
    } else {
      Hint("The true distance is within this bound 19 times in 20. It is tightest near the sheet.");
      if (!view.paper_fit->rivals.empty() && !view.paper.size) {
        Hint("Give the size of the paper to narrow it.");
      }
    }
    if (Button("Save the evidence…", {.primary = true})) {
      evidence_chooser_.Open({.title = "Save the evidence",
                              .extensions = {".png", ".jpg", ".jpeg", ".webp"},
                              .folder = view.file.parent_path(),
                              .save_as = view.file.stem().string() + "-evidence.png"});
    }
  }

  void DrawPhoto(const PhotoView& view, session::PhotoRuler& ruler) {
    // The paper's corners come first, and then the ruler's ends.
    const bool by_paper = view.stage == Stage::kByPaper, by_game = view.stage == Stage::kByGame;
    const std::size_t corners = by_paper ? PaperInPhoto::kCorners : 0;
    const std::size_t most = by_paper || by_game ? corners + 2 : 0;
    PhotoCanvas::Points points = by_paper ? view.paper.corners : PhotoCanvas::Points();
    if (points.size() == corners) points.insert(points.end(), ruler.ends.begin(), ruler.ends.end());

    photo_.Begin(view.picture);
    const bool choosing =
        game_chooser_.IsOpen() || evidence_chooser_.IsOpen() || photo_chooser_.IsOpen();
    const bool drags = by_game && dragging_outlines_ && !choosing;
    if (drags) outline_drag_.Use(photo_, *view.paired, ruler.dragged);
    const PhotoCanvas::Points edited = choosing || drags ? points : photo_.Edit(points, most);
    if (edited != points) {
      const auto first_end = edited.begin() + std::min<std::ptrdiff_t>(corners, std::ssize(edited));
      const PaperInPhoto paper{{edited.begin(), first_end}, view.paper.size};
      if (by_paper && paper != view.paper) Ask(request::SetPaper{paper});
      if (first_end != edited.end()) ruler.ends.assign(first_end, edited.end());
    }
    if (by_paper) DrawPaperOnPhoto(photo_, view);
    if (by_game) DrawSurveyOnPhoto(photo_, *view.paired, ruler.dragged);
    DrawRulerOnPhoto(photo_, view);
    // A unit needs no careful aim, so there the magnifier shows only while a point is held.
    const bool magnifies = by_paper || photo_.IsHoldingPoint();
    photo_.End(view.picture, magnifies ? edited : PhotoCanvas::Points(),
               by_paper && edited.size() < most);
  }

  enum class Pane { kEvidence, kPhoto };

  Requests requests_;
  Pane pane_ = Pane::kEvidence;  // Once there is a picture of the evidence.
  bool dragging_outlines_ = false;
  OutlineDrag outline_drag_;
  PhotoCanvas photo_;
  Texture evidence_texture_;
  FileChooser game_chooser_, evidence_chooser_, photo_chooser_;
};

}  // namespace

std::unique_ptr<Screen> MakePhotoScreen(session::SetupHost& host, session::ToPhoto start,
                                        Navigate navigate) {
  return std::make_unique<PhotoScreen>(host, std::move(start), std::move(navigate));
}

}  // namespace umpire::overlay::setup
