#include "vision/tracking/debug_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "vision/tracking/observer/camera_observer.h"
#include "vision/tracking/table_belief.h"

namespace umpire::vision {
namespace {

constexpr double kWidestDebugPicture = 1280;
constexpr float kLightWorthShowing = 0.12F;

struct Legend {
  const char* words;
  cv::Scalar colour;  // Blue, green, red.
};

const Legend kHandLegend{"hand", {60, 60, 255}};
const Legend kChangeLegend{"other change", {255, 0, 255}};
const Legend kSunLegend{"brighter", {0, 230, 255}};
const Legend kShadowLegend{"shadow", {255, 130, 0}};

Legend StateOf(const PieceTrack& piece) {
  const cv::Scalar amber(0, 190, 255);
  const cv::Scalar cyan(255, 255, 0);
  if (piece.Whereabouts() == Presence::kInView) return {"", {120, 255, 120}};
  if (piece.IsArriving()) return {"moving", cyan};
  switch (piece.LastObservation().rest) {
    case PlaceAppearance::kBare:
      return {piece.LastObservation().is_carried ? "bare, carried" : "bare", cyan};
    case PlaceAppearance::kUnreadable:
      return {"unreadable", amber};
    case PlaceAppearance::kReplaced:
      return {"looks different", amber};
    case PlaceAppearance::kMarker:
    case PlaceAppearance::kOccluded:
      break;
  }
  return {"occluded", amber};
}

void WriteOutlined(cv::Mat& picture, const std::string& text, cv::Point at,
                   const cv::Scalar& colour) {
  cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.45, {0, 0, 0}, 3, cv::LINE_AA);
  cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.45, colour, 1, cv::LINE_AA);
}

class DebugCanvas {
 public:
  DebugCanvas(cv::Mat& picture, const calibration::Camera& camera)
      : picture_(picture), camera_(camera), scale_(1.0 * picture.cols / camera.lens.width) {}

  void TintCells(const TableGrid& grid, const cv::Mat1b& mask, const Legend& legend,
                 double opacity) {
    std::vector<std::vector<cv::Point>> outlines;
    cv::Mat1b fine;
    cv::resize(mask, fine, {}, 2, 2, cv::INTER_NEAREST);
    cv::findContours(fine, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    if (outlines.empty()) return;
    for (std::vector<cv::Point>& outline : outlines) {
      for (cv::Point& point : outline)
        point = PixelOf(grid.GroundAt((cv::Point2d(point) - cv::Point2d(0.5, 0.5)) / 2), 0_mm);
    }
    cv::Mat filled = picture_.clone();
    cv::fillPoly(filled, outlines, legend.colour);
    cv::addWeighted(filled, opacity, picture_, 1 - opacity, 0, picture_);
  }

  // The label is the marker's id, since OpenCV's letters are only Latin ones.
  void OutlinePiece(const PieceTrack& piece) {
    const Expectation expected = piece.Expected();
    const Legend state = StateOf(piece);
    const Base& base = piece.Spec().base;
    std::optional<cv::Point> label_at;
    for (const std::optional<Place>& place : {expected.rest, expected.arrival}) {
      if (!place) continue;
      std::vector<cv::Point> corners;
      for (const auto& [right, forward] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        const LocalPoint corner{base.frontage * right / 2, base.depth * forward / 2};
        corners.push_back(PixelOf(ToTable(place->pose, corner), place->height));
      }
      cv::polylines(picture_, corners, true, state.colour, 1, cv::LINE_AA);
      const cv::Rect box = cv::boundingRect(corners);
      label_at = cv::Point(box.br().x + 3, box.y + 10);
    }
    if (!label_at) return;
    WriteOutlined(picture_, fmt::format("{} {}", piece.Spec().FirstMarker().value, state.words),
                  *label_at, state.colour);
  }

 private:
  [[nodiscard]] cv::Point PixelOf(TablePoint point, Millimetres height) const {
    const auto pixel = Project(camera_, point, height).value_or(calibration::PixelPoint{});
    return cv::Point2d(std::clamp(pixel.u * scale_, -1e4, 1e4),
                       std::clamp(pixel.v * scale_, -1e4, 1e4));
  }

  cv::Mat& picture_;
  const calibration::Camera& camera_;
  double scale_;
};

void DrawMasks(DebugCanvas& canvas, const TableGrid& grid, const BackgroundModel& background) {
  const IlluminationField& light = background.Light();
  cv::Mat1f gain;
  cv::divide(light.balanced.Brightness() + kDarkOffset, light.relit.Brightness() + kDarkOffset,
             gain);
  const cv::Mat1b lit(light.is_measured & grid.OnTable() & background.InPicture());
  canvas.TintCells(grid, cv::Mat1b(lit & (gain > 1 + kLightWorthShowing)), kSunLegend, 0.3);
  canvas.TintCells(grid, cv::Mat1b(lit & (gain < 1 - kLightWorthShowing)), kShadowLegend, 0.3);
  canvas.TintCells(grid, cv::Mat1b(background.Foreground() & ~background.Hands() & grid.OnTable()),
                   kChangeLegend, 0.45);
  canvas.TintCells(grid, background.Hands(), kHandLegend, 0.45);
}

}  // namespace

cv::Mat DrawDebugPicture(const Frame& frame, const CameraObserver& observer,
                         const TableBelief& belief, const std::string& trouble) {
  const double scale = std::min(1.0, kWidestDebugPicture / frame.Size().width);
  const auto even = [&](int side) { return 2 * std::max(1, cvFloor(side * scale / 2 + 1e-6)); };
  cv::Mat picture = frame.Colour({even(frame.Size().width), even(frame.Size().height)});
  std::string status = fmt::format("{:.1f} s", frame.Time().value);
  if (!observer.Pose().IsLost()) {
    const AnchorTracker& anchors = observer.Pose().Aligned();
    DebugCanvas canvas(picture, anchors.Fitted().camera);
    DrawMasks(canvas, observer.Grid(), *observer.Background());
    for (const PieceTrack& piece : belief.Pieces()) canvas.OutlinePiece(piece);
    status += fmt::format(", {} anchors, camera {:.1f} mm from its survey", anchors.AnchorsRead(),
                          anchors.MotionSinceSurvey().value);
  } else {
    status += ", not aligned";
  }
  WriteOutlined(picture, status, {8, 18}, {255, 255, 255});
  WriteOutlined(picture, trouble, {8, 38}, kHandLegend.colour);
  cv::Point at(8, picture.rows - 10);
  for (const Legend& legend : {kHandLegend, kChangeLegend, kSunLegend, kShadowLegend}) {
    WriteOutlined(picture, legend.words, at, legend.colour);
    at.x += cv::getTextSize(legend.words, cv::FONT_HERSHEY_SIMPLEX, 0.45, 1, nullptr).width + 16;
  }
  return picture;
}

}  // namespace umpire::vision
