#include "overlay/toolkit/helper_program.h"

#include <gio/gio.h>

#include <algorithm>
#include <memory>

namespace umpire::overlay {

std::optional<std::string> OutputOf(const std::vector<std::string>& command) {
  std::vector<const char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](const auto& word) { return word.c_str(); });
  const auto flags = static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                                   G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> program(
      g_subprocess_newv(words.data(), flags, nullptr), g_object_unref);
  GBytes* printed = nullptr;
  if (!program ||
      g_subprocess_communicate(program.get(), nullptr, nullptr, &printed, nullptr, nullptr) == 0)
    return std::nullopt;
  const std::unique_ptr<GBytes, decltype(&g_bytes_unref)> owned(printed, g_bytes_unref);
  if (g_subprocess_get_successful(program.get()) == 0) return std::nullopt;
  gsize size = 0;
  const auto* bytes = static_cast<const char*>(g_bytes_get_data(printed, &size));
  return size > 0 ? std::string(bytes, size) : "";
}

}  // namespace umpire::overlay
