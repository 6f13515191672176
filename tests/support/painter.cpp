// Turns flats into pixels, a strip at a time: fills, blurs, and adds noise.
#include <algorithm>
#include <cstdint>
#include <opencv2/imgproc.hpp>

#include "tests/support/painted_table.h"

namespace umpire::test {
namespace {

constexpr int kLines = 16;  // Level lines through each row of pixels. Along them, edges are exact.
constexpr int kStripRows = 128;
constexpr int kToneSteps = 8192;

struct Polygon {
  std::vector<cv::Point2d> corners;
  cv::Rect box;
  cv::Vec3f light;
};

// The sRGB curve.
cv::Vec3f LightOf(Paint paint) {
  cv::Vec3f light;
  for (int i = 0; i < 3; ++i) {
    const double code = paint[i] / 255.0;
    light[i] =
        static_cast<float>(code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4));
  }
  return light;
}

const std::vector<float>& ToneCurve() {
  static const std::vector<float> kCurve = [] {
    std::vector<float> curve(kToneSteps + 1);
    for (int i = 0; i <= kToneSteps; ++i) {
      const double light = static_cast<double>(i) / kToneSteps;
      curve[i] = static_cast<float>(
          255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
    }
    return curve;
  }();
  return kCurve;
}

// Long edges are cut up, so that they bend with the lens. Corners out of sight are left out.
Polygon Projected(const calibration::Camera& camera, const Flat& flat) {
  Polygon polygon{.light = LightOf(flat.paint)};
  for (std::size_t i = 0; i < flat.outline.size(); ++i) {
    const TableVector edge = flat.outline[(i + 1) % flat.outline.size()] - flat.outline[i];
    const int pieces = 1 + static_cast<int>(Length(edge) / 15_mm);
    for (int piece = 0; piece < pieces; ++piece) {
      const TablePoint at = flat.outline[i] + edge * (1.0 * piece / pieces);
      const auto pixel = Project(camera, at,
                                 flat.height + (at.x - flat.pivot.x) * flat.slope[0] +
                                     (at.y - flat.pivot.y) * flat.slope[1]);
      if (!pixel) continue;
      const cv::Point2d corner(std::clamp(pixel->u, -1e6, 1e6), std::clamp(pixel->v, -1e6, 1e6));
      polygon.corners.push_back(corner);
      polygon.box |= cv::Rect(cvFloor(corner.x) - 1, cvFloor(corner.y) - 1, 4, 4);
    }
  }
  return polygon;
}

int BlurReach(const Look& look) { return static_cast<int>(std::ceil(3.5 * look.blur.value)); }

cv::Rect Grown(cv::Rect area, int by) {
  return {area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

// A stretch of one level line that lies inside a polygon.
struct Run {
  double from = 0, to = 0;
  std::size_t polygon = 0;
};

void AddRuns(const Polygon& polygon, std::size_t index, double y, std::vector<Run>& runs) {
  std::vector<double> crossings;
  crossings.reserve(8);
  cv::Point2d before = polygon.corners.back();
  for (const cv::Point2d corner : polygon.corners) {
    if ((before.y <= y) != (corner.y <= y)) {
      const auto [top, bottom] =
          before.y < corner.y ? std::pair(before, corner) : std::pair(corner, before);
      crossings.push_back(top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y));
    }
    before = corner;
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    runs.push_back({crossings[i], crossings[i + 1], index});
  }
}

// Along a line, the light steps wherever the polygon on top changes. Each step is shared between
// the pixel that it falls in and the next, so that a running sum of `steps` is the exact average.
void AddSteps(const std::vector<Run>& runs, const std::vector<Polygon>& polygons, cv::Vec3f floor,
              int left, std::vector<cv::Vec3d>& steps) {
  std::vector<std::pair<double, std::size_t>> ends;
  std::vector<std::size_t> open;
  ends.reserve(2 * runs.size());
  open.reserve(runs.size());
  for (const Run& run : runs) {
    ends.emplace_back(run.from, run.polygon);
    ends.emplace_back(run.to, run.polygon);
  }
  std::ranges::sort(ends);
  cv::Vec3f showing = floor;
  for (const auto& [x, polygon] : ends) {
    if (std::erase(open, polygon) == 0) open.push_back(polygon);
    const cv::Vec3f now = open.empty() ? floor : polygons[std::ranges::max(open)].light;
    const double at = std::clamp(x + 0.5 - left, 0.0, static_cast<double>(steps.size() - 2));
    const double past = at - std::floor(at);
    const cv::Vec3d step = cv::Vec3d(now) - cv::Vec3d(showing);
    steps[static_cast<std::size_t>(at)] += step * ((1 - past) / kLines);
    steps[static_cast<std::size_t>(at) + 1] += step * (past / kLines);
    showing = now;
  }
}

// The light that falls on each pixel of `area`, before the lens blurs it.
cv::Mat3f SharpLight(const std::vector<Polygon>& polygons, cv::Rect area, cv::Vec3f floor) {
  cv::Mat3f light(area.size());
  std::vector<cv::Vec3d> steps;
  std::vector<std::size_t> crossed;
  std::vector<Run> runs;
  for (int row = 0; row < area.height; ++row) {
    crossed.clear();
    for (std::size_t i = 0; i < polygons.size(); ++i) {
      if (!(polygons[i].box & cv::Rect(area.x, area.y + row, area.width, 1)).empty())
        crossed.push_back(i);
    }
    steps.assign(area.width + 2, {});
    for (int line = 0; line < kLines; ++line) {
      runs.clear();
      for (const std::size_t i : crossed) {
        AddRuns(polygons[i], i, area.y + row - 0.5 + (line + 0.5) / kLines, runs);
      }
      AddSteps(runs, polygons, floor, area.x, steps);
    }
    cv::Vec3d sum = floor;
    for (int column = 0; column < area.width; ++column) light(row, column) = sum += steps[column];
  }
  return light;
}

// Near enough normal, and the same for a pixel whatever area it is painted in.
float NoiseAt(int u, int v, unsigned seed) {
  std::uint64_t bits = (std::uint64_t{seed} << 32U) + (static_cast<std::uint64_t>(v) << 16U) + u;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29U) * 0x9E3779B97F4A7C15U;
  const auto byte = [&](unsigned shift) { return static_cast<int>(bits >> shift & 0xFFU); };
  return static_cast<float>(byte(32) + byte(40) + byte(48) + byte(56) - 510) / 147.8F;
}

void Expose(const cv::Mat3f& light, cv::Rect area, const Look& look, cv::Mat& picture) {
  const std::vector<float>& curve = ToneCurve();
  for (int row = 0; row < area.height; ++row) {
    auto* out = picture.ptr<cv::Vec3b>(area.y + row) + area.x;
    for (int column = 0; column < area.width; ++column) {
      const int u = area.x + column;
      const auto gain =
          static_cast<float>(kToneSteps * look.light * (1 - look.shade * u / picture.cols));
      const float noise = static_cast<float>(look.noise) * NoiseAt(u, area.y + row, look.seed);
      for (int i = 0; i < 3; ++i) {
        const int step = std::clamp(cvRound(light(row, column)[i] * gain), 0, kToneSteps);
        out[column][i] = cv::saturate_cast<std::uint8_t>(curve[step] + noise);
      }
    }
  }
}

}  // namespace

void Repaint(cv::Mat& picture, cv::Rect area, const calibration::Camera& camera, const Flats& flats,
             const Look& look) {
  area &= cv::Rect({}, picture.size());
  const int reach = BlurReach(look);
  std::vector<const Flat*> lowest_first;
  for (const Flat& flat : flats) lowest_first.push_back(&flat);
  std::ranges::stable_sort(lowest_first, {}, [](const Flat* flat) { return flat->height; });
  std::vector<Polygon> polygons;
  for (const Flat* flat : lowest_first) {
    Polygon polygon = Projected(camera, *flat);
    if (!(polygon.box & Grown(area, reach)).empty()) polygons.push_back(std::move(polygon));
  }
  for (int top = area.y; top < area.br().y; top += kStripRows) {
    const cv::Rect strip = area & cv::Rect(area.x, top, area.width, kStripRows);
    cv::Mat3f light = SharpLight(polygons, Grown(strip, reach), LightOf(look.floor));
    if (reach > 0) cv::GaussianBlur(light, light, {2 * reach + 1, 2 * reach + 1}, look.blur.value);
    Expose(light(cv::Rect({reach, reach}, strip.size())), strip, look, picture);
  }
}

cv::Mat PaintTable(const calibration::Camera& camera, const Flats& flats, const Look& look) {
  cv::Mat picture(camera.lens.height, camera.lens.width, CV_8UC3);
  Repaint(picture, {{}, picture.size()}, camera, flats, look);
  return picture;
}

cv::Rect AreaOf(const calibration::Camera& camera, const Flats& flats, const Look& look) {
  cv::Rect area;
  for (const Flat& flat : flats) area |= Projected(camera, flat).box;
  if (area.empty()) return {};
  return Grown(area, BlurReach(look)) & cv::Rect(0, 0, camera.lens.width, camera.lens.height);
}

cv::Mat Grey(const cv::Mat& picture) {
  cv::Mat grey;
  cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

}  // namespace umpire::test
