// Scores the survey against the truth, and its bounds against its errors.
//
// Usage: bench_accuracy [SCENE_FOLDER...]
// Folders whose names differ only in a number at the end are of one kind, and share a row.
#include <fmt/core.h>

#include "rules/table/measure.h"
#include "tests/benchmarks/scene.h"
#include "vision/stills/dispute.h"
#include "vision/survey/survey.h"

namespace umpire::test {
namespace {

struct Errors {
  std::vector<double> sizes, bounds, ratios;

  void Add(Millimetres error, Millimetres bound) {
    sizes.push_back(error.value);
    bounds.push_back(bound.value);
    ratios.push_back(error / bound);
  }

  [[nodiscard]] std::string Row() const {
    const auto inside = std::ranges::count_if(ratios, [](double ratio) { return ratio <= 1; });
    return fmt::format(
        "{:5.2f} {:5.2f} {:5.2f} {:5.1f}% {:5.2f}", Percentile(sizes, 0.95), Percentile(sizes, 1),
        Percentile(bounds, 0.5),
        100.0 * static_cast<double>(inside) / std::max(1.0, static_cast<double>(ratios.size())),
        Percentile(ratios, 1));
  }
};

struct Tally {
  int scenes = 0, wrong = 0;
  int whole = 0, whole_found = 0, part = 0, part_found = 0;
  Errors places, gaps;
};

Gap GapOf(const TableModel& model, BaseRef a, Pose a_pose, BaseRef b, Pose b_pose) {
  return GapBetween(model, UnitAt{a.unit, {{a.base, a_pose}}}, UnitAt{b.unit, {{b.base, b_pose}}});
}

void CountFound(const Scene& scene, const vision::Survey& survey, Tally& tally) {
  for (const auto& [marker, base] : scene.truth) {
    const int found = std::ranges::binary_search(survey.missing, marker) ? 0 : 1;
    if (base.visible == 1) {
      ++tally.whole;
      tally.whole_found += found;
    } else if (base.visible >= 0.7) {
      ++tally.part;
      tally.part_found += found;
    }
  }
}

void Score(const Scene& scene, const vision::Survey& survey, Tally& tally) {
  constexpr Millimetres kWrong{20};
  constexpr Millimetres kLongestGap{450};
  ++tally.scenes;
  CountFound(scene, survey, tally);
  std::vector<std::pair<vision::LocatedBase, Pose>> earlier;
  for (const vision::LocatedBase& a : survey.bases) {
    const auto truth = scene.truth.find(a.place.seen.marker);
    if (truth == scene.truth.end() || Distance(a.place.pose.at, truth->second.pose.at) > kWrong) {
      ++tally.wrong;
      continue;
    }
    const Pose a_true = truth->second.pose;
    tally.places.Add(Distance(a.place.pose.at, a_true.at), a.place.plus_minus);
    for (const auto& [b, b_true] : earlier) {
      const Millimetres true_gap = GapOf(scene.model, a.base, a_true, b.base, b_true).length;
      if (true_gap > kLongestGap) continue;
      const vision::Evidence gap = Measure(scene.model, survey, a.base.unit, b.base.unit).evidence;
      tally.gaps.Add(Abs(gap.length - true_gap), gap.plus_minus);
    }
    earlier.emplace_back(a, a_true);
  }
}

std::string KindOf(const std::string& name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  return last != std::string::npos && name[last] == '-' ? name.substr(0, last) : name;
}

void PrintRow(const std::string& kind, const Tally& tally) {
  fmt::print("{:20} {:3} {:4}/{:<4} {:3}/{:<3} {:5} | {} | {}\n", kind, tally.scenes,
             tally.whole_found, tally.whole, tally.part_found, tally.part, tally.wrong,
             tally.places.Row(), tally.gaps.Row());
}

void ScoreAll(const std::vector<std::filesystem::path>& folders) {
  std::map<std::string, Tally> kinds;
  Tally all;
  for (const auto& folder : folders) {
    const Scene scene = ReadScene(folder);
    const vision::Survey survey = SurveyPictures(scene.model, scene.pictures);
    Score(scene, survey, kinds[KindOf(scene.name)]);
    Score(scene, survey, all);
  }
  constexpr std::string_view kColumns = "  p95   max bound inside worst";
  fmt::print("{:48} | {:30} | {}\n", "", "places, mm", "gaps, mm");
  fmt::print("{:17} scenes   whole     part  wrong | {} | {}\n", "kind", kColumns, kColumns);
  for (const auto& [kind, tally] : kinds) PrintRow(kind, tally);
  PrintRow("all", all);
}

}  // namespace
}  // namespace umpire::test

int main(int argc, char** argv) {
  try {
    umpire::test::ScoreAll(umpire::test::SceneFolders(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
