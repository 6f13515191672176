#include "calibration/table_fit/anchor_layout.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace umpire::calibration {
namespace {

// The ground plan as complex numbers, in which turning and scaling is one product.
using Planar = std::complex<double>;

Planar AsPlanar(TablePoint point) { return {point.x.value, point.y.value}; }

struct Similarity {
  Planar factor = 1, shift;
  Planar operator()(Planar point) const { return factor * point + shift; }
};

const Anchor& StatedFor(const MarkerDetection& view, const std::vector<Anchor>& stated) {
  return *std::ranges::find(stated, view.marker, &Anchor::marker);
}

// A camera that sees every view as a square of its size, over a plane of no fixed place or bearing.
std::optional<Camera> CameraFromShapes(const std::vector<MarkerDetection>& views,
                                       const std::vector<Anchor>& stated, TableEvidence evidence,
                                       bool mirrored) {
  Camera start{.lens = evidence.lens, .height = 1000_mm, .mirrored = mirrored};
  double nearness = 0;
  for (const MarkerDetection& view : views) {
    const auto flat = BackProjectMarker(start, view, 0_mm);
    if (!flat) return std::nullopt;
    nearness += flat->size / StatedFor(view, stated).size / static_cast<double>(views.size());
  }
  start.height = start.height / nearness;
  for (const MarkerDetection& view : views) {
    evidence.anchors.push_back({StatedFor(view, stated), view, std::nullopt, std::nullopt});
  }
  // Far from the answer every shape is an outlier, so the first fit is told that none is exact.
  for (const double noise : {100.0, 4.0}) {
    evidence.shape_noise = noise;
    const auto fit = FitTable(evidence, start);
    if (!fit) return std::nullopt;
    start = fit->fitted.camera;
  }
  return start;
}

struct SeenAnchor {
  MarkerId marker;
  Planar at;
  Degrees facing;
};

struct Matching {
  Similarity onto_table;
  std::vector<std::optional<std::size_t>> places;  // For each that is seen, into the stated.
  double score = 0;
};

// Gives each stated place to the best of the anchors near it. An anchor counts for more in its own
// place, and facing the right way, which settles which end of a symmetrical table is which.
Matching MatchUnderSimilarity(const Similarity& onto_table, const std::vector<SeenAnchor>& seen,
                              const std::vector<Anchor>& stated, double tolerance) {
  Matching matching{onto_table, std::vector<std::optional<std::size_t>>(seen.size())};
  const Degrees turn = FromRadians(-std::arg(onto_table.factor));
  for (std::size_t place = 0; place < stated.size(); ++place) {
    double best = 0;
    std::size_t holder = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const double far = std::norm(onto_table(seen[i].at) - AsPlanar(stated[place].pose.at)) /
                         (tolerance * tolerance);
      if (far > 1 || matching.places[i]) continue;
      const bool upright =
          Abs(TurnBetween(seen[i].facing + turn, stated[place].pose.facing)) < 15_deg;
      const double score =
          1 - far / 2 + (seen[i].marker == stated[place].marker ? 1 : 0) + (upright ? 0.7 : 0);
      if (score > best) std::tie(best, holder) = std::pair(score, i);
    }
    if (best > 0) matching.places[holder] = place;
    matching.score += best;
  }
  return matching;
}

// Tries every way to lay two seen anchors on two stated places.
Matching BestMatching(const std::vector<SeenAnchor>& seen, const std::vector<Anchor>& stated) {
  constexpr std::size_t kMostTried = 12;  // Keeps the search short for a game with dozens.
  double span = 0;
  std::vector<std::pair<Planar, Planar>> place_pairs;
  for (const Anchor& a : stated) {
    for (const Anchor& b : stated) {
      span = std::max(span, Distance(a.pose.at, b.pose.at).value);
      if (&a != &b && stated.size() <= kMostTried)
        place_pairs.emplace_back(AsPlanar(a.pose.at), AsPlanar(b.pose.at));
    }
  }
  Matching best;
  const auto own_place = [&](const SeenAnchor& one) {
    return AsPlanar(std::ranges::find(stated, one.marker, &Anchor::marker)->pose.at);
  };
  for (std::size_t i = 0; i < std::min(seen.size(), kMostTried); ++i) {
    for (std::size_t j = i + 1; j < seen.size(); ++j) {
      place_pairs.emplace_back(own_place(seen[i]), own_place(seen[j]));
      for (const auto& [first, second] : place_pairs) {
        const Planar factor = (second - first) / (seen[j].at - seen[i].at);
        if (!(std::abs(factor) > 0.05 && std::abs(factor) < 20)) continue;
        Matching matching =
            MatchUnderSimilarity({factor, first - factor * seen[i].at}, seen, stated, 0.08 * span);
        matching.score -= std::abs(std::log(std::abs(factor)));
        if (matching.score > best.score) best = std::move(matching);
      }
      place_pairs.pop_back();
    }
  }
  return best;
}

