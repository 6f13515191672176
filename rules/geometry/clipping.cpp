#include "rules/geometry/clipping.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <thread>

namespace umpire::geometry {
namespace {

GEOSContextHandle_t Geos() {
  // A thread_local may have no destructor: MinGW frees it first (GCC's bug 83562).
  thread_local GEOSContextHandle_t own = [] {
    static std::mutex mutex;
    static std::map<std::thread::id, std::shared_ptr<GEOSContextHandle_HS>> contexts;
    const std::scoped_lock lock(mutex);
    auto& context = contexts[std::this_thread::get_id()];
    if (!context) context.reset(GEOS_init_r(), GEOS_finish_r);
    return context.get();
  }();
  return own;
}

struct GeosDeleter {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(Geos(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, GeosDeleter>;

Geometry Own(GEOSGeometry* geometry) {
  if (!geometry) throw std::runtime_error("GEOS could not combine two outlines");
  return Geometry(geometry);
}

GEOSCoordSequence* Coordinates(const Chain& chain, bool closed) {
  const auto count = static_cast<unsigned>(chain.size() + (closed ? 1 : 0));
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(Geos(), count, 2);
  for (unsigned i = 0; i < count; ++i) {
    const Vec point = chain[i % chain.size()];
    GEOSCoordSeq_setXY_r(Geos(), sequence, i, point.x, point.y);
  }
  return sequence;
}

GEOSGeometry* NewRing(const Chain& ring) {
  return GEOSGeom_createLinearRing_r(Geos(), Coordinates(ring, true));
}

Geometry Collect(int type, std::vector<Geometry> parts) {
  std::vector<GEOSGeometry*> given;
  given.reserve(parts.size());
  for (Geometry& part : parts) given.push_back(part.release());
  return Own(
      GEOSGeom_createCollection_r(Geos(), type, given.data(), static_cast<unsigned>(given.size())));
}

Geometry ToGeos(const Region& region) {
  std::vector<Geometry> polygons;
  for (const Patch& patch : region) {
    std::vector<GEOSGeometry*> holes;
    holes.reserve(patch.holes.size());
    for (const Outline& hole : patch.holes) holes.push_back(NewRing(ToChain(hole)));
    polygons.push_back(
        Own(GEOSGeom_createPolygon_r(Geos(), NewRing(ToChain(patch.outline)), holes.data(),
                                     static_cast<unsigned>(holes.size()))));
  }
  return Collect(GEOS_MULTIPOLYGON, std::move(polygons));
}

Chain ChainOf(const GEOSGeometry* line, bool closed) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(Geos(), line);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(Geos(), sequence, &count);
  Chain chain(closed ? count - 1 : count);
  for (unsigned i = 0; i < chain.size(); ++i) {
    GEOSCoordSeq_getXY_r(Geos(), sequence, i, &chain[i].x, &chain[i].y);
  }
  return chain;
}

// The simple parts of one type, however they are nested.
std::vector<const GEOSGeometry*> PartsOf(const Geometry& whole, int type) {
  std::vector<const GEOSGeometry*> found;
  std::vector<const GEOSGeometry*> queue{whole.get()};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const GEOSGeometry* part = queue[i];
    const int kind = GEOSGeomTypeId_r(Geos(), part);
    if (kind == type && GEOSisEmpty_r(Geos(), part) == 0) found.push_back(part);
    for (int k = 0; kind >= GEOS_MULTIPOINT && k < GEOSGetNumGeometries_r(Geos(), part); ++k) {
      queue.push_back(GEOSGetGeometryN_r(Geos(), part, k));
    }
  }
  return found;
}

Region ToRegion(const Geometry& geometry) {
  Region region;
  for (const GEOSGeometry* polygon : PartsOf(geometry, GEOS_POLYGON)) {
    Patch& patch = region.emplace_back();
    patch.outline = ToPoints(ChainOf(GEOSGetExteriorRing_r(Geos(), polygon), true));
    for (int i = 0; i < GEOSGetNumInteriorRings_r(Geos(), polygon); ++i) {
      patch.holes.push_back(ToPoints(ChainOf(GEOSGetInteriorRingN_r(Geos(), polygon, i), true)));
    }
  }
  return region;
}

}  // namespace

Region Union(const std::vector<Chain>& rings) {
  std::vector<Geometry> polygons;
  for (const Chain& ring : rings) {
    if (ring.size() < 3) continue;
    Geometry polygon = Own(GEOSGeom_createPolygon_r(Geos(), NewRing(ring), nullptr, 0));
    if (GEOSisValid_r(Geos(), polygon.get()) == 1) {
      polygons.push_back(std::move(polygon));
      continue;
    }
    const Geometry mended = Own(GEOSMakeValid_r(Geos(), polygon.get()));
    for (const GEOSGeometry* part : PartsOf(mended, GEOS_POLYGON)) {
      polygons.push_back(Own(GEOSGeom_clone_r(Geos(), part)));
    }
  }
  if (polygons.empty()) return {};
  if (polygons.size() == 1) return ToRegion(polygons.front());
  const Geometry all = Collect(GEOS_GEOMETRYCOLLECTION, std::move(polygons));
  return ToRegion(Own(GEOSUnaryUnion_r(Geos(), all.get())));
}

Region Difference(const Region& whole, const Region& cut) {
  if (whole.empty() || cut.empty()) return whole;
  return ToRegion(Own(GEOSDifference_r(Geos(), ToGeos(whole).get(), ToGeos(cut).get())));
}

Region Intersection(const Region& a, const Region& b) {
  if (a.empty() || b.empty()) return {};
  return ToRegion(Own(GEOSIntersection_r(Geos(), ToGeos(a).get(), ToGeos(b).get())));
}

std::vector<Chain> Difference(const Chain& line, const Region& cut) {
  if (cut.empty() || line.size() < 2) return {line};
  const Geometry whole = Own(GEOSGeom_createLineString_r(Geos(), Coordinates(line, false)));
  const Geometry rest = Own(GEOSDifference_r(Geos(), whole.get(), ToGeos(cut).get()));
  std::vector<Chain> stretches;
  for (const GEOSGeometry* part : PartsOf(rest, GEOS_LINESTRING)) {
    stretches.push_back(ChainOf(part, false));
  }
  return stretches;
}

Region Tidied(const Region& region, double precision) {
  const auto is_speck = [&](const Outline& outline) {
    const Chain ring = ToChain(outline);
    const Box box = BoundsOf(ring);
    return std::abs(SignedArea(ring)) < 2 * precision * Norm(box.high - box.low);
  };
  Region kept = region;
  std::erase_if(kept, [&](const Patch& patch) { return is_speck(patch.outline); });
  for (Patch& patch : kept) std::erase_if(patch.holes, is_speck);
  if (kept.empty()) return kept;
  // This simplifier, unlike GEOS's topology-preserving one, always gives valid areas.
  return ToRegion(Own(GEOSSimplify_r(Geos(), ToGeos(kept).get(), precision)));
}

Obstacle ObstacleOf(const Region& region) {
  Obstacle obstacle;
  for (const Patch& patch : region) {
    obstacle.AddRing(ToChain(patch.outline));
    for (const Outline& hole : patch.holes) obstacle.AddRing(ToChain(hole));
  }
  return obstacle;
}

}  // namespace umpire::geometry

namespace umpire {}  // namespace umpire
