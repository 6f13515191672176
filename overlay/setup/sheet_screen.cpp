#include "overlay/setup/sheet_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "overlay/frame/file_chooser.h"
#include "overlay/frame/keys.h"
#include "overlay/setup/form.h"
#include "overlay/setup/start_screen.h"
#include "overlay/setup/table_map.h"
#include "record/numbers.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "session/picture.h"
#include "vision/stills/sheet.h"

namespace umpire::overlay::setup {
namespace {

using calibration::PixelPoint;

// How far above the table one end of the ruler is.
struct EndLevel {
  enum class Kind { kUnsure, kTable, kGiven };
  Kind kind = Kind::kUnsure;
  Millimetres given{3};

  [[nodiscard]] std::optional<Millimetres> Height() const {
    if (kind == Kind::kUnsure) return std::nullopt;
    return kind == Kind::kTable ? 0_mm : given;
  }
};

// The canvas shows the photo as if each pixel were a millimetre, so all points here are in those.
class SheetScreen : public Screen {
 public:
  SheetScreen(Desk& desk, std::filesystem::path file, const vision::Photo& photo)
      : desk_(desk),
        file_(std::move(file)),
        photo_(photo),
        picture_{.colour = photo.pixels, .squared = true},
        extent_{.width = {1. * photo.pixels.cols}, .depth = {1. * photo.pixels.rows}} {
    finding_.Start([this, pixels = photo.pixels]() -> Then {
      return [this, found = vision::FindSheet(pixels)](Window&) {
        was_found_ = found.has_value();
        if (!found) return;
        for (const PixelPoint corner : found->at) corners_.push_back(OnCanvas(corner));
        corner_doubt_ = found->doubt;
        Fit();
      };
    });
  }

  void Draw(Window& window) override {
    for (Errand* errand : {&finding_, &fitting_, &saving_}) errand->Finish(window);
    Measure();
    DrawForm(window);
    ImGui::SameLine(0, 0);
    DrawPhoto();
    if (const auto file = chooser_.Draw(); file && evidence_) SaveEvidence(*file);
  }

 private:
  static constexpr std::size_t kCorners = 4;

  [[nodiscard]] TablePoint OnCanvas(PixelPoint pixel) const {
    return {{pixel.u + 0.5}, extent_.depth - Millimetres{pixel.v + 0.5}};
  }
  [[nodiscard]] PixelPoint InPhoto(TablePoint point) const {
    return {point.x.value - 0.5, (extent_.depth - point.y).value - 0.5};
  }

  void Fit() {
    sheet_.reset();
    evidence_.reset();
    fitting_.Abandon();
    if (corners_.size() < kCorners) return;
    vision::SheetCorners corners{.doubt = corner_doubt_};
    std::ranges::transform(corners_, corners.at.begin(),
                           [&](TablePoint at) { return InPhoto(at); });
    vision::SheetOptions options;
    if (paper_ > 0) options.paper = static_cast<calibration::Paper>(paper_ - 1);
    fitting_.Start([this, photo = photo_, corners, options]() -> Then {
      return [this, sheet = vision::FitSheet(photo, corners, options)](Window&) { sheet_ = sheet; };
    });
  }

  void Measure() {
    evidence_.reset();
    refusal_.clear();
    if (!sheet_ || ends_.size() < 2) return;
    try {
      evidence_ = vision::MeasureOnSheet(*sheet_, {InPhoto(ends_[0]), levels_[0].Height()},
                                         {InPhoto(ends_[1]), levels_[1].Height()});
    } catch (const InputError& error) {
      refusal_ = error.what();
      return;
    }
    evidence_->display = display_;
    evidence_->notes.insert(evidence_->notes.begin(), "Photo: " + file_.filename().string());
    if (!limit_) return;
    evidence_->limit = {*limit_, "given by the players",
                        vision::IsWithin(evidence_->length, evidence_->plus_minus, *limit_)};
  }

  void DrawForm(Window& window) {
    const Panel form("Form", {FormWidth(), 0});
    if (Button("‹  Start screen")) window.Show(MakeStartScreen(desk_));
    DrawSheetFields();
    if (corners_.size() < kCorners) return;
    DrawEndFields();
    if (evidence_) DrawFigure();
  }

