#include "rules/geometry/exposure.h"

#include <array>

namespace umpire::geometry {

std::vector<Sectors> ExposedSectors(const Obstacle& unit, double distance) {
  constexpr std::size_t kSectors = Sectors().size();
  std::array<Vec, kSectors + 1> sides;
  for (std::size_t i = 0; i <= kSectors; ++i)
    sides[i] = Heading(2 * kPi * static_cast<double>(i) / kSectors);

  const double nearer = distance - 0.01;
  std::vector<Sectors> exposed(unit.Pieces().size(), Sectors().set());
  for (std::size_t i = 0; i < exposed.size() && nearer > 0; ++i) {
    const auto out_along = [&](Vec side) {
      return DiscShape(Support(unit.Pieces()[i], side) + side * distance, 0);
    };
    const Shape* last_cover = &unit.Pieces()[i];
    for (std::size_t sector = 0; sector < kSectors; ++sector) {
      const Shape one = out_along(sides[sector]), other = out_along(sides[sector + 1]);
      const auto may_cover = [&](const Shape& near) {
        return MayBeWithin(near, one, nearer) && MayBeWithin(near, other, nearer);
      };
      const auto covers = [&](const Shape& piece) {
        const auto is_near = [&](const Shape& point) {
          return Norm(Support(piece, Normalized(point.centre - piece.centre)) - point.centre) <
                 nearer;
        };
        if (!is_near(one) || !is_near(other)) return false;
        last_cover = &piece;
        return true;
      };
      exposed[i][sector] = !covers(*last_cover) && !unit.AnyPiece(may_cover, covers);
    }
  }
  return exposed;
}

bool HoldsAny(Sectors sectors, Vec from, Vec to) {
  const auto sector_of = [&](Vec direction) {
    return static_cast<std::size_t>((AngleOf(direction) / (2 * kPi) + 1) *
                                    static_cast<double>(sectors.size())) %
           sectors.size();
  };
  const std::size_t last = sector_of(to);
  std::size_t sector = sector_of(from);
  while (sector != last && !sectors[sector]) sector = (sector + 1) % sectors.size();
  return sectors[sector];
}

}  // namespace umpire::geometry
