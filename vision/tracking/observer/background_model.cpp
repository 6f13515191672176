#include "vision/tracking/observer/background_model.h"

#include <cassert>
#include <cstdint>
#include <functional>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "vision/tracking/observer/hand_detector.h"
#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

constexpr int kStrayCells = 3;  // A video's coding alone changes this many now and then.
// Sharp edges shimmer by these shares of their contrast: with the video's coding, and when they are
// resampled from another position of the camera.
constexpr float kCodingShimmer = 0.08F;
constexpr float kResamplingShimmer = 0.3F;
constexpr float kMostFlicker = 0.08F;
constexpr float kForegroundMargin = 1.3F;
constexpr float kMarkerContrast = 35;
constexpr Seconds kLongestUnnoticedGap{0.7};
constexpr Seconds kFirstFrameYieldsAfter{1};

// A running average, which takes the noise out of the background. It also leaks slowly towards the
// light as it now is, or the illumination field could drift without limit.
cv::Mat1f BlendPlane(const cv::Mat1f& background, const cv::Mat1f& relit, const cv::Mat1f& balanced,
                     const cv::Mat1b& learn, const cv::Mat1b& foreground) {
  constexpr float kRate = 0.15F;
  constexpr float kLeak = 0.002F;
  cv::Mat1f blended(background.size());
  const float* old = background[0];
  const float* flat = relit[0];
  const float* lit = balanced[0];
  const std::uint8_t* is_learned = learn[0];
  const std::uint8_t* is_new = foreground[0];
  float* out = blended[0];
  const int count = background.size().area();
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float step =
        (is_new[i] != 0 ? 1 : kRate) * (flat[i] - old[i]) + kLeak * (lit[i] - flat[i]);
    out[i] = old[i] + (is_learned[i] != 0 ? step : 0);
  }
  return blended;
}

}  // namespace

BackgroundModel::BackgroundModel(const TableGrid& grid, const RectifiedFrame& first,
                                 const BackgroundOptions& options)
    : grid_(&grid),
      options_(options),
      start_(first.time),
      time_(start_),
      last_motion_(start_),
      light_{.balanced = first.colours, .relit = first.colours, .is_measured = first.in_picture},
      background_(first.colours),
      searched_(first.colours.Clone()),
      relit_at_last_move_(first.colours.Clone()),
      balanced_at_last_move_(first.colours.Clone()),
      contrast_(LocalContrast(first.colours.Brightness())),
      least_change_(options.least_change),
      moved_at_(cv::Mat1f(grid.All().size(), 0.0F)),
      touched_at_(moved_at_.clone()),
      in_picture_(first.in_picture),
      ever_in_picture_(first.in_picture.clone()),
      foreground_(cv::Mat1b(grid.All().size(), uchar{0})),
      hands_(foreground_.clone()),
      ever_learned_(foreground_.clone()) {
  assert(first.colours.Size() == grid.All().size());
}

// What is out of the picture is taken to be as it was.
IlluminationField BackgroundModel::LightIn(RectifiedFrame& frame) const {
  const cv::Mat1b unseen(~frame.in_picture);
  frame.colours.CopyFrom(background_, grid_->All(), unseen);
  // An arm or a shirt that was there a moment ago must not set the exposure, however large it is.
  const cv::Mat1b table(grid_->OnTable() & frame.in_picture & ever_in_picture_);
  const cv::Mat1b clear(table & light_.is_measured);
  const bool is_enough = 10 * cv::countNonZero(clear) > cv::countNonZero(table);
  IlluminationField light = EstimateIllumination(frame.colours, background_,
                                                 is_enough ? clear : table, options_.illumination);
  light.relit.CopyFrom(background_, grid_->All(), unseen);
  return light;
}

cv::Mat1b BackgroundModel::StillFor(Seconds time) const {
  return cv::Mat1b(moved_at_ <= std::max(0.0, Elapsed() - time.value));
}

// What is taken for background, however like an arm it is. A webcam's first frame is often torn or
// off colour, so where it never held, the first thing that keeps still takes its place.
cv::Mat1b BackgroundModel::Scenery() const {
  cv::Mat1b scenery(grid_->All().size(), uchar{0});
  if (time_ > start_ + kFirstFrameYieldsAfter)
    scenery |= StillFor(kFirstFrameYieldsAfter) & ~ever_learned_;
  if (time_ > start_ + options_.becomes_scenery_after)
    scenery |= StillFor(options_.becomes_scenery_after);
  return scenery;
}

// A cell moves when it differs both with the light taken out and with it left in. The first alone
// would also change whenever the field does.
void BackgroundModel::NoteMotion(bool follows_a_gap) {
  const bool shakes = camera_moved_at_ && time_ < *camera_moved_at_ + 2_s;
  const float shimmer = shakes ? kResamplingShimmer : kCodingShimmer;
  // On something that is not yet background the light can only be interpolated, so flicker is left
  // in. It would seem to move for ever, and never be learned.
  cv::Mat1f allowance(contrast_ * shimmer);
  cv::add(allowance, light_.relit.Brightness() * kMostFlicker, allowance,
          foreground_ & ~light_.is_measured);
  cv::Mat1b moved = ChangedCells(light_.relit, relit_at_last_move_, least_change_, allowance, 1);
  moved &= in_picture_;
  if (cv::countNonZero(moved) == 0) return;
  relit_at_last_move_.CopyFrom(light_.relit, grid_->All(), moved);
  moved &= ChangedCells(light_.balanced, balanced_at_last_move_, least_change_, allowance, 1);
  balanced_at_last_move_.CopyFrom(light_.balanced, grid_->All(), moved);
  moved_at_.setTo(Elapsed(), moved);
  if (cv::countNonZero(moved & grid_->Watched()) <= kStrayCells) return;
  last_motion_ = time_;
  if (follows_a_gap) touched_at_ = Elapsed();
}

