#include <fmt/core.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/commands/commands.h"
#include "app/commands/measuring_options.h"
#include "app/surveyed_photo.h"
#include "record/numbers.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "vision/stills/dispute.h"
#include "vision/survey/exactness.h"
#include "vision/survey/table_stitcher.h"

namespace umpire::app {
namespace {

struct NamedThing {
  std::string kind, name;
  vision::MeasureTarget thing;
};

std::vector<NamedThing> NamedThings(const Game& game) {
  std::vector<NamedThing> things;
  for (const UnitId id : game.units.Ids()) things.push_back({"unit", game.units[id].name, id});
  for (const EntryId id : game.entry_points.Ids())
    things.push_back({"entry", game.entry_points[id].name, id});
  for (const FeatureId id : game.terrain.Ids())
    things.push_back({"terrain", game.terrain[id].name, id});
  return things;
}

TablePoint TypedPoint(const Game& game, const std::string& typed,
                      const std::pair<std::string, std::string>& halves, DisplayUnit bare) {
  TablePoint point;
  try {
    point = {record::ParseLength(halves.first, bare), record::ParseLength(halves.second, bare)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is neither a name in the game nor a point such as 900,600: {}",
                                 record::Quoted(typed), error.what()));
  }
  if (point.x < 0_mm || point.y < 0_mm || point.x > game.table.width ||
      point.y > game.table.depth) {
    throw InputError(fmt::format(
        "The point {} is off the table, which runs from its south-west corner to {}. Give the "
        "distance east first, then north.",
        record::Quoted(typed), FormatPoint({game.table.width, game.table.depth}, game.display)));
  }
  return point;
}

vision::MeasureTarget FindThing(const Game& game, const std::string& typed, DisplayUnit bare) {
  std::vector<NamedThing> found;
  std::vector<std::string> names;
  const std::string key = record::NameKey(typed);
  for (const NamedThing& thing : NamedThings(game)) {
    if (key == record::NameKey(thing.name) || key == record::NameKey(thing.kind + ":" + thing.name))
      found.push_back(thing);
    names.push_back(thing.name);
  }
  if (found.size() == 1) return found.front().thing;
  if (found.size() > 1) {
    throw InputError(fmt::format("More than one thing is called {}. Say which, as in {} or {}.",
                                 record::Quoted(typed),
                                 record::Quoted(found[0].kind + ":" + found[0].name),
                                 record::Quoted(found[1].kind + ":" + found[1].name)));
  }
  if (const auto halves = SplitPoint(typed);
      halves && halves->first.find_first_of("0123456789") != std::string::npos) {
    return TypedPoint(game, typed, *halves, bare);
  }
  throw InputError(fmt::format(
      "The game has no unit, entry point or terrain called {}. {}", record::Quoted(typed),
      names.empty() ? "Give a point, such as 900,600." : record::Suggest(typed, names)));
}

vision::ZoneMeasurement ZoneBetween(const SurveyedPhoto& table, vision::MeasureTarget a,
                                    vision::MeasureTarget b, bool unopposed) {
  if (std::holds_alternative<EntryId>(a)) std::swap(a, b);
  if (!std::holds_alternative<UnitId>(a) || !std::holds_alternative<EntryId>(b)) {
    throw InputError("--zone tests where a unit has deployed. Name one unit and one entry point.");
  }
  return MeasureZone(ModelOf(table.game), table.survey, std::get<UnitId>(a), std::get<EntryId>(b),
                     DeploymentZoneSize(table.game, unopposed),
                     SourceOfCriticalDistance(table.game));
}

struct ZoneRow {
  const char* key;
  const char* label;
  const char* rule;
  vision::ZoneTest vision::ZoneMeasurement::* test;
};

constexpr std::array<ZoneRow, 3> kZoneRows{{
    {"width", "to the side", "deploy-too-wide", &vision::ZoneMeasurement::width},
    {"depth", "in from the edge", "deploy-too-deep", &vision::ZoneMeasurement::depth},
    {"table", "off the table", "off-table", &vision::ZoneMeasurement::table},
}};

nlohmann::ordered_json ZoneJson(const vision::ZoneMeasurement& zone) {
  nlohmann::ordered_json json;
  for (const ZoneRow& row : kZoneRows) {
    const vision::ZoneTest& test = zone.*row.test;
    json[row.key] = {{"within", WordFor(test.within)},
                     {"rule", row.rule},
                     {"limit_mm", test.limit.value},
                     {"by_mm", test.by.value},
                     {"plus_minus_mm", test.plus_minus.value}};
  }
  return json;
}

void PrintZone(const vision::ZoneMeasurement& zone, DisplayUnit display) {
  fmt::print("Deployment zone: {}.\n", VerdictOf(zone.evidence));
  for (const ZoneRow& row : kZoneRows) {
    const vision::ZoneTest& test = zone.*row.test;
    const bool is_table = row.test == &vision::ZoneMeasurement::table;
    if (is_table && test.within == vision::Within::kYes) continue;
    fmt::print("  It reaches {} {}{}.\n",
               FormatMeasurement(std::max(0_mm, test.limit + test.by), test.plus_minus, display),
               row.label,
               is_table ? "" : ", and the limit is " + FormatLength(test.limit, display));
  }
}

// On a photo that shows both ends, or else on all of them squared to the table.
cv::Mat DrawOnBestPhoto(vision::Evidence evidence, const SurveyedPhoto& table,
                        std::span<const std::string> files) {
  std::vector<std::string> names;
  for (const std::string& file : files)
    names.push_back(std::filesystem::path(file).filename().string());
  if (files.size() > 1)
    evidence.notes.push_back(
        fmt::format("Measured by these together: {}.", fmt::join(names, ", ")));
  std::vector<vision::FrameOfCamera> frames;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const calibration::Camera& camera = table.survey.views[i].fitted.camera;
    if (files.size() == 1 ||
        (vision::InView(camera, evidence.from.at) && vision::InView(camera, evidence.to.at))) {
      return DrawEvidenceOnImage(files[i], evidence, table.photos[i].pixels, camera);
    }
    frames.push_back(
        {{{}, table.photos[i].pixels}, std::make_shared<const calibration::Camera>(camera)});
  }
  const cv::Size size = vision::SizeOfTablePicture(table.game.table, 4000);
  return DrawEvidence(evidence, vision::TableStitcher(table.game.table, size).Stitch(frames),
                      table.game.table);
}

