#include "session/setup/camera_feed.h"

#include <algorithm>
#include <cctype>

#include "calibration/lens_file.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/table_picture.h"
#include "vision/sources/live_source.h"
#include "vision/sources/recording.h"
#include "vision/survey/exactness.h"
#include "vision/survey/several_photos.h"
#include "vision/survey/unlisted_markers.h"

namespace umpire::session {
namespace {

// Enough to aim a camera by, and it leaves a laptop's processor time for the survey.
constexpr Seconds kBetweenPictures{0.1};
constexpr Seconds kBetweenSurveys{1.5};

SurveyAttempt AttemptSurvey(const TableModel& model,
                            const std::vector<vision::SurveyPicture>& pictures) {
  const cv::Mat& grey = pictures.front().grey;
  SurveyAttempt attempt{.advised_marker_size = vision::AdvisedMarkerSize(model, grey.size())};
  try {
    attempt.survey = SurveyPictures(model, pictures);
    attempt.warnings = attempt.survey->warnings;
    attempt.advised_marker_size = attempt.survey->exactness.advised_marker_size;
    attempt.unlisted =
        vision::FindUnlistedMarkers(model, grey, attempt.survey->fitted, kFirstBaseMarker);
  } catch (const vision::SurveyRefused& refusal) {
    attempt.anchors = vision::AnchorsInView(vision::MarkerReader(model), grey);
    attempt.warnings = {refusal.warning};
    // It is worded to follow a file's name, and here it stands alone.
    char& first = attempt.warnings.front().text.front();
    first = static_cast<char>(std::toupper(static_cast<unsigned char>(first)));
  }
  return attempt;
}

Picture StitchedPicture(const Table& table, const std::vector<std::optional<vision::Frame>>& frames,
                        const vision::Survey& survey) {
  TablePicture stitched(kShownPictureSide);
  for (std::size_t camera = 0; camera < frames.size(); ++camera) {
    stitched.Show(camera, *frames[camera],
                  std::make_shared<const calibration::Camera>(survey.views[camera].fitted.camera));
  }
  return {.colour = stitched.Stitched(table), .squared = true};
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
  if (camera.Addresses() != addresses_) Open(camera.Addresses());
  if (camera.lens != lens_file_) ReadLens(camera.lens);
  fetching_.Poll(view_.status);
  surveying_.Poll(view_.status);
  reading_lens_.Poll(view_.lens_error);
  const bool is_live = !view_.duration;
  if (sources_ && !fetching_.Busy() && (is_live || view_.moment != fetched_moment_)) Fetch();
  const bool has_all = !frames_.empty() && std::ranges::all_of(frames_, [](const auto& frame) {
    return frame.has_value();
  });
  if (!has_all || surveying_.Busy() || reading_lens_.Busy()) return;
  const Seconds since = Abs(frames_.front()->Time() - surveyed_time_);
  if (game != surveyed_game_ || since > (is_live ? kBetweenSurveys : 0_s)) Survey(game);
}

void CameraFeed::Close() {
  fetching_.Abandon();
  surveying_.Abandon();
  // Closing a camera waits for its thread.
  if (sources_) executor_([closing = std::move(sources_)] {});
  addresses_.clear();
  view_ = {.lens_error = view_.lens_error};
  fetched_moment_.reset();
  frames_.clear();
  surveyed_game_.reset();
}

void CameraFeed::Open(const std::vector<std::string>& addresses) {
  Close();
  addresses_ = addresses;
  if (addresses.empty()) return;
  fetching_.Start([this, addresses]() -> Completion {
    return
        [this, sources = std::make_shared<std::deque<Source>>(addresses.begin(), addresses.end())] {
          sources_ = sources;
          view_.duration = sources->front().Duration();
        };
  });
}

void CameraFeed::ReadLens(const std::filesystem::path& file) {
  lens_file_ = file;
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
  fetching_.Start([this, sources = sources_, at = view_.moment]() -> Completion {
    Frames frames;
    std::vector<cv::Mat> colours;
    std::string status;
    for (Source& source : *sources) {
      const std::optional<vision::Frame>& frame = frames.emplace_back(source.Fetch(at));
      colours.push_back(frame ? frame->Colour() : cv::Mat());
      if (!status.empty()) continue;
      status = source.Status();
      if (!status.empty() && sources->size() > 1)
        status.insert(0, NameOfCamera(frames.size() - 1) + ": ");
    }
    return [this, frames, colours, status] {
      view_.status = status;
      ShowFrames(frames, colours);
    };
  });
}

void CameraFeed::ShowFrames(const Frames& frames, const std::vector<cv::Mat>& colours) {
  frames_.resize(frames.size());
  view_.further.resize(frames.size() - 1);
  for (std::size_t camera = 0; camera < frames.size(); ++camera) {
    if (!frames[camera]) continue;
    frames_[camera] = frames[camera];
    if (camera > 0) view_.further[camera - 1] = colours[camera];
  }
  if (!frames.front()) return;
  if (colours.front().size() != view_.picture.colour.size()) view_.picture.camera.reset();
  view_.picture.colour = colours.front();
  view_.picture.time = frames.front()->Time();
}

void CameraFeed::Survey(const EditHistory::Version& game) {
  surveyed_game_ = game;
  surveyed_time_ = frames_.front()->Time();
  surveying_.Start([this, game, frames = frames_, lens = lens_]() -> Completion {
    const bool has_several = frames.size() > 1;
    std::vector<vision::SurveyPicture> pictures;
    for (const std::optional<vision::Frame>& frame : frames) {
      pictures.push_back({has_several ? NameOfCamera(pictures.size()) : "", frame->FullRangeGrey(),
                          pictures.empty() ? lens : std::nullopt});
    }
    const auto attempt =
        std::make_shared<const SurveyAttempt>(AttemptSurvey(ModelOf(*game), pictures));
    const Picture stitched = has_several && attempt->survey
                                 ? StitchedPicture(game->table, frames, *attempt->survey)
                                 : Picture();
    return [this, attempt, stitched] {
      view_.attempt = attempt;
      // An arm over the anchors must not take the picture from under a player who is tracing.
      if (!attempt->survey) return;
      view_.picture.camera =
          std::make_shared<const calibration::Camera>(attempt->survey->fitted.camera);
      view_.stitched = stitched;
    };
  });
}

}  // namespace umpire::session
