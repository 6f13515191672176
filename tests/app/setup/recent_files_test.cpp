#include "app/desk/recent_files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "app/desk/user_system.h"
#include "tests/support/paths.h"

namespace umpire::app {
namespace {

using overlay::setup::FileKind;

TEST(RecentFiles, AreListedOnceEachNewestFirstWhileTheyAreThere) {
  const test::Scratch folder;
  const auto list = folder / "config/recent.json";
  const RecentFile game{
      FileKind::kGame, folder.Write("a.yaml", ""), "A", {"/dev/video0", "/l.yaml"}};
  const RecentFile match{FileKind::kMatch, folder.Write("a-1.match", ""), "Бородино"};
  for (const RecentFile& file : {game, match, game}) AddRecentFile(list, file);
  EXPECT_THAT(ReadRecentFiles(list), testing::ElementsAre(game, match));
  remove(game.file);
  EXPECT_THAT(ReadRecentFiles(list), testing::ElementsAre(match));
  EXPECT_EQ(status(list.parent_path()).permissions(), std::filesystem::perms::owner_all);
}

TEST(RecentFiles, ADamagedListIsEmptyAndIsMendedByTheNextFile) {
  const test::Scratch folder;
  const RecentFile game{FileKind::kGame, folder.Write("a.yaml", "")};
  for (const char* damage : {"", "[1", "{\"recent\": [7]}", "{\"recent\": [{\"kind\": 1}]}"}) {
    const auto list = folder.Write("recent.json", damage);
    EXPECT_THAT(ReadRecentFiles(list), testing::IsEmpty());
    AddRecentFile(list, game);
    EXPECT_THAT(ReadRecentFiles(list), testing::ElementsAre(game));
  }
}

// In a child process, so that this one's environment stays as it is.
TEST(UserFolders, FollowTheXdgSettings) {
  const test::Scratch home;
  create_directories(home / "settings");
  create_directories(home / "Dokumente");
  home.Write("settings/user-dirs.dirs",
             "# Made by the desktop\nXDG_DOCUMENTS_DIR=\"$HOME/Dokumente\"\n");
  const auto follows = [&] {
    setenv("HOME", home.Folder().c_str(), 1);
    unsetenv("XDG_DOCUMENTS_DIR");
    setenv("XDG_CONFIG_HOME", "relative", 1);
    const bool usual =
        ConfigFolder() == home / ".config/umpire" && GamesFolder() == home / "Umpire";
    setenv("XDG_CONFIG_HOME", (home / "settings").c_str(), 1);
    return usual && ConfigFolder() == home / "settings/umpire" &&
           GamesFolder() == home / "Dokumente/Umpire";
  };
  EXPECT_EXIT(std::_Exit(follows() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace umpire::app
