#include "calibration/table_fit/fit_diagnosis.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace umpire::calibration {
namespace {

constexpr Millimetres kAnywhere{1000};

struct Story {
  TableEvidence evidence;
  FitDiagnosis diagnosis;
};

// One thing that may be mistaken. Chance gives a true fact a gain as large as its `price` in fewer
// than one picture in 10,000.
struct Suspicion {
  double price;
  std::function<void(Story&)> give_up;
};

std::vector<Suspicion> SuspicionsOf(const TableEvidence& evidence, const Camera& start) {
  std::vector<Suspicion> suspicions;
  const auto held = [](const AnchorEvidence& anchor) { return anchor.place_sigma < kAnywhere; };
  // Three anchors and the markers' shapes still fix a camera, though with a wide bound.
  const bool can_spare_one = std::ranges::count_if(evidence.anchors, held) > 3;
  for (std::size_t i = 0; can_spare_one && i < evidence.anchors.size(); ++i) {
    if (!held(evidence.anchors[i])) continue;
    suspicions.push_back({22, [i](Story& story) {
                            story.evidence.anchors[i].place_sigma = kAnywhere;
                            story.diagnosis.misplaced_anchors.push_back(
                                story.evidence.anchors[i].view.marker);
                          }});
  }
  if (evidence.lens_trust == LensTrust::kMeasured) {
    suspicions.push_back({30, [](Story& story) {
                            Lens& lens = story.evidence.lens;
                            lens = GuessedLens(lens.width, lens.height);
                            story.evidence.lens_trust = LensTrust::kGuessed;
                            story.diagnosis.lens_is_wrong = true;
                          }});
  }
  if (evidence.camera_height) {
    // Without a lens file, the picture says little of the height, and a tape is the better witness.
    const double price = evidence.lens_trust == LensTrust::kGuessed ? 30 : 16;
    suspicions.push_back({price, [](Story& story) {
                            story.evidence.camera_height.reset();
                            story.diagnosis.height_is_wrong = true;
                          }});
  }
  if (!evidence.print_scale_free && !evidence.table_size_free) {
    suspicions.push_back({14, [](Story& story) {
                            story.evidence.print_scale_free = story.diagnosis.print_scale_is_wrong =
                                true;
                          }});
  }
  if (!evidence.table_size_free) {
    suspicions.push_back({evidence.print_scale_free ? 16.0 : 26.0, [&start](Story& story) {
                            // Held to a wrong size, the camera may have strayed too far to find its
                            // way back.
                            story.diagnosis.fit.fitted.camera = start;
                            story.evidence.table_size_free = story.diagnosis.table_size_is_wrong =
                                true;
                            story.evidence.print_scale_free = story.diagnosis.print_scale_is_wrong =
                                false;
                          }});
  }
  return suspicions;
}

bool Refit(Story& story) {
  const auto fit = FitTable(story.evidence, story.diagnosis.fit.fitted.camera);
  if (fit) story.diagnosis.fit = *fit;
  return fit.has_value();
}

// Takes the markers to be as noisy as they prove to be, and never less so than they claim.
void LearnShapeNoise(Story& story) {
  const double noise =
      std::max(1.0, story.evidence.shape_noise * story.diagnosis.fit.shape_scatter);
  if (std::abs(noise / story.evidence.shape_noise - 1) < 0.1) return;
  story.evidence.shape_noise = noise;
  Refit(story);
}

std::optional<Story> BetterStory(const Story& story, const Camera& start) {
  std::optional<Story> best;
  double best_gain = 0;
  for (const Suspicion& suspicion : SuspicionsOf(story.evidence, start)) {
    Story other = story;
    suspicion.give_up(other);
    if (!Refit(other)) continue;
    const double gain = story.diagnosis.fit.cost - other.diagnosis.fit.cost - suspicion.price;
    if (gain > best_gain) std::tie(best_gain, best) = std::pair(gain, std::move(other));
  }
  return best;
}

double Unexplained(const Story& story) {
  if (story.diagnosis.table_size_is_wrong) return 1;
  double squares = 0;
  double freedom = -4;
  for (std::size_t i = 0; i < story.evidence.anchors.size(); ++i) {
    const AnchorEvidence& anchor = story.evidence.anchors[i];
    if (anchor.place_sigma >= kAnywhere) continue;
    const Millimetres astray =
        Distance(story.diagnosis.fit.fitted.anchors[i].pose.at, anchor.stated.pose.at);
    squares += std::pow(astray / std::max(anchor.place_sigma, 0.1_mm), 2);
    freedom += 2;
  }
  const bool beyond_chance = squares > freedom + 4 * std::sqrt(2 * std::max(freedom, 1.0));
  return beyond_chance ? std::sqrt(squares / std::max(freedom, 1.0)) : 1;
}

// Markers of the wrong size and a table of the wrong size look the same. The fit believes the
// table, so its doubt must reach as far as believing the markers.
void DoubtScale(FittedCamera& fitted) {
  const double sigma = (1 / fitted.print_scale - 1) / 1.8;
  CameraChange growth{};
  growth[term::kEast] = fitted.camera.eye.x.value * sigma;
  growth[term::kNorth] = fitted.camera.eye.y.value * sigma;
  growth[term::kUp] = fitted.camera.height.value * sigma;
  for (std::size_t i = 0; i < term::kCount; ++i) {
    for (std::size_t j = 0; j < term::kCount; ++j) fitted.covariance[i][j] += growth[i] * growth[j];
  }
}

}  // namespace

Lens GuessedLens(int width, int height) {
  return PlainLens(width, height, {0.75 * std::max(width, height)});
}

std::optional<FitDiagnosis> DiagnoseFit(TableEvidence evidence, const Camera& start) {
  constexpr int kMostMistakes = 4;
  Story story{std::move(evidence), {.fit = {.fitted = {start}}}};
  if (!Refit(story)) return std::nullopt;
  LearnShapeNoise(story);
  for (int mistakes = 0; mistakes < kMostMistakes; ++mistakes) {
    auto better = BetterStory(story, start);
    if (!better) break;
    story = std::move(*better);
    LearnShapeNoise(story);
  }
  FitDiagnosis& diagnosis = story.diagnosis;
  diagnosis.unexplained = Unexplained(story);
  for (CameraChange& row : diagnosis.fit.fitted.covariance) {
    for (double& entry : row) entry *= diagnosis.unexplained * diagnosis.unexplained;
  }
  if (diagnosis.print_scale_is_wrong) DoubtScale(diagnosis.fit.fitted);
  return diagnosis;
}

}  // namespace umpire::calibration
