// The only file that calls cv::aruco, whose calls changed in OpenCV 4.7.
#include "calibration/marker_family.h"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core/version.hpp>

#include "rules/vocabulary/input_error.h"

#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 7
#define UMPIRE_CONTRIB_ARUCO
#include <opencv2/aruco.hpp>
#else
#include <opencv2/objdetect/aruco_detector.hpp>
#endif

namespace umpire::calibration {
namespace {

namespace aruco = cv::aruco;

struct FamilyEntry {
  std::string_view name;
  int dictionary = 0;
  // An AprilTag family's first code as published, which tells which way up OpenCV has the family.
  std::uint64_t first_code = 0;
};

constexpr auto kFamilies = std::to_array<FamilyEntry>({
    {"aruco_4x4_50", aruco::DICT_4X4_50},
    {"aruco_4x4_100", aruco::DICT_4X4_100},
    {"aruco_4x4_250", aruco::DICT_4X4_250},
    {"aruco_4x4_1000", aruco::DICT_4X4_1000},
    {"aruco_5x5_50", aruco::DICT_5X5_50},
    {"aruco_5x5_100", aruco::DICT_5X5_100},
    {"aruco_5x5_250", aruco::DICT_5X5_250},
    {"aruco_5x5_1000", aruco::DICT_5X5_1000},
    {"aruco_6x6_50", aruco::DICT_6X6_50},
    {"aruco_6x6_100", aruco::DICT_6X6_100},
    {"aruco_6x6_250", aruco::DICT_6X6_250},
    {"aruco_6x6_1000", aruco::DICT_6X6_1000},
    {"aruco_7x7_50", aruco::DICT_7X7_50},
    {"aruco_7x7_100", aruco::DICT_7X7_100},
    {"aruco_7x7_250", aruco::DICT_7X7_250},
    {"aruco_7x7_1000", aruco::DICT_7X7_1000},
    {"aruco_original", aruco::DICT_ARUCO_ORIGINAL},
    {"apriltag_16h5", aruco::DICT_APRILTAG_16h5, 0x231b},
    {"apriltag_25h9", aruco::DICT_APRILTAG_25h9, 0x155cbf1},
    {"apriltag_36h11", aruco::DICT_APRILTAG_36h11, 0xd5d628584},
});

struct LoadedFamily {
  cv::Ptr<aruco::Dictionary> dictionary;
  bool upside_down = false;
};

std::uint64_t CodeOf(const aruco::Dictionary& dictionary, int id, bool half_turn) {
  cv::Mat cells;
  aruco::Dictionary::getBitsFromByteList(dictionary.bytesList.row(id), dictionary.markerSize)
      .convertTo(cells, CV_8U);
  const int count = dictionary.markerSize * dictionary.markerSize;
  std::uint64_t code = 0;
  for (int i = 0; i < count; ++i) {
    code = code << 1U | (cells.ptr<std::uint8_t>()[half_turn ? count - 1 - i : i] != 0 ? 1U : 0U);
  }
  return code;
}

LoadedFamily LoadFamily(const FamilyEntry& entry) {
#ifdef UMPIRE_CONTRIB_ARUCO
  const auto dictionary = aruco::getPredefinedDictionary(entry.dictionary);
#else
  const auto dictionary =
      cv::makePtr<aruco::Dictionary>(aruco::getPredefinedDictionary(entry.dictionary));
#endif
  return {dictionary, entry.first_code != 0 && CodeOf(*dictionary, 0, true) == entry.first_code};
}

const LoadedFamily& Loaded(std::size_t index) {
  static const auto kLoaded = [] {
    std::array<LoadedFamily, kFamilies.size()> loaded;
    std::ranges::transform(kFamilies, loaded.begin(), LoadFamily);
    return loaded;
  }();
  return kLoaded.at(index);
}

std::size_t FamilyIndex(std::string_view name) {
  for (std::size_t i = 0; i < kFamilies.size(); ++i) {
    if (kFamilies[i].name == name) return i;
  }
  throw InputError(fmt::format(
      "\"{}\" is not a marker family. Use aruco_NxN_COUNT (N from 4 to 7; COUNT 50, 100, 250 or "
      "1000), aruco_original, apriltag_16h5, apriltag_25h9 or apriltag_36h11.",
      name));
}

aruco::DetectorParameters StockParameters(const ArucoSettings& settings, const cv::Mat& picture) {
  aruco::DetectorParameters parameters;
  parameters.minMarkerPerimeterRate =
      4 * settings.smallest_side.value / std::max(picture.cols, picture.rows);
  parameters.adaptiveThreshWinSizeMin = settings.first_window;
  parameters.adaptiveThreshWinSizeMax = settings.last_window;
  parameters.adaptiveThreshWinSizeStep = settings.window_step;
  parameters.perspectiveRemovePixelPerCell = settings.samples_per_cell;
  parameters.cornerRefinementMethod =
      settings.refine_corners ? aruco::CORNER_REFINE_SUBPIX : aruco::CORNER_REFINE_NONE;
  return parameters;
}

}  // namespace

MarkerFamily::MarkerFamily(std::string_view name) : index_(FamilyIndex(name)) {}

std::vector<std::string> MarkerFamily::Names() {
  std::vector<std::string> names;
  names.reserve(kFamilies.size());
  for (const FamilyEntry& entry : kFamilies) names.emplace_back(entry.name);
  return names;
}

std::string_view MarkerFamily::Name() const { return kFamilies.at(index_).name; }
int MarkerFamily::Count() const { return Loaded(index_).dictionary->bytesList.rows; }
int MarkerFamily::Side() const { return Loaded(index_).dictionary->markerSize + 2; }

MarkerCells MarkerFamily::Cells(MarkerId id) const {
  if (id.value < 0 || id.value >= Count()) {
    throw InputError(fmt::format(
        "The family {} has no marker {}. Use a number from 0 to {}, or a larger family.", Name(),
        id.value, Count() - 1));
  }
  const LoadedFamily& family = Loaded(index_);
  return {Side(), CodeOf(*family.dictionary, id.value, family.upside_down)};
}

ArucoSettings ArucoDefaults(cv::Size picture) {
  const double perimeter =
      aruco::DetectorParameters().minMarkerPerimeterRate * std::max(picture.width, picture.height);
  return {.smallest_side = {perimeter / 4}, .refine_corners = false};
}

std::vector<ArucoDetection> DetectWithOpenCv(const cv::Mat& picture, MarkerFamily family,
                                             const ArucoSettings& settings) {
  const LoadedFamily& loaded = Loaded(FamilyIndex(family.Name()));
  const aruco::DetectorParameters parameters = StockParameters(settings, picture);
  std::vector<std::vector<cv::Point2f>> quads;
  std::vector<int> ids;
#ifdef UMPIRE_CONTRIB_ARUCO
  aruco::detectMarkers(picture, loaded.dictionary, quads, ids,
                       cv::makePtr<aruco::DetectorParameters>(parameters));
#else
  aruco::ArucoDetector(*loaded.dictionary, parameters).detectMarkers(picture, quads, ids);
#endif
  std::vector<ArucoDetection> markers(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    markers[i].id = {ids[i]};
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const cv::Point2f at = quads[i][(corner + (loaded.upside_down ? 2 : 0)) % 4];
      markers[i].corners[corner] = {at.x, at.y};
    }
  }
  return markers;
}

}  // namespace umpire::calibration
