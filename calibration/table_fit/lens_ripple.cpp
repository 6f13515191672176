#include "calibration/table_fit/lens_ripple.h"

#include <complex>
#include <span>

namespace umpire::calibration {
namespace {

// A stretch and a shear, in the table's own directions.
using Strain = std::complex<double>;

struct StrainSample {
  calibration::PixelPoint pixel;
  Strain strain, slant;
  double weight = 0;
  Millimetres pixel_span;
};

std::vector<StrainSample> StrainsOf(const std::vector<PieceEvidence>& pieces,
                                    const Camera& camera) {
  constexpr double kMostStrain = 0.012;  // More is a slope, or a figure's shadow.
  constexpr double kLeastSigma = 0.0005;
  std::vector<StrainSample> samples;
  for (const PieceEvidence& piece : pieces) {
    const auto flat = BackProjectMarker(camera, piece.view, piece.height);
    const auto span = flat ? PixelSpan(camera, flat->pose.at) : std::nullopt;
    if (!span || piece.view.visible < 0.97 || std::hypot(flat->stretch, flat->shear) > kMostStrain)
      continue;
    const Strain to_table = std::polar(1.0, 2 * ToRadians(flat->pose.facing));
    // The picture's slant has the marker's own strain in it, which is taken out again.
    const Foreshortening slant = ForeshorteningOf(piece.view);
    samples.push_back({piece.view.centre, Strain(flat->stretch, flat->shear) * to_table,
                       Strain(slant.stretch - flat->stretch, slant.shear - flat->shear) * to_table,
                       1 / std::pow(std::hypot(ShapeSigma(piece.view), kLeastSigma), 2), *span});
  }
  return samples;
}

// Blur skews every marker in step with how it is foreshortened, which is no fault of the lens.
void TakeOutSlant(std::vector<StrainSample>& samples) {
  double together = 0, alone = 1e-9;
  for (const StrainSample& one : samples) {
    together += one.weight * std::real(one.strain * std::conj(one.slant));
    alone += one.weight * std::norm(one.slant);
  }
  for (StrainSample& one : samples) one.strain -= one.slant * (together / alone);
}

}  // namespace

// The strains' spatial autocovariance, tested as Moran's I is. Ripples are taken to be about a
// tenth of the picture wide: finer ones move a place less, and the lens model takes up broader.
Millimetres EstimateLensRipple(const std::vector<PieceEvidence>& pieces, const Camera& camera) {
  constexpr double kSureBy = 3;  // Standard deviations.
  const double reach = 0.1 * std::max(camera.lens.width, camera.lens.height);
  std::vector<StrainSample> samples = StrainsOf(pieces, camera);
  TakeOutSlant(samples);
  double sum = 0, weights = 0, by_chance = 0;
  Millimetres span;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const StrainSample& a = samples[i];
    span += a.pixel_span / static_cast<double>(samples.size());
    for (const StrainSample& b : std::span(samples).first(i)) {
      const double apart = std::hypot(a.pixel.u - b.pixel.u, a.pixel.v - b.pixel.v) / reach;
      const double weight = a.weight * b.weight * std::exp(-apart * apart);
      sum += weight * std::real(a.strain * std::conj(b.strain));
      weights += weight;
      by_chance += weight * weight * std::norm(a.strain) * std::norm(b.strain) / 2;
    }
  }
  if (!(sum > kSureBy * std::sqrt(by_chance))) return {};
  return span * reach * std::sqrt(sum / weights);
}

}  // namespace umpire::calibration
