#include "session/setup/recent_files.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "record/disk.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::session {
namespace {

// With those that are not there now, since a memory stick may come back.
std::vector<RecentFile> ReadWholeList(const std::filesystem::path& list) {
  using enum RecentFile::Kind;
  std::vector<RecentFile> files;
  try {
    const auto json =
        nlohmann::json::parse(record::ReadBytes(list, record::limit::kMegabyte, "list"));
    for (const nlohmann::json& item : json.at("recent")) {
      files.push_back({.kind = item.at("kind") == "match" ? kMatch : kGame,
                       .file = item.at("file").get<std::string>(),
                       .title = item.value("title", ""),
                       .camera = {item.value("camera", ""), item.value("lens", ""),
                                  item.value("further_cameras", std::vector<std::string>())}});
    }
  } catch (const std::exception&) {
    return files;
  }
  return files;
}

}  // namespace

std::vector<RecentFile> RecentFiles::Read() const {
  const std::scoped_lock lock(mutex_);
  std::vector<RecentFile> files = ReadWholeList(list_);
  std::erase_if(files, [](const RecentFile& recent) {
    std::error_code not_there;
    return !is_regular_file(recent.file, not_there);
  });
  return files;
}

void RecentFiles::Add(const RecentFile& file) {
  constexpr std::size_t kMostFiles = 20;
  const std::scoped_lock lock(mutex_);
  std::vector<RecentFile> files = ReadWholeList(list_);
  std::erase_if(files, [&](const RecentFile& old) { return old.file == file.file; });
  files.insert(files.begin(), file);
  files.resize(std::min(files.size(), kMostFiles));
  nlohmann::json json;
  for (const RecentFile& recent : files) {
    json["recent"].push_back({{"kind", recent.kind == RecentFile::Kind::kMatch ? "match" : "game"},
                              {"file", recent.file.string()},
                              {"title", recent.title},
                              {"camera", recent.camera.address},
                              {"lens", recent.camera.lens.string()},
                              {"further_cameras", recent.camera.further}});
  }
  try {
    create_directories(list_.parent_path());
    permissions(list_.parent_path(), std::filesystem::perms::owner_all);
    record::WriteSafely(list_, json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
  } catch (const std::exception&) {
    return;
  }
}

std::vector<RecentFile> ReadRecoveryCopies(const std::filesystem::path& folder) {
  std::vector<RecentFile> games;
  std::error_code not_there;
  for (const auto& entry : std::filesystem::directory_iterator(folder, not_there)) {
    if (entry.path().extension() != ".yaml") continue;
    try {
      games.push_back(
          {RecentFile::Kind::kRecoveryCopy, entry.path(), record::ReadGame(entry.path()).title});
    } catch (const InputError&) {
      continue;
    }
  }
  // They are named by the time at which they were begun.
  std::ranges::sort(games, std::greater(), &RecentFile::file);
  return games;
}

}  // namespace umpire::session
