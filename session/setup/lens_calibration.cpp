#include "session/setup/lens_calibration.h"

#include "calibration/lens_file.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/game_saving.h"
#include "vision/sources/recording.h"
#include "vision/stills/photo.h"

namespace umpire::session {
namespace {

using calibration::LensCalibrator;

constexpr Seconds kBetweenViews{0.4};

// Returns the last picture in which the board was found.
BoardSighting AddViewsOfFile(LensCalibrator& calibrator, const std::filesystem::path& file,
                             const std::stop_token& stop) {
  std::optional<BoardSighting> last;
  const auto add = [&](const cv::Mat& picture) {
    const calibration::ViewOutcome outcome = calibrator.Add(picture, file.filename().string());
    if (outcome.use == calibration::ViewUse::kOtherSize) {
      throw InputError(file.string() +
                       ": this is not the size of the earlier views. Use one camera, at one size.");
    }
    if (outcome.use != calibration::ViewUse::kNoBoard) last = {picture, outcome.corners};
  };
  if (vision::IsPhotoFile(file)) {
    add(vision::LoadPhoto(file).pixels);
  } else {
    vision::Recording video({file});
    Seconds next;
    for (auto frame = video.Next(); frame && !stop.stop_requested(); frame = video.Next()) {
      if (frame->Time() < next) continue;
      next = frame->Time() + kBetweenViews;
      add(frame->Colour());
    }
  }
  if (last) return *last;
  throw InputError(file.string() + ": the kit's calibration board was not found in this file.");
}

}  // namespace

void LensCalibration::Poll(const Picture& live, std::string& error) {
  task_.Poll(error);
  if (!view_.watching || task_.Busy() || live.colour.empty()) return;
  if (Abs(live.time - last_live_time_) < kBetweenViews) return;
  last_live_time_ = live.time;
  AddViews([picture = live.colour](LensCalibrator& calibrator) {
    return BoardSighting{picture, calibrator.Add(picture).corners};
  });
}

LensCalibrationView LensCalibration::View() const {
  LensCalibrationView view = view_;
  view.busy = task_.Busy() && !view_.watching;
  return view;
}

void LensCalibration::AddFile(const std::filesystem::path& video_or_photo) {
  view_.watching = false;
  AddViews([video_or_photo, stop = stop_.get_token()](LensCalibrator& calibrator) {
    return AddViewsOfFile(calibrator, video_or_photo, stop);
  });
}

void LensCalibration::Fit(const std::filesystem::path& folder,
                          const std::function<void(const std::filesystem::path&)>& use) {
  view_.watching = false;
  task_.Start([this, folder, use, calibrator = calibrator_]() -> Completion {
    const calibration::LensReport report = calibrator.Fit();
    std::filesystem::path file;
    if (report.warnings.empty()) {
      file = WriteUnderFreeName(folder / "lens.yaml", calibration::LensToText(report.lens));
    }
    return [this, use, report, file] {
      view_.report = report;
      if (!file.empty()) use(file);
    };
  });
}

void LensCalibration::Reset() {
  task_.Abandon();
  calibrator_ = LensCalibrator();
  view_ = {.watching = view_.watching};
}

// The work has a copy of the calibrator, which takes the place of this one when it is done.
void LensCalibration::AddViews(const std::function<BoardSighting(LensCalibrator&)>& add) {
  task_.Start([this, add, calibrator = calibrator_]() mutable -> Completion {
    const BoardSighting last = add(calibrator);
    return [this, last, calibrator] {
      calibrator_ = calibrator;
      view_ = {.coverage = calibrator.Covered(), .last = last, .watching = view_.watching};
    };
  });
}

}  // namespace umpire::session
