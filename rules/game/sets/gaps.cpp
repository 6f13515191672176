#include "rules/game/sets/gaps.h"

#include <algorithm>
#include <cctype>

#include "rules/table/measure.h"
#include "rules/table/shapes.h"

namespace umpire::sets {
namespace {

using geometry::Obstacle;

bool IsNamed(const Feature& feature, const std::string& type) {
  const auto is = [&](const std::string& name) {
    return std::ranges::equal(name, type, {}, [](unsigned char letter) {
      return static_cast<char>(std::tolower(letter));
    });
  };
  return type.empty() || is(feature.name) ||
         (feature.kind && is(FeatureOfKind(*feature.kind).name));
}

// The lines between quarters leave a rectangle's corners at 45 degrees.
Arc QuarterHolding(const Base& base, Pose pose, TablePoint point) {
  const LocalPoint local = ToLocal(pose, point);
  if (Abs(local.right) - base.frontage / 2 > Abs(local.forward) - base.depth / 2)
    return Arc::kFlank;
  return local.forward > 0_mm ? Arc::kFront : Arc::kRear;
}

struct StandingBase {
  const Base& base;
  Pose pose;
};

// A base is in the quarter that holds its centre, and ahead if any of it is in the strip.
bool IsInArc(StandingBase owner, Arc arc, StandingBase other, Millimetres tolerance) {
  if (arc != Arc::kAhead) return QuarterHolding(owner.base, owner.pose, other.pose.at) == arc;
  Base strip{
      .frontage = owner.base.frontage - 2 * tolerance,
      .depth = 2 * Distance(owner.pose.at, other.pose.at) + other.base.depth + other.base.frontage};
  const Pose middle{ToTable(owner.pose, {.forward = (owner.base.depth + strip.depth) / 2}),
                    owner.pose.facing};
  return SignedSeparation(geometry::ShapeOf(strip, middle),
                          geometry::ShapeOf(other.base, other.pose))
             .distance < 0;
}

// Of the party, the bases that stand as the test's arcs ask.
Obstacle PartInArcs(const GapTest& test, const Stance& stance, std::size_t i, UnitId other) {
  const StandingBase ours{stance.BaseAt(i), stance.poses[i].pose};
  const Millimetres tolerance = stance.game.rules.tolerance;
  Obstacle part;
  for (const PlacedBase& placed : stance.state.units[other].poses) {
    const StandingBase theirs{stance.game.units[other].bases[placed.base], placed.pose};
    if (test.in_their && !IsInArc(theirs, *test.in_their, ours, tolerance)) continue;
    if (test.in_our && !IsInArc(ours, *test.in_our, theirs, tolerance)) continue;
    part.AddPiece(geometry::ShapeOf(theirs.base, theirs.pose));
  }
  return part;
}

bool IsFarOff(const Party& party, const geometry::Box& own, Measuring measuring) {
  return !own.Grown((party.limit + measuring.plus_minus).value).Meets(party.shape.Bounds());
}

Excess ExcessOverNearest(const GapTest& test, const Stance& stance, const std::string& when) {
  const Table& table = stance.game.table;
  Excess least{.rule = Rule::kShortOfContact,
               .by = table.width + table.depth,
               .fault = when + " out of reach of whatever this kind of move must be near"};
  for (const Party& party : PartiesTo(test, stance)) {
    if (!geometry::BoundsOf(geometry::ShapesOf(stance.game.units[stance.unit].bases, stance.poses))
             .Grown((least.by + party.limit).value)
             .Meets(party.shape.Bounds()))
      continue;
    const std::optional<MeasuredGap> gap = GapTo(party, test, stance);
    if (!gap || gap->length - party.limit >= least.by) continue;
    least = {Rule::kShortOfContact,
             gap->length - party.limit,
             party.limit,
             party.subject,
             gap->span,
             when + (party.limit > 0_mm ? " {by} too far from {with}, and must be within {limit}"
                                        : " {by} short of touching {with}"),
             std::ranges::any_of(stance.poses, &PlacedBase::assumed)};
  }
  return least;
}

}  // namespace

std::vector<Party> PartiesTo(const GapTest& test, const Stance& stance) {
  const Game& game = stance.game;
  const auto limit_for = [&](const Unit& owner) {
    return test.limit.value_or(GameLength{}).For(owner.bases.front());
  };
  std::vector<Party> parties;
  if (test.whom == Whom::kTerrain) {
    for (const FeatureId id : game.terrain.Ids()) {
      if (IsNamed(game.terrain[id], test.type))
        parties.push_back(
            {id, geometry::ObstacleOf(game.terrain[id]), limit_for(game.units[stance.unit])});
    }
    return parties;
  }
  for (const UnitId id : game.units.Ids()) {
    const UnitState& other = stance.state.units[id];
    const Whom whom =
        other.side == stance.state.units[stance.unit].side ? Whom::kFriends : Whom::kEnemies;
    if (id == stance.unit || other.poses.empty() ||
        (test.whom != whom && test.whom != Whom::kUnits))
      continue;
    if (!test.type.empty() && game.units[id].type != test.type) continue;
    parties.push_back({id,
                       geometry::ObstacleOf(geometry::ShapesOf(game.units[id].bases, other.poses)),
                       limit_for(game.units[test.in_their ? id : stance.unit])});
  }
  return parties;
}

std::vector<geometry::Chain> ArcOf(const Base& base, Pose pose, Arc arc, Millimetres reach) {
  const Millimetres across = base.frontage / 2, along = base.depth / 2;
  const Millimetres spread = arc == Arc::kAhead ? 0_mm : reach;
  const auto quarter = [&](Degrees turn, Millimetres half, Millimetres out) {
    const Pose turned{pose.at, pose.facing + turn};
    return geometry::ToChain({ToTable(turned, {-half, out}), ToTable(turned, {half, out}),
                              ToTable(turned, {half + spread, out + reach}),
                              ToTable(turned, {-half - spread, out + reach})});
  };
  if (arc == Arc::kFlank) return {quarter(90_deg, along, across), quarter(-90_deg, along, across)};
  return {quarter(arc == Arc::kRear ? 180_deg : 0_deg, across, along)};
}

Span FurthestFrom(const Obstacle& obstacle, const Base& base, Pose pose) {
  constexpr Millimetres kStep{2};
  const geometry::Shape shape = geometry::ShapeOf(base, pose);
  Span furthest{pose.at, pose.at};
  if (obstacle.Encloses(shape.centre) &&
      std::ranges::all_of(obstacle.Pieces(), [&](const geometry::Shape& edge) {
        return SignedSeparation(edge, shape).distance >= 0;
      }))
    return furthest;
  const Outline outline = OutlineOf(base, pose);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const TableVector side = outline[(i + 1) % outline.size()] - outline[i];
    const int steps = static_cast<int>(Length(side) / kStep) + 1;
    for (int step = 0; step < steps; ++step) {
      const TablePoint point = outline[i] + side * (1.0 * step / steps);
      const geometry::Nearest nearest =
          obstacle.NearestTo({geometry::DiscShape(geometry::ToVec(point), 0)});
      if (nearest.distance > Distance(furthest.from, furthest.to).value)
        furthest = {point, geometry::ToPoint(nearest.to)};
    }
  }
  return furthest;
}

