// The kit's first page: what to do with the rest, and a plan of the table.
#include "calibration/kit/guide.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "calibration/kit/marks.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

struct GuideStep {
  const char* heading;
  const char* text;
};

constexpr auto kGuideSteps = std::to_array<GuideStep>({
    {"Print at true size",
     "Choose “Actual size” or 100%, never “Fit to page”. Use matt paper or thin card, on one side, "
     "since gloss throws the lamps back at the camera. Hold a rule to the two rulers on each page: "
     "they must be right to half a millimetre."},
    {"Cut on the grey lines",
     "Cut each page into strips, and each strip into pieces: neighbours share their cuts. The "
     "white "
     "round a black square is part of the marker. Do not trim it, write on it or tape over it."},
    {"Lay the anchors",
     "Call one edge of the table south, and tape the anchors down flat as in the plan below. Take "
     "care over this: every measurement rests on them. Four that are far apart will do, and more "
     "are more exact."},
    {"Give each unit its marker, and put out the cards",
     "Each page says how; nothing needs glue. A figure hides the ground behind it, so check that "
     "the camera can see "
     "each marker."},
    {"Check the camera",
     "It should be high over the table, with every anchor in view and a little room to spare. "
     "Measure from its lens down to the table, and give that as the camera's height."},
    {"Calibrate the lens, if you want the best",
     "Film the calibration board for half a minute, with the same camera, zoom and picture size as "
     "in play. Move it slowly into every corner of the picture, and tilt it each way by about "
     "30°."},
});

double WriteSteps(Canvas& canvas, double width) {
  double y = 0;
  int number = 0;
  for (const GuideStep& step : kGuideSteps) {
    canvas.Loop(EllipsePath({3.5, y + 3.5}, {7, 7}), {0.35});
    canvas.Text({3.5, y + 1.1}, std::to_string(++number),
                {.size = 4, .bold = true, .align = Align::kCentre});
    y += canvas.Text({11, y}, step.heading, {.size = 4, .bold = true}).height + 0.6;
    y += canvas.Text({11, y}, step.text, {.size = 3.4, .wrap = width - 11}).height + 3.4;
  }
  return y;
}

// Which card is which in this game. Returns its height.
double WriteCardKey(Canvas& canvas, const TableModel& model, cv::Point2d at, double width) {
  std::string key;
  const auto add = [&](MarkerId marker, const std::string& name) {
    key += fmt::format("{}{}: {}", key.empty() ? "In this game, card " : " · ", marker.value, name);
  };
  for (const Token& token : model.tokens) add(token.marker, token.name);
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) add(*entry.marker, entry.name);
  }
  return canvas.Text(at, key, {.size = 3.4, .bold = true, .wrap = width, .most_lines = 6}).height;
}

void DrawTablePlan(Canvas& canvas, const TableModel& model, cv::Rect2d room) {
  const Table& table = model.table;
  const double scale =
      std::min((room.width - 40) / table.width.value, (room.height - 18) / table.depth.value);
  const cv::Size2d size(table.width.value * scale, table.depth.value * scale);
  const cv::Rect2d plan({room.x + (room.width - size.width) / 2, room.y + 9}, size);
  const auto place = [&](TablePoint at) {
    return cv::Point2d(plan.x + at.x.value * scale, plan.br().y - at.y.value * scale);
  };
  canvas.Inside(plan, [&] {
    for (const Feature& feature : model.terrain) {
      Path path;
      for (const TablePoint point : feature.points) path.push_back(place(point));
      if (!feature.is_line) canvas.Fill({path}, {0.9, 0.9, 0.9});
      if (feature.is_line) canvas.Line(path, {0.6, {0.7, 0.7, 0.7}});
    }
  });
  canvas.Loop(PathOf(plan), {0.5});
  for (const Anchor& anchor : AnchorsOf(table)) {
    const cv::Point2d at = place(anchor.pose.at);
    const cv::Rect2d box(at.x - 2.8, at.y - 2.8, 5.6, 5.6);
    canvas.Fill({PathOf(box)});
    WriteToFit(canvas, box, std::to_string(anchor.marker.value),
               {.size = 3.6, .bold = true, .ink = kWhiteInk});
  }
  const cv::Point2d middle = (plan.tl() + plan.br()) / 2;
  DrawArrow(canvas, middle + cv::Point2d(0, 7), middle - cv::Point2d(0, 4), 4);
  canvas.Text(middle - cv::Point2d(0, 10), "N",
              {.size = 4.4, .bold = true, .align = Align::kCentre});

  const auto write_edge = [&](Edge edge, std::string text, cv::Point2d at, Degrees turn) {
    for (const Side& side : model.sides) {
      if (side.edge == edge) text += fmt::format(" · {}", side.name);
    }
    canvas.From(at, turn, [&] { WriteToFit(canvas, {-40, -2.5, 80, 5}, text, {.size = 3.4}); });
  };
  write_edge(Edge::kSouth, "south, " + FormatLength(table.width, model.display),
             {middle.x, plan.br().y + 5}, 0_deg);
  write_edge(Edge::kNorth, "north", {middle.x, plan.y - 5}, 0_deg);
  write_edge(Edge::kWest, "west, " + FormatLength(table.depth, model.display),
             {plan.x - 5, middle.y}, -90_deg);
  write_edge(Edge::kEast, "east", {plan.br().x + 5, middle.y}, 90_deg);
}

}  // namespace

Cutout GuidePage(const TableModel& model, cv::Size2d room) {
  return {"the guide", {{}, room}, [&model, room](Canvas& canvas) {
            double y = WriteSteps(canvas, room.width);
            y += WriteCardKey(canvas, model, {0, y}, room.width);
            DrawTablePlan(canvas, model, {0, y, room.width, room.height - y});
          }};
}

}  // namespace umpire::calibration
