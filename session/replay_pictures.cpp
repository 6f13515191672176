#include "session/replay_pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "calibration/camera.h"
#include "rules/vocabulary/input_error.h"
#include "vision/stills/photo.h"

namespace umpire::session {

ReplayPictures::ReplayPictures(const std::filesystem::path& match)
    : match_(record::Match::OpenReadOnly(match)) {
  for (const record::CameraPose& pose : match_.CameraPoses()) {
    if (const auto camera = calibration::CameraFromBytes(pose.bytes)) {
      cameras_.push_back({pose.time, std::make_shared<const calibration::Camera>(*camera)});
    }
  }
  std::vector<vision::RecordingPart> parts;
  for (const record::VideoFile& video : match_.Videos()) {
    if (exists(video.file)) {
      parts.push_back({.file = video.file, .start = video.start});
    } else {
      warnings_.push_back(fmt::format(
          "The video {} is not there, so each ruling's own picture is shown. Put it back, or "
          "beside the match, to see the play between.",
          video.file.string()));
    }
  }
  try {
    if (!parts.empty()) recording_ = vision::Recording::OfParts(parts);
  } catch (const InputError& error) {
    warnings_.push_back(fmt::format("{} Each ruling's own picture is shown.", error.what()));
  }
}

Seconds ReplayPictures::Duration() const {
  return std::max(match_.ReadUntil(), recording_ ? recording_->Duration() : 0_s);
}

std::shared_ptr<const Picture> ReplayPictures::PictureAt(Seconds time, StepNumber step) {
  if (HasVideoAt(time)) {
    LoadFrame(time);
  } else if (pictured_step_ != step) {
    LoadRulingPicture(time, step);
  }
  return picture_;
}

std::vector<std::string> ReplayPictures::TakeWarnings() {
  if (recording_) std::ranges::copy(recording_->TakeWarnings(), std::back_inserter(warnings_));
  return std::exchange(warnings_, {});
}

bool ReplayPictures::HasVideoAt(Seconds time) const {
  return recording_ && std::ranges::any_of(recording_->Parts(), [&](const auto& part) {
           return part.start <= time && time <= part.start + part.duration;
         });
}

std::shared_ptr<const calibration::Camera> ReplayPictures::CameraAt(Seconds time) const {
  if (cameras_.empty()) return nullptr;
  const auto later = std::ranges::upper_bound(cameras_, time, {}, &TimedCamera::since);
  return (later == cameras_.begin() ? later : later - 1)->camera;
}

void ReplayPictures::LoadFrame(Seconds time) {
  recording_->Seek(time);
  const std::optional<vision::Frame> frame = recording_->Next();
  if (!frame || (picture_ && !pictured_step_ && picture_->time == frame->Time())) return;
  const auto camera = CameraAt(frame->Time());
  const cv::Size size = camera ? cv::Size(camera->lens.width, camera->lens.height) : frame->Size();
  picture_ = std::make_shared<const Picture>(Picture{frame->Colour(size), camera, frame->Time()});
  pictured_step_.reset();
}

void ReplayPictures::LoadRulingPicture(Seconds time, StepNumber step) {
  pictured_step_ = step;
  picture_.reset();
  const std::string jpeg = match_.Picture(step);
  if (jpeg.empty()) return;
  picture_ = std::make_shared<const Picture>(
      Picture{.colour = vision::DecodePhoto(jpeg, match_.File().string()).pixels,
              .time = time,
              .squared = true});
}

}  // namespace umpire::session
