#include <fmt/core.h>

#include <algorithm>
#include <stop_token>

#include "calibration/lens_file.h"
#include "calibration/lens_fit/calibrator.h"
#include "overlay/setup/camera_feed.h"
#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/pages/raw_picture.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/game_saving.h"
#include "vision/sources/recording.h"
#include "vision/stills/photo.h"

namespace umpire::overlay::setup {
namespace {

using calibration::Coverage;
using calibration::LensCalibrator;
using calibration::ViewOutcome;

constexpr Seconds kBetweenViews{0.4};

// A picture that was offered to the calibrator, and what came of it.
struct Offered {
  cv::Mat picture;
  ViewOutcome outcome;
  bool any_board = false;
};

Offered OfferFile(LensCalibrator& calibrator, const std::filesystem::path& file,
                  const std::stop_token& stop) {
  Offered last;
  const auto offer = [&](const cv::Mat& picture) {
    ViewOutcome outcome = calibrator.Add(picture, file.filename().string());
    if (outcome.use == calibration::ViewUse::kOtherSize) {
      throw InputError(file.string() +
                       ": this is not the size of the earlier views. Use one camera, at one size.");
    }
    if (outcome.use != calibration::ViewUse::kNoBoard) last = {picture, std::move(outcome), true};
  };
  if (vision::IsPhotoFile(file)) {
    offer(vision::LoadPhoto(file).pixels);
  } else {
    vision::Recording video({file});
    Seconds next;
    for (auto frame = video.Next(); frame && !stop.stop_requested(); frame = video.Next()) {
      if (frame->Time() < next) continue;
      next = frame->Time() + kBetweenViews;
      offer(frame->Colour());
    }
  }
  if (last.any_board) return last;
  throw InputError(file.string() + ": the kit's calibration board was not found in this file.");
}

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

class LensStep : public SetupStep {
 public:
  using SetupStep::SetupStep;
  ~LensStep() override { stop_.request_stop(); }

  void Tend(Window& window) override { errand_.Finish(window); }
  void Leave() override { watching_ = false; }

  void Draw(Window& window) override {
    feed_.Update(window, bench_.rig, bench_.draft);
    if (watching_ && !errand_.Busy() && feed_.GetFrame()) OfferFrame();
    DrawForm();
    ImGui::SameLine();
    DrawView();
    if (const auto file = lens_chooser_.Draw()) UseFile(*file);
    if (const auto file = view_chooser_.Draw()) AddFile(*file);
  }

 private:
  void DrawForm() {
    const Panel form("Form", {FormWidth(), 0});
    DrawLensInUse();
    SectionHeading("Calibrate");
    const bool live = feed_.GetFrame() && !feed_.Duration();
    if (Button(
            watching_ ? "Stop watching" : "Watch the board",
            {.primary = watching_,
             .disabled_because = live ? "" : "Choose a webcam or a phone in the Camera step."})) {
      watching_ = !watching_;
    }
    SameLineIfRoom(ButtonWidth("Add a video or photo…"));
    const std::string busy = errand_.Busy() && !watching_ ? "Wait a moment." : "";
    if (Button("Add a video or photo…", {.disabled_because = busy})) {
      watching_ = false;
      view_chooser_.Open({.title = "Views of the board", .extensions = VideoAndPhotoEndings()});
    }
    errand_.DrawError();
    DrawProgress(busy);
  }

  void DrawLensInUse() {
    const std::filesystem::path& lens = bench_.rig.lens;
    Paragraph(lens.empty() ? "With no lens file, the lens is worked out from the anchors."
                           : "The lens in use is " + lens.filename().string() + ".");
    if (!feed_.LensError().empty()) Banner(Tone::kError, feed_.LensError());
    if (Button("Use a lens file…")) {
      lens_chooser_.Open({.title = "Use a lens file",
                          .extensions = {".yaml", ".yml", ".xml", ".json"},
                          .folder = lens.parent_path()});
    }
    if (lens.empty()) return;
    ImGui::SameLine();
    if (Button("Use none")) bench_.rig.lens.clear();
  }

