// The kit is rendered by poppler and read by OpenCV, so that neither is ours.
#include "calibration/kit/kit.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <opencv2/imgcodecs.hpp>

#include "calibration/lens_fit/board.h"
#include "rules/table/mount.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/process.h"

namespace umpire::calibration {
namespace {

constexpr double kPrintedPixelsInAMillimetre = 5;

KitOptions TabsAlone() { return {.guide = false, .anchors = false, .board = false}; }

struct PrintedMarker {
  cv::Mat page;
  cv::Point2d centre;  // In millimetres on the page.
  double size = 0;
  Degrees facing;

  [[nodiscard]] int ShadeAt(double right, double down) const {
    return page.at<std::uint8_t>((centre + cv::Point2d(right, down)) * kPrintedPixelsInAMillimetre);
  }
};

class Printout {
 public:
  Printout(const TableModel& model, const KitOptions& options)
      : kit_(MakeKit(model, options)), family_(model.marker_family) {
    const std::string file = scratch_.Write("kit.pdf", kit_.pdf).string();
    EXPECT_EQ(
        test::RunProgram({"pdftoppm", "-r", "127", "-gray", file, (scratch_ / "page").string()})
            .status,
        0);
    for (int page = 1; page <= kit_.pages; ++page) {
      pages_.push_back(cv::imread((scratch_ / ("page-" + std::to_string(page) + ".pgm")).string(),
                                  cv::IMREAD_GRAYSCALE));
    }
  }

  [[nodiscard]] const std::vector<cv::Mat>& Pages() const { return pages_; }
  [[nodiscard]] std::string Tool(const std::string& tool, const std::string& option) const {
    std::vector<std::string> command{tool, option, (scratch_ / "kit.pdf").string()};
    if (tool == "pdftotext") command.emplace_back("-");
    return test::RunProgram(command).out;
  }

  [[nodiscard]] std::map<int, PrintedMarker> Markers() const {
    std::map<int, PrintedMarker> markers;
    for (const cv::Mat& page : pages_) {
      for (const ArucoDetection& marker :
           DetectWithOpenCv(page, family_, {.smallest_side = {40}})) {
        const auto corner = [&](int i) {
          return cv::Point2d(marker.corners[i].u, marker.corners[i].v) /
                 kPrintedPixelsInAMillimetre;
        };
        const cv::Point2d top = corner(1) - corner(0);
        EXPECT_FALSE(markers.contains(marker.id.value)) << marker.id.value;
        markers[marker.id.value] = {page, (corner(0) + corner(2)) / 2, cv::norm(top),
                                    FromRadians(std::atan2(top.y, top.x))};
      }
    }
    return markers;
  }

