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
  for (std::size_t camera = 0; camera < match_.CamerasWithVideo(); ++camera)
    cameras_.push_back(VideosOf(camera));
}

CameraVideos ReplayPictures::VideosOf(std::size_t camera) {
  CameraVideos videos;
  for (const record::CameraPose& pose : match_.CameraPoses(camera)) {
    if (const auto read = calibration::CameraFromBytes(pose.bytes))
      videos.poses[pose.time] = std::make_shared<const calibration::Camera>(*read);
  }
  std::vector<vision::RecordingPart> parts;
  for (const record::VideoFile& video : match_.Videos(camera)) {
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
    if (!parts.empty()) videos.recording = vision::Recording::OfParts(parts);
  } catch (const InputError& error) {
    warnings_.push_back(fmt::format("{} Each ruling's own picture is shown.", error.what()));
  }
  return videos;
}

Seconds ReplayPictures::Duration() const {
  const std::optional<vision::Recording>& first = cameras_.front().recording;
  return std::max(match_.ReadUntil(), first ? first->Duration() : 0_s);
}

std::shared_ptr<const Picture> ReplayPictures::PictureAt(Seconds time, StepNumber step) {
  if (std::ranges::any_of(cameras_,
                          [&](const CameraVideos& one) { return one.HasVideoAt(time); }) &&
      std::ranges::all_of(cameras_,
                          [](const CameraVideos& one) { return one.recording.has_value(); })) {
    cameras_.size() == 1 ? LoadFrame(time) : LoadStitchedFrames(time);
  } else if (pictured_step_ != step) {
    LoadRulingPicture(time, step);
  }
  return picture_;
}

std::vector<std::string> ReplayPictures::TakeWarnings() {
  for (CameraVideos& camera : cameras_) {
    if (camera.recording)
      std::ranges::copy(camera.recording->TakeWarnings(), std::back_inserter(warnings_));
  }
  return std::exchange(warnings_, {});
}

void ReplayPictures::LoadFrame(Seconds time) {
  const std::optional<vision::FrameOfCamera> shown = cameras_.front().FrameAt(time);
  if (!shown || (picture_ && !pictured_step_ && picture_->time == shown->frame.Time())) return;
  const auto& [frame, camera] = *shown;
  const cv::Size size = camera ? cv::Size(camera->lens.width, camera->lens.height) : frame.Size();
  picture_ = std::make_shared<const Picture>(Picture{frame.Colour(size), camera, frame.Time()});
  pictured_step_.reset();
}

void ReplayPictures::LoadStitchedFrames(Seconds time) {
  for (std::size_t camera = 0; camera < cameras_.size(); ++camera) {
    if (const auto shown = cameras_[camera].FrameAt(time))
      stitched_.Show(camera, shown->frame, shown->camera);
  }
  const cv::Mat table = stitched_.Stitched(match_.CurrentGame().table);
  picture_ = table.empty() ? nullptr
                           : std::make_shared<const Picture>(
                                 Picture{.colour = table, .time = time, .squared = true});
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
