#include "session/setup/photo/photo_session.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "record/game_file.h"
#include "tests/session/setup/test_host.h"

namespace umpire::session {
namespace {

class PhotoSessionTest : public testing::Test, protected TestHost {
 protected:
  using Stage = PhotoView::Stage;

  std::filesystem::path AddRecentGame(const std::string& name, const Game& game) {
    record::SaveGame(home / name, game);
    host.recent.Add({RecentFile::Kind::kGame, home / name});
    return home / name;
  }

  const PhotoView& Open(const char* sample) {
    const auto file = home.Write("photo.jpg", test::ReadWhole(test::SourcePath(sample)));
    session_.emplace(host, ToPhoto{file, vision::LoadPhoto(file)});
    Settle(*session_);
    return session_->View();
  }

  const Game game_ = record::ReadGame(test::SourcePath("samples/table/game.yaml"));
  std::optional<PhotoSession> session_;
};

TEST_F(PhotoSessionTest, PassesOverNewerGamesWhoseMarkersDoNotFit) {
  const auto own = AddRecentGame("own.yaml", game_);
  Game other_markers = game_, other_table = game_;
  for (Unit& unit : other_markers.units) unit.bases.at(0).markers.at(0).id.value += 120;
  other_table.table.depth += 150_mm;
  AddRecentGame("other-markers.yaml", other_markers);
  AddRecentGame("other-table.yaml", other_table);
  const PhotoView& view = Open("samples/table/photo.jpg");
  ASSERT_EQ(view.stage, Stage::kByGame);
  EXPECT_EQ(view.paired->game_file, own);
}

TEST_F(PhotoSessionTest, AsksWhenTwoGamesFit) {
  AddRecentGame("first.yaml", game_);
  AddRecentGame("second.yaml", game_);
  const PhotoView& view = Open("samples/table/photo.jpg");
  EXPECT_EQ(view.stage, Stage::kChoosingGame);
  EXPECT_EQ(view.fitting_games.size(), 2U);
}

TEST_F(PhotoSessionTest, APhotoWithNoMarkersIsMeasuredByPaperAndIsNeverWrittenOver) {
  const auto game = AddRecentGame("game.yaml", game_);
  const PhotoView& view = Open("samples/sheet/photo.jpg");
  ASSERT_EQ(view.stage, Stage::kByPaper);
  Ask(*session_, request::SetRuler{{.ends = {{613, 841}, {979, 678}}}});
  ASSERT_TRUE(view.evidence);

  const auto other = home.Write("other.jpg", test::ReadWhole(view.file));
  for (const std::filesystem::path& file : {view.file, other, game}) {
    const std::string before = test::ReadWhole(file);
    Ask(*session_, request::SaveEvidence{file});
    EXPECT_THAT(view.error, testing::HasSubstr(file.filename().string()));
    EXPECT_TRUE(test::ReadWhole(file) == before) << file;
  }
  for (int times = 0; times < 2; ++times) {
    Ask(*session_, request::SaveEvidence{home / "evidence.png"});
    EXPECT_EQ(view.error, "");
  }
}

TEST_F(PhotoSessionTest, ADraggedOutlineChangesTheGapAndTheEvidenceSaysSo) {
  AddRecentGame("game.yaml", game_);
  const PhotoView& view = Open("samples/table/photo.jpg");
  const vision::Survey& survey = view.paired->survey;
  PhotoRuler ruler;
  for (const auto& [base, place] : {survey.bases[0], survey.bases[1]}) {
    ruler.ends.push_back(*Project(survey.fitted.camera, place.pose.at, place.seen.height));
  }
  Ask(*session_, request::SetRuler{ruler});
  const vision::Evidence before = view.evidence.value();
  Pose nearer = survey.bases[0].place.pose;
  nearer.at = nearer.at + (before.to.at - before.from.at) * (3_mm / before.length);
  ruler.dragged[survey.bases[0].base] = nearer;
  Ask(*session_, request::SetRuler{ruler});
  EXPECT_NEAR(view.evidence->length.value, before.length.value - 3, 0.05);
  EXPECT_GT(view.evidence->plus_minus, before.plus_minus);
  EXPECT_THAT(view.evidence->notes.front(), testing::HasSubstr("by hand, 3.0 mm"));
}

TEST_F(PhotoSessionTest, AClickedPointHasAWiderBoundThanTheSamePointTyped) {
  AddRecentGame("game.yaml", game_);
  const PhotoView& view = Open("samples/table/photo.jpg");
  ASSERT_EQ(view.stage, Stage::kByGame);
  const vision::Survey& survey = view.paired->survey;
  const vision::LocatedBase& base = survey.bases.front();
  const TablePoint point{900_mm, 600_mm};
  const PhotoRuler ruler{
      .ends = {*Project(survey.fitted.camera, base.place.pose.at, base.place.seen.height),
               *Project(survey.fitted.camera, point, GroundHeight(game_.terrain, point))},
      .point_only = {false, true}};
  Ask(*session_, request::SetRuler{ruler});
  ASSERT_TRUE(view.evidence);
  const vision::Evidence typed = Measure(ModelOf(game_), survey, base.base.unit, point).evidence;
  EXPECT_NEAR(view.evidence->length.value, typed.length.value, 0.02);
  EXPECT_GT(view.evidence->plus_minus, typed.plus_minus);
  EXPECT_FALSE(view.evidence_picture.empty());

  Ask(*session_, request::SetRuler{{.ends = {ruler.ends[0], ruler.ends[0]}}});
  EXPECT_FALSE(view.evidence);
  EXPECT_THAT(view.refusal, testing::HasSubstr("same thing"));
}

}  // namespace
}  // namespace umpire::session
