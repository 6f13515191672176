#include "record/report/maps.h"

#include <algorithm>

#include "record/report/svg_map.h"
#include "rules/game/sets/marks.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

TableBox WholeTable(const Game& game) { return {{}, {game.table.width, game.table.depth}}; }

TableBox BoxOfBase(const Base& base, Pose pose) {
  const Millimetres right = base.frontage / 2;
  const Millimetres forward = base.depth / 2;
  return TableBox::Around({ToTable(pose, {right, forward}), ToTable(pose, {-right, forward}),
                           ToTable(pose, {right, -forward}), ToTable(pose, {-right, -forward})});
}

// `inner` with more ground round it, so as to be at least `shape` times as wide as it is deep.
TableBox Widened(const TableBox& inner, double shape) {
  const TableVector more{std::max(0_mm, inner.Size().y * shape - inner.Size().x) / 2, 0_mm};
  return {inner.south_west - more, inner.north_east + more};
}

const char* StyleOfFeature(const Feature& feature) {
  if (feature.is_line) return feature.barrier || feature.blocks_sight ? "wall" : "track";
  if (feature.height > 0_mm) return "hill";
  if (feature.blocks_sight) return "wood";
  if (!feature.going) return "ground";
  if (feature.going->others == Going::kImpassable) return "impassable";
  return feature.going == GoingTable{} ? "ground" : "rough";
}

// The bases that a unit's poses in a ruling belong to: those that it had not lost.
std::vector<Base> SurvivingBases(const Game& game, const MatchState& state, UnitId unit) {
  std::vector<Base> bases;
  for (const std::size_t base : BasesLeft(game, state, unit)) {
    bases.push_back(game.units[unit].bases[base]);
  }
  return bases.empty() ? game.units[unit].bases : bases;
}

class MapPainter {
 public:
  MapPainter(const Game& game, const MatchState& state, const TableBox& view, int pixels_wide)
      : game_(game), state_(state), svg_(view, pixels_wide) {}

  void DrawGround() {
    svg_.Box(WholeTable(game_), "table");
    for (const Outline& parking : game_.table.parking) svg_.Polygon(parking, "parking");
    for (const Feature& feature : game_.terrain) {
      const TableBox box = TableBox::Around(feature.points);
      if (!svg_.Shows(box.Grown(1_mm))) continue;
      if (feature.is_line) {
        svg_.Line(feature.points, StyleOfFeature(feature));
      } else {
        svg_.Polygon(feature.points, std::string("feature ") + StyleOfFeature(feature));
      }
      NamePlace(feature.name, box.Centre());
    }
    DrawSectorsAndRoads();
    DrawMarks(sets::StandingMarks(game_, state_));
  }

  void DrawPicture(std::string_view picture) {
    svg_.Picture(WholeTable(game_), picture);
    piece_style_ = "piece traced ";
    DrawSectorsAndRoads();
    DrawMarks(sets::StandingMarks(game_, state_));
  }

  void DrawMarks(const std::vector<sets::TableMark>& marks) {
    for (const sets::TableMark& mark : marks) {
      const TableBox box = TableBox::Around(mark.points);
      if (mark.base || !svg_.Shows(box.Grown(1_mm))) continue;
      const std::string colour = mark.side ? ColourOf(game_, *mark.side) : "plain";
      if (mark.IsLine()) {
        svg_.Line(mark.points, mark.side ? "shaft " + colour : "measured");
      } else {
        svg_.Polygon(mark.points,
                     (mark.kind == sets::TableMark::Kind::kRing ? "ghost " : "sector ") + colour);
      }
      const TablePoint top = std::ranges::max(mark.points, {}, &TablePoint::y);
      if (!mark.label.empty())
        NamePlace(mark.label, mark.kind == sets::TableMark::Kind::kRing ? top : box.Centre());
    }
  }

  void DrawUnits() {
    for (const UnitId id : game_.units.Ids()) {
      const Unit& unit = game_.units[id];
      std::vector<TablePoint> corners;
      for (const PlacedBase& placed : state_.units[id].poses) {
        const TableBox box = BoxOfBase(unit.bases[placed.base], placed.pose);
        if (!svg_.Shows(box)) continue;
        const bool unsure = placed.assumed || state_.units[id].hidden;
        svg_.Piece(unit.bases[placed.base], placed.pose,
                   piece_style_ + Colour(id) + (unsure ? " unsure" : ""), unit.name);
        corners.insert(corners.end(), {box.south_west, box.north_east});
      }
      if (corners.empty()) continue;
      svg_.Occupy(TableBox::Around(corners));
      labels_.push_back({unit.name, TableBox::Around(corners), "name " + Colour(id)});
    }
  }

