#include "record/match.h"

#include <sqlite3.h>

#include "record/disk.h"
#include "tests/record/fixtures.h"
#include "tests/record/match_file.h"
#include "tests/record/played.h"

namespace umpire::record {
namespace {

namespace fs = std::filesystem;

TEST_F(MatchFile, GivesBackTheGameAndEveryRuling) {
  History played(GameWithEveryKey());
  const std::vector<StepToKeep> steps = Play(played, TestData("actions.yaml"));
  Create().Append(steps, 90_s);
  EXPECT_EQ(FilesInFolder(), 1);

  const Match match = Match::OpenReadOnly(file);
  EXPECT_EQ(match.CurrentGame(), GameWithEveryKey());
  EXPECT_EQ(match.Lens(), std::string("lens\0", 5));
  EXPECT_EQ(match.Seed(), ~0ULL);
  EXPECT_EQ(match.ReadUntil(), 90_s);
  const History loaded = match.LoadHistory();
  EXPECT_EQ(loaded.State(), played.State());
  for (const StepToKeep& step : steps) {
    EXPECT_EQ(loaded.RulingAt(step.number), played.RulingAt(step.number)) << step.number;
    EXPECT_EQ(match.Rulings().at(step.number), step.ruling);
  }
}

TEST_F(MatchFile, JudgesEachStepAgainInTheGameOfItsTime) {
  History played(GameWithEveryKey());
  Match match = Create();
  const std::string deploy = "- deploy: {unit: Guns, at: [200, 60], facing: 0, entry: South road}";
  match.Append(
      Play(played, "- march: {dice: {Blue van: 6, Red van: 6}}\n- start\n" + deploy + "\n- undo"));
  Game seen = GameWithEveryKey();
  seen.entry_points.back().at = {900_mm, 0_mm};
  played.ReplaceGame(seen);
  match.ReplaceGame(seen);
  match.Append(Play(played, deploy));
  ASSERT_NE(played.RulingAt(3).findings, played.RulingAt(5).findings);

  const History loaded = Match::OpenReadOnly(file).LoadHistory();
  EXPECT_EQ(loaded.RulingAt(3), played.RulingAt(3));
  EXPECT_EQ(loaded.RulingAt(5), played.RulingAt(5));
  EXPECT_EQ(Match::OpenReadOnly(file).CurrentGame(), seen);
  EXPECT_EQ(match.FirstGame(), GameWithEveryKey());
}

TEST_F(MatchFile, KeepsAPictureThatStepsShareOnce) {
  Match match = Create();
  const std::string picture(200'000, 'p');
  for (StepNumber number = 1; number <= 5; ++number)
    match.Append({{number, {action::Pass{}}, "{}", picture}});
  match.Append({{6, {action::Pass{}}, "{}", "other"}});
  EXPECT_LT(fs::file_size(file), 2 * picture.size());
  EXPECT_EQ(match.Picture(0), "");
  EXPECT_EQ(match.Picture(6), "other");
  EXPECT_EQ(match.Picture(5), picture);
}

TEST_F(MatchFile, KeepsBookmarksEvidenceAndCameraPoses) {
  Match match = Create();
  const std::size_t gone = match.AddBookmark(5_s, "gone");
  match.AddBookmark(9_s, "'); DROP TABLE steps; --");
  match.AddBookmark(7_s, "");
  match.RemoveBookmark(gone);
  match.AddEvidence({8_s, 0, "The gap", "png"});
  match.AddCameraPose({30_s, "knocked"});
  match.AddCameraPose({0_s, "first"});
  match.ReplaceLens("better");

  const Match again = Match::OpenReadOnly(file);
  ASSERT_EQ(again.Bookmarks().size(), 2U);
  EXPECT_EQ(again.Bookmarks()[1].note, "'); DROP TABLE steps; --");
  EXPECT_EQ(again.KeptEvidence().at(0).caption, "The gap");
  EXPECT_EQ(again.CameraPoses().at(1).bytes, "knocked");
  EXPECT_EQ(again.Lens(), "better");
}

TEST_F(MatchFile, FindsItsVideoWhenBothHaveMovedOrOnlyItHas) {
  fs::create_directories(scratch / "old/film");
  const fs::path video = fs::canonical(scratch.Write("old/film/a.mp4", "video"));
  Match::Create(scratch / "old/m", {GameWithEveryKey()}).AddVideo({video, 4_s, "print"});
  fs::copy_file(scratch / "old/m", file);
  EXPECT_EQ(Match::Open(file).Videos().at(0).file, video);
  fs::rename(scratch / "old", scratch / "new");
  const VideoFile moved = Match::Open(scratch / "new/m").Videos().at(0);
  EXPECT_EQ(moved.file, fs::canonical(scratch / "new/film/a.mp4"));
  EXPECT_EQ(moved.start, 4_s);
  EXPECT_EQ(moved.fingerprint, "print");
  EXPECT_EQ(Match::Open(file).Videos().at(0).file, video);
}

TEST_F(MatchFile, NeverOverwritesAnything) {
  Create().Append({PassWithPicture(1, 10)});
  EXPECT_TRUE(Says(Refusal([&] { static_cast<void>(Create()); }), "already exists"));
  EXPECT_EQ(Match::Open(file).LastStep(), 1U);
  EXPECT_EQ(FilesInFolder(), 1);
}

TEST_F(MatchFile, HasOneWriterUnderAnyNameUntilThatCloses) {
  std::optional<Match> first = Create();
  fs::create_hard_link(file, scratch / "link");
  EXPECT_THROW(static_cast<void>(Match::Open(file)), MatchInUse);
  EXPECT_THROW(static_cast<void>(Match::Open(scratch / "link")), MatchInUse);
  Match reader = Match::OpenReadOnly(file);
  EXPECT_TRUE(reader.IsReadOnly());
  EXPECT_THROW(reader.Append({PassWithPicture(1, 20)}), InputError);
  first->Append({PassWithPicture(1, 10)});
  EXPECT_EQ(reader.Picture(1).size(), 10U);
  EXPECT_THROW(static_cast<void>(Match::Open(file)), MatchInUse);
  first.reset();
  EXPECT_FALSE(Match::Open(file).IsReadOnly());
}

TEST_F(MatchFile, RefusesAStepThatAWriterWithNoLockHasTaken) {
  Match match = Create();
  Tamper("INSERT INTO steps VALUES (1, 'pass', '{}', NULL)");
  EXPECT_THROW(match.Append({PassWithPicture(1, 20)}), std::runtime_error);
  EXPECT_EQ(match.Picture(1), "");
}

TEST_F(MatchFile, KeepsEachDismissedQuestionOnce) {
  Match match = Create();
  for (const StepNumber step : {7, 3, 7}) match.DismissQuestion(step, "baton");
  match.DismissQuestion(7, "firer");
  const std::vector<std::pair<StepNumber, std::string>> kept{
      {3, "baton"}, {7, "baton"}, {7, "firer"}};
  EXPECT_EQ(Match::OpenReadOnly(file).DismissedQuestions(), kept);
}

TEST_F(MatchFile, FromANewerVersionIsRefusedAndLeftAlone) {
  static_cast<void>(Create());
  Tamper("PRAGMA user_version = 3");
  const std::string bytes = test::ReadWhole(file);
  EXPECT_TRUE(Match::IsMatch(file));
  EXPECT_TRUE(
      Says(Refusal([&] { static_cast<void>(Match::Open(file)); }), "newer version of Umpire"));
  EXPECT_EQ(test::ReadWhole(file), bytes);
}

TEST_F(MatchFile, ThatIsMissingOrSomethingElseIsRefused) {
  EXPECT_TRUE(Says(OpenRefusal(), "there is no such match"));
  EXPECT_EQ(FilesInFolder(), 0);
  Tamper("CREATE TABLE other (a)");
  EXPECT_TRUE(Says(OpenRefusal(), "this is not a match"));
  for (const std::string& bytes : {std::string(), TestData("game.yaml")}) {
    WriteSafely(file, bytes);
    EXPECT_FALSE(Match::IsMatch(file));
    EXPECT_TRUE(Says(OpenRefusal(), "this is not a match"));
  }
}

TEST_F(MatchFile, ThatIsDamagedSaysSo) {
  for (const char* damage : {"DELETE FROM steps WHERE step = 1", "UPDATE steps SET action = 'fly'",
                             "DROP TABLE games; CREATE VIEW games AS WITH RECURSIVE r(id, yaml) AS "
                             "(SELECT 1, '' UNION ALL SELECT id + 1, '' FROM r) SELECT * FROM r"}) {
    Create().Append({PassWithPicture(1, 10), PassWithPicture(2, 10)});
    Tamper(damage);
    EXPECT_TRUE(Says(OpenRefusal(), "this match is damaged")) << damage;
    fs::remove(file);
  }
  static_cast<void>(Create());
  fs::resize_file(file, fs::file_size(file) / 2);
  EXPECT_TRUE(Says(OpenRefusal(), "this match is damaged"));
}

// version-1.match was written by the first release. It must never be made again.
TEST_F(MatchFile, OfVersionOneStillOpensAndGoesOn) {
  WriteSafely(file, TestData("version-1.match"));
  Match match = Match::Open(file);
  EXPECT_EQ(match.CurrentGame().title, "Every key");
  EXPECT_EQ(match.CurrentGame().entry_points.back().at, (TablePoint{900_mm, 0_mm}));
  EXPECT_EQ(match.Seed(), 7U);
  EXPECT_EQ(match.Lens(), "a lens");
  EXPECT_EQ(match.Picture(9), "a picture");
  EXPECT_EQ(match.ReadUntil(), 60_s);
  EXPECT_EQ(match.Videos().at(0).file.filename(), "game.mp4");
  EXPECT_EQ(match.CameraPoses().at(0).bytes, "a pose");
  EXPECT_EQ(match.Bookmarks().at(0).note, "A note");
  EXPECT_EQ(match.KeptEvidence().at(0).caption, "A caption");
  EXPECT_TRUE(Says(RulingText(match.Rulings().at(9)), "[critical-distance-stop]"));
  EXPECT_TRUE(match.DismissedQuestions().empty());
  match.DismissQuestion(9, "kind");
  EXPECT_EQ(match.DismissedQuestions().size(), 1U);
  History history = match.LoadHistory();
  EXPECT_EQ(history.LastStep(), 33U);
  EXPECT_EQ(history.State().phase, Phase::kEnded);
  match.Append(Play(history, "- undo"));
  EXPECT_NE(Match::OpenReadOnly(file).LoadHistory().State().phase, Phase::kEnded);
}

TEST_F(MatchFile, OfVersionOneIsMigratedOnlyWhenAChangeNeedsIt) {
  WriteSafely(file, TestData("version-1.match"));
  const std::vector<std::string> rulings = Match::OpenReadOnly(file).Rulings();
  Match match = Match::Open(file);
  EXPECT_EQ(match.CamerasWithVideo(), 1U);
  EXPECT_EQ(match.Relief() + match.Lens(1), "");
  EXPECT_TRUE(match.CameraPoses(1).empty());
  EXPECT_TRUE(test::ReadWhole(file) == TestData("version-1.match"));

  match.AddVideo({"east.mp4", -2_s, "", 1});
  match.AddCameraPose({0_s, "east", 1});
  match.ReplaceLens("wide", 1);
  match.ReplaceRelief("hills");
  constexpr std::size_t kVersionByte = 63;
  EXPECT_EQ(test::ReadWhole(file).at(kVersionByte), 2);
  const Match again = Match::OpenReadOnly(file);
  EXPECT_EQ(again.Rulings(), rulings);
  EXPECT_EQ(again.CamerasWithVideo(), 2U);
  EXPECT_EQ(again.Videos(1).at(0).start, -2_s);
  EXPECT_EQ(again.Videos().at(0).file.filename(), "game.mp4");
  EXPECT_EQ(again.Lens() + again.Lens(1) + again.Relief(), "a lenswidehills");
  EXPECT_EQ(again.CameraPoses().at(0).bytes + again.CameraPoses(1).at(0).bytes, "a poseeast");
}

}  // namespace
}  // namespace umpire::record