// Every anchor in its own place, if they make the stated figure stretched along its two axes: that
// is a wrong table size, which no similarity explains.
std::optional<Matching> MatchStretched(const std::vector<SeenAnchor>& seen,
                                       const std::vector<Anchor>& stated) {
  Matching matching;
  std::vector<Planar> own;
  Planar own_middle;
  Planar seen_middle;
  for (const SeenAnchor& one : seen) {
    const auto place = std::ranges::find(stated, one.marker, &Anchor::marker);
    matching.places.emplace_back(place - stated.begin());
    own.push_back(AsPlanar(place->pose.at));
    own_middle += own.back() / static_cast<double>(seen.size());
    seen_middle += one.at / static_cast<double>(seen.size());
  }
  // Least squares for seen = east * x + north * y.
  double xx = 0;
  double xy = 0;
  double yy = 0;
  Planar by_x;
  Planar by_y;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Planar p = own[i] - own_middle;
    xx += p.real() * p.real();
    xy += p.real() * p.imag();
    yy += p.imag() * p.imag();
    by_x += (seen[i].at - seen_middle) * p.real();
    by_y += (seen[i].at - seen_middle) * p.imag();
  }
  const Planar east = (by_x * yy - by_y * xy) / (xx * yy - xy * xy);
  const Planar north = (by_y * xx - by_x * xy) / (xx * yy - xy * xy);
  if (!(std::abs(std::arg(north / east) - ToRadians(90_deg)) < 0.06)) return std::nullopt;
  const double tolerance =
      0.06 * std::abs(east) * std::sqrt((xx + yy) / static_cast<double>(seen.size()));
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Planar p = own[i] - own_middle;
    if (std::abs(seen_middle + east * p.real() + north * p.imag() - seen[i].at) > tolerance)
      return std::nullopt;
  }
  const Planar factor = std::polar(1 / std::sqrt(std::abs(east * north)), -std::arg(east));
  matching.onto_table = {factor, own_middle - factor * seen_middle};
  return matching;
}

Camera TransformCamera(Camera camera, const Similarity& onto_table) {
  const Planar eye = onto_table(AsPlanar(camera.eye));
  const double scale = std::abs(onto_table.factor);
  camera.eye = {{eye.real()}, {eye.imag()}};
  camera.height = camera.height * scale;
  for (std::size_t row = 0; row < 9; row += 3) {
    const Planar axis = Planar(camera.axes[row], camera.axes[row + 1]) * onto_table.factor / scale;
    camera.axes[row] = axis.real();
    camera.axes[row + 1] = axis.imag();
  }
  return camera;
}

}  // namespace

std::optional<AnchorLayout> MatchAnchors(const std::vector<MarkerDetection>& views,
                                         const std::vector<Anchor>& stated, const Lens& lens,
                                         LensTrust lens_trust, bool mirrored) {
  if (views.size() < 3) return std::nullopt;
  const auto camera = CameraFromShapes(
      views, stated, {.lens = lens, .lens_trust = lens_trust, .aspect_free = true}, mirrored);
  if (!camera) return std::nullopt;
  std::vector<SeenAnchor> seen;
  for (const MarkerDetection& view : views) {
    const Pose pose = BackProjectMarker(*camera, view, kCardThickness)->pose;
    seen.push_back({view.marker, AsPlanar(pose.at), pose.facing});
  }
  const bool repeats = std::ranges::adjacent_find(seen, {}, &SeenAnchor::marker) != seen.end();
  auto matching = repeats ? std::nullopt : MatchStretched(seen, stated);
  if (!matching) matching = BestMatching(seen, stated);
  if (std::ranges::count_if(matching->places, [](auto place) { return place.has_value(); }) < 3)
    return std::nullopt;

  AnchorLayout layout{TransformCamera(*camera, matching->onto_table)};
  for (std::size_t i = 0; i < views.size(); ++i) {
    const auto place = matching->places[i];
    layout.anchors.push_back({views[i], place ? std::optional(stated[*place]) : std::nullopt});
  }
  return layout;
}

}  // namespace umpire::calibration