  void DrawPoses(UnitId unit, const std::vector<Pose>& poses, const std::string& style) {
    const std::vector<Base> bases = SurvivingBases(game_, state_, unit);
    for (std::size_t i = 0; i < poses.size(); ++i) {
      svg_.Piece(bases[std::min(i, bases.size() - 1)], poses[i], style);
    }
  }

  void DrawMove(const Ruling& ruling) {
    DrawPoses(*ruling.unit, ruling.began, "ghost " + Colour(*ruling.unit));
    svg_.Arrow(ruling.path, ruling.verdict == Verdict::kLegal ? Colour(*ruling.unit) : "fault");
  }

  void DrawFire(const action::Fire& fire) {
    svg_.Piece({BaseShape::kRound, fire.radius * 2, fire.radius * 2}, {fire.at}, "fire");
    svg_.Dot(fire.at, "fire");
  }

  void DrawEvidence(const Ruling& ruling, const Finding& finding) {
    if (ruling.unit) DrawPoses(*ruling.unit, finding.stop_poses, "lawful");
    if (!finding.nearest) return;
    const auto [from, to] = *finding.nearest;
    svg_.Line({from, to}, "measured");
    svg_.Dot(from, "end");
    svg_.Dot(to, "end");
    const TablePoint middle = from + (to - from) * 0.5;
    labels_.push_back({FormatLength(Distance(from, to), game_.display), {middle, middle}, "name"});
  }

  [[nodiscard]] Html Finish(const std::string& description) {
    svg_.ScaleBar(game_.display);
    for (const auto* list : {&labels_, &places_}) {
      for (const auto& [text, thing, style] : *list) svg_.Label(text, thing, style);
    }
    return svg_.Svg(description);
  }

 private:
  struct WantedLabel {
    std::string text;
    TableBox thing;
    std::string style;
  };

  [[nodiscard]] std::string Colour(UnitId unit) const {
    return ColourOf(game_, game_.units[unit].owner);
  }

  void NamePlace(const std::string& name, TablePoint at) {
    const TableBox box = TableBox{at, at}.Grown(10_mm);
    if (svg_.Shows(box)) places_.push_back({name, box, "place"});
  }

  void DrawSectorsAndRoads() {
    for (const NeutralId id : game_.neutrals.Ids()) {
      const Neutral& neutral = game_.neutrals[id];
      if (neutral.sector.empty()) continue;
      svg_.Polygon(neutral.sector, std::string("sector ") + ColourOf(game_, id));
      NamePlace(neutral.name, TableBox::Around(neutral.sector).Centre());
    }
    for (const EntryPoint& entry : game_.entry_points) {
      if (!entry.at) continue;
      svg_.Dot(*entry.at, std::string("entry ") + (entry.side ? ColourOf(game_, *entry.side) : ""));
      NamePlace(entry.name, *entry.at);
    }
  }

  const Game& game_;
  const MatchState& state_;
  SvgMap svg_;
  std::string piece_style_ = "piece ";
  std::vector<WantedLabel> labels_, places_;  // Units have first choice of the room.
};

// A move that was adjusted is judged again from where it began, and only its last try is drawn.
bool WasAdjusted(const Ruling& move, const RoundOfPlay& round) {
  const Ruling* last = &move;
  for (const PlayedStep& other : round.steps) {
    if (other.ruling->unit == move.unit && other.ruling->began == move.began) last = other.ruling;
  }
  return last != &move;
}

std::vector<TablePoint> PlacesConcerned(const Game& game, const PlayedStep& played) {
  const Ruling& ruling = *played.ruling;
  std::vector<TablePoint> places = ruling.path;
  for (const auto* poses : {&ruling.poses, &ruling.began}) {
    for (const Pose& pose : *poses) places.push_back(pose.at);
  }
  for (const Finding& finding : ruling.findings) {
    for (const Pose& pose : finding.stop_poses) places.push_back(pose.at);
    if (finding.nearest) places.insert(places.end(), {finding.nearest->from, finding.nearest->to});
    const auto* entry = finding.with ? std::get_if<EntryId>(&*finding.with) : nullptr;
    if (entry && game.entry_points[*entry].at) places.push_back(*game.entry_points[*entry].at);
  }
  if (const auto* fire = std::get_if<action::Fire>(played.action)) {
    const TableBox reach = TableBox{fire->at, fire->at}.Grown(fire->radius);
    places.insert(places.end(), {reach.south_west, reach.north_east});
  }
  return places;
}

