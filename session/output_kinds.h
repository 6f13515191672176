// The pictures, kits and lens files that Umpire writes, each guarded from replacing anything else.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "record/output_file.h"

namespace umpire::session {

[[nodiscard]] record::OutputKind PdfKind();
[[nodiscard]] record::OutputKind LensFileKind();

// A picture that Umpire draws. It is stamped as such, so that it can replace an earlier one, and
// never a photo.
class PictureFile {
 public:
  // Throws InputError as OutputFile does, and for a name that does not end as a picture's does.
  PictureFile(const std::filesystem::path& file, const std::vector<std::string>& inputs);

  // As PNG, JPEG or WebP, by the name's ending. Throws as OutputFile::Write does.
  void Save(const cv::Mat& picture) const;

 private:
  record::OutputFile file_;
  std::string (*encode_)(const cv::Mat&);
};

}  // namespace umpire::session
