#include "session/setup/camera_feed.h"

#include <cctype>

#include "calibration/lens_file.h"
#include "session/setup/edit/marker_allocation.h"
#include "vision/sources/live_source.h"
#include "vision/sources/recording.h"
#include "vision/survey/exactness.h"
#include "vision/survey/unlisted_markers.h"

namespace umpire::session {
namespace {

// Enough to aim a camera by, and it leaves a laptop's processor time for the survey.
constexpr Seconds kBetweenPictures{0.1};
constexpr Seconds kBetweenSurveys{1.5};

SurveyAttempt AttemptSurvey(const TableModel& model, const cv::Mat& grey,
                            const std::optional<calibration::Lens>& lens) {
  SurveyAttempt attempt{.advised_marker_size = vision::AdvisedMarkerSize(model, grey.size())};
  try {
    attempt.survey = vision::SurveyTable(model, grey, lens);
    attempt.warnings = attempt.survey->warnings;
    attempt.advised_marker_size = attempt.survey->exactness.advised_marker_size;
    attempt.unlisted =
        vision::FindUnlistedMarkers(model, grey, attempt.survey->fitted, kFirstBaseMarker);
  } catch (const vision::SurveyRefused& refusal) {
    attempt.anchors = vision::AnchorsInView(vision::MarkerReader(model), grey);
    attempt.warnings = {vision::ExplainUnreadAnchors(model, grey).value_or(refusal.warning)};
    // It is worded to follow a file's name, and here it stands alone.
    char& first = attempt.warnings.front().text.front();
    first = static_cast<char>(std::toupper(static_cast<unsigned char>(first)));
  }
  return attempt;
}

}  // namespace

// Only one task at a time uses it.
class CameraFeed::Source {
 public:
  explicit Source(const std::string& address) {
    std::error_code not_a_file;
    if (std::filesystem::is_regular_file(address, not_a_file)) {
      file_.emplace(std::vector<std::filesystem::path>{address});
    } else {
      // The camera is still being aimed, so its focus and exposure must go on following the scene.
      live_.emplace(vision::LiveOptions{.address = address, .camera = {.lock = false}});
    }
  }

  [[nodiscard]] std::optional<Seconds> Duration() const {
    return file_ ? std::optional(file_->Duration()) : std::nullopt;
  }

  std::optional<vision::Frame> Fetch(Seconds at) {
    if (file_) {
      file_->Seek(at);
      return file_->Next();
    }
    std::optional<vision::Frame> frame = live_->WaitForFrame(next_, {}, 0.5_s);
    if (frame) next_ = frame->Time() + kBetweenPictures;
    return frame;
  }

  [[nodiscard]] std::string Status() const {
    if (file_) return "";
    const vision::LiveStatus status = live_->Status();
    return status.state == vision::LiveState::kLive ? "" : status.text;
  }

 private:
  std::optional<vision::Recording> file_;
  std::optional<vision::LiveSource> live_;
  std::optional<Seconds> next_;
};

void CameraFeed::Poll(const CameraSetup& camera, const EditHistory::Version& game) {
  if (camera.address != camera_.address) Open(camera.address);
  if (camera.lens != camera_.lens) ReadLens(camera.lens);
  fetching_.Poll(view_.status);
  surveying_.Poll(view_.status);
  reading_lens_.Poll(view_.lens_error);
  const bool is_live = !view_.duration;
  if (source_ && !fetching_.Busy() && (is_live || view_.moment != fetched_moment_)) Fetch();
  if (!frame_ || surveying_.Busy() || reading_lens_.Busy()) return;
  const Seconds since = Abs(frame_->Time() - surveyed_time_);
  if (game != surveyed_game_ || since > (is_live ? kBetweenSurveys : 0_s)) Survey(game);
}

void CameraFeed::Close() {
  fetching_.Abandon();
  surveying_.Abandon();
  // Closing a camera waits for its thread.
  if (source_) executor_([closing = std::move(source_)] {});
  camera_.address.clear();
  view_ = {.lens_error = view_.lens_error};
  fetched_moment_.reset();
  frame_.reset();
  surveyed_game_.reset();
}

void CameraFeed::Open(const std::string& address) {
  Close();
  camera_.address = address;
  if (address.empty()) return;
  fetching_.Start([this, address]() -> Completion {
    return [this, source = std::make_shared<Source>(address)] {
      source_ = source;
      view_.duration = source->Duration();
    };
  });
}

void CameraFeed::ReadLens(const std::filesystem::path& file) {
  camera_.lens = file;
  lens_.reset();
  view_.lens_error.clear();
  surveyed_game_.reset();
  reading_lens_.Abandon();
  if (file.empty()) return;
  reading_lens_.Start([this, file]() -> Completion {
    return [this, lens = calibration::ReadLens(file)] { lens_ = lens; };
  });
}

void CameraFeed::Fetch() {
  fetched_moment_ = view_.moment;
  fetching_.Start([this, source = source_, at = view_.moment]() -> Completion {
    const std::optional<vision::Frame> frame = source->Fetch(at);
    const cv::Mat colour = frame ? frame->Colour() : cv::Mat();
    return [this, frame, colour, status = source->Status()] {
      view_.status = status;
      if (!frame) return;
      if (colour.size() != view_.picture.colour.size()) view_.picture.camera.reset();
      frame_ = std::make_shared<const vision::Frame>(*frame);
      view_.picture.colour = colour;
      view_.picture.time = frame->Time();
    };
  });
}

void CameraFeed::Survey(const EditHistory::Version& game) {
  surveyed_game_ = game;
  surveyed_time_ = frame_->Time();
  surveying_.Start([this, game, frame = frame_, lens = lens_]() -> Completion {
    return [this, attempt = std::make_shared<const SurveyAttempt>(
                      AttemptSurvey(ModelOf(*game), frame->FullRangeGrey(), lens))] {
      view_.attempt = attempt;
      // An arm over the anchors must not take the picture from under a player who is tracing.
      if (!attempt->survey) return;
      view_.picture.camera =
          std::make_shared<const calibration::Camera>(attempt->survey->fitted.camera);
    };
  });
}

}  // namespace umpire::session