// `view` moved along one axis so that it shows as little as it can from beyond the table.
Millimetres ShiftOntoTable(Millimetres low, Millimetres high, Millimetres table) {
  constexpr Millimetres kBorder{20};
  constexpr Millimetres kMost{70};  // Less than the ground left round what must be seen.
  return std::clamp(-kBorder - low, 0_mm, kMost) - std::clamp(high - table - kBorder, 0_mm, kMost);
}

TableBox CloseUpView(const Game& game, const std::vector<TablePoint>& places) {
  constexpr double kShape = 4.0 / 3;
  if (places.empty()) return Widened(WholeTable(game), kShape);
  const TableBox wide = Widened(TableBox::Around(places).Grown(110_mm), kShape);
  const TableVector half{wide.Size().x / 2, wide.Size().x / kShape / 2};
  const TablePoint low = wide.Centre() - half;
  const TablePoint high = wide.Centre() + half;
  const TableVector shift{ShiftOntoTable(low.x, high.x, game.table.width),
                          ShiftOntoTable(low.y, high.y, game.table.depth)};
  return {low + shift, high + shift};
}

}  // namespace

Html RoundMap(const Game& game, const RoundOfPlay& round) {
  const Millimetres border = std::max(game.table.width, game.table.depth) / 42;
  MapPainter map(game, round.end, Widened(WholeTable(game).Grown(border), 1.2), 960);
  map.DrawGround();
  if (round.number == 0 && round.end.phase != Phase::kSetup) map.DrawMarks(sets::ZoneMarks(game));
  for (const PlayedStep& played : round.steps) {
    if (const auto* fire = std::get_if<action::Fire>(played.action)) map.DrawFire(*fire);
  }
  map.DrawUnits();
  for (const PlayedStep& played : round.steps) {
    const Ruling& ruling = *played.ruling;
    if (!ruling.unit || ruling.began.empty()) continue;
    if (IsDisputed(ruling) || !WasAdjusted(ruling, round)) map.DrawMove(ruling);
  }
  return map.Finish(round.number == 0 ? "The table as it was set up"
                                      : "The table after round " + std::to_string(round.number));
}

Html MapKey() {
  return {R"(<p class="key">
<span><svg viewBox="0 0 34 18"><g class="piece"><path d="M4 3h26v12H4z"/><path class="front" d="M4 3h26"/></g></svg>unit, with its front marked</span>
<span><svg viewBox="0 0 34 18"><path class="ghost" d="M4 3h26v12H4z"/></svg>where it began</span>
<span><svg viewBox="0 0 34 18"><path class="shaft" d="M2 9h20"/><path class="head" d="M32 9l-10-5v10z"/></svg>move</span>
<span><svg viewBox="0 0 34 18"><path class="shaft fault" d="M2 9h20"/><path class="head fault" d="M32 9l-10-5v10z"/></svg>illegal or close move</span>
<span><svg viewBox="0 0 34 18"><path class="lawful" d="M4 3h26v12H4z"/></svg>where it should stand</span>
<span><svg viewBox="0 0 34 18"><circle class="fire" cx="17" cy="9" r="8"/></svg>fire</span>
</p>
)",
          {}};
}

Html CloseUp(const Game& game, const MatchState& after, const PlayedStep& played,
             std::string_view picture) {
  const Ruling& ruling = *played.ruling;
  const std::vector<TablePoint> places = PlacesConcerned(game, played);
  if (places.empty() && picture.empty()) return {};
  MapPainter map(game, after, CloseUpView(game, places), 480);
  if (picture.empty()) {
    map.DrawGround();
  } else {
    map.DrawPicture(picture);
  }
  if (const auto* fire = std::get_if<action::Fire>(played.action)) map.DrawFire(*fire);
  if (!places.empty()) map.DrawUnits();
  if (ruling.unit) map.DrawMove(ruling);
  if (game.rules.set && ruling.length && after.units[*ruling.unit].move)
    map.DrawMarks(
        sets::MarksForMove(game, after, *ruling.unit, after.units[*ruling.unit].move->from));
  for (const Finding& finding : ruling.findings) map.DrawEvidence(ruling, finding);
  return map.Finish("Step " + std::to_string(ruling.step) + ", close up");
}

}  // namespace umpire::record