void RunMeasure(const Arguments& arguments) {
  const std::optional<session::PictureFile> picture = PictureOption(arguments);
  const std::vector<std::string>& words = arguments.All("IMAGE");
  if (words.size() < 3)
    throw InputError(
        "Name a photo, and then the two things to measure between, as in: photo.jpg Guard Hussars");
  const std::span files = std::span(words).first(words.size() - 2);
  if (std::error_code unread; files.size() > 1 && !std::filesystem::exists(files.back(), unread)) {
    throw InputError(
        fmt::format("{}: there is no such photo. If it is part of a name, put that name in quotes.",
                    files.back()));
  }
  SurveyedPhoto table = SurveyPhotos(arguments, files);
  const LimitAndUnit asked = ReadLimitAndUnit(arguments, table.game.display);
  const std::optional<Millimetres> limit = asked.limit;
  table.game.display = asked.display;
  const Game& game = table.game;
  const vision::MeasureTarget from = FindThing(game, words[files.size()], asked.bare);
  const vision::MeasureTarget to = FindThing(game, words.back(), asked.bare);
  if (from == to)
    throw InputError(fmt::format("{} is named twice. Name two different things.",
                                 record::Quoted(words[files.size()])));
  // These come first, since they may be why something is not found.
  std::vector<std::string> warnings = WarningsOf(table.survey);
  warnings.insert(warnings.end(), asked.warnings.begin(), asked.warnings.end());
  for (const std::string& warning : warnings) Warn(warning);

  const vision::Measurement measured = Measure(ModelOf(game), table.survey, from, to);
  for (const std::string& warning : measured.warnings) Warn(warnings.emplace_back(warning));
  const vision::Within critical = Judge(measured, CriticalDistance(game));
  vision::Evidence evidence = measured.evidence;
  evidence.limit =
      limit
          ? vision::EvidenceLimit{*limit, "given with --limit", Judge(measured, *limit)}
          : vision::EvidenceLimit{CriticalDistance(game), SourceOfCriticalDistance(game), critical};
  if (game.rules.set && !limit) evidence.limit.reset();
  std::optional<vision::ZoneMeasurement> zone;
  if (arguments.Has("--zone") || arguments.Has("--unopposed"))
    zone = ZoneBetween(table, from, to, arguments.Has("--unopposed"));

  vision::Evidence shown = zone ? zone->evidence : evidence;
  for (const vision::SetupWarning& warning : table.survey.warnings)
    shown.notes.push_back(warning.text);
  if (picture) picture->Save(DrawOnBestPhoto(shown, table, files));

  if (!arguments.Has("--json")) {
    if (zone && !limit) evidence.limit.reset();
    PrintEvidence(evidence);
    if (zone) PrintZone(*zone, game.display);
    return;
  }
  nlohmann::ordered_json json = GapJson(evidence);
  json["within_critical_distance"] = WordFor(critical);
  json["critical_distance_mm"] = CriticalDistance(game).value;
  if (limit)
    json.update({{"within_limit", WordFor(evidence.limit->within)}, {"limit_mm", limit->value}});
  if (zone) json.update({{"within_zone", WordFor(zone->within)}, {"zone", ZoneJson(*zone)}});
  json["warnings"] = warnings;
  PrintJson(json);
}

}  // namespace

Subcommand MeasureCommand() {
  return {.name = "measure",
          .summary = "Settle a dispute: the gap between two things in a photo of the table",
          .example =
              "umpire measure samples/table/game.yaml samples/table/photo.jpg \"Blue 31\" Knoll "
              "--picture gap.png",
          .parameters = {GameParameter(),
                         {.name = "IMAGE",
                          .help = "One photo or several, and then the two ends: each a unit, entry "
                                  "point or terrain feature, or a point such as 900,600",
                          .takes = Takes::kSeveral,
                          .required = true,
                          .value_name = "... A B"},
                         LimitParameter(),
                         DisplayParameter(),
                         {.name = "--zone",
                          .help = "Say whether the unit is in the entry point's deployment zone",
                          .takes = Takes::kNothing},
                         {.name = "--unopposed",
                          .help = "As --zone, for a zone that reaches the centre line",
                          .takes = Takes::kNothing},
                         LensesParameter(),
                         EvidenceParameter(),
                         JsonParameter()},
          .run = RunMeasure};
}

}  // namespace umpire::app