  void DrawSheetFields() {
    SectionHeading("The sheet of paper");
    finding_.DrawError();
    if (finding_.Busy()) return Paragraph("Looking for it…", colour::kMuted);
    if (corners_.size() < kCorners) {
      if (!was_found_)
        Paragraph("No sheet was found. An A4 or Letter sheet must lie flat in view.");
      return Paragraph(
          fmt::format("Click its four corners: {} to go.", kCorners - corners_.size()));
    }
    if (Segments("Size", paper_, {"Either", "A4", "Letter"})) Fit();
    if (!fitting_.Error().empty()) Banner(Tone::kWarning, fitting_.Error());
    if (Button("Click its corners again")) {
      was_found_ = true;
      corners_.clear();
      Fit();
    }
    if (!sheet_) return;
    ImGui::SameLine();
    Text(fmt::format("Taken as {}", calibration::PaperName(sheet_->paper)), colour::kMuted);
  }

  void DrawEndFields() {
    SectionHeading("The ruler");
    if (ends_.size() < 2) {
      return Paragraph(
          "Click the two points to measure between. Hold the button to place each under the "
          "magnifier; the arrow keys nudge it.");
    }
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      const WithId id(i);
      auto kind = static_cast<std::size_t>(levels_.at(i).kind);
      Choice(i == 0 ? "A is" : "B is", kind,
             {"On a thin base or the table", "On the table", "At a height that I know"});
      levels_.at(i).kind = static_cast<EndLevel::Kind>(kind);
      if (levels_.at(i).kind != EndLevel::Kind::kGiven) continue;
      LengthField("Base height", levels_.at(i).given, DisplayUnit::kMillimetres);
    }
    DisplayUnitField(display_);
    OptionalLengthField("Limit, if any", limit_, display_, 0_mm);
    if (!refusal_.empty()) Banner(Tone::kWarning, refusal_);
  }

  void DrawFigure() {
    Paragraph(FormatMeasurement(evidence_->length, evidence_->plus_minus, display_), colour::kText,
              Font::kTitle);
    if (evidence_->limit) Paragraph(vision::VerdictOf(*evidence_), colour::kText, Font::kStrong);
    Hint("The true distance is within this bound 19 times in 20. It is tightest near the sheet.");
    if (!sheet_->rivals.empty() && paper_ == 0) Hint("Give the size of the paper to narrow it.");
    if (Button("Save the evidence…", {.primary = true})) {
      chooser_.Open({.title = "Save the evidence",
                     .extensions = {".png", ".jpg", ".jpeg", ".webp"},
                     .folder = file_.parent_path(),
                     .save_as = file_.stem().string() + "-evidence.png"});
    }
    ImGui::SameLine();
    if (Button("Measure again")) ends_.clear();
    saving_.DrawError();
    if (!saved_as_.empty()) Hint("The evidence is saved as " + saved_as_.string() + ".");
  }

  void SaveEvidence(const std::filesystem::path& file) {
    saving_.Start([this, file, evidence = *evidence_, pixels = photo_.pixels,
                   camera = sheet_->fitted.camera]() -> Then {
      vision::SavePicture(vision::DrawEvidence(evidence, pixels, camera), file);
      return [this, file](Window&) { saved_as_ = file; };
    });
  }

  void DrawPhoto() {
    canvas_.Begin(extent_.width, extent_.depth);
    if (!finding_.Busy() && !chooser_.IsOpen()) FollowMouse();
    canvas_.DrawPicture(picture_);
    DrawMarks();
    const TablePoint* point = LastTouched();
    const bool aiming = corners_.size() < kCorners || ends_.size() < 2;
    std::optional<TablePoint> enlarged = aiming ? canvas_.Mouse() : std::nullopt;
    if (point != nullptr && (held_ || nudged_ || !aiming)) enlarged = *point;
    if (enlarged) canvas_.Magnify(*enlarged, [&] { canvas_.DrawPicture(picture_); });
    canvas_.End();
  }

