// The start screen and the guided set-up, driven through the real window.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "calibration/lens_file.h"
#include "record/game_file.h"
#include "record/match.h"
#include "tests/app/setup/pick_file.h"
#include "tests/support/painted_board.h"
#include "vision/stills/photo.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

std::string SampleFilm() { return SourcePath("samples/elm-ford/game.mp4").string(); }

void TraceOutline(Desktop& desktop, const Outline& outline) {
  for (const TablePoint corner : outline) desktop.ClickAt(corner);
  desktop.ClickAt(outline.front());
}

bool MatchHolds(const std::filesystem::path& match, const std::vector<std::string>& words) {
  if (!record::Match::IsMatch(match)) return false;
  return std::ranges::any_of(record::Match::OpenReadOnly(match).Rulings(), [&](const auto& ruling) {
    return std::ranges::all_of(
        words, [&](const std::string& word) { return ruling.find(word) != std::string::npos; });
  });
}

TEST(StartScreen, WithNoDisplayNamesTheCommandsThatNeedNone) {
  const Finished run = RunUmpire({});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("no display"), HasSubstr("analyse")));
}

TEST(StartScreen, SaysWhatIsWrongWithAFileAndThenPlaysTheDemo) {
  Desktop desktop;
  desktop.Start({});
  desktop.WaitFor("New game");
  desktop.Screenshot("start-empty");
  PickFile(desktop, "Open a game or a match", desktop.Home().Write("bad.yaml", "table: {sise: 4}"));
  desktop.WaitFor("bad.yaml:1");
  desktop.Screenshot("start-error");
  PickFile(desktop, "Open a video or a photo", desktop.Home().Write("empty.mp4", ""));
  desktop.WaitFor("empty.mp4:");
  desktop.Click("Watch the demo");
  desktop.WaitFor("A sample game");
  EXPECT_EQ(desktop.Quit().status, 0);
}

TEST(StartScreen, OpensTheFileThatItIsGiven) {
  Desktop desktop;
  desktop.Start({SampleFilm()});
  desktop.WaitFor("Which game");
}

TEST(GuidedSetup, AnArmysRowsStayPutWhenTheCameraReports) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Click("Armies");
  const cv::Point before = desktop.PlaceOf("×");
  desktop.Click("Camera");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", SampleFilm());
  desktop.Click("Armies");
  desktop.WaitFor("Under the camera");
  EXPECT_EQ(desktop.PlaceOf("×"), before);
}

TEST(GuidedSetup, NextNextNextGivesAMatchThatCanBeResumed) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  for (int step = 1; step <= 8; ++step) {
    desktop.Screenshot("plain-" + std::to_string(step));
    desktop.Click("Next");
  }
  desktop.Click("Save and play");
  desktop.Click("Leave");
  desktop.WaitFor("game-1.match");
  desktop.Screenshot("start");
  const std::filesystem::path match = desktop.Home() / "Umpire/game-1.match";
  const Game game = record::ReadGame(desktop.Home() / "Umpire/game.yaml");
  EXPECT_EQ(game.units.size(), 6U);
  EXPECT_EQ(record::Match::OpenReadOnly(match).CurrentGame(), game);
  desktop.Quit();

  desktop.Start({});
  desktop.Click("Resume");
  desktop.Click("Leave");
  desktop.Click("game-1");
  desktop.Screenshot("start-match");
  desktop.Click("Replay it");
  desktop.WaitFor("Leave");
  EXPECT_FALSE(exists(desktop.Home() / "Umpire/game-2.match"));
}

