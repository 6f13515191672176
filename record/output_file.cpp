#include "record/output_file.h"

#include <fmt/core.h>

#include <utility>

#include "record/disk.h"
#include "record/limits.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {

OutputFile::OutputFile(std::filesystem::path file, OutputKind kind,
                       const std::vector<std::string>& inputs)
    : file_(std::move(file)), kind_(std::move(kind)) {
  std::error_code ignored;
  if (file_.empty() || is_directory(file_, ignored) ||
      !is_directory(absolute(file_).parent_path(), ignored)) {
    throw InputError(file_.string() +
                     ": cannot be written. Name a file in a folder that exists, not a folder.");
  }
  for (const std::string& input : inputs) {
    if (equivalent(file_, input, ignored) && !Match::IsMatch(file_)) {
      throw InputError(file_.string() +
                       ": this file is being read, and would be lost. Write to another name.");
    }
  }
  RefuseOtherKind();
}

void OutputFile::Write(std::string_view bytes) const {
  RefuseOtherKind();
  WriteSafely(file_, bytes);
}

void OutputFile::RefuseOtherKind() const {
  std::error_code ignored;
  if (!is_regular_file(file_, ignored) || is_empty(file_, ignored)) return;
  if (Match::IsMatch(file_)) {
    throw InputError(file_.string() +
                     ": this is a match, and would be lost. Write to another name.");
  }
  if (kind_.recognises(ReadStart(file_, 64 * limit::kKilobyte, "file"))) return;
  throw InputError(
      fmt::format("{}: this file is not {}, and would be lost. Write to another name, or delete it "
                  "first.",
                  file_.string(), kind_.name));
}

}  // namespace umpire::record
