#include <gtest/gtest.h>

#include "record/game_file.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/table_edits.h"
#include "session/setup/game_saving.h"
#include "tests/support/paths.h"

namespace umpire::session {
namespace {

constexpr const char* kTypedGame = "table: {size: 6x4 ft}  # The club's own.\n";

Game Titled(Game game, const std::string& title) {
  game.title = title;
  return game;
}

TEST(Saving, ANewGameNeverTakesAnotherFilesPlace) {
  const test::Scratch folder;
  const auto other = folder.Write("elm-ford.yaml", "precious");
  const Game game = Titled(NewGame(), "Elm Ford");
  EXPECT_EQ(SaveAsNew(folder.Folder(), game).saved.file, folder / "elm-ford-2.yaml");
  EXPECT_EQ(record::ReadGame(folder / "elm-ford-2.yaml"), game);
  EXPECT_EQ(test::ReadWhole(other), "precious");
}

TEST(Saving, AnUnchangedGameKeepsItsFileByteForByte) {
  const test::Scratch folder;
  const SavedGame opened = OpenGame(folder.Write("game.yaml", kTypedGame));
  EXPECT_TRUE(SaveOver(opened.file, opened.game, opened).old_text.empty());
  EXPECT_EQ(test::ReadWhole(opened.file), kTypedGame);
}

TEST(Saving, TypedTextIsKeptBesideTheFileOnce) {
  const test::Scratch folder;
  const SavedGame opened = OpenGame(folder.Write("game.yaml", kTypedGame));
  EXPECT_TRUE(opened.has_comments);
  const SaveResult first = SaveOver(opened.file, Titled(opened.game, "Game #1"), opened);
  EXPECT_EQ(test::ReadWhole(first.old_text), kTypedGame);
  EXPECT_FALSE(OpenGame(opened.file).has_comments);
  EXPECT_TRUE(SaveOver(opened.file, Titled(opened.game, "Two"), first.saved).old_text.empty());
  EXPECT_EQ(record::ReadGame(opened.file).title, "Two");
}

TEST(Saving, AGameThatIsSavedAwayFromItsOwnRuleSetTakesACopy) {
  const test::Scratch folder, elsewhere;
  folder.Write("ours.yaml", "title: Ours\nmoves: [{name: walk, allowance: move}]");
  const SavedGame opened =
      OpenGame(folder.Write("game.yaml", "table: {size: 6x4 ft}\nrules: {set: ours.yaml}"));
  const SaveResult saved = SaveOver(elsewhere / "game.yaml", opened.game, opened);
  EXPECT_EQ(record::ReadGame(saved.saved.file).rules.set->title, "Ours");
}

TEST(Saving, WhatAnotherProgramWroteMeanwhileIsKept) {
  const test::Scratch folder;
  const SavedGame saved = SaveAsNew(folder.Folder(), NewGame()).saved;
  folder.Write("game.yaml", "title: Theirs");
  const SaveResult saving = SaveOver(saved.file, Titled(saved.game, "Ours"), saved);
  EXPECT_EQ(test::ReadWhole(saving.old_text), "title: Theirs");
}

TEST(Saving, AGameWithAFaultWritesNothing) {
  const test::Scratch folder;
  const SavedGame opened = OpenGame(folder.Write("game.yaml", kTypedGame));
  Game broken = NewGame();
  broken.tokens.baton = MarkerId{0};
  EXPECT_THROW(static_cast<void>(SaveOver(opened.file, broken, opened)), InputError);
  EXPECT_EQ(test::ReadWhole(opened.file), kTypedGame);
  EXPECT_FALSE(exists(folder / "game-old.yaml"));
}

TEST(Saving, ATitleMakesASafeFileName) {
  EXPECT_EQ(FileStem("../Quatre Bras: Ney's 1815?"), "quatre-bras-neys-1815");
  EXPECT_EQ(FileStem("Бородино"), "бородино");
  EXPECT_EQ(FileStem(" / "), "game");
  EXPECT_EQ(FileStem(std::string(400, 'a')).size(), 60U);
}

}  // namespace
}  // namespace umpire::session
