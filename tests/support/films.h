// Video files for tests, made by the ffmpeg program.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "rules/vocabulary/units.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace umpire::test {

// Runs ffmpeg quietly. Throws if it fails.
void RunFfmpeg(const Words& arguments);

// Copies `from` to `to` with a tag that tells players to turn it anticlockwise.
void TagAsRotated(const std::filesystem::path& from, const std::filesystem::path& to, int degrees);

// Collects pictures, and keeps only those that differ from the one before.
class Film {
 public:
  void Add(Seconds time, const cv::Mat& picture);

  // Encodes them, with `options` such as {"-c:v", "libx264"}.
  void Write(const std::filesystem::path& file, int frames_per_second,
             const std::vector<std::string>& options) const;

 private:
  Scratch scratch_;
  cv::Mat last_;
  std::vector<Seconds> starts_;
  Seconds end_;
};

}  // namespace umpire::test
