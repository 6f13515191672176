// The shapes of things on a table. painter.cpp turns them into pixels.
#include "tests/support/painted_table.h"

#include <algorithm>

namespace umpire::test {
namespace {

const Paint kPaperPaint{238, 238, 238};
const Paint kInkPaint{38, 38, 38};
constexpr Millimetres kCardThickness{0.3};

Outline Oblong(Pose pose, LocalPoint least, LocalPoint most) {
  return {ToTable(pose, least), ToTable(pose, {most.right, least.forward}), ToTable(pose, most),
          ToTable(pose, {least.right, most.forward})};
}

Outline Oval(Pose pose, Millimetres across, Millimetres along) {
  Outline outline;
  for (int step = 0; step < 48; ++step) {
    const double angle = ToRadians(7.5_deg * step);
    outline.push_back(ToTable(pose, {across / 2 * std::cos(angle), along / 2 * std::sin(angle)}));
  }
  return outline;
}

}  // namespace

Flats& operator+=(Flats& flats, const Flats& more) {
  flats.insert(flats.end(), more.begin(), more.end());
  return flats;
}

Flats Slab(Pose pose, Millimetres across, Millimetres along, Millimetres height, Paint paint) {
  return {{Oblong(pose, {-across / 2, -along / 2}, {across / 2, along / 2}), height, paint}};
}

Flats Blob(TablePoint at, Millimetres diameter, Millimetres height, Paint paint) {
  return {{Oval({at}, diameter, diameter), height, paint}};
}

Flats Figure(TablePoint at, Millimetres diameter, Millimetres foot, Millimetres top, Paint paint) {
  Flats slices;
  for (int slice = 1; slice <= 8; ++slice) {
    slices += Blob(at, diameter, foot + (top - foot) * (slice / 8.0), paint);
  }
  return slices;
}

Flats Arm(TablePoint shoulder, TablePoint hand, Millimetres height) {
  const TableVector reach = hand - shoulder;
  const Pose middle{shoulder + reach * 0.5, FromRadians(std::atan2(reach.x.value, reach.y.value))};
  Flats arm = Slab(middle, 75_mm, Length(reach), height, {110, 60, 50});
  return arm += Blob(hand, 100_mm, height, {135, 160, 210});
}

Flats Marker(calibration::MarkerFamily family, MarkerId id, Pose pose, Millimetres size,
             Millimetres height) {
  const calibration::MarkerCells cells = family.Cells(id);
  const Millimetres cell = size / cells.side;
  Flats flats = Slab(pose, size + 2 * cell, size + 2 * cell, height, kPaperPaint);
  flats += Slab(pose, size, size, height, kInkPaint);
  for (int row = 0; row < cells.side; ++row) {
    for (int column = 0; column < cells.side; ++column) {
      if (!cells.IsWhite(row, column)) continue;
      // Neighbours share their corners exactly, so no seam shows between them.
      flats.push_back({Oblong(pose, {cell * column - size / 2, size / 2 - cell * (row + 1)},
                              {cell * (column + 1) - size / 2, size / 2 - cell * row}),
                       height, kPaperPaint});
    }
  }
  return flats;
}

Flats BaseFlats(const TableModel& model, const Base& base, Pose pose, Millimetres lift) {
  const Paint earth{55, 85, 110};
  const Millimetres height = GroundHeight(model.terrain, pose.at) + base.height + lift;
  Flats flats = Slab(pose, base.frontage, base.depth, height, earth);
  if (base.shape != BaseShape::kRectangle)
    flats = {{Oval(pose, base.frontage, base.depth), height, earth}};
  for (const BaseMarker& marker : base.markers) {
    flats += Marker(calibration::MarkerFamily(model.marker_family), marker.id,
                    {ToTable(pose, marker.at), pose.facing},
                    base.marker_size.value_or(model.marker_size), height);
  }
  return flats;
}

Flats OnSlope(Flats base, TablePoint centre, Millimetres ground, cv::Vec2d slope) {
  const double cosine = 1 / std::hypot(1, cv::norm(slope));
  const cv::Vec2d uphill = cv::normalize(slope);
  for (Flat& flat : base) {
    const TablePoint pivot =
        centre - TableVector{{slope[0]}, {slope[1]}} * (cosine * flat.height.value);
    for (TablePoint& point : flat.outline) {
      const TableVector arm = point - centre;
      const double along = arm.x.value * uphill[0] + arm.y.value * uphill[1];
      point = pivot + arm - TableVector{{uphill[0]}, {uphill[1]}} * (along * (1 - cosine));
    }
    flat = {flat.outline, ground + flat.height * cosine, flat.paint, pivot, slope};
  }
  return base;
}

Flats TokenFlats(const TableModel& model, MarkerId id, TablePoint at, Millimetres lift) {
  return Marker(calibration::MarkerFamily(model.marker_family), id, {at}, model.token_size,
                GroundHeight(model.terrain, at) + kCardThickness + lift);
}

Flats TableFlats(const TableModel& model) {
  const Table& table = model.table;
  Flats flats =
      Slab({{table.width / 2, table.depth / 2}}, table.width, table.depth, 0_mm, {70, 125, 85});
  for (const Feature& feature : model.terrain) {
    if (feature.is_line) continue;
    flats.push_back({feature.points, feature.height,
                     feature.height > 0_mm ? Paint{85, 140, 125} : Paint{50, 90, 50}});
  }
  for (const Anchor& anchor : AnchorsOf(table)) {
    flats += Marker(calibration::MarkerFamily(model.marker_family), anchor.marker, anchor.pose,
                    anchor.size, kCardThickness);
  }
  return flats;
}

calibration::Camera CameraOver(const Table& table, int width, int height, Millimetres above,
                               Degrees tilt) {
  const TablePoint middle{table.width / 2, table.depth / 2};
  calibration::Camera camera = calibration::AimCamera(
      calibration::PlainLens(width, height, {1}),
      middle - TableVector{0_mm, above * std::tan(ToRadians(tilt))}, above, middle);
  double widest = 0;  // As a share of the picture, at a focal length of one pixel.
  for (const TablePoint corner : Oblong({}, {}, {table.width, table.depth})) {
    const calibration::PixelPoint pixel = calibration::Project(camera, corner).value();
    widest = std::max({widest, 2 * std::abs(pixel.u - camera.lens.centre.u) / width,
                       2 * std::abs(pixel.v - camera.lens.centre.v) / height});
  }
  camera.lens.fx = camera.lens.fy = {0.95 / widest};
  return camera;
}

}  // namespace umpire::test
