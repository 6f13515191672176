#include "session/table_picture.h"

#include "vision/stills/photo.h"

namespace umpire::session {

void TablePicture::Show(std::size_t camera, const vision::Frame& frame,
                        std::shared_ptr<const calibration::Camera> pose) {
  const auto old = frames_.find(camera);
  if (old != frames_.end() && old->second.camera == pose &&
      old->second.frame.Time() == frame.Time())
    return;
  jpeg_.clear();
  frames_.erase(camera);
  if (pose) frames_.emplace(camera, vision::FrameOfCamera{frame, std::move(pose)});
}

cv::Mat TablePicture::Stitched(const Table& table) {
  if (frames_.empty()) return {};
  if (!stitcher_) stitcher_.emplace(table, vision::SizeOfTablePicture(table, longer_side_));
  std::vector<vision::FrameOfCamera> frames;
  frames.reserve(frames_.size());
  for (const auto& [camera, frame] : frames_) frames.push_back(frame);
  return stitcher_->Stitch(frames);
}

const std::string& TablePicture::Jpeg(const Table& table) {
  constexpr int kJpegQuality = 75;
  if (jpeg_.empty() && !frames_.empty()) jpeg_ = vision::EncodeJpeg(Stitched(table), kJpegQuality);
  return jpeg_;
}

}  // namespace umpire::session
