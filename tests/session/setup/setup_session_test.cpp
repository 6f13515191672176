#include "session/setup/setup_session.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "record/game_file.h"
#include "session/setup/edit/table_edits.h"
#include "tests/session/setup/test_host.h"

namespace umpire::session {
namespace {

class SetupSessionTest : public testing::Test, protected TestHost {
 protected:
  void Retitle(const std::string& title) {
    Ask(session_, edit::Set<&Game::title>{title});
    Ask(session_, request::CommitEdits{});
  }

  // Returns the error that it draws.
  std::string WriteOverACopyOf(
      const char* sample, const std::function<SetupRequestBody(std::filesystem::path)>& write) {
    const std::string bytes = test::ReadWhole(test::SourcePath(sample));
    const std::filesystem::path file = home.Write("precious", bytes);
    Ask(session_, write(file));
    EXPECT_TRUE(test::ReadWhole(file) == bytes) << sample;
    return session_.View().error_banner;
  }

  const std::filesystem::path recovery_copy_ = host.recovery_folder / "1.yaml";
  SetupSession session_{host, {NewGame(), {.game = NewGame()}, {}, recovery_copy_}};
};

TEST_F(SetupSessionTest, AnEditMakesANewViewAndLeavesTheOldOne) {
  const SetupView before = session_.View();
  session_.Submit({kSharedScreen, edit::AddUnit{SideId{0}}});
  EXPECT_EQ(session_.View().game->units.size(), 7U);
  EXPECT_TRUE(session_.View().unsaved);
  EXPECT_EQ(before.game->units.size(), 6U);
}

TEST_F(SetupSessionTest, OnlyTheSharedScreenMayAsk) {
  session_.Submit({{PlayerId{1}}, edit::Remove<Unit>{{0}}});
  EXPECT_EQ(*session_.View().game, NewGame());
}

TEST_F(SetupSessionTest, ARefusedEditChangesNothingAndSaysWhy) {
  for (int i = 0; i < 3; ++i) Ask(session_, edit::Remove<Unit>{{0}});
  const Game before = *session_.View().game;
  Ask(session_, edit::UseMarch{true});
  EXPECT_THAT(session_.View().error_banner, testing::HasSubstr("'Blue' has no units"));
  EXPECT_EQ(*session_.View().game, before);
}

TEST_F(SetupSessionTest, TheRecoveryCopyLastsThroughAFailedSaveAndGoesWithAGoodOne) {
  Retitle("Elm Ford");
  EXPECT_EQ(record::ReadGame(recovery_copy_).title, "Elm Ford");
  Ask(session_, request::SaveGame{home / "no such folder/game.yaml"});
  EXPECT_NE(session_.View().error_banner, "");
  EXPECT_TRUE(exists(recovery_copy_));
  Ask(session_, request::SaveGame{});
  EXPECT_EQ(record::ReadGame(home / "games/elm-ford.yaml").title, "Elm Ford");
  EXPECT_FALSE(exists(recovery_copy_));
}

TEST_F(SetupSessionTest, WhatWasDoubtedInTheGamesFileIsShown) {
  const SavedGame saved = OpenGame(
      home.Write("inches.yaml", "table: {size: 6x4 ft}\nrules: {critical_distance: 12}\n"));
  const SetupSession opened(host, {saved.game, saved, {}, recovery_copy_});
  EXPECT_THAT(opened.View().warnings, testing::Contains(testing::HasSubstr("inches.yaml:2")));
}

TEST_F(SetupSessionTest, NeitherTheGameNorTheKitReplacesAFileOfAnotherKind) {
  for (const char* sample : {"samples/table/lens.yaml", "samples/long-march/actions.yaml",
                             "samples/table/photo.jpg", "samples/lists/blue-brigade.csv"}) {
    EXPECT_THAT(WriteOverACopyOf(sample, [](auto file) { return request::SaveGame{file}; }),
                testing::HasSubstr("precious"));
  }
  for (const char* sample : {"samples/table/game.yaml", "samples/table/photo.jpg"}) {
    EXPECT_THAT(WriteOverACopyOf(sample, [](auto file) { return request::SaveKit{file}; }),
                testing::HasSubstr("precious"));
  }
}

}  // namespace
}  // namespace umpire::session