TEST(GuidedSetup, ANewGameFromAVideoIsRefereed) {
  Desktop desktop;
  desktop.Start({});
  PickFile(desktop, "Open a video or a photo", SampleFilm());
  desktop.WaitFor("Which game");
  desktop.Screenshot("start-video");
  desktop.Click("Set one up from the video");
  desktop.Fill("Title", "Elm Ford");
  desktop.Screenshot("setup-table");

  // The film's first three markers are on Blue's units, as a new game gives them out.
  desktop.Click("Armies");
  desktop.Fill("Unit's name", "1st Foot", 0);
  desktop.Fill("Unit's name", "2nd Foot", 1);
  desktop.Fill("Unit's name", "Hussars", 2);
  desktop.Choose("Type", "cavalry");
  desktop.Choose("Base", "80 × 40 mm");
  desktop.Click("Red");
  PickFile(desktop, "Bring an army…",
           desktop.Home().Write(
               "red.csv", "name,points,base,marker\nGuard,4,60x40,26\nFusiliers,2,60x40,27\n"));
  desktop.WaitFor("Imported 2 units");
  desktop.Click("×", 0);
  desktop.Click("Blue");
  desktop.Screenshot("setup-armies");

  desktop.Click("Kit");
  desktop.Fill("Marker size", "20");
  desktop.Fill("Its height", "3");
  desktop.Click("Save it as…");
  desktop.WaitFor("Nothing of the right kind");
  desktop.Press("Return");
  desktop.WaitFor("straight cuts");
  desktop.Screenshot("setup-kit");

  desktop.Click("Camera");
  desktop.Fill("Camera height", "152 cm");
  desktop.WaitFor("8 of 8 anchors");
  desktop.WaitFor("5 of 5 bases");
  desktop.WaitFor("Gaps to about");
  desktop.Screenshot("setup-camera");

  desktop.Click("Terrain");
  desktop.Click("Hill");
  TraceOutline(desktop, {{160_mm, 290_mm},
                         {220_mm, 180_mm},
                         {350_mm, 160_mm},
                         {470_mm, 220_mm},
                         {490_mm, 340_mm},
                         {420_mm, 440_mm},
                         {280_mm, 450_mm},
                         {180_mm, 390_mm}});
  desktop.Fill("Name", "Mill hill");
  desktop.Click("Wood");
  TraceOutline(desktop, {{170_mm, 900_mm},
                         {230_mm, 800_mm},
                         {350_mm, 790_mm},
                         {430_mm, 860_mm},
                         {410_mm, 980_mm},
                         {300_mm, 1030_mm},
                         {200_mm, 1000_mm}});
  desktop.Screenshot("setup-terrain");

  desktop.Click("Places");
  desktop.Click("Found by a printed card");
  desktop.WaitFor("Card: South road");
  desktop.Drag({1143_mm, 45_mm}, {1160_mm, 50_mm});
  desktop.Screenshot("setup-places");
  desktop.Click("Rules");
  desktop.Fill("Set it to", "25 cm");
  desktop.Screenshot("setup-rules");
  desktop.Click("Next");
  desktop.Screenshot("setup-play");
  desktop.Click("Save and play");

  const std::filesystem::path match = desktop.Home() / "Umpire/elm-ford-1.match";
  ASSERT_TRUE(Eventually([&] { return MatchHolds(match, {"2nd Foot", "too-far"}); }));
  EXPECT_TRUE(MatchHolds(match, {"\"move\"", "1st Foot", "\"legal\""}));
  EXPECT_EQ(desktop.Quit().status, 0);

  const Game game = record::ReadGame(desktop.Home() / "Umpire/elm-ford.yaml");
  EXPECT_EQ(game.rules.critical_distance, 250_mm);
  EXPECT_EQ(game.camera_height, 1520_mm);
  ASSERT_EQ(game.units.size(), 5U);
  EXPECT_EQ(game.units[{2}].type, "cavalry");
  EXPECT_EQ(game.units[{2}].bases[0].frontage, 80_mm);
  EXPECT_EQ(game.units[{3}].bases[0].markers, (std::vector<BaseMarker>{{{26}, {0_mm, -34_mm}}}));
  ASSERT_EQ(game.terrain.size(), 2U);
  EXPECT_EQ(game.terrain[{0}].name, "Mill hill");
  EXPECT_EQ(game.terrain[{0}].height, 40_mm);
  EXPECT_LT(Distance(game.terrain[{1}].points.at(3), {430_mm, 860_mm}), 4_mm);
  EXPECT_LT(Distance(*game.players[{0}].seat, {1160_mm, 50_mm}), 4_mm);
  EXPECT_EQ(game.entry_points[{0}].marker, MarkerId{10});
  EXPECT_THAT(ReadWhole(desktop.Home() / "Umpire/elm-ford-kit.pdf"), testing::StartsWith("%PDF"));
}

