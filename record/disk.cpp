#include "record/disk.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "record/limits.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void FailToWrite(const fs::path& file, int code) {
  const std::string cause = fmt::format("{}: cannot be written: {}.", file.string(),
                                        std::generic_category().message(code));
  if (code == ENOSPC || code == EDQUOT || code == EFBIG || code == EIO) {
    throw std::runtime_error(cause + " Make room on the disk, or choose another.");
  }
  throw InputError(cause + " Choose a file in a folder that exists and that you may write to.");
}

void SyncFolderOf(const fs::path& file) {
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);  // Some file systems cannot, and the file itself is whole either way.
  ::close(descriptor);
}

// A hidden file beside the one that it is to become. It is deleted unless it has been renamed.
class Draft {
 public:
  explicit Draft(fs::path target) : target_(std::move(target)) {
    static std::atomic<int> serial;
    do {
      path_ = target_.parent_path() / fmt::format(".umpire-{}-{}.tmp", ::getpid(), ++serial);
      descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
    Check(descriptor_);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    ::close(descriptor_);
    ::unlink(path_.c_str());
  }

  void Fill(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno == EINTR) continue;
      Check(written);
      bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    Check(::fsync(descriptor_));
  }

  void Replace() {
    struct stat old{};
    if (::stat(target_.c_str(), &old) == 0) ::fchmod(descriptor_, old.st_mode & 0777);
    Check(::rename(path_.c_str(), target_.c_str()));
    SyncFolderOf(target_);
  }

  bool Add() {
    if (::link(path_.c_str(), target_.c_str()) == 0) {
      SyncFolderOf(target_);
      return true;
    }
    // FAT, as on a memory stick, has no hard links. There the name is claimed and then replaced.
    const int claim = ::open(target_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST) return false;
    Check(claim);
    ::close(claim);
    Replace();
    return true;
  }

 private:
  void Check(ssize_t result) const {
    if (result < 0) FailToWrite(target_, errno);
  }

  fs::path target_, path_;
  int descriptor_ = -1;
};

// A pipe or a device, such as /dev/stdout, must be written to and not replaced.
void WriteThrough(const fs::path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  stream << bytes << std::flush;
  if (!stream) FailToWrite(file, errno);
}

}  // namespace

std::string ReadBytes(const fs::path& file, std::size_t limit, std::string_view kind) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    throw InputError(fmt::format("{}: this is a folder. Name the {} in it.", file.string(), kind));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(fmt::format("{}: cannot open this {}: {}. Check its name and its folder.",
                                 file.string(), kind, std::generic_category().message(errno)));
  }
  std::string bytes;
  std::array<char, 16 * limit::kKilobyte> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > limit) {
      throw InputError(fmt::format(
          "{}: this is larger than {:g} MB, the limit for any {}. Check that it is the right file.",
          file.string(), static_cast<double>(limit) / limit::kMegabyte, kind));
    }
  }
  if (stream.bad()) {
    throw InputError(fmt::format("{}: the disk failed to read this {}. Try another copy of it.",
                                 file.string(), kind));
  }
  return bytes;
}

void WriteSafely(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  if (fs::is_other(file, error)) {
    WriteThrough(file, bytes);
    return;
  }
  const fs::path linked = fs::is_symlink(file, error) ? fs::canonical(file, error) : fs::path();
  Draft draft(linked.empty() ? file : linked);
  draft.Fill(bytes);
  draft.Replace();
}

bool WriteNew(const fs::path& file, std::string_view bytes) {
  Draft draft(file);
  draft.Fill(bytes);
  return draft.Add();
}

}  // namespace umpire::record
