#include "calibration/table_fit/fit_diagnosis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>

#include "calibration/table_fit/lens_ripple.h"

namespace umpire::calibration {
namespace {

// What a fit takes for granted. The first few are nobody's mistake, and draw no blame.
enum Assumption : std::size_t {
  kSquarePixels,
  kUsualLens,
  kAnchorsLaidWell,
  kLensFile,
  kCameraHeight,
  kPrintScale,
  kTableSize,
  kFirstAnchor,  // And so on: each anchor lies in its place.
};

using Dropped = std::set<std::size_t>;

// An explanation whose misfit is within this of the best one's cannot be ruled out.
constexpr double kRivalMargin = 6;
// Anchors are never taken to be laid more exactly than this, when their scatter is judged.
constexpr Millimetres kLeastAnchorSigma{0.1};

struct Explanation {
  Dropped dropped;
  TableEvidence evidence;  // With those assumptions dropped.
  TableFit fit;
  double anchor_noise = 1;  // How many times more the anchors scatter than is stated.
  double misfit = 0;        // Twice the negative log likelihood.
  double score = 0;         // The same, with a penalty for each assumption dropped.
};

// The fall in chi-squared that dropping an assumption must bring, in their order. Chance gives a
// true stated fact as much in fewer than one picture in 10,000.
double PenaltyFor(std::size_t assumption, const TableEvidence& relaxed) {
  // Without a lens file, the picture says little of the height, and a tape is the better witness.
  const double height = relaxed.lens_trust == LensTrust::kMeasured ? 16 : 30;
  const std::array<double, kFirstAnchor + 1> penalties{8, 18, 8, 30, height, 14, 26, 22};
  return penalties[std::min<std::size_t>(assumption, kFirstAnchor)];
}

std::size_t CountAnchors(const Dropped& dropped) {
  return std::distance(dropped.lower_bound(kFirstAnchor), dropped.end());
}

bool CanDropAll(const Dropped& dropped, const TableEvidence& stated) {
  constexpr std::size_t kMostDropped = 6;
  const bool has_file = stated.lens_trust == LensTrust::kMeasured;
  const std::size_t anchors = CountAnchors(dropped);
  if (dropped.contains(kLensFile) && !has_file) return false;
  if (dropped.contains(kCameraHeight) && !stated.camera_height) return false;
  if (dropped.contains(kPrintScale) && dropped.contains(kTableSize)) return false;
  if (has_file && !dropped.contains(kLensFile) &&
      (dropped.contains(kSquarePixels) || dropped.contains(kUsualLens))) {
    return false;
  }
  // Three anchors and the markers' shapes still fix a camera, though with a wide bound.
  return dropped.size() <= kMostDropped && (anchors == 0 || stated.anchors.size() >= anchors + 3);
}

TableEvidence Without(const Dropped& dropped, double anchor_noise, TableEvidence evidence) {
  if (dropped.contains(kLensFile)) {
    evidence.lens = GuessedLens(evidence.lens.width, evidence.lens.height);
    evidence.lens_trust = LensTrust::kGuessed;
  }
  if (dropped.contains(kUsualLens)) evidence.lens_trust = LensTrust::kUnusual;
  if (dropped.contains(kCameraHeight)) evidence.camera_height.reset();
  evidence.aspect_free = dropped.contains(kSquarePixels);
  evidence.print_scale_free = dropped.contains(kPrintScale);
  evidence.table_size_free = dropped.contains(kTableSize);
  for (std::size_t i = 0; i < evidence.anchors.size(); ++i) {
    std::optional<Millimetres>& sigma = evidence.anchors[i].place_sigma;
    if (anchor_noise > 1) sigma = std::max(sigma.value(), kLeastAnchorSigma) * anchor_noise;
    if (dropped.contains(kFirstAnchor + i)) sigma.reset();
  }
  return evidence;
}

// What is left of the anchors' places once the table's own place, bearing and scale are fitted.
double AnchorDegreesOfFreedom(const TableEvidence& evidence) {
  const auto held = std::ranges::count_if(evidence.anchors, [](const AnchorEvidence& anchor) {
    return anchor.place_sigma.has_value();
  });
  return 2 * static_cast<double>(held) - (evidence.table_size_free ? 5 : 4);
}

// The Birge ratio of the anchors' places: 1 if they scatter as `evidence` says.
double BirgeRatio(const TableEvidence& evidence, const TableFit& fit) {
  double squares = 0;
  for (std::size_t i = 0; i < evidence.anchors.size(); ++i) {
    if (const auto sigma = evidence.anchors[i].place_sigma)
      squares += std::pow(Length(fit.anchor_residuals[i]) / std::max(*sigma, kLeastAnchorSigma), 2);
  }
  return std::sqrt(squares / std::max(1.0, AnchorDegreesOfFreedom(evidence)));
}

// Of the anchors, only those furthest from their places are worth a fit each.
std::vector<Dropped> OneMoreOrFewer(const Explanation& current) {
  constexpr std::size_t kAnchorsTried = 3;
  const std::vector<TableVector>& residuals = current.fit.anchor_residuals;
  std::vector<std::size_t> assumptions(kFirstAnchor + residuals.size());
  std::iota(assumptions.begin(), assumptions.end(), 0);
  std::ranges::sort(assumptions.begin() + kFirstAnchor, assumptions.end(), std::greater(),
                    [&](std::size_t anchor) {
                      return std::pair(current.dropped.contains(anchor),
                                       Length(residuals[anchor - kFirstAnchor]));
                    });
  assumptions.resize(
      std::min(assumptions.size(), kFirstAnchor + CountAnchors(current.dropped) + kAnchorsTried));
  std::vector<Dropped> others;
  for (const std::size_t assumption : assumptions) {
    Dropped& other = others.emplace_back(current.dropped);
    if (other.erase(assumption) == 0) other.insert(assumption);
  }
  return others;
}

std::vector<Dropped> OneExchanged(const Explanation& current) {
  std::vector<Dropped> others;
  for (const std::size_t restored : current.dropped) {
    for (Dropped other : OneMoreOrFewer(current)) {
      if (other.size() > current.dropped.size() && other.erase(restored) > 0)
        others.push_back(other);
    }
  }
  return others;
}

class ExplanationSearch {
 public:
  ExplanationSearch(TableEvidence stated, const Camera& start)
      : stated_(std::move(stated)), start_(start) {}

