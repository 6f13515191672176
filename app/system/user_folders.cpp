#include "app/system/user_folders.h"

#include <glib.h>

namespace umpire::app {

std::filesystem::path ConfigFolder() {
  return std::filesystem::path(g_get_user_config_dir()) / "umpire";
}

std::filesystem::path GamesFolder() {
  const std::filesystem::path home = g_get_home_dir();
  const char* named = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
  const std::filesystem::path documents = named != nullptr ? named : home / "Documents";
  std::error_code not_there;
  return (is_directory(documents, not_there) ? documents : home) / "Umpire";
}

}  // namespace umpire::app