std::optional<MeasuredGap> GapTo(const Party& party, const GapTest& test, const Stance& stance) {
  const auto* other = std::get_if<UnitId>(&party.subject);
  const bool has_arcs = other != nullptr && (test.in_their || test.in_our);
  const bool wants_all = test.within && test.bases != WhichBases::kAny;
  std::optional<MeasuredGap> gap;
  for (std::size_t i = 0; i < stance.poses.size(); ++i) {
    const Obstacle part = has_arcs ? PartInArcs(test, stance, i, *other) : Obstacle();
    const Obstacle& shape = has_arcs ? part : party.shape;
    if (shape.Pieces().empty() && wants_all) return std::nullopt;
    if (shape.Pieces().empty()) continue;
    const PlacedBase& placed = stance.poses[i];
    const geometry::Nearest nearest =
        shape.NearestTo({geometry::ShapeOf(stance.BaseAt(i), placed.pose)});
    Span span{geometry::ToPoint(nearest.from), geometry::ToPoint(nearest.to)};
    if (wants_all && test.bases == WhichBases::kWholly)
      span = FurthestFrom(shape, stance.BaseAt(i), placed.pose);
    const Millimetres length = Distance(span.from, span.to);
    if (!gap || (length > gap->length) == wants_all) gap = {length, span, placed.assumed};
  }
  return gap;
}

void CheckGaps(const std::vector<GapTest>& tests, const Stance& stance, const std::string& when,
               Measuring measuring, std::vector<Excess>& all) {
  const geometry::Box own =
      geometry::BoundsOf(geometry::ShapesOf(stance.game.units[stance.unit].bases, stance.poses));
  for (const GapTest& test : tests) {
    if (test.within) {
      KeepWorst(all, ExcessOverNearest(test, stance, when), measuring);
      continue;
    }
    for (const Party& party : PartiesTo(test, stance)) {
      if (IsFarOff(party, own, measuring)) continue;
      // Bases that were seen are tried by themselves too, since a fault of theirs is certain.
      for (const Stance& part : {stance, stance.At(SeenPart(stance.poses))}) {
        const std::optional<MeasuredGap> gap = GapTo(party, test, part);
        if (!gap) continue;
        KeepWorst(
            all,
            {Rule::kTooClose, party.limit - gap->length, party.limit, party.subject, gap->span,
             when + " {by} too close to {with}, and must keep {limit} away", gap->assumed},
            measuring);
        if (!gap->assumed) break;
      }
    }
  }
}

}  // namespace umpire::sets
