#include "tests/support/films.h"

#include <fmt/core.h>

#include <opencv2/imgcodecs.hpp>
#include <stdexcept>

#include "tests/support/process.h"

namespace umpire::test {
namespace {

Finished TryFfmpeg(const Words& arguments) {
  std::vector<std::string> command{"ffmpeg", "-v", "error", "-nostdin", "-y"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return RunProgram(command);
}

}  // namespace

void RunFfmpeg(const Words& arguments) {
  const Finished run = TryFfmpeg(arguments);
  if (run.status != 0) throw std::runtime_error("ffmpeg failed: " + run.err);
}

void TagAsRotated(const std::filesystem::path& from, const std::filesystem::path& to, int degrees) {
  const std::string angle = std::to_string(degrees);
  // The first way is FFmpeg 6's, and the second does nothing from 7 on.
  if (TryFfmpeg({"-display_rotation", angle, "-i", from, "-c", "copy", to}).status == 0) return;
  RunFfmpeg({"-i", from, "-c", "copy", "-metadata:s:v", "rotate=" + angle, to});
}

void Film::Add(Seconds time, const cv::Mat& picture) {
  end_ = time;
  if (picture.data == last_.data) return;
  cv::imwrite((scratch_ / fmt::format("{}.jpg", starts_.size())).string(), picture,
              {cv::IMWRITE_JPEG_QUALITY, 96});
  last_ = picture;
  starts_.push_back(time);
}

void Film::Write(const std::filesystem::path& file, int frames_per_second,
                 const std::vector<std::string>& options) const {
  std::string list;
  for (std::size_t i = 0; i <= starts_.size(); ++i) {
    list += fmt::format("file {}.jpg\noption framerate 1000\n", std::min(i, starts_.size() - 1));
    if (i == starts_.size()) break;
    list += fmt::format("duration {:.4f}\n",
                        ((i + 1 < starts_.size() ? starts_[i + 1] : end_) - starts_[i]).value);
  }
  Words arguments{
      "-f",    "concat",
      "-safe", "0",
      "-i",    scratch_.Write("list.txt", list),
      "-vf",   fmt::format("scale=out_range=tv,format=yuv420p,fps={}", frames_per_second)};
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.push_back(file);
  RunFfmpeg(arguments);
}

}  // namespace umpire::test
