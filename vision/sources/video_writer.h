// Encodes frames into a video file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "vision/sources/ffmpeg.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

enum class VideoUse {
  kRecording,  // Readable at every moment, and cheap to make while a game is followed.
  kSharing,    // An ordinary MP4, which any player takes, and only once it is finished.
};

// H.264 where FFmpeg has x264, else MPEG-4. Its calls throw std::runtime_error with the cause.
class VideoWriter {
 public:
  // A name that ends in .mp4 or .mov gives that, in fragments, and any other gives Matroska.
  // `title` goes in the file's header, unless it is empty.
  VideoWriter(const std::filesystem::path& file, cv::Size size, const std::string& title = "",
              VideoUse use = VideoUse::kRecording);

  // `time` is on the file's clock, and must be later than the last. Returns whether this frame
  // closed a piece of the file, which has then been handed to the system.
  bool Write(const Frame& frame, Seconds time);

  void Finish();

 private:
  struct CloseOutput {
    void operator()(AVFormatContext* output) const;
  };

  void OpenEncoder(cv::Size size, VideoUse use);
  void Encode(const AVFrame* picture);

  std::unique_ptr<AVFormatContext, CloseOutput> output_;
  ffmpeg::Codec encoder_;
  std::optional<Seconds> last_key_, last_flush_;
};

// What a VideoWriter was given. Empty if the file has none, or is no video.
[[nodiscard]] std::string TitleOfVideo(const std::filesystem::path& file);

}  // namespace umpire::vision
