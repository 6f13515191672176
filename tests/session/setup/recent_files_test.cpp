#include "session/setup/recent_files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/paths.h"

namespace umpire::session {
namespace {

TEST(RecentFiles, AreListedOnceEachNewestFirstWhileTheyAreThere) {
  const test::Scratch folder;
  RecentFiles recent(folder / "config/recent.json");
  const RecentFile game{
      RecentFile::Kind::kGame, folder.Write("a.yaml", ""), "A", {"/dev/video0", "/l.yaml"}};
  const RecentFile match{RecentFile::Kind::kMatch, folder.Write("a-1.match", ""), "Бородино"};
  for (const RecentFile& file : {game, match, game}) recent.Add(file);
  EXPECT_THAT(recent.Read(), testing::ElementsAre(game, match));
  remove(game.file);
  EXPECT_THAT(recent.Read(), testing::ElementsAre(match));
  constexpr bool kHasModes = std::filesystem::path::preferred_separator == '/';
  EXPECT_EQ(status(folder / "config").permissions(),
            kHasModes ? std::filesystem::perms::owner_all : std::filesystem::perms::all);
}

TEST(RecentFiles, ADamagedListIsEmptyAndIsMendedByTheNextFile) {
  const test::Scratch folder;
  const RecentFile game{RecentFile::Kind::kGame, folder.Write("a.yaml", "")};
  for (const char* damage : {"", "[1", "{\"recent\": [7]}", "{\"recent\": [{\"kind\": 1}]}"}) {
    RecentFiles recent(folder.Write("recent.json", damage));
    EXPECT_THAT(recent.Read(), testing::IsEmpty());
    recent.Add(game);
    EXPECT_THAT(recent.Read(), testing::ElementsAre(game));
  }
}

}  // namespace
}  // namespace umpire::session
