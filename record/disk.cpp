#include "record/disk.h"

#include <fmt/core.h>
#include <gio/gio.h>

#include <cerrno>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "record/limits.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

namespace fs = std::filesystem;

// The default file system of GIO would start the desktop's network mounts.
GFile* LocalFile(const fs::path& file) {
  return g_vfs_get_file_for_path(g_vfs_get_local(), file.string().c_str());
}

// GLib's messages end with the system's own, after the name of a temporary file.
std::string_view CauseOf(const GError& error) {
  const std::string_view message = error.message;
  const std::size_t colon = message.rfind(": ");
  return colon == std::string_view::npos ? message : message.substr(colon + 2);
}

[[noreturn]] void FailToWrite(const fs::path& file, int g_file_error, std::string_view cause) {
  const std::string fault = fmt::format("{}: cannot be written: {}.", file.string(), cause);
  // GLib has only "failed" for a quota or a size limit.
  if (g_file_error == G_FILE_ERROR_NOSPC || g_file_error == G_FILE_ERROR_IO ||
      g_file_error == G_FILE_ERROR_FAILED) {
    throw std::runtime_error(fault + " Make room on the disk, or choose another.");
  }
  throw InputError(fault + " Choose a file in a folder that exists and that you may write to.");
}

// Writes a temporary file, syncs it, and renames it to `target`. Messages name `file`.
void WriteAtomically(const fs::path& file, const fs::path& target, std::string_view bytes) {
  const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT |
                                                        G_FILE_SET_CONTENTS_DURABLE);
  g_autoptr(GError) error = nullptr;
  const auto size = static_cast<gssize>(bytes.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  if (!g_file_set_contents_full(target.string().c_str(), bytes.data(), size, flags, 0666, &error)) {
    FailToWrite(file, error->code, CauseOf(*error));
  }
}

}  // namespace

std::string ReadStart(const fs::path& file, std::size_t most, std::string_view kind) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    throw InputError(fmt::format("{}: this is a folder. Name the {} in it.", file.string(), kind));
  }
  g_autoptr(GError) error = nullptr;
  g_autoptr(GFile) source = LocalFile(file);
  g_autoptr(GFileInputStream) stream = g_file_read(source, nullptr, &error);
  if (stream == nullptr) {
    throw InputError(fmt::format("{}: cannot open this {}: {}. Check its name and its folder.",
                                 file.string(), kind, CauseOf(*error)));
  }
  const auto bytes = std::make_unique_for_overwrite<char[]>(most);
  gsize count = 0;
  if (!g_input_stream_read_all(G_INPUT_STREAM(stream), bytes.get(), most, &count, nullptr,
                               &error)) {
    throw InputError(fmt::format("{}: the disk failed to read this {}. Try another copy of it.",
                                 file.string(), kind));
  }
  return {bytes.get(), count};
}

std::string ReadBytes(const fs::path& file, std::size_t limit, std::string_view kind) {
  std::string bytes = ReadStart(file, limit + 1, kind);
  if (bytes.size() > limit) {
    throw InputError(fmt::format(
        "{}: this is larger than {:g} MB, the limit for any {}. Check that it is the right file.",
        file.string(), static_cast<double>(limit) / limit::kMegabyte, kind));
  }
  return bytes;
}

void WriteSafely(const fs::path& file, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(file, ignored);
  if (fs::is_other(old)) {  // A pipe or a device, such as /dev/stdout, is not to be replaced.
    if (std::ofstream(file, std::ios::binary) << bytes << std::flush) return;
    FailToWrite(file, g_file_error_from_errno(errno), g_strerror(errno));
  }
  WriteAtomically(file, fs::exists(old) ? fs::canonical(file) : file, bytes);
  if (fs::exists(old)) fs::permissions(file, old.permissions(), ignored);
}

bool WriteNew(const fs::path& file, std::string_view bytes) {
  g_autofree char* unique = g_uuid_string_random();
  const fs::path temporary = file.parent_path() / fmt::format(".umpire-{}", unique);
  WriteAtomically(file, temporary, bytes);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GFile) from = LocalFile(temporary);
  g_autoptr(GFile) to = LocalFile(file);
  if (g_file_move(from, to, G_FILE_COPY_NO_FALLBACK_FOR_MOVE, nullptr, nullptr, nullptr, &error)) {
    return true;
  }
  g_file_delete(from, nullptr, nullptr);
  if (error->code == G_IO_ERROR_EXISTS) return false;
  FailToWrite(file, G_FILE_ERROR_INVAL, CauseOf(*error));
}

}  // namespace umpire::record
