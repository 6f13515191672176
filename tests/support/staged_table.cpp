#include "tests/support/staged_table.h"

#include <algorithm>

namespace umpire::test {
namespace {

constexpr Millimetres kCarryHeight{55};

bool AreSameFlats(const Flats& a, const Flats& b) {
  return std::ranges::equal(a, b, [](const Flat& x, const Flat& y) {
    return x.outline == y.outline && x.height == y.height && x.paint == y.paint;
  });
}

// The fingers are on the piece's right-hand side, and leave its tab in view.
Flats HandFlats(const TableModel& model, const Held& hand) {
  const double inwards = hand.pose.at.y < model.table.depth * 0.7 ? 1 : -1;
  const TablePoint palm = hand.pose.at + TableVector{95_mm, -15_mm * inwards};
  const Millimetres height = GroundHeight(model.terrain, hand.pose.at) + hand.lift;
  Flats flats = Arm(palm + TableVector{200_mm, -900_mm * inwards}, palm, height + 50_mm);
  return flats += Slab({hand.pose.at + TableVector{45_mm, 0_mm}}, 50_mm, 28_mm, height + 15_mm,
                       {135, 160, 210});
}

}  // namespace

TableModel StagedModel(Millimetres width, Millimetres depth) {
  TableModel model = BareTable(width, depth);
  model.marker_size = 20_mm;
  model.tokens = {{kStagedBaton, "Baton"}, {kStagedShell, "Impact token"}};
  const auto at = [&](double across, double up) { return TablePoint{width * across, depth * up}; };
  model.terrain.Add({.name = "Hill",
                     .points = {at(0.68, 0.6), at(0.88, 0.6), at(0.88, 0.86), at(0.68, 0.86)},
                     .height = 40_mm});
  int marker = 20;
  for (const auto& [name, count] :
       {std::pair{"Foot", 1}, {"Guns", 1}, {"Horse", 2}, {"Reserve", 1}}) {
    TableUnit unit{.name = name};
    for (int i = 0; i < count; ++i) {
      unit.bases.push_back(
          {.frontage = 50_mm, .depth = 36_mm, .markers = {{{marker++}, {0_mm, -32_mm}}}});
    }
    model.units.Add(unit);
  }
  return model;
}

StagedTable::StagedTable(TableModel played, const calibration::Camera& seen_by, Show show,
                         Seconds period)
    : model(std::move(played)), camera(seen_by), show_(std::move(show)), period_(period) {}

std::vector<Flats> StagedTable::Things() const {
  std::vector<Flats> things{TableFlats(model)};
  for (const auto& [ref, held] : bases) {
    things.push_back(
        BaseFlats(model, model.units[ref.unit].bases.at(ref.base), held.pose, held.lift));
  }
  for (const auto& [marker, held] : tokens)
    things.push_back(TokenFlats(model, marker, held.pose.at, held.lift));
  for (const Held& hand : hands) things.push_back(HandFlats(model, hand));
  if (!props.empty()) things.push_back(props);
  return things;
}

void StagedTable::Paint() {
  std::vector<Flats> things = Things();
  cv::Rect area;
  const auto add_those_missing = [&](const std::vector<Flats>& from, const std::vector<Flats>& in) {
    for (const Flats& thing : from) {
      const auto is_same = [&](const Flats& other) { return AreSameFlats(thing, other); };
      if (std::ranges::none_of(in, is_same)) area |= AreaOf(camera, thing, look);
    }
  };
  add_those_missing(things, painted_);
  add_those_missing(painted_, things);
  Flats all;
  for (const Flats& thing : things) all += thing;
  if (camera != painted_by_ || look.light != painted_light_) {
    picture_ = PaintTable(camera, all, look);
  } else if (!area.empty()) {
    picture_ = picture_.clone();
    Repaint(picture_, area, camera, all, look);
  }
  painted_ = std::move(things);
  painted_by_ = camera;
  painted_light_ = look.light;
}

void StagedTable::Wait(Seconds time) {
  Paint();
  for (long left = std::lround(time / period_); left > 0; --left, ++frames_) show_(Now(), picture_);
}

void StagedTable::Skip(Seconds time) { frames_ += static_cast<int>(std::lround(time / period_)); }

Held StagedTable::Away(Pose from) const {
  const Millimetres y = from.at.y < model.table.depth * 0.7 ? -160_mm : model.table.depth + 160_mm;
  return {{{from.at.x, y}, from.facing}, kCarryHeight};
}

void StagedTable::Glide(Held to, Seconds time, Held* carried) {
  const Held from = hands.at(0);
  const long steps = std::lround(time / period_);
  for (long step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    hands[0] = {{from.pose.at + (to.pose.at - from.pose.at) * share,
                 from.pose.facing + TurnBetween(from.pose.facing, to.pose.facing) * share},
                from.lift + (to.lift - from.lift) * share};
    if (carried) *carried = hands[0];
    Wait(period_);
  }
}

void StagedTable::Reach(Pose to) {
  hands = {Away(to)};
  Glide({to}, 0.4_s);
}

void StagedTable::Withdraw() {
  Glide(Away(hands.at(0).pose), 0.3_s);
  hands.clear();
}

Seconds StagedTable::Lay(Held& piece, Pose to) {
  Glide({{piece.pose.at + (to.at - piece.pose.at) * 0.5, to.facing}, kCarryHeight}, 0.3_s, &piece);
  Glide({to}, 0.3_s, &piece);
  const Seconds laid = Now();
  Withdraw();
  return laid;
}

Seconds StagedTable::CarryAway(Held& piece) {
  Reach(piece.pose);
  const Seconds lifted = Now();
  Glide(Away(piece.pose), 0.4_s, &piece);
  hands.clear();
  return lifted;
}

}  // namespace umpire::test