 private:
  test::Scratch scratch_;
  Kit kit_;
  MarkerFamily family_;
  std::vector<cv::Mat> pages_;
};

TableModel ModelWithBases(const std::vector<Base>& bases, const std::string& name = "Hussars") {
  TableModel model = BareTable(1800_mm, 1200_mm);
  model.units.Add({.name = name, .bases = bases});
  return model;
}

Base TabbedBase(int marker, LocalPoint at) {
  return {.frontage = 60_mm, .depth = 40_mm, .markers = {{{marker}, at}}};
}

TEST(Kit, HasEveryMarkerOnceAtItsTrueSizeOnEitherPaper) {
  Base round{.shape = BaseShape::kRound,
             .frontage = 32_mm,
             .depth = 32_mm,
             .markers = {{{21}, {}}},
             .marker_size = 12_mm};
  Base huge{.shape = BaseShape::kOval,
            .frontage = 400_mm,
            .depth = 300_mm,
            .markers = {{{22}, {0_mm, -162_mm}}}};
  TableModel model = ModelWithBases({TabbedBase(20, {0_mm, -31_mm}), round, huge});
  model.entry_points.Add({.name = "South road", .marker = MarkerId{10}});
  model.tokens = {{{8}, "Baton", "Baton"}, {{9}, "Impact token of Blue", "Impact"}};
  const std::map<int, double> sizes{{0, 50},  {1, 50},  {2, 50},  {3, 50}, {4, 50},
                                    {5, 50},  {6, 50},  {7, 50},  {8, 30}, {9, 30},
                                    {10, 30}, {20, 16}, {21, 12}, {22, 16}};
  for (const Paper paper : {Paper::kA4, Paper::kLetter}) {
    const Printout printout(model, {.paper = paper});
    EXPECT_NEAR(printout.Pages()[0].rows / kPrintedPixelsInAMillimetre, SizeOf(paper).height.value,
                0.3);
    EXPECT_EQ(std::ranges::count(printout.Tool("pdfimages", "-list"), '\n'), 2)
        << "a heading, and no picture";
    const auto markers = printout.Markers();
    ASSERT_EQ(markers.size(), sizes.size());
    for (const auto& [id, size] : sizes) EXPECT_NEAR(markers.at(id).size, size, 0.3) << id;
  }
}

TEST(Kit, EndsACornerAnchorsCardAtTheTablesEdges) {
  const PrintedMarker south_west =
      Printout(BareTable(900_mm, 600_mm), {.guide = false, .board = false}).Markers().at(0);
  EXPECT_NEAR(south_west.facing.value, 0, 0.5);
  for (const double across : {-30.0, 25.0}) {
    EXPECT_LT(south_west.ShadeAt(across, 39.8), 130);
    EXPECT_LT(south_west.ShadeAt(-39.8, across), 130);
    EXPECT_GT(south_west.ShadeAt(across, 40.5), 240);
    EXPECT_GT(south_west.ShadeAt(-40.6, across), 240);
  }
}

TEST(Kit, TurnsAnAnchorAsTheGameFileSays) {
  TableModel model = BareTable(900_mm, 600_mm);
  model.marker_family = "apriltag_36h11";
  model.table.anchors = {{{5}, {{300_mm, 200_mm}, 30_deg}, 60_mm}};
  const Printout printout(model, {.guide = false, .board = false});
  EXPECT_NEAR(printout.Markers().at(5).facing.value, 30, 0.5);
  EXPECT_THAT(printout.Tool("pdftotext", "-q"),
              testing::HasSubstr("300 mm from west, 200 mm from south"));
}

TEST(Kit, PutsTheBaseWhereItLandsEachMarkerInItsPlace) {
  Base base = TabbedBase(20, {10_mm, -33_mm});
  base.markers.push_back({{21}, {-42_mm, 5_mm}});
  const auto markers = Printout(ModelWithBases({base}), TabsAlone()).Markers();
  const PrintedMarker& first = markers.at(20);
  EXPECT_LT(cv::norm(markers.at(21).centre - first.centre - cv::Point2d(-52, -38)), 0.2);
  // The grey shape's front right corner is 20 mm to the right of the marker, and 53 mm ahead.
  EXPECT_THAT(first.ShadeAt(19.5, -52.5), testing::AllOf(testing::Gt(200), testing::Lt(240)));
  EXPECT_GT(first.ShadeAt(20.7, -52.5), 245);
  EXPECT_GT(first.ShadeAt(19.5, -53.7), 245);
}

TEST(Kit, KeepsALongNameOutOfTheWhiteMarginWhereverItGoes) {
  const TableModel model =
      ModelWithBases({TabbedBase(20, {0_mm, -31_mm})},
                     "The Duke of Cumberland's Own Regiment of Light Horse Volunteers, Mounted");
  for (const NamePlace names :
       {NamePlace::kUnder, NamePlace::kBehind, NamePlace::kBeside, NamePlace::kOnBase}) {
    KitOptions options = TabsAlone();
    options.names = names;
    const PrintedMarker marker = Printout(model, options).Markers().at(20);
    int darkest = 255;
    for (int step = -52; step <= 52; ++step) {
      for (const double out : {-10.3, -9.0, 9.0, 10.3}) {
        darkest =
            std::min({darkest, marker.ShadeAt(step * 0.2, out), marker.ShadeAt(out, step * 0.2)});
      }
    }
    EXPECT_EQ(darkest, 255);
  }
}

std::vector<Base> MountedBases(Mount mount, int count, Millimetres frontage = 60_mm) {
  std::vector<Base> bases;
  for (int i = 0; i < count; ++i) {
    bases.push_back({.frontage = frontage, .depth = 40_mm, .markers = {{{20 + i}}}});
    MountMarker(bases.back(), mount, 16_mm);
  }
  return bases;
}

TEST(Kit, FoldsASabotJustAtTheFrontAndLeftOfItsBase) {
  const Base base = MountedBases(Mount::kSabot, 1, 20_mm).front();
  const PrintedMarker marker = Printout(ModelWithBases({base}), TabsAlone()).Markers().at(20);
  const double left = -10 - base.markers[0].at.right.value,
               front = -20 + base.markers[0].at.forward.value;
  EXPECT_LT(marker.ShadeAt(left + 0.6, front + 0.6), 240) << "the base's corner is grey";
  EXPECT_GT(marker.ShadeAt(left - 0.6, front + 3), 245);
  EXPECT_GT(marker.ShadeAt(left + 3, front - 0.6), 245);
  EXPECT_LE(left, -13) << "the lip keeps off the white margin";
}

TEST(Kit, SharesItsCuts) {
  for (const Mount mount : {Mount::kSabot, Mount::kTabBehind, Mount::kTabBeside, Mount::kFlat}) {
    const TableModel model = ModelWithBases(MountedBases(mount, 24));
    EXPECT_EQ(Printout(model, TabsAlone()).Markers().size(), 24U);
    EXPECT_LE(MakeKit(model, TabsAlone()).cuts, 24 * 9 / 4);
  }
}

TEST(Kit, PutsOneMarkerWhollyOnEachLabel) {
  for (const LabelSheet& sheet : kLabelSheets) {
    const int count = sheet.columns * sheet.rows;
    TableModel model = ModelWithBases(MountedBases(Mount::kFlat, count));
    model.marker_size = 12_mm;
    KitOptions options = TabsAlone();
    options.labels = sheet;
    const auto markers = Printout(model, options).Markers();
    ASSERT_EQ(std::ssize(markers), count) << sheet.name;
    const cv::Point2d across = markers.at(19 + count).centre - markers.at(20).centre;
    EXPECT_NEAR(across.x, sheet.pitch.value * (sheet.columns - 1), 0.3);
    EXPECT_NEAR(across.y, sheet.height.value * (sheet.rows - 1), 0.3);
    const double top = (SizeOf(sheet.paper).height - sheet.height * sheet.rows).value / 2;
    EXPECT_NEAR(markers.at(20).centre.y, top + sheet.height.value / 2, sheet.height.value / 2 - 8);
    EXPECT_THROW((void)MakeKit(ModelWithBases(MountedBases(Mount::kSabot, 1, 120_mm)), options),
                 InputError);
  }
}

TEST(Kit, WritesNamesAsTextInAnyScript) {
  for (const char* name : {"Гусары", "<b>A&B</b> (50%)"}) {
    const Printout printout(ModelWithBases({TabbedBase(20, {0_mm, -31_mm})}, name), TabsAlone());
    EXPECT_THAT(printout.Tool("pdftotext", "-q"), testing::HasSubstr(name));
  }
}

TEST(Kit, HasABoardThatCalibrationFindsWhole) {
  const Printout printout(BareTable(900_mm, 600_mm),
                          {.paper = Paper::kLetter, .guide = false, .anchors = false});
  ASSERT_EQ(printout.Pages().size(), 1U);
  const BoardView view = FindBoard(printout.Pages()[0], KitBoard());
  ASSERT_EQ(view.size(), 48U);
  EXPECT_NEAR((view.back().seen.v - view.front().seen.v) / kPrintedPixelsInAMillimetre, 7 * 24,
              0.2);
}

TEST(Kit, HasABoardWithNoMarkerOfAnyOtherFamily) {
  const BoardMarkers board = KitBoard().markers.value();
  std::vector<MarkerCells> on_board;
  for (MarkerId id = board.first; id.value < board.family.Count(); ++id.value)
    on_board.push_back(board.family.Cells(id));
  for (const std::string& name : MarkerFamily::Names()) {
    const MarkerFamily family(name);
    for (MarkerId id; family != board.family && id.value < family.Count(); ++id.value) {
      ASSERT_EQ(std::ranges::count(on_board, family.Cells(id)), 0) << name << id.value;
    }
  }
}

TEST(Kit, WarnsOfWhatWillNotWork) {
  const auto warnings = [](const Base& base, const char* family = "aruco_4x4_250") {
    TableModel model = ModelWithBases({base});
    model.marker_family = family;
    return MakeKit(model, {.guide = false, .anchors = false}).warnings;
  };
  EXPECT_THAT(warnings(TabbedBase(20, {0_mm, -31_mm})), testing::IsEmpty());
  EXPECT_THAT(warnings(TabbedBase(20, {0_mm, -28.5_mm})),
              testing::ElementsAre(testing::HasSubstr("white margin on Hussars")));
  EXPECT_THAT(warnings({.frontage = 60_mm, .depth = 40_mm}),
              testing::ElementsAre(testing::HasSubstr("no tab for Hussars")));
  EXPECT_THAT(warnings(TabbedBase(990, {}), "aruco_5x5_1000"),
              testing::ElementsAre(testing::HasSubstr("calibration board")));
}

TEST(Kit, RefusesAMarkerThatWouldHaveToBeShrunk) {
  TableModel model = BareTable(3000_mm, 2000_mm);
  model.table.anchors = {{{3}, {{300_mm, 300_mm}}, 200_mm}};
  EXPECT_THAT([&] { (void)MakeKit(model); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("anchor 3")));
}

}  // namespace
}  // namespace umpire::calibration
