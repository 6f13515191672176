#include "calibration/bundle/footing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace umpire::calibration {
namespace {

// Card curls, and bases are not all as thick as the game file says.
GroundGuess LevelUnder(const PieceInViews& piece) { return GroundNear(piece.level, 0.1_mm, 0.001); }
GroundGuess AnyLedge(const PieceInViews& piece) { return GroundNear(piece.level, 40_mm, 0.003); }
GroundGuess AnyGround(const PieceInViews& piece) { return GroundNear(piece.level, 60_mm, 0.2); }

struct Explained {
  PieceFit fit;
  double chance = 0;  // At first, before the pictures are weighed.
};

// Nothing stands below the table, though that may sag a little.
double ChanceAboveTable(const GroundGuess& ground) {
  constexpr Millimetres kMostSag{4};
  return std::max(
      1e-30,
      std::erfc(-(ground.Height() + kMostSag) / ground.HeightSigma() / std::numbers::sqrt2) / 2);
}

void WeighExplanations(std::vector<Explained>& all) {
  const auto evidence = [](const Explained& one) { return one.fit.LogEvidence(); };
  const double best = evidence(std::ranges::max(all, {}, evidence));
  double sum = 0;
  for (Explained& one : all)
    sum += one.chance *= std::exp(evidence(one) - best) * ChanceAboveTable(one.fit.Ground());
  for (Explained& one : all) one.chance /= sum;
}

PieceState StartOn(const GroundGuess& ground, PieceState level) {
  std::ranges::copy(ground.mean.val, &level[3]);
  return level;
}

// The normal distribution with the mean and covariance of the mixture.
GroundGuess Mixed(const std::vector<Explained>& all, int first_term) {
  const auto part = [&](const Explained& one) { return cv::Vec3d(&one.fit.State()[first_term]); };
  GroundGuess mixed;
  for (const Explained& one : all) mixed.mean += part(one) * one.chance;
  for (const Explained& one : all) {
    const cv::Vec3d off = part(one) - mixed.mean;
    mixed.covariance +=
        ((first_term == 0 ? one.fit.PoseCovariance() : one.fit.Ground().covariance) +
         off * off.t()) *
        one.chance;
  }
  return mixed;
}

PieceInViews Smudged(PieceInViews piece) {
  piece.smudge_sigma = 0.01;
  return piece;
}

// To one camera, a marker that is misprinted, or has a shadow on its edge, looks raised or tilted.
void AddIfSmudged(const PieceInViews& smudged, const Rig& rig, const PieceFit& level,
                  std::vector<Explained>& all) {
  const auto fit = smudged.readings.size() == 1
                       ? PieceFit::Of(smudged, rig, LevelUnder(smudged), level.State())
                       : std::nullopt;
  if (!fit) return;
  const PieceReading& reading = smudged.readings.front();
  const double sigma = rig.cameras[reading.camera].shape_noise * ShapeSigma(reading.view);
  // Its evidence is in wider standard deviations than the others'.
  all.push_back({*fit, (reading.view.visible < 0.97 ? 0.05 : 0.005) *
                           std::pow(sigma / std::hypot(sigma, smudged.smudge_sigma), 3)});
}

// A table that has one hill which nobody traced may well have another.
double ChanceOfAHill(const Relief& relief, TablePoint at) {
  if (relief.HasUnevenNeighbour(at)) return 0.5;
  return relief.IsFlat() ? 0.002 : 0.08;
}

}  // namespace

std::optional<OwnFooting> FindOwnFooting(const PieceInViews& piece, const Rig& rig,
                                         const Relief& relief) {
  const auto level = PieceFit::Of(piece, rig, LevelUnder(piece));
  if (!level) return std::nullopt;
  const TablePoint at = level->Place().at;
  if (piece.anchor) return OwnFooting{*level, *level, true, GroundSample{at, level->Ground()}};
  auto free = PieceFit::Of(piece, rig, AnyGround(piece), level->State());
  if (!free) return std::nullopt;
  // A square that is tilted towards the camera looks much like one that is tilted away.
  if (relief.HasUnevenNeighbour(at)) {
    const auto other =
        PieceFit::Of(piece, rig, AnyGround(piece),
                     StartOn(relief.ByNeighboursOf(free->Place().at), level->State()));
    if (other && other->ChiSquared() < free->ChiSquared() + 2) free = other;
  }
  const double hill = ChanceOfAHill(relief, free->Place().at);
  std::vector<Explained> all{{*free, hill}, {*level, 1 - hill}};
  const PieceInViews smudged = Smudged(piece);
  if (level->ChiSquared() > free->ChiSquared() + 10) {
    const auto ledge = PieceFit::Of(piece, rig, AnyLedge(piece), level->State());
    if (ledge && ledge->LogEvidence() > free->LogEvidence() + 3) all[0] = {*ledge, 0.1 * hill};
    AddIfSmudged(smudged, rig, *level, all);
  }
  WeighExplanations(all);
  const bool is_level = all[0].chance < 0.1;
  OwnFooting own{is_level ? *level : *free, *free, is_level};
  // The first hill changes how the whole table is fitted, so it must be beyond doubt.
  const bool is_uneven = all[0].chance > (relief.IsFlat() ? 0.95 : 0.5);
  if (!is_level || piece.level == 0_mm) own.sample = {own.fit.Place().at, Mixed(all, 3), is_uneven};
  return own;
}

std::optional<Footing> FindFooting(const PieceInViews& piece, const Rig& rig,
                                   const Relief& relief) {
  const auto level = PieceFit::Of(piece, rig, LevelUnder(piece));
  const auto free =
      level ? PieceFit::Of(piece, rig, AnyGround(piece), level->State()) : std::nullopt;
  if (!free) return std::nullopt;
  const double hill = ChanceOfAHill(relief, free->Place().at);
  std::vector<Explained> all{{*level, 1 - hill}, {*free, 0.05 * hill}};
  if (const auto ledge = PieceFit::Of(piece, rig, AnyLedge(piece), level->State())) {
    all.push_back({*ledge, piece.is_at_a_brink ? 0.5 : 0.1 * hill});
  }
  const PieceInViews smudged = Smudged(piece);
  AddIfSmudged(smudged, rig, *level, all);
  // Where it is depends on how high it is, and that on where it is.
  std::optional<PieceFit> slope = free;
  for (int round = 0; slope && round < 2; ++round) {
    const GroundGuess expected = relief.ByNeighboursOf(slope->Place().at);
    slope = PieceFit::Of(piece, rig, expected, StartOn(expected, slope->State()));
  }
  if (slope) all.push_back({*slope, 0.85 * hill});
  WeighExplanations(all);
  const auto [pose, covariance] = Mixed(all, 0);
  return Footing{{{{pose[0]}, {pose[1]}}, Bearing(FromRadians(pose[2]))},
                 Mixed(all, 3),
                 {covariance, std::ranges::max(all, {}, &Explained::chance).fit.SharedErrors(rig)},
                 all[0].chance};
}

}  // namespace umpire::calibration
