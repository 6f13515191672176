// Encodes frames into a video file that is readable at every moment.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "vision/sources/ffmpeg.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

// H.264 where FFmpeg has x264, else MPEG-4. Its calls throw std::runtime_error with the cause.
class VideoWriter {
 public:
  // A name that ends in .mp4 or .mov gives that, in fragments, and any other gives Matroska.
  // `title` goes in the file's header, unless it is empty.
  VideoWriter(const std::filesystem::path& file, cv::Size size, const std::string& title = "");

  // `time` is on the file's clock, and must be later than the last. Returns whether this frame
  // closed a piece of the file, which has then been handed to the system.
  bool Write(const Frame& frame, Seconds time);

  void Finish();

 private:
  struct CloseOutput {
    void operator()(AVFormatContext* output) const;
  };

  void OpenEncoder(cv::Size size);
  void Encode(const AVFrame* picture);

  std::unique_ptr<AVFormatContext, CloseOutput> output_;
  ffmpeg::Codec encoder_;
  std::optional<Seconds> last_key_, last_flush_;
};

}  // namespace umpire::vision
