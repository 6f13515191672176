#include "vision/stills/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/commands/commands.h"
#include "app/commands/measuring_options.h"
#include "app/surveyed_photo.h"
#include "calibration/lens_file.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

// `beyond` is how far outside the picture it may be, as a share of the picture.
calibration::PixelPoint TypedPixel(const std::string& typed, const cv::Mat& picture,
                                   double beyond) {
  calibration::PixelPoint pixel;
  try {
    const auto halves = SplitPoint(typed);
    if (!halves) throw InputError("Give pixels from the left and from the top, such as 640,360.");
    pixel = {record::ParseNumber(halves->first), record::ParseNumber(halves->second)};
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{} is not a point in the photo. {}", record::Quoted(typed), error.what()));
  }
  if (std::max(std::abs(pixel.u / picture.cols - 0.5), std::abs(pixel.v / picture.rows - 0.5)) >
      0.5 + beyond) {
    throw InputError(
        fmt::format("The point {} is outside the photo, which is {} x {}. Give pixels from the "
                    "left and from the top.",
                    record::Quoted(typed), picture.cols, picture.rows));
  }
  return pixel;
}

vision::SheetCorners CornersOfSheet(const Arguments& arguments, const cv::Mat& picture) {
  if (!arguments.Has("--corners")) {
    if (const auto found = vision::FindSheet(picture)) return *found;
    throw InputError(fmt::format(
        "{}: no A4 or Letter sheet was found. Lay a pale one flat on darker ground with all four "
        "edges in view, or give its corners with --corners.",
        arguments.One("IMAGE")));
  }
  const std::vector<std::string>& typed = arguments.All("--corners");
  if (typed.size() != 4) {
    throw InputError(
        fmt::format("--corners: this takes four points, not {}. Write them after A and B, as in "
                    "--corners 100,80 700,90 720,500 90,480.",
                    typed.size()));
  }
  vision::SheetCorners corners{.doubt = vision::ClickSigma(picture.size())};
  for (std::size_t i = 0; i < typed.size(); ++i)
    corners.at.at(i) = TypedPixel(typed[i], picture, 0.1);
  return corners;
}

nlohmann::ordered_json SheetJson(const vision::Sheet& sheet, const vision::Evidence& evidence) {
  nlohmann::ordered_json json = GapJson(evidence);
  if (evidence.limit) {
    json.update({{"within_limit", WordFor(evidence.limit->within)},
                 {"limit_mm", evidence.limit->length.value}});
  }
  json["paper"] = record::WordKey(PaperName(sheet.paper));
  for (const calibration::PixelPoint corner : sheet.corners) {
    json["corners"].push_back({std::round(corner.u * 10) / 10, std::round(corner.v * 10) / 10});
  }
  json["notes"] = evidence.notes;
  return json;
}

void RunSheet(const Arguments& arguments) {
  const std::optional<session::PictureFile> picture = PictureOption(arguments);
  const auto [limit, display, bare, warnings] =
      ReadLimitAndUnit(arguments, DisplayUnit::kMillimetres);
  for (const std::string& warning : warnings) Warn(warning);
  const std::optional<Millimetres> height = LengthOption(arguments, "--height");
  const std::optional<Millimetres> height_of_b = LengthOption(arguments, "--height-b");

  vision::SheetOptions options;
  if (const auto paper = arguments.Optional("--paper"))
    options.paper = calibration::ParsePaper(*paper);
  const vision::Photo photo = vision::LoadPhoto(arguments.One("IMAGE"));
  if (const auto lens = arguments.Optional("--lens")) {
    options.lens = AdaptLensToPicture(calibration::ReadLens(*lens), photo.Shape(), *lens);
  }
  const vision::SheetPoint from{TypedPixel(arguments.One("A"), photo.pixels, 0), height};
  const vision::SheetPoint to{TypedPixel(arguments.One("B"), photo.pixels, 0),
                              height_of_b ? height_of_b : height};

  const vision::Sheet sheet = FitSheet(photo, CornersOfSheet(arguments, photo.pixels), options);
  vision::Evidence evidence = MeasureOnSheet(sheet, from, to);
  evidence.display = display;
  if (limit)
    evidence.limit = {*limit, "given with --limit",
                      vision::IsWithin(evidence.length, evidence.plus_minus, *limit)};
  if (picture)
    picture->Save(
        DrawEvidenceOnImage(arguments.One("IMAGE"), evidence, photo.pixels, sheet.fitted.camera));

  if (arguments.Has("--json")) {
    PrintJson(SheetJson(sheet, evidence));
    return;
  }
  PrintEvidence(evidence);
  for (const std::string& note : evidence.notes) fmt::print("{}\n", note);
  if (!picture && !arguments.Has("--corners"))
    fmt::print(
        "Any pale oblong can pass for the sheet. To see that outline, add --picture gap.png.\n");
  const auto is_other_paper = [&](const vision::SheetReading& rival) {
    return rival.paper != sheet.paper;
  };
  if (std::ranges::any_of(sheet.rivals, is_other_paper))
    fmt::print("For a tighter bound, add --paper a4 or --paper letter.\n");
}

}  // namespace

Subcommand SheetCommand() {
  return {
      .name = "sheet",
      .summary = "Settle a dispute with no markers: measure on a photo with a sheet of paper in it",
      .example =
          "umpire sheet samples/sheet/photo.jpg 613,841 979,678 --height 3 --picture gap.png",
      .parameters = {ImageParameter(),
                     {.name = "A",
                      .help = "A point in the photo, in pixels from the left and the top: 412,630",
                      .required = true},
                     {.name = "B", .help = "Another", .required = true},
                     {.name = "--height",
                      .help = "How far above the table the points are, in mm unless it has a unit "
                              "(default: 0 to 4)",
                      .value_name = "LENGTH"},
                     {.name = "--height-b",
                      .help = "The height of B, if it differs",
                      .value_name = "LENGTH"},
                     {.name = "--paper",
                      .help = "a4 or letter (default: told from the photo)",
                      .value_name = "SIZE"},
                     {.name = "--corners",
                      .help = "The sheet's four corners, if it cannot be found",
                      .takes = Takes::kSeveral,
                      .value_name = "POINT"},
                     LimitParameter(),
                     DisplayParameter(),
                     LensParameter(),
                     EvidenceParameter(),
                     JsonParameter()},
      .run = RunSheet};
}

}  // namespace umpire::app
