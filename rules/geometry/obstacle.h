// Anything that stands still to be measured to: a unit, a line, or an area of any outline.
#pragma once

#include "rules/geometry/disc_tree.h"
#include "rules/geometry/shape.h"

namespace umpire::geometry {

class Obstacle {
 public:
  void AddPiece(const Shape& piece);
  void AddLine(const Chain& line);
  // The inside is what an odd number of rings enclose, so a hole is one more ring.
  void AddRing(Chain ring);

  [[nodiscard]] const std::vector<Shape>& Pieces() const { return pieces_; }
  [[nodiscard]] const Box& Bounds() const { return bounds_; }
  [[nodiscard]] bool Encloses(Vec point) const;

  // Calls `visit` with each piece until it returns true. `may_matter` is asked first of a disc
  // round several pieces, and then of each.
  template <typename MayMatter, typename Visit>
  bool AnyPiece(const MayMatter& may_matter, const Visit& visit) const {
    return tree_.Any(may_matter,
                     [&](std::size_t i) { return may_matter(pieces_[i]) && visit(pieces_[i]); });
  }

  // Negative when the shape overlaps it, and the more so the deeper in it is.
  // A gap wider than `most` is given as that, which is quicker.
  [[nodiscard]] double GapTo(const Shape& shape, double most = kInfinity) const;
  [[nodiscard]] double GapTo(const std::vector<Shape>& shapes, double most = kInfinity) const;

  // From the shapes to this.
  [[nodiscard]] Nearest NearestTo(const std::vector<Shape>& shapes) const;

 private:
  std::vector<Shape> pieces_;  // Bases, or edges.
  std::vector<Chain> rings_;
  Box bounds_;
  DiscTree tree_;
};

[[nodiscard]] Box BoundsOf(const std::vector<Shape>& shapes);

[[nodiscard]] Obstacle ObstacleOf(const std::vector<Shape>& shapes);

}  // namespace umpire::geometry
