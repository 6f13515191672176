#include "rules/geometry/obstacle.h"

namespace umpire::geometry {

void Obstacle::AddPiece(const Shape& piece) {
  pieces_.push_back(piece);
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

double Obstacle::GapTo(const Shape& shape) const {
  const bool inside = Encloses(shape.centre);
  const Shape probe = inside ? DiscShape(shape.centre, 0) : shape;
  double gap = kInfinity;
  for (const Shape& piece : pieces_) {
    if (Norm(piece.centre - probe.centre) - piece.reach - probe.reach < gap) {
      gap = std::min(gap, SignedSeparation(probe, piece).distance);
    }
  }
  return inside ? -gap - Inradius(shape) : gap;
}

double Obstacle::GapTo(const std::vector<Shape>& shapes) const {
  double gap = kInfinity;
  for (const Shape& shape : shapes) gap = std::min(gap, GapTo(shape));
  return gap;
}

Nearest Obstacle::NearestTo(const std::vector<Shape>& shapes) const {
  double gap = kInfinity;
  const Shape* from = nullptr;
  const Shape* to = nullptr;
  for (const Shape& shape : shapes) {
    if (Encloses(shape.centre)) return {GapTo(shape), shape.centre, shape.centre};
    for (const Shape& piece : pieces_) {
      const double distance = SignedSeparation(shape, piece).distance;
      if (distance >= gap - kLengthEpsilon / 10) continue;
      gap = distance;
      from = &shape;
      to = &piece;
    }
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