  void DrawMarks() {
    if (sheet_) {
      Outline outline;
      for (const PixelPoint corner : sheet_->corners) outline.push_back(OnCanvas(corner));
      canvas_.Stroke(outline, {colour::kLegal, 1.5F});
    }
    for (const TablePoint corner : corners_) {
      canvas_.Circle(corner, canvas_.LengthOf(7), {colour::kLegal});
    }
    if (ends_.size() == 2) {
      canvas_.Line(ends_[0], ends_[1], {colour::kBackground, 4});
      canvas_.Line(ends_[0], ends_[1], {colour::kAccent});
    }
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      DrawHandle(canvas_, ends_[i]);
      canvas_.Label(ends_[i], i == 0 ? "A" : "B",
                    {.font = Font::kStrong, .pivot = {0.5F, 1}, .shift = {0, -Px(10)}});
    }
  }

  // Corners are counted first, then the ruler's ends.
  TablePoint* LastTouched() {
    if (touched_ < kCorners) return touched_ < corners_.size() ? &corners_[touched_] : nullptr;
    return touched_ - kCorners < ends_.size() ? &ends_[touched_ - kCorners] : nullptr;
  }

  // Takes hold of the point under the mouse, or makes the next. Returns whether there is one.
  bool TakeHold() {
    const auto grab = [&](const Outline& points, std::size_t first) {
      const auto found =
          std::ranges::find_if(points, [&](TablePoint at) { return IsUnderMouse(canvas_, at); });
      if (found != points.end())
        touched_ = first + static_cast<std::size_t>(found - points.begin());
      return found != points.end();
    };
    if (grab(ends_, kCorners) || grab(corners_, 0)) return true;
    const bool is_corner = corners_.size() < kCorners;
    Outline& points = is_corner ? corners_ : ends_;
    if (!is_corner && ends_.size() == 2) return false;
    touched_ = points.size() + (is_corner ? 0 : kCorners);
    points.push_back(*canvas_.Mouse());
    Place(points.back());
    return true;
  }

  void Place(TablePoint at) {
    *LastTouched() = {std::clamp(at.x, 0_mm, extent_.width), std::clamp(at.y, 0_mm, extent_.depth)};
    saved_as_.clear();
    if (touched_ >= kCorners) return;
    corner_doubt_ = vision::PointingDoubt(photo_.pixels.size());
    corners_moved_ = true;
    sheet_.reset();
  }

  void FollowMouse() {
    held_ = canvas_.Clicked() ? TakeHold() : held_ && canvas_.Held();
    const bool dragging = ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2));
    if (held_ && dragging && canvas_.Mouse()) Place(*canvas_.Mouse());
    if (!held_ && canvas_.Held()) canvas_.PanWithMouse();
    const auto step = [](Key more, Key less) { return 0.5_mm * (Pressed(more) - Pressed(less)); };
    const TableVector nudge{step(Key::kRight, Key::kLeft), step(Key::kUp, Key::kDown)};
    if (Norm(ImGui::GetIO().MouseDelta) > 0) nudged_ = false;
    if (nudge != TableVector{} && LastTouched() != nullptr) {
      Place(*LastTouched() + nudge);
      nudged_ = true;
    }
    if (!held_ && std::exchange(corners_moved_, false)) Fit();
  }

  Desk& desk_;
  std::filesystem::path file_, saved_as_;
  vision::Photo photo_;
  session::Picture picture_;
  record::Extent extent_;

  Outline corners_, ends_;
  calibration::Pixels corner_doubt_;
  std::size_t paper_ = 0;  // 0 tells it from the sheet's shape.
  std::array<EndLevel, 2> levels_;
  std::optional<Millimetres> limit_;
  DisplayUnit display_ = DisplayUnit::kMillimetres;

  bool was_found_ = false;
  std::optional<vision::Sheet> sheet_;
  std::optional<vision::Evidence> evidence_;
  std::string refusal_;

  std::size_t touched_ = kCorners;
  bool held_ = false, nudged_ = false, corners_moved_ = false;
  Errand finding_, fitting_, saving_;
  FileChooser chooser_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<Screen> MakeSheetScreen(Desk& desk, const std::filesystem::path& file,
                                        const vision::Photo& photo) {
  return std::make_unique<SheetScreen>(desk, file, photo);
}

}  // namespace umpire::overlay::setup