  std::optional<Explanation> Run() {
    constexpr int kMostSteps = 10;
    std::optional<Explanation> best = Fit({}, start_, 1);
    for (int step = 0; best && step < kMostSteps; ++step) {
      LearnShapeNoise(*best);
      rivals_.clear();
      std::optional<Explanation> better = BestOf(OneMoreOrFewer(*best), *best);
      if (!better) better = BestOf(OneExchanged(*best), *best);
      if (!better) break;
      best = std::move(better);
    }
    return best;
  }

  // After Run: the explanations that drop as many assumptions as the best one, and fit as well.
  [[nodiscard]] const std::vector<Explanation>& Rivals() const { return rivals_; }

 private:
  // The lens bends to anchors that are held too tightly, which hides some of their scatter. So
  // that is estimated again after each fit, starting from `anchor_noise`.
  [[nodiscard]] std::optional<Explanation> Fit(const Dropped& dropped, Camera from,
                                               double anchor_noise) const {
    const bool is_rough = dropped.contains(kAnchorsLaidWell);
    Explanation result{.dropped = dropped, .anchor_noise = is_rough ? anchor_noise : 1};
    std::optional<TableFit> fit;
    for (int round = 0;; ++round) {
      result.evidence = Without(dropped, result.anchor_noise, stated_);
      fit = FitTable(result.evidence, from);
      if (!fit || !is_rough || round == 3) break;
      const double noise = std::max(1.0, result.anchor_noise * BirgeRatio(result.evidence, *fit));
      if (std::abs(noise / result.anchor_noise - 1) < 0.15) break;
      result.anchor_noise = noise;
      from = fit->fitted.camera;
    }
    if (!fit) return std::nullopt;
    result.fit = std::move(*fit);
    result.score = result.misfit =
        result.fit.chi_squared +
        2 * AnchorDegreesOfFreedom(result.evidence) * std::log(result.anchor_noise);
    for (const std::size_t assumption : dropped)
      result.score += PenaltyFor(assumption, result.evidence);
    return result;
  }