void BackgroundModel::Update(RectifiedFrame frame) {
  assert(frame.time >= time_);
  const bool follows_a_gap = frame.time > time_ + kLongestUnnoticedGap;
  time_ = frame.time;
  if (frame.camera_moved) camera_moved_at_ = time_;
  if (const cv::Mat1b fresh(frame.in_picture & ~ever_in_picture_); cv::countNonZero(fresh) > 0) {
    background_ = background_.Clone();
    background_.CopyFrom(frame.colours, grid_->All(), fresh);
    ever_in_picture_ |= fresh;
  }
  in_picture_ = frame.in_picture;
  const CellImage previous = std::exchange(light_, LightIn(frame)).relit;
  const auto gap = [&](cv::Point cell) {
    return ColourGap(light_.relit.At(cell), previous.At(cell));
  };
  std::vector<float> gaps = SampleCells(cv::Mat1b(grid_->OnTable() & in_picture_), gap);
  const float noise = gaps.empty() ? 0 : MedianOf(std::move(gaps));
  least_change_ =
      std::clamp(options_.noise_multiple * noise, options_.least_change, options_.most_change);
  contrast_ = LocalContrast(light_.relit.Brightness());
  NoteMotion(follows_a_gap);

  foreground_ = ChangedCells(light_.relit, background_, kForegroundMargin * least_change_,
                             contrast_, kResamplingShimmer);
  cv::Mat1b inside;
  cv::erode(in_picture_, inside, cv::Mat(), {-1, -1}, 2);
  const cv::Mat1b moving(~StillFor(options_.settles_after));
  const cv::Mat1b beyond(~(inside & grid_->Watched()));
  const HandMasks found =
      DetectHands({light_.relit, background_, foreground_, moving, beyond}, *grid_, options_);
  const cv::Mat1b scenery = Scenery();
  hands_ = cv::Mat1b(found.hands & ~scenery);
  touched_at_.setTo(Elapsed(), hands_);

  const cv::Mat1b learn(StillFor(2 * options_.settles_after) & (~found.unsettled | scenery) &
                        in_picture_);
  if (time_ >= start_ + 2 * options_.settles_after) ever_learned_ |= learn;
  for (std::size_t i = 0; i < background_.planes.size(); ++i) {
    background_.planes[i] = Vectorised<BlendPlane>(background_.planes[i], light_.relit.planes[i],
                                                   light_.balanced.planes[i], learn, foreground_);
  }
}

bool BackgroundModel::WouldSeeChange(RectifiedFrame frame) const {
  const float shimmer = frame.camera_moved ? kResamplingShimmer : kCodingShimmer;
  const cv::Mat1b changed =
      ChangedCells(LightIn(frame).relit, light_.relit, least_change_, contrast_, shimmer);
  return cv::countNonZero(changed & grid_->Watched() & in_picture_) > kStrayCells;
}

Seconds BackgroundModel::MovedAt(cv::Rect cells) const {
  float latest = 0;
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) latest = std::max(latest, moved_at_(y, x));
  }
  return start_ + Seconds{latest};
}

std::optional<Seconds> BackgroundModel::TouchedAt(cv::Rect cells, const cv::Mat1b& mask) const {
  std::vector<float> times;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const float time = touched_at_(cells.y + y, cells.x + x);
      if (mask(y, x) && time > 0) times.push_back(time);
    }
  }
  const int finger = cvFloor(grid_->FingerCells());
  if (std::ssize(times) <= finger) return std::nullopt;
  std::ranges::nth_element(times, times.begin() + finger, std::greater());
  return start_ + Seconds{times[finger]};
}

cv::Mat1b BackgroundModel::TakeSettledChanges() {
  cv::Mat1b settled;
  cv::erode(StillFor(options_.settles_after), settled, cv::Mat());
  settled &= ChangedCells(light_.relit, searched_, least_change_, contrast_, kResamplingShimmer);
  settled &= grid_->Watched();
  if (cv::countNonZero(settled) == 0) return settled;
  searched_.CopyFrom(light_.relit, grid_->All(), settled);
  return cv::Mat1b(settled & (contrast_ > kMarkerContrast));
}

cv::Mat1b BackgroundModel::ChangesSince(const CellImage& earlier) const {
  const IlluminationField light =
      EstimateIllumination(background_, earlier, grid_->OnTable(), options_.illumination);
  return ChangedCells(light.relit, earlier, kForegroundMargin * least_change_, contrast_,
                      kCodingShimmer);
}

void BackgroundModel::Learn(cv::Rect cells, const cv::Mat1b& mask) {
  background_ = background_.Clone();
  background_.CopyFrom(light_.relit, cells, mask);
}

}  // namespace umpire::vision