// Everything is typed or drawn; nothing is brought from a file.
TEST(GuidedSetup, TheWholeSampleGameTakesUnderFiftyClicks) {
  const Game sample = record::ReadGame(SourcePath("samples/elm-ford/game.yaml"));
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Fill("Title", "Elm Ford");
  desktop.Click("Next");
  desktop.Click("Two");
  desktop.Fill("Neutral's name", "Eastmark", 0);
  desktop.Fill("Neutral's name", "Westmark", 1);
  desktop.Click("Give it a road instead", 1);
  desktop.Screenshot("sample-sides");
  desktop.Click("Next");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", SampleFilm());
  desktop.Fill("Camera height", "1520");
  desktop.WaitFor("8 of 8 anchors");
  desktop.Screenshot("sample-camera");
  desktop.Click("Next");
  Owner army = SideId{0};
  for (const Unit& unit : sample.units) {
    if (unit.owner != std::exchange(army, unit.owner)) desktop.Click(NameOf(sample, army));
    desktop.Type(fmt::format("{}, {}, {}, {}x40", unit.name, unit.type, unit.points.value,
                             unit.bases[0].frontage.value));
    desktop.Press("Return");
  }
  desktop.Click("Next");
  desktop.Fill("Marker size", "20");
  desktop.Fill("Its height", "3");
  desktop.Click("Print the kit");
  desktop.WaitFor("straight cuts");
  desktop.Screenshot("sample-kit");
  desktop.Click("Next");
  for (const Feature& feature : sample.terrain) {
    desktop.Click(feature.blocks_sight ? "Wood" : "Hill");
    desktop.Draw(feature.points);
    desktop.Fill("Name", feature.name);
  }
  desktop.Screenshot("sample-terrain");
  desktop.Click("Next");
  desktop.Click("Find them all by printed cards");
  desktop.Drag({1143_mm, 45_mm}, {1150_mm, 60_mm});
  desktop.Click("Next");
  desktop.Fill("Set it to", "250");
  desktop.Click("Next");
  desktop.Click("Save and play");
  const std::filesystem::path match = desktop.Home() / "Umpire/elm-ford-1.match";
  ASSERT_TRUE(Eventually([&] { return MatchHolds(match, {"2nd Foot", "too-far"}); }));
  RecordProperty("clicks", desktop.Clicks());
  EXPECT_LE(desktop.Clicks(), 45);

  const Game game = record::ReadGame(desktop.Home() / "Umpire/elm-ford.yaml");
  ASSERT_EQ(game.units.size(), sample.units.size());
  for (const UnitId id : sample.units.Ids()) {
    EXPECT_EQ(game.units[id].name, sample.units[id].name);
    EXPECT_EQ(game.units[id].points, sample.units[id].points);
    EXPECT_EQ(game.units[id].bases[0].markers, sample.units[id].bases[0].markers);
  }
  EXPECT_EQ(game.terrain[{1}].points.size(), sample.terrain[{1}].points.size());
}

TEST(GuidedSetup, AUnitIsAddedByItsMarkerUnderTheCamera) {
  Desktop desktop;
  desktop.Start({});
  PickFile(desktop, "Open a video or a photo", SampleFilm());
  desktop.Click("Set one up from the video");
  desktop.Click("Kit");
  desktop.Fill("Marker size", "20");
  desktop.Click("Armies");
  desktop.Click("Red");
  desktop.WaitFor("Add 26");
  desktop.Screenshot("setup-unlisted");
  desktop.Click("Add 26");
  desktop.WaitUntilGone("Add 26");
  desktop.Click("Save this army…");
  desktop.Press("Return");
  desktop.WaitFor("The army is saved");
  EXPECT_THAT(ReadWhole(desktop.Home() / "Umpire/red.army"), HasSubstr("marker: 26"));
}

TEST(GuidedSetup, AVideoIsFollowedWithTheGameThatIsChosenForIt) {
  Desktop desktop;
  const auto game =
      desktop.Home().Write("elm.yaml", ReadWhole(SourcePath("samples/elm-ford/game.yaml")));
  desktop.Start({});
  PickFile(desktop, "Open a video or a photo", SampleFilm());
  PickFile(desktop, "Choose a game file", game);
  EXPECT_TRUE(
      Eventually([&] { return MatchHolds(desktop.Home() / "elm-1.match", {"\"place\""}); }));
}

