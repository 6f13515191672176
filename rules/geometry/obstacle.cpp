#include "rules/geometry/obstacle.h"

#include <tuple>

namespace umpire::geometry {

void Obstacle::AddPiece(const Shape& piece) {
  pieces_.push_back(piece);
  tree_.Add(piece);
  bounds_.Add(BoundsOf(piece));
}

void Obstacle::AddLine(const Chain& line) {
  for (std::size_t i = 1; i < line.size(); ++i) AddPiece(EdgeShape(line[i - 1], line[i]));
}

void Obstacle::AddRing(Chain ring) {
  if (ring.empty()) return;
  ring.push_back(ring.front());
  AddLine(ring);
  rings_.push_back(std::move(ring));
}

bool Obstacle::Encloses(Vec point) const {
  if (!bounds_.Holds(point)) return false;
  bool inside = false;
  for (const Chain& ring : rings_) {
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Vec a = ring[i - 1];
      const Vec b = ring[i];
      if ((a.y > point.y) != (b.y > point.y) && (Cross(b - a, point - a) > 0) == (b.y > a.y)) {
        inside = !inside;
      }
    }
  }
  return inside;
}

double Obstacle::GapTo(const Shape& shape, double most) const {
  const bool inside = Encloses(shape.centre);
  const Shape probe = inside ? DiscShape(shape.centre, 0) : shape;
  double gap = inside ? kInfinity : most;
  AnyPiece([&](const Shape& near) { return MayBeWithin(probe, near, gap); },
           [&](const Shape& piece) {
             gap = std::min(gap, SeparationUpTo(probe, piece, gap));
             return false;
           });
  return inside ? std::min(most, -gap - Inradius(shape)) : gap;
}

double Obstacle::GapTo(const std::vector<Shape>& shapes, double most) const {
  for (const Shape& shape : shapes) most = GapTo(shape, most);
  return most;
}

Nearest Obstacle::NearestTo(const std::vector<Shape>& shapes) const {
  double gap = kInfinity;
  const Shape* from = nullptr;
  const Shape* to = nullptr;
  for (const Shape& shape : shapes) {
    if (Encloses(shape.centre)) return {GapTo(shape), shape.centre, shape.centre};
    AnyPiece([&](const Shape& near) { return MayBeWithin(shape, near, gap); },
             [&](const Shape& piece) {
               const double distance = SeparationUpTo(shape, piece, gap);
               if (distance < gap - kLengthEpsilon / 10)
                 std::tie(gap, from, to) = std::tuple(distance, &shape, &piece);
               return false;
             });
  }
  return from ? NearestPoints(*from, *to) : Nearest{};
}

Box BoundsOf(const std::vector<Shape>& shapes) {
  Box box;
  for (const Shape& shape : shapes) box.Add(BoundsOf(shape));
  return box;
}

Obstacle ObstacleOf(const std::vector<Shape>& shapes) {
  Obstacle obstacle;
  for (const Shape& shape : shapes) obstacle.AddPiece(shape);
  return obstacle;
}

}  // namespace umpire::geometry
