#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "calibration/lens_fit/calibrator.h"
#include "session/picture.h"
#include "session/setup/background_task.h"

namespace umpire::session {

// A picture, and the board's corners in it.
struct BoardSighting {
  cv::Mat picture;
  std::vector<calibration::PixelPoint> corners;
};

struct LensCalibrationView {
  calibration::Coverage coverage;
  BoardSighting last;
  std::optional<calibration::LensReport> report;  // From a fit, until another view is added.
  bool watching = false;                          // Views are being taken from the live camera.
  bool busy = false;
};

// Gathers views of the kit's board, from the live camera or from files, and fits a lens to them.
// No call waits.
class LensCalibration {
 public:
  explicit LensCalibration(const Executor& executor) : task_(executor) {}
  ~LensCalibration() { stop_.request_stop(); }
  LensCalibration(const LensCalibration&) = delete;
  LensCalibration& operator=(const LensCalibration&) = delete;

  void Poll(const Picture& live, std::string& error);
  [[nodiscard]] LensCalibrationView View() const;

  void Watch(bool on) { view_.watching = on; }
  void AddFile(const std::filesystem::path& video_or_photo);
  // A lens that draws no warning is written to a new file in `folder`, which `use` is then given.
  void Fit(const std::filesystem::path& folder,
           const std::function<void(const std::filesystem::path&)>& use);
  void Reset();

 private:
  void AddViews(const std::function<BoardSighting(calibration::LensCalibrator&)>& add);

  LensCalibrationView view_;
  calibration::LensCalibrator calibrator_;
  Seconds last_live_time_;
  std::stop_source stop_;
  BackgroundTask task_;
};

}  // namespace umpire::session