TEST(GuidedSetup, AnOpenedGameLosesNothingAndItsCommentsAreKeptBesideIt) {
  Desktop desktop;
  const std::string typed = "# Ours\n" + ReadWhole(SourcePath("samples/elm-ford/game.yaml"));
  const auto file = desktop.Home().Write("elm.yaml", typed);
  Game expected = record::ReadGame(file);
  desktop.Start({});
  PickFile(desktop, "Open a game or a match", file);
  desktop.WaitFor("Start playing");
  for (int step = 0; step < 8; ++step) desktop.Click("Back");
  EXPECT_FALSE(desktop.Shows("Not saved yet"));
  desktop.Fill("Title", "100% ##1");
  expected.title = "100% ##1";
  desktop.WaitFor("drops the comments");

  desktop.Click("Sides");
  desktop.Screenshot("setup-sides");
  desktop.Click("None");
  desktop.Click("Undo");
  desktop.Click("Armies");
  desktop.Fill("Marker number", "8", 0);
  desktop.WaitFor("already on the baton");
  desktop.Screenshot("setup-refused");
  desktop.Fill("Marker number", "20", 0);
  desktop.Click("Save");
  desktop.WaitFor("elm-old.yaml");
  desktop.Screenshot("setup-saved");
  EXPECT_EQ(record::ReadGame(file), expected);
  EXPECT_EQ(ReadWhole(desktop.Home() / "elm-old.yaml"), typed);
  EXPECT_EQ(desktop.Quit().status, 0);
}

TEST(GuidedSetup, TypingACountOfBasesKeepsThoseThatStay) {
  Desktop desktop;
  const auto file = desktop.Home().Write("foot.yaml", R"(
table: {size: 6x4 ft}
units: [{name: Foot, side: Blue, bases: [{diameter: 40, marker: 20}, {diameter: 25, marker: 77}]}]
)");
  desktop.Start({});
  PickFile(desktop, "Open a game or a match", file);
  desktop.Click("Armies");
  for (const std::size_t count : {12U, 3U}) {
    desktop.Fill("Bases", std::to_string(count), 0);
    desktop.Click("Save");
    const auto bases = [&] { return record::ReadGame(file).units.front().bases; };
    ASSERT_TRUE(Eventually([&] { return bases().size() == count; }));
    EXPECT_EQ(bases().at(1).frontage, 25_mm);
  }
}

TEST(GuidedSetup, ABareNumberIsInTheUnitThatItsFieldShows) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Click("inches");
  desktop.Fill("West to east", "60");
  desktop.Click("Armies");
  desktop.Fill("Size", "30x20");
  desktop.Fill("Range", "10");
  desktop.Click("Kit");
  desktop.Fill("Marker size", "20");
  desktop.Click("Rules");
  desktop.Fill("Set it to", "10");
  desktop.Click("Save");
  desktop.WaitFor("Saved as");
  const Game game = record::ReadGame(desktop.Home() / "Umpire/game.yaml");
  EXPECT_EQ(game.table.width, 1524_mm);
  EXPECT_EQ(game.units.front().bases.front().frontage, 30_mm);
  EXPECT_EQ(game.units.front().bases.front().depth, 20_mm);
  EXPECT_EQ(game.units.front().range, 254_mm);
  EXPECT_EQ(game.marker_size, 20_mm);
  EXPECT_EQ(game.rules.critical_distance, 254_mm);
}

