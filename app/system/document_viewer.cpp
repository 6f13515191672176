#include "app/system/document_viewer.h"

#include <gio/gio.h>

#include <memory>

#include "rules/vocabulary/input_error.h"

namespace umpire::app {

void OpenInViewer(const std::filesystem::path& file) {
  const std::unique_ptr<char, decltype(&g_free)> uri(
      g_filename_to_uri(absolute(file).string().c_str(), nullptr, nullptr), g_free);
  if (uri && g_app_info_launch_default_for_uri(uri.get(), nullptr, nullptr) != 0) return;
  throw InputError(file.string() + ": no program was found to show this. Open it yourself.");
}

}  // namespace umpire::app
