#include "session/setup/photo/paired_photo.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "record/game_file.h"
#include "record/limits.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/overloaded.h"
#include "session/setup/edit/marker_allocation.h"
#include "vision/stills/photo.h"
#include "vision/stills/sheet.h"

namespace umpire::session {
namespace {

using calibration::PixelPoint;

// A click this near counts as on the thing. It takes in a base's tab, and the head of a figure that
// the camera sees from the side.
constexpr Millimetres kClickReach{25};

cv::Mat GreyOf(const cv::Mat& pixels) {
  cv::Mat grey;
  cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

// The printed kit's, in any family of markers.
bool ShowsKitAnchors(const cv::Mat& grey) {
  const TableModel any_table = BareTable(1800_mm, 1200_mm);
  // Two, since a lone square of a rug or a tile can pass for one.
  return vision::AnchorsInView(vision::MarkerReader(any_table), grey).size() >= 2 ||
         vision::ExplainUnreadAnchors(any_table, grey).has_value();
}

// The point of the ground that shows at `pixel`. A hill's top hides the lower ground behind it.
std::optional<TablePoint> GroundAt(const PairedPhoto& paired, PixelPoint pixel) {
  const calibration::Camera& camera = paired.survey.fitted.camera;
  std::optional<TablePoint> ground = Locate(camera, pixel);
  Millimetres highest;
  for (const Feature& hill : paired.game.terrain) {
    if (hill.is_line || hill.height <= highest) continue;
    const std::optional<TablePoint> top = Locate(camera, pixel, hill.height);
    if (!top || !Encloses(hill.points, *top)) continue;
    ground = top;
    highest = hill.height;
  }
  return ground;
}

std::optional<vision::MeasureTarget> PieceNear(const PairedPhoto& paired, TablePoint point) {
  std::optional<vision::MeasureTarget> nearest;
  Millimetres least = kClickReach;
  const auto offer = [&](vision::MeasureTarget thing, Millimetres distance) {
    if (distance >= least) return;
    nearest = thing;
    least = distance;
  };
  for (const auto& [base, place] : paired.survey.bases) {
    const UnitAt unit{base.unit, {{base.base, place.pose}}};
    offer(base.unit, GapBetween(paired.game, unit, point).length);
  }
  for (const vision::LocatedEntry& entry : paired.survey.entry_points) {
    offer(entry.entry, Distance(entry.at, point));
    if (entry.card) offer(entry.entry, Distance(entry.card->pose.at, point));
  }
  return nearest;
}

// Of several, the last, which is drawn on top.
std::optional<vision::MeasureTarget> TerrainAt(const Game& game, TablePoint point) {
  std::optional<vision::MeasureTarget> found;
  for (const FeatureId id : game.terrain.Ids()) {
    const Millimetres reach = game.terrain[id].is_line ? kClickReach / 2 : 0_mm;
    if (GapBetween(game, id, point).length <= reach) found = id;
  }
  return found;
}

// A 95% bound on the place of a clicked point: the pointing, and the camera's own error there, for
// which the survey's worst gap stands in. Zero for anything else.
Millimetres ClickBound(const PairedPhoto& paired, const vision::MeasureTarget& thing) {
  constexpr double kSigmasIn95 = 1.96;
  const auto* point = std::get_if<TablePoint>(&thing);
  if (point == nullptr) return {};
  const calibration::Camera& camera = paired.survey.fitted.camera;
  const double pixels = vision::ClickSigma({camera.lens.width, camera.lens.height}).value;
  const Millimetres pointing = PixelSpan(camera, *point).value_or(kClickReach) * pixels;
  return {std::hypot(kSigmasIn95 * pointing.value, paired.survey.exactness.worst_gap.value)};
}

}  // namespace

PairedPhoto PairPhoto(const cv::Mat& pixels, const std::filesystem::path& file) {
  return PairPhoto(pixels, file,
                   record::Match::IsMatch(file) ? record::Match::OpenReadOnly(file).CurrentGame()
                                                : record::ReadGame(file));
}

PairedPhoto PairPhoto(const cv::Mat& pixels, const std::filesystem::path& file, Game game) {
  PairedPhoto paired{file, std::move(game)};
  paired.marked_bases = CountMarkedBases(paired.game);
  try {
    paired.survey = vision::SurveyTable(ModelOf(paired.game), GreyOf(pixels));
  } catch (const InputError& refusal) {
    throw InputError("The photo cannot be measured with " + file.filename().string() + ": " +
                     refusal.what());
  }
  return paired;
}

PairedPhoto WithFurtherPhoto(PairedPhoto paired, const cv::Mat& pixels,
                             const std::filesystem::path& file) {
  if (paired.further.size() + 1 == record::limit::kCameras)
    throw InputError("That is as many photos as can be used together.");
  paired.further.push_back({file.filename().string(), GreyOf(vision::LoadPhoto(file).pixels)});
  std::vector<vision::SurveyPicture> pictures{{"The first photo", GreyOf(pixels)}};
  pictures.insert(pictures.end(), paired.further.begin(), paired.further.end());
  paired.survey = SurveyPictures(ModelOf(paired.game), pictures);
  return paired;
}

bool MarkersFit(const PairedPhoto& paired) {
  // A photo is often taken by hand, from another height than the game's own camera.
  const auto contradicts = [](const vision::SetupWarning& warning) {
    return warning.correction &&
           !std::holds_alternative<vision::CameraHeightIs>(*warning.correction);
  };
  const std::size_t found = paired.survey.bases.size();
  return found > 0 && 2 * found >= paired.marked_bases &&
         std::ranges::none_of(paired.survey.warnings, contradicts);
}

GameSearch SearchRecentGames(const cv::Mat& pixels, const std::vector<RecentFile>& recent) {
  constexpr int kMostTried = 5;
  GameSearch search;
  int tried = 0;
  for (const RecentFile& game : recent) {
    if (game.kind != RecentFile::Kind::kGame || ++tried > kMostTried) continue;
    try {
      const auto paired = std::make_shared<const PairedPhoto>(PairPhoto(pixels, game.file));
      search.has_anchors = true;
      if (MarkersFit(*paired)) search.fitting.push_back(paired);
    } catch (const InputError&) {
      continue;  // Not this game. If the player picks it, the reason is given then.
    }
  }
  search.has_anchors = search.has_anchors || ShowsKitAnchors(GreyOf(pixels));
  return search;
}

GameSearch SearchOneGame(const cv::Mat& pixels, const Game& game) {
  try {
    return {true, {std::make_shared<const PairedPhoto>(PairPhoto(pixels, "this game", game))}};
  } catch (const InputError&) {
    return {};
  }
}

std::optional<vision::MeasureTarget> ThingAt(const PairedPhoto& paired, PixelPoint pixel,
                                             bool point_only) {
  const std::optional<TablePoint> point = GroundAt(paired, pixel);
  if (!point) return std::nullopt;
  if (!point_only) {
    if (const auto piece = PieceNear(paired, *point)) return piece;
    if (const auto feature = TerrainAt(paired.game, *point)) return feature;
  }
  const Table& table = paired.game.table;
  const bool on_table =
      point->x >= 0_mm && point->x <= table.width && point->y >= 0_mm && point->y <= table.depth;
  return on_table ? std::optional<vision::MeasureTarget>(*point) : std::nullopt;
}

std::string NameOfThing(const Game& game, const vision::MeasureTarget& thing) {
  return std::visit(Overloaded{[&](UnitId id) { return game.units[id].name; },
                               [&](EntryId id) { return game.entry_points[id].name; },
                               [&](FeatureId id) { return game.terrain[id].name; },
                               [](TablePoint) { return std::string(); }},
                    thing);
}

vision::Evidence MeasureGap(const PairedPhoto& paired, const vision::MeasureTarget& from,
                            const vision::MeasureTarget& to, std::optional<Millimetres> limit,
                            const DraggedOutlines& dragged) {
  const Game& game = paired.game;
  if (from == to) throw InputError("Both ends are on the same thing. Click two different ones.");
  vision::Survey survey = paired.survey;
  std::vector<std::string> by_hand;
  for (auto& [base, place] : survey.bases) {
    const auto moved = dragged.find(base);
    const vision::MeasureTarget unit = base.unit;
    if (moved == dragged.end() || (unit != from && unit != to)) continue;
    const Degrees turn = Abs(TurnBetween(place.pose.facing, moved->second.facing));
    by_hand.push_back(fmt::format(
        "A player dragged the outline of {} by hand, {:.1f} mm{} from where its marker puts it.",
        game.units[base.unit].name, Distance(place.pose.at, moved->second.at).value,
        turn > 0_deg ? fmt::format(" and {:.1f}°", turn.value) : ""));
    place.pose = moved->second;
    place.errors.reset();
    place.plus_minus = ClickBound(paired, place.pose.at);
  }
  vision::Measurement measured = Measure(ModelOf(game), survey, from, to);
  vision::Evidence& evidence = measured.evidence;
  evidence.notes.insert(evidence.notes.begin(), by_hand.begin(), by_hand.end());
  const double clicks = std::hypot(ClickBound(paired, from).value, ClickBound(paired, to).value);
  if (clicks > 0) {
    SetMeasurement(evidence, evidence.length, {std::hypot(evidence.plus_minus.value, clicks)});
    measured.seen_plus_minus = {std::hypot(measured.seen_plus_minus.value, clicks)};
    evidence.notes.emplace_back(
        "A clicked point is taken to be on the ground, and the bound allows for the click.");
  }
  const Millimetres length = limit.value_or(CriticalDistance(game));
  evidence.limit = {length, limit ? "given by the players" : SourceOfCriticalDistance(game),
                    Judge(measured, length)};
  if (game.rules.set && !limit) evidence.limit.reset();
  for (const vision::SurveyPicture& other : paired.further)
    evidence.notes.push_back("Measured together with " + other.name + ".");
  for (const vision::SetupWarning& warning : paired.survey.warnings) {
    evidence.notes.push_back(warning.text);
  }
  return evidence;
}

}  // namespace umpire::session