TEST(GuidedSetup, AHillAWallASectorAndParkingAreEachDraggedWhole) {
  Desktop desktop;
  const auto file = desktop.Home().Write("game.yaml", R"(
table: {size: [1800, 1200], parking: [[[100, 100], [300, 100], [300, 300], [100, 300]]]}
neutrals:
  - {name: East, sector: [[1500, 400], [1800, 400], [1800, 700], [1500, 700]]}
  - {name: West, sector: [[0, 400], [300, 400], [300, 700], [0, 700]]}
terrain:
  - {name: Knoll, outline: [[600, 500], [800, 500], [800, 700], [600, 700]], height: 40}
  - {name: Dyke, line: [[1000, 200], [1200, 200]], barrier: true}
)");
  const Game before = record::ReadGame(file);
  desktop.Start({});
  PickFile(desktop, "Open a game or a match", file);
  desktop.Click("Terrain");
  desktop.Drag({700_mm, 600_mm}, {800_mm, 700_mm});
  desktop.Drag({800_mm, 700_mm}, {900_mm, 900_mm});
  desktop.Drag({1100_mm, 200_mm}, {1100_mm, 350_mm});
  desktop.Drag({1650_mm, 550_mm}, {1750_mm, 850_mm});
  desktop.Click("Places");
  desktop.Drag({200_mm, 200_mm}, {500_mm, 200_mm});
  desktop.Click("Save");
  desktop.WaitFor("Saved as");

  const auto expect_shift = [](const Outline& from, const Outline& to, TableVector shift) {
    ASSERT_EQ(to.size(), from.size());
    EXPECT_LT(Distance(to.front(), from.front() + shift), 6_mm);
    for (std::size_t i = 1; i < to.size(); ++i) EXPECT_EQ(to[i] - to[0], from[i] - from[0]);
  };
  const Game after = record::ReadGame(file);
  expect_shift(before.terrain[{0}].points, after.terrain[{0}].points, {200_mm, 300_mm});
  expect_shift(before.terrain[{1}].points, after.terrain[{1}].points, {0_mm, 150_mm});
  // It stops at the table's edge.
  expect_shift(before.neutrals[{0}].sector, after.neutrals[{0}].sector, {0_mm, 300_mm});
  expect_shift(before.table.parking.at(0), after.table.parking.at(0), {300_mm, 0_mm});
}

TEST(GuidedSetup, NeutralsAMarchAndParkingAreSavedOnTheWayOut) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Click("Sides");
  desktop.Click("Two");
  desktop.Click("Add a player", 0);
  desktop.Click("Terrain");
  desktop.ClickAt({1700_mm, 600_mm});
  desktop.Click("Trace again");
  TraceOutline(desktop,
               {{1500_mm, 400_mm}, {1800_mm, 700_mm}, {1800_mm, 400_mm}, {1500_mm, 800_mm}});
  desktop.WaitFor("crosses itself");
  desktop.Screenshot("setup-tracing");
  desktop.Press("BackSpace");
  desktop.Press("Return");
  desktop.Click("Places");
  desktop.Click("Trace parking");
  TraceOutline(desktop, {{100_mm, 20_mm}, {300_mm, 20_mm}, {300_mm, 150_mm}});
  desktop.Drag({200_mm, 85_mm}, {100_mm, 150_mm});
  desktop.Click("March");
  desktop.Click("Begin with an approach march");
  EXPECT_FALSE(desktop.Shows("column"));
  desktop.Click("Red");
  desktop.Choose("Red 3", "Red column 1");
  desktop.WaitFor("dummy");
  desktop.Screenshot("setup-march");
  desktop.Press("ctrl+q");
  desktop.WaitFor("Save this game?");
  desktop.Screenshot("setup-closing");
  desktop.Click("Go on editing");
  desktop.Click("‹  Start screen");
  desktop.Click("Save it");
  desktop.WaitFor("game.yaml");
  EXPECT_EQ(desktop.Quit().status, 0);

  const Game game = record::ReadGame(desktop.Home() / "Umpire/game.yaml");
  EXPECT_EQ(game.players.size(), 3U);
  EXPECT_EQ(game.neutrals[{0}].sector.size(), 3U);
  EXPECT_EQ(game.table.parking.at(0).size(), 4U);
  EXPECT_TRUE(game.march.standard);
  EXPECT_EQ(game.march.counters[{3}].units.size(), 2U);
  EXPECT_TRUE(game.march.counters[{5}].dummy);
  EXPECT_TRUE(is_empty(desktop.Home() / ".config/umpire/unsaved"));
}