  void LearnShapeNoise(Explanation& best) {
    const double noise = EstimateShapeNoise(stated_.pieces, best.fit.fitted.camera);
    if (std::abs(noise / stated_.shape_noise - 1) < 0.1) return;
    stated_.shape_noise = noise;
    if (auto again = Fit(best.dropped, best.fit.fitted.camera, best.anchor_noise))
      best = std::move(*again);
  }

  // Returns nullopt unless one of `candidates` is better than `current`.
  std::optional<Explanation> BestOf(const std::vector<Dropped>& candidates,
                                    const Explanation& current) {
    const double scatter =
        std::max(1.0, current.anchor_noise * BirgeRatio(current.evidence, current.fit));
    // A grossly wrong fact can leave the fit in a local minimum, so the first camera is tried too.
    const bool may_have_strayed = scatter > 3 || stated_.shape_noise > 3;
    std::optional<Explanation> best;
    for (const Dropped& dropped : candidates) {
      if (!CanDropAll(dropped, stated_)) continue;
      std::optional<Explanation> other = Fit(dropped, current.fit.fitted.camera, scatter);
      const auto is_newly_dropped = [&](std::size_t assumption) {
        return dropped.contains(assumption) && !current.dropped.contains(assumption);
      };
      if (may_have_strayed &&
          std::ranges::any_of(std::array{kSquarePixels, kLensFile, kTableSize}, is_newly_dropped)) {
        auto afresh = Fit(dropped, start_, 1);
        if (afresh && (!other || afresh->score < other->score)) other = std::move(afresh);
      }
      if (!other) continue;
      if (dropped.size() == current.dropped.size() && other->misfit < current.misfit + kRivalMargin)
        rivals_.push_back(*other);
      if (other->score < (best ? best->score : current.score - 0.5)) best = std::move(other);
    }
    return best;
  }

  TableEvidence stated_;
  Camera start_;
  std::vector<Explanation> rivals_;
};

}  // namespace

std::optional<FitDiagnosis> DiagnoseFit(const TableEvidence& evidence, const Camera& start) {
  ExplanationSearch search(evidence, start);
  std::optional<Explanation> best = search.Run();
  if (!best) return std::nullopt;
  // Anchors may scatter because the picture is warped, and then the shapes mislead as much.
  best->evidence.shape_noise *= best->anchor_noise;
  const auto covariance = TableFitCovariance(best->evidence, best->fit);
  if (!covariance) return std::nullopt;

  const Dropped& dropped = best->dropped;
  FitDiagnosis diagnosis{.fit = best->fit,
                         .evidence = best->evidence,
                         .lens_is_wrong = dropped.contains(kLensFile),
                         .height_is_wrong = dropped.contains(kCameraHeight),
                         .table_size_is_wrong = dropped.contains(kTableSize),
                         .print_scale_is_wrong = dropped.contains(kPrintScale)};
  diagnosis.fit.fitted.covariance = *covariance;
  diagnosis.fit.fitted.ripple = EstimateLensRipple(evidence.pieces, best->fit.fitted.camera);
  for (const Explanation& rival : search.Rivals()) {
    WidenToCover(diagnosis.fit.fitted, rival.fit.fitted.camera);
    diagnosis.lens_may_be_wrong |= rival.dropped.contains(kLensFile);
  }
  for (std::size_t i = 0; i < evidence.anchors.size(); ++i) {
    const AnchorEvidence& anchor = best->evidence.anchors[i];
    if (dropped.contains(kFirstAnchor + i)) {
      diagnosis.misplaced_anchors.push_back(anchor.view.marker);
    } else if (best->anchor_noise > 2) {
      diagnosis.anchor_scatter = anchor.place_sigma;
    }
  }
  return diagnosis;
}

}  // namespace umpire::calibration
