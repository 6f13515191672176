#include "overlay/setup/camera_feed.h"

#include "calibration/lens_file.h"
#include "rules/vocabulary/input_error.h"
#include "vision/sources/live_source.h"
#include "vision/sources/recording.h"

namespace umpire::overlay::setup {
namespace {

// Enough to aim a camera by, and it leaves a laptop's processor time for the survey.
constexpr Seconds kBetweenPictures{0.1};
constexpr Seconds kBetweenSurveys{1.5};

TableLook LookAtTable(const Game& game, const vision::Frame& frame,
                      const std::optional<calibration::Lens>& lens) {
  const cv::Mat grey = frame.FullRangeGrey();
  TableLook look;
  try {
    look.survey = vision::SurveyTable(ModelOf(game), grey, lens);
  } catch (const InputError& error) {
    look.trouble = error.what();
    look.anchors = vision::AnchorsInView(vision::MarkerReader(ModelOf(game)), grey);
  }
  return look;
}

}  // namespace

// Only one errand at a time uses it.
class CameraFeed::Source {
 public:
  explicit Source(const std::string& address) {
    std::error_code not_a_file;
    if (std::filesystem::is_regular_file(address, not_a_file)) {
      file_.emplace(std::vector<std::filesystem::path>{address});
    } else {
      live_.emplace(vision::LiveOptions{.address = address});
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

void CameraFeed::Update(Window& window, const Rig& rig, const Draft& draft) {
  if (rig.camera != rig_.camera) Open(rig.camera);
  if (rig.lens != rig_.lens) ReadLens(rig.lens);
  for (Errand* errand : {&fetching_, &surveying_, &reading_lens_}) errand->Finish(window);
  if (source_ && !fetching_.Busy() && (!duration_ || moment != fetched_moment_)) Fetch();
  if (!frame_ || surveying_.Busy() || reading_lens_.Busy()) return;
  const Seconds since = Abs(frame_->Time() - surveyed_time_);
  if (draft.Version() != surveyed_version_ || since > (duration_ ? 0_s : kBetweenSurveys)) {
    Survey(draft);
  }
}

void CameraFeed::Close() {
  fetching_.Abandon();
  surveying_.Abandon();
  // Closing a camera waits for its thread.
  if (source_) RunInBackground([closing = std::move(source_)] {});
  rig_.camera.clear();
  duration_ = fetched_moment_ = std::nullopt;
  moment = 0_s;
  status_.clear();
  frame_.reset();
  picture_ = {};
  look_.reset();
  surveyed_version_ = 0;
}

std::string CameraFeed::Status() const {
  if (!fetching_.Error().empty()) return fetching_.Error();
  return surveying_.Error().empty() ? status_ : surveying_.Error();
}

void CameraFeed::Open(const std::string& camera) {
  Close();
  rig_.camera = camera;
  if (camera.empty()) return;
  fetching_.Start([this, camera]() -> Then {
    return [this, source = std::make_shared<Source>(camera)](Window&) {
      source_ = source;
      duration_ = source->Duration();
    };
  });
}

void CameraFeed::ReadLens(const std::filesystem::path& file) {
  rig_.lens = file;
  lens_.reset();
  surveyed_version_ = 0;
  reading_lens_.Abandon();
  if (file.empty()) return;
  reading_lens_.Start([this, file]() -> Then {
    return [this, lens = calibration::ReadLens(file)](Window&) { lens_ = lens; };
  });
}

void CameraFeed::Fetch() {
  fetched_moment_ = moment;
  fetching_.Start([this, source = source_, at = moment]() -> Then {
    const std::optional<vision::Frame> frame = source->Fetch(at);
    const cv::Mat colour = frame ? frame->Colour() : cv::Mat();
    return [this, frame, colour, status = source->Status()](Window&) {
      status_ = status;
      if (!frame) return;
      if (colour.size() != picture_.colour.size()) picture_.camera.reset();
      frame_ = std::make_shared<const vision::Frame>(*frame);
      picture_.colour = colour;
      picture_.time = frame->Time();
    };
  });
}

void CameraFeed::Survey(const Draft& draft) {
  surveyed_version_ = draft.Version();
  surveyed_time_ = frame_->Time();
  surveying_.Start([this, game = draft.Settled(), frame = frame_, lens = lens_]() -> Then {
    return [this, look = LookAtTable(game, *frame, lens)](Window&) {
      look_ = look;
      // An arm over the anchors must not take the picture from under a player who is tracing.
      if (!look.survey) return;
      picture_.camera = std::make_shared<const calibration::Camera>(look.survey->fitted.camera);
    };
  });
}

}  // namespace umpire::overlay::setup