TEST(GuidedSetup, UnsavedWorkOutlivesAKillUntilItIsDiscarded) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Fill("Title", "Cut short");
  desktop.Click("Next");
  const std::filesystem::path spares = desktop.Home() / ".config/umpire/unsaved";
  ASSERT_TRUE(Eventually([&] {
    return exists(spares) && !is_empty(spares) &&
           std::filesystem::directory_iterator(spares)->path().extension() == ".yaml";
  }));
  desktop.Program().Signal(SIGKILL);

  desktop.Start({});
  desktop.Click("Cut short");
  desktop.WaitFor("Not saved yet");
  desktop.Click("‹  Start screen");
  desktop.Click("Discard the changes");
  desktop.WaitFor("will be listed here");
  EXPECT_EQ(desktop.Quit().status, 0);
  EXPECT_TRUE(is_empty(spares));
}

// Paints view-0.png and so on, and makes a film of them.
void FilmTheBoard(const Scratch& folder, const calibration::Lens& lens) {
  const calibration::Board board = calibration::KitBoard();
  const Flats flats = BoardFlats(board);
  int number = 0;
  for (const calibration::Camera& view : ViewsOfBoard(board, lens)) {
    folder.Write("view-" + std::to_string(number++) + ".png",
                 vision::EncodePng(PaintTable(view, flats)));
  }
  const Finished made =
      RunProgram({"ffmpeg", "-nostdin", "-framerate", "2", "-i", (folder / "view-%d.png").string(),
                  "-c:v", "mjpeg", "-q:v", "2", (folder / "board.mkv").string()});
  ASSERT_EQ(made.status, 0) << made.err;
}

TEST(LensPage, FitsALensToAFilmOfTheBoardAndPlaysWithIt) {
  Desktop desktop;
  FilmTheBoard(desktop.Home(), calibration::PlainLens(960, 540, {800}));
  desktop.Start({});
  desktop.Click("New game");
  desktop.Click("Camera");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", "board.mkv");
  desktop.WaitFor("No anchor is in view yet");
  desktop.Screenshot("setup-no-anchors");

  desktop.Click("Lens");
  PickFile(desktop, "Add a video or photo…", "view-0.png");
  desktop.WaitFor("1 view kept");
  desktop.Screenshot("setup-lens");
  PickFile(desktop, "Add a video or photo…", "board.mkv");
  desktop.Click("Fit the lens");
  desktop.WaitFor("saved, and in use");
  desktop.Screenshot("setup-lens-fitted");
  const std::filesystem::path file = desktop.Home() / "Umpire/lens.yaml";
  EXPECT_NEAR(calibration::ReadLens(file).fx.value, 800, 8);

  desktop.Click("Play");
  desktop.Click("Save and play");
  desktop.WaitFor("Leave");
  EXPECT_EQ(record::Match::OpenReadOnly(desktop.Home() / "Umpire/game-1.match").Lens(),
            ReadWhole(file));
}

TEST(CameraPage, OffersToMendAWrongSizeAndNamesNoKeyOfTheFile) {
  Desktop desktop;
  Game game = record::ReadGame(SourcePath("samples/elm-ford/game.yaml"));
  const Table true_table = game.table;
  game.table.depth += 150_mm;
  for (EntryPoint& entry : game.entry_points) {
    if (entry.at) entry.at = OntoNearestEdge(game.table, *entry.at);
  }
  record::SaveGame(desktop.Home() / "game.yaml", game);
  desktop.Start({});
  PickFile(desktop, "Open a game or a match", "game.yaml");
  desktop.Click("Camera");
  desktop.Click("Video file");
  PickFile(desktop, "Choose a video…", SampleFilm());
  desktop.WaitFor("Make the table ");
  desktop.Screenshot("setup-camera-warning");
  const std::string text = desktop.AllText();
  EXPECT_THAT(text, testing::Not(HasSubstr("`")));
  const std::size_t label = text.find("Make the table ");
  desktop.Click(text.substr(label, text.find(" | ", label) - label));
  desktop.WaitUntilGone("Make the table ");
  desktop.Click("Save");
  desktop.WaitFor("Saved as");
  const Table mended = record::ReadGame(desktop.Home() / "game.yaml").table;
  EXPECT_NEAR(mended.width / mended.depth, true_table.width / true_table.depth, 0.01);
}

}  // namespace
}  // namespace umpire::test