  void DrawProgress(const std::string& busy) {
    if (!busy.empty()) return Paragraph("Working…", colour::kMuted);
    if (report_) return DrawReport();
    const std::string advice = calibration::NextAdvice(coverage_);
    Paragraph(advice.empty() ? "That is enough." : advice);
    Hint(fmt::format("{} kept, of {} or more. Tilt it so that each edge in turn is the furthest:",
                     Counted(static_cast<std::size_t>(coverage_.views), "view"),
                     Coverage::kViewsWanted));
    constexpr std::array kEdges{"left", "right", "top", "bottom"};
    for (std::size_t i = 0; i < kEdges.size(); ++i) {
      if (i > 0) ImGui::SameLine(0, Px(14));
      VerdictMark(coverage_.tilts.at(i) ? Verdict::kLegal : Verdict::kClose);
      Text(kEdges.at(i));
    }
    if (Button("Fit the lens",
               {.primary = advice.empty(),
                .disabled_because = coverage_.views > 0 ? "" : "It needs views."})) {
      Fit();
    }
    if (coverage_.views > 0) DrawStartAgain();
  }

  void DrawReport() {
    Paragraph(fmt::format("Fitted to {}. It places a point to ± {:.1f} pixels.",
                          Counted(static_cast<std::size_t>(report_->views_used), "view"),
                          report_->plus_minus.value));
    if (report_->warnings.empty()) return void(Paragraph("It is saved, and in use."));
    for (const std::string& warning : report_->warnings) Banner(Tone::kWarning, warning);
    Hint("A doubtful lens is worse than none, so it is not in use. Add more views.");
  }

  void DrawStartAgain() {
    ImGui::SameLine();
    if (!Button("Start again")) return;
    errand_.Abandon();
    calibrator_ = LensCalibrator();
    coverage_ = {};
    last_ = {};
  }

  void DrawView() {
    const Panel view("View");
    const bool of_camera = watching_ || last_.picture.empty();
    const auto screen =
        ShowRawPicture(texture_, of_camera ? feed_.GetPicture().colour : last_.picture,
                       "Show the kit's calibration board to the camera: all over the picture, and "
                       "leaning each way. The parts that still need it are shaded here.");
    if (!screen) return;
    DrawCoverage(screen->corner, screen->size, coverage_);
    if (of_camera && !watching_) return;
    for (const calibration::PixelPoint corner : last_.outcome.corners) {
      ImGui::GetWindowDrawList()->AddCircleFilled((*screen)(corner), Px(2.5F), colour::kLegal);
    }
  }

  // The work has a copy of the calibrator, which takes the place of this one when it is done.
  void Offer(const std::function<Offered(LensCalibrator&)>& offer) {
    errand_.Start([this, offer, calibrator = calibrator_]() mutable -> Then {
      const Offered offered = offer(calibrator);
      return [this, offered, calibrator](Window&) {
        calibrator_ = calibrator;
        coverage_ = calibrator.Covered();
        last_ = offered;
        report_.reset();
      };
    });
  }

  void OfferFrame() {
    const session::Picture& picture = feed_.GetPicture();
    if (Abs(picture.time - offered_time_) < kBetweenViews) return;
    offered_time_ = picture.time;
    Offer([colour = picture.colour](LensCalibrator& calibrator) {
      return Offered{colour, calibrator.Add(colour)};
    });
  }

  void AddFile(const std::filesystem::path& file) {
    Offer([file, stop = stop_.get_token()](LensCalibrator& calibrator) {
      return OfferFile(calibrator, file, stop);
    });
  }

  void Fit() {
    watching_ = false;
    errand_.Start([this, calibrator = calibrator_, folder = bench_.folder]() -> Then {
      const calibration::LensReport report = calibrator.Fit();
      std::filesystem::path file;
      if (report.warnings.empty()) {
        file = WriteUnderFreeName(folder / "lens.yaml", calibration::LensToText(report.lens));
      }
      return [this, report, file](Window&) {
        report_ = report;
        if (!file.empty()) bench_.rig.lens = file;
      };
    });
  }

  void UseFile(const std::filesystem::path& file) {
    watching_ = false;
    errand_.Start([this, file]() -> Then {
      static_cast<void>(calibration::ReadLens(file));
      return [this, file](Window&) { bench_.rig.lens = file; };
    });
  }

  CameraFeed& feed_ = bench_.feed;
  LensCalibrator calibrator_;
  Coverage coverage_;
  Offered last_;
  std::optional<calibration::LensReport> report_;
  bool watching_ = false;
  Seconds offered_time_;
  std::stop_source stop_;
  Errand errand_;
  FileChooser lens_chooser_, view_chooser_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<SetupStep> MakeLensStep(Bench& bench) { return std::make_unique<LensStep>(bench); }

}  // namespace umpire::overlay::setup
