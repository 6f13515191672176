#include "vision/stills/dispute.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "rules/table/gap_bound.h"
#include "rules/table/zone.h"
#include "rules/vocabulary/lengths.h"
#include "vision/stills/placed_thing.h"

namespace umpire::vision {
namespace {

// One survey knows which errors the two ends share. Otherwise each end's whole bound counts.
Millimetres BoundOfGap(const ThingPart& a, const ThingPart& b, const Gap& gap) {
  const auto is_known = [](const ThingPart& part) {
    return part.plus_minus == 0_mm || (part.place && part.place->errors);
  };
  if (!is_known(a) || !is_known(b) || gap.length == 0_mm)
    return GapBound(a.plus_minus, b.plus_minus);
  const auto end = [](const ThingPart& part, TablePoint at) {
    return part.place ? calibration::GapEnd{&*part.place->errors, at - part.place->pose.at}
                      : calibration::GapEnd{};
  };
  return JointGapBound(end(a, gap.span.from), end(b, gap.span.to), gap.span.to - gap.span.from);
}

// The line between the nearest two parts, and no more.
Evidence NearestParts(const TableModel& model, const PlacedThing& from, const PlacedThing& to,
                      bool with_assumed) {
  Evidence evidence{.from_name = from.name, .to_name = to.name, .display = model.display};
  std::optional<Millimetres> least;
  for (const ThingPart& a : from.parts) {
    for (const ThingPart& b : to.parts) {
      if (!with_assumed && (a.shape.assumed || b.shape.assumed)) continue;
      const Gap gap = GapBetween(model, a.ground, b.ground);
      if (least && *least <= gap.length) continue;
      least = gap.length;
      evidence.from = {gap.span.from, a.shape.height};
      evidence.to = {gap.span.to, b.shape.height};
      SetMeasurement(evidence, gap.length, BoundOfGap(a, b, gap));
    }
  }
  return evidence;
}

// The facing of a unit that marches in from the edge nearest to `point`.
Degrees InwardFrom(const Table& table, TablePoint point) {
  return InwardFacing(NearestEdge(table, point));
}

TableVector StepTowards(Degrees facing, Millimetres length) {
  return ToTable({{}, facing}, {0_mm, length}) - TablePoint{};
}

enum class ZoneLimit { kWidth, kDepth, kTable };

struct ZoneLine {
  ZoneTest test;
  TablePoint3d from, to;  // From where the limit is measured, to the unit's furthest point.
};

// The way out of the zone, across this limit, at the unit's furthest point.
Degrees OutwardAcross(ZoneLimit limit, const Table& table, TablePoint entry, const Span& span) {
  const Degrees inward = InwardFrom(table, entry);
  if (limit == ZoneLimit::kDepth) return inward;
  if (limit == ZoneLimit::kTable) return InwardFrom(table, span.to) + 180_deg;
  return inward + (ToLocal({entry, inward}, span.from).right < 0_mm ? -90_deg : 90_deg);
}

ZoneLine TestBaseAgainstLimit(const TableModel& model, const ThingPart& base,
                              const ThingPart& entry, ZoneLimit limit, ZoneSize zone) {
  const TablePoint at = std::get<TablePoint>(entry.ground);
  const auto& [unit, poses] = std::get<UnitAt>(base.ground);
  const ZoneFit fit = FitInZone(model.table, geometry::ShapesOf(model.units[unit].bases, poses),
                                geometry::ZoneAt(model.table, at, zone));
  const Excess excess = std::array{fit.width, fit.depth, fit.off_table}.at(static_cast<int>(limit));
  const Degrees outward = OutwardAcross(limit, model.table, at, excess.span);
  const TablePoint furthest = excess.span.from;
  const Millimetres bound =
      GapBound(base.plus_minus, limit == ZoneLimit::kWidth ? entry.plus_minus : 0_mm);
  const TablePoint start = limit == ZoneLimit::kTable
                               ? excess.span.to
                               : furthest - StepTowards(outward, excess.limit + excess.by);
  Evidence rounded;
  SetMeasurement(rounded, excess.by, bound);
  return {{rounded.length, rounded.plus_minus, excess.limit,
           IsWithin(rounded.length, rounded.plus_minus, 0_mm)},
          {start, GroundHeight(model.terrain, start)},
          {furthest, base.shape.height}};
}

// A fault is worse than a doubt, and then the further out the worse.
std::tuple<bool, bool, Millimetres> Severity(const ZoneLine& line) {
  return {line.test.within == Within::kNo, line.test.within == Within::kClose, line.test.by};
}

std::string ZoneVerdict(ZoneLimit limit, const ZoneTest& test, DisplayUnit display) {
  if (test.within == Within::kClose) return "Too close to call";
  if (test.within == Within::kYes) return "Inside its zone";
  constexpr std::array kFaults{"Too wide", "Too deep", "Off the table"};
  return fmt::format("{} by {}", kFaults.at(static_cast<int>(limit)),
                     FormatLength(test.by, display));
}

std::string SourceOfZoneLimit(ZoneLimit limit, ZoneSize zone, const std::string& source_of_depth) {
  if (limit == ZoneLimit::kWidth)
    return "the deployment reach to either side of the entry point (D1)";
  if (!zone.depth) return "an unopposed unit may deploy up to the table's centre line (D3)";
  return fmt::format("the depth of the zone (D2), which is {}", source_of_depth);
}

}  // namespace

Measurement Measure(const TableModel& model, const Survey& survey, const MeasureTarget& from,
                    const MeasureTarget& to) {
  const PlacedThing first = PlaceThing(model, survey, from);
  const PlacedThing second = PlaceThing(model, survey, to);
  const Evidence seen = NearestParts(model, first, second, false);
  Evidence evidence = NearestParts(model, first, second, true);
  ShowThing(first, ShapeRole::kFrom, evidence);
  ShowThing(second, ShapeRole::kTo, evidence);
  const std::vector<std::string> warnings = evidence.notes;
  if (!std::holds_alternative<UnitId>(from) || !std::holds_alternative<UnitId>(to)) {
    evidence.notes.emplace_back(
        "Terrain and typed places are taken to be exactly where they are given.");
  }
  return {evidence, seen.length, seen.plus_minus, warnings};
}

Within Judge(const Measurement& measurement, Millimetres limit) {
  const Within all = IsWithin(measurement.evidence.length, measurement.evidence.plus_minus, limit);
  const Within seen = IsWithin(measurement.seen_length, measurement.seen_plus_minus, limit);
  return seen == all || seen == Within::kYes ? seen : Within::kClose;
}

ZoneMeasurement MeasureZone(const TableModel& model, const Survey& survey, UnitId unit,
                            EntryId entry, ZoneSize zone, const std::string& source_of_depth) {
  const PlacedThing bases = PlaceThing(model, survey, unit);
  const PlacedThing way_in = PlaceThing(model, survey, entry);
  std::vector<ZoneLine> lines;
  for (const ZoneLimit limit : {ZoneLimit::kWidth, ZoneLimit::kDepth, ZoneLimit::kTable}) {
    std::vector<ZoneLine> of_bases;
    for (const ThingPart& base : bases.parts) {
      of_bases.push_back(TestBaseAgainstLimit(model, base, way_in.parts.front(), limit, zone));
      Within& within = of_bases.back().test.within;
      if (base.shape.assumed && within == Within::kNo) within = Within::kClose;
    }
    lines.push_back(std::ranges::max(of_bases, {}, Severity));
  }
  // The table's edge is of interest only to a unit that is not clearly inside it.
  const auto last = lines.back().test.within == Within::kYes ? lines.end() - 1 : lines.end();
  const auto worst = std::ranges::max_element(lines.begin(), last, {}, Severity);
  const auto limit = static_cast<ZoneLimit>(worst - lines.begin());

  Evidence evidence{.from_name = way_in.name,
                    .to_name = bases.name,
                    .from = worst->from,
                    .to = worst->to,
                    .verdict = ZoneVerdict(limit, worst->test, model.display),
                    .display = model.display};
  SetMeasurement(evidence, Distance(worst->from.at, worst->to.at), {});
  evidence.plus_minus = worst->test.plus_minus;
  if (limit != ZoneLimit::kTable) {
    evidence.limit = {worst->test.limit, SourceOfZoneLimit(limit, zone, source_of_depth),
                      worst->test.within};
  }
  evidence.shapes.push_back(
      {.points = ToPoints(
           geometry::ZoneAt(model.table, std::get<TablePoint>(way_in.parts.front().ground), zone)
               .ground.Corners())});
  ShowThing(way_in, ShapeRole::kFrom, evidence);
  ShowThing(bases, ShapeRole::kTo, evidence);
  evidence.notes.emplace_back(
      "The zone is outlined in green. The line runs square to its limit, to the unit's furthest "
      "point.");
  return {lines[0].test,      lines[1].test, lines[2].test,
          worst->test.within, evidence,      bases.warnings};
}

}  // namespace umpire::vision
