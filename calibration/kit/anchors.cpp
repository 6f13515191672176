// An anchor's card reaches exactly to each table edge that is near, so it is laid without
// measuring.
#include "calibration/kit/anchors.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "calibration/kit/marks.h"

namespace umpire::calibration {
namespace {

constexpr double kAnchorBand = 6;      // For words, outside the white margin.
constexpr double kFurthestReach = 90;  // Of a card, from its centre to the table's edge.
constexpr std::array<const char*, 4> kEdgeNames{"south", "east", "north", "west"};

// Arrays are in the order of Edge.
struct AnchorCard {
  Anchor anchor;
  MarkerCells cells;
  double clear = 0;                 // From the centre to the end of the white margin.
  std::array<double, 4> reach{};    // From the centre to each side of the card.
  std::array<double, 4> to_edge{};  // From the centre to each edge of the table.
  std::array<bool, 4> lines_up{};   // That edge of the table is marked on the card.
  std::string label;

  [[nodiscard]] cv::Rect2d Bounds() const {
    return {-reach[3], -reach[2], reach[3] + reach[1], reach[2] + reach[0]};
  }
};

std::string AnchorLabel(const AnchorCard& card, DisplayUnit display) {
  const auto from = [&](std::size_t edge) {
    return fmt::format("{} from {}", ExactLength({card.to_edge.at(edge)}, display),
                       kEdgeNames.at(edge));
  };
  const bool level = card.lines_up[0] || card.lines_up[2];
  const bool upright = card.lines_up[1] || card.lines_up[3];
  const char* north_south = kEdgeNames.at(card.lines_up[0] ? 0 : 2);
  const char* east_west = kEdgeNames.at(card.lines_up[1] ? 1 : 3);
  const int id = card.anchor.marker.value;
  if (level && upright) return fmt::format("{}: {}-{} corner", id, north_south, east_west);
  if (level && card.to_edge[1] == card.to_edge[3])
    return fmt::format("{}: middle of the {} edge", id, north_south);
  if (upright && card.to_edge[0] == card.to_edge[2])
    return fmt::format("{}: middle of the {} edge", id, east_west);
  if (level) return fmt::format("{}: {} edge, {}", id, north_south, from(3));
  if (upright) return fmt::format("{}: {} edge, {}", id, east_west, from(0));
  return fmt::format("{}: {}, {}", id, from(3), from(0));
}

AnchorCard CardFor(const TableModel& model, const Anchor& anchor) {
  const MarkerFamily family(model.marker_family);
  const double turn = ToRadians(anchor.pose.facing);
  const TablePoint at = anchor.pose.at;
  AnchorCard card{.anchor = anchor,
                  .cells = family.Cells(anchor.marker),
                  .clear = QuietZoneSide(family, anchor.size).value / 2 *
                           (std::abs(std::sin(turn)) + std::abs(std::cos(turn))),
                  .to_edge = {at.y.value, (model.table.width - at.x).value,
                              (model.table.depth - at.y).value, at.x.value}};
  for (std::size_t edge = 0; edge < 4; ++edge) {
    const double away = card.to_edge.at(edge);
    card.lines_up.at(edge) =
        std::abs(away) < card.clear + kAnchorBand - 1 ||
        (away > 0 && away <= kFurthestReach && away < card.to_edge.at((edge + 2) % 4));
    card.reach.at(edge) =
        card.lines_up.at(edge) && away >= card.clear ? away : card.clear + kAnchorBand;
  }
  card.label = AnchorLabel(card, model.display);
  return card;
}

// Drawn as if it were the south side.
void DrawAnchorSide(Canvas& canvas, const AnchorCard& card, std::size_t edge) {
  const double reach = card.reach.at(edge);
  const double left = -card.reach.at((edge + 3) % 4);
  const double right = card.reach.at((edge + 1) % 4);
  if (reach - card.clear > 1.5) canvas.Line({{0, reach - 1.5}, {0, reach}}, {0.25});
  if (!card.lines_up.at(edge)) return;
  const double away = card.to_edge.at(edge);
  // Where the card has to overhang the table, these arrows in its side bands are the only marks.
  const auto inset = [&](std::size_t side) {  // Clear of the arrows of a neighbouring edge.
    return away == reach && card.lines_up.at(side % 4) ? 12 : kAnchorBand / 2;
  };
  for (const double x : {left + inset(edge + 3), right - inset(edge + 1)}) {
    DrawArrow(canvas, {x, away - 5.5}, {x, away - (away == reach ? 0.4 : 0)}, 2.6);
  }
  if (away != reach || reach - card.clear < 4.5) return;
  canvas.Line({{left, reach - 0.2}, {right, reach - 0.2}}, {0.4});
  canvas.Text({0, reach - 4.9}, fmt::format("{} edge of the table", kEdgeNames.at(edge)),
              {.size = 2.6, .align = Align::kCentre});
}

void DrawAnchorCard(Canvas& canvas, const AnchorCard& card) {
  canvas.Loop(PathOf(card.Bounds()), kCutPen);
  canvas.From({}, card.anchor.pose.facing,
              [&] { DrawMarker(canvas, card.cells, {}, card.anchor.size); });
  for (std::size_t edge = 0; edge < 4; ++edge) {
    canvas.From({}, -90_deg * static_cast<double>(edge),
                [&] { DrawAnchorSide(canvas, card, edge); });
  }
  const double label_top = card.lines_up[2] ? card.clear : -card.clear - 4.4;
  WriteToFit(canvas, {-card.clear, label_top, 2 * card.clear, 4.4}, card.label,
             {.size = 3.4, .bold = true});
  const double x = (card.lines_up[1] ? -1 : 1) * (card.clear + 2.4);
  const double length = card.clear * 0.4;
  DrawArrow(canvas, {x, length}, {x, -length + 4}, 5);
  canvas.Text({x, -length - 1.5}, "N", {.size = 4.4, .bold = true, .align = Align::kCentre});
}

}  // namespace

KitSection AnchorSection(const TableModel& model) {
  KitSection section{
      "Anchors",
      "Keep these for every game. Tape each card flat with its N arrow to the north, and the small "
      "arrows "
      "exactly on the table's edge. Measure to the ticks at the middle of the card's sides."};
  for (const Anchor& anchor : AnchorsOf(model.table)) {
    const AnchorCard card = CardFor(model, anchor);
    section.cutouts.push_back({fmt::format("anchor {}", anchor.marker.value), card.Bounds(),
                               [card](Canvas& canvas) { DrawAnchorCard(canvas, card); }});
  }
  return section;
}

}  // namespace umpire::calibration
