// Paints what a camera would see of a table: quick, exact in its geometry, and flat in its shading.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "calibration/camera.h"
#include "calibration/marker_family.h"
#include "rules/table/table_model.h"
#include "tests/support/aimed_camera.h"

namespace umpire::test {

// Blue, green and red, from 0 to 255, as the picture shows them in full light.
using Paint = cv::Vec3b;

// A level shape that hangs at one height. Higher ones hide lower; at one height, later ones do.
struct Flat {
  Outline outline;
  Millimetres height;
  Paint paint;
  TablePoint pivot;  // Where it has that height, if it slopes.
  cv::Vec2d slope;
};

using Flats = std::vector<Flat>;

Flats& operator+=(Flats& flats, const Flats& more);

[[nodiscard]] Flats Slab(Pose pose, Millimetres across, Millimetres along, Millimetres height,
                         Paint paint);
[[nodiscard]] Flats Blob(TablePoint at, Millimetres diameter, Millimetres height, Paint paint);

// A standing cylinder, which hides what is behind it as a figure does.
[[nodiscard]] Flats Figure(TablePoint at, Millimetres diameter, Millimetres foot, Millimetres top,
                           Paint paint = {40, 40, 150});

// A sleeve and a hand, which is about 100 mm across.
[[nodiscard]] Flats Arm(TablePoint shoulder, TablePoint hand, Millimetres height);

// A marker with a white margin of one cell.
[[nodiscard]] Flats Marker(calibration::MarkerFamily family, MarkerId id, Pose pose,
                           Millimetres size, Millimetres height);

// These stand on the game's hills. `lift` raises a piece into the air.
[[nodiscard]] Flats BaseFlats(const TableModel& model, const Base& base, Pose pose,
                              Millimetres lift = {});
[[nodiscard]] Flats TokenFlats(const TableModel& model, MarkerId id, TablePoint at,
                               Millimetres lift = {});

// A base on the table at `centre`, as it would be on a hill of that height, and that rise to the
// east and north.
[[nodiscard]] Flats OnSlope(Flats base, TablePoint centre, Millimetres ground, cv::Vec2d slope);
// The cloth, terrain and anchors, which lie exactly where the game says.
[[nodiscard]] Flats TableFlats(const TableModel& model);

// A camera over the table, `tilt` from straight down, with a plain lens that just takes it all in.
[[nodiscard]] calibration::Camera CameraOver(const Table& table, int width, int height,
                                             Millimetres above = 1500_mm, Degrees tilt = 8_deg);

struct Look {
  calibration::Pixels blur{0.6};  // The standard deviation of the lens's blur.
  double noise = 1.5;             // The standard deviation, in grey levels.
  double light = 1;               // 0.5 is half as much light.
  double shade = 0.15;            // The share of the light that is lost by the right-hand edge.
  Paint floor{70, 75, 80};        // Where there is nothing else.
  unsigned seed = 1;              // For the noise.
};

// 8-bit BGR. Edges are anti-aliased and blurred in linear light.
[[nodiscard]] cv::Mat PaintTable(const calibration::Camera& camera, const Flats& flats,
                                 const Look& look = {});

// Paints only `area` of a picture that PaintTable made, just as PaintTable would.
void Repaint(cv::Mat& picture, cv::Rect area, const calibration::Camera& camera, const Flats& flats,
             const Look& look = {});

// The part of the picture that these touch, with their blur: what to repaint when they come or go.
[[nodiscard]] cv::Rect AreaOf(const calibration::Camera& camera, const Flats& flats,
                              const Look& look = {});

[[nodiscard]] cv::Mat Grey(const cv::Mat& picture);

}  // namespace umpire::test
