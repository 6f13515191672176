#include "tests/vision/tracking/cell_scene.h"

#include <opencv2/imgproc.hpp>

namespace umpire::test {

const vision::TableGrid& CellScene::Grid() {
  static const vision::TableGrid kGrid(Table{.width = 900_mm, .depth = 600_mm});
  return kGrid;
}

cv::Rect CellScene::Cells(double west, double south, double east, double north) {
  const cv::Point first = Grid().CellAt({{west}, {north}});
  const cv::Point last = Grid().CellAt({{east}, {south}});
  return cv::Rect(first, last + cv::Point(1, 1)) & Grid().All();
}

CellScene::CellScene(const Cloth& cloth) {
  cv::Mat1f mottle(Grid().All().size());
  cv::RNG(7).fill(mottle, cv::RNG::NORMAL, 1, 0.06);
  cv::GaussianBlur(mottle, mottle, {}, 0.7);
  cv::merge(
      std::vector<cv::Mat>{mottle * cloth.rgb[0], mottle * cloth.rgb[1], mottle * cloth.rgb[2]},
      rgb_);
}

CellScene& CellScene::Cover(cv::Rect cells, cv::Vec3f rgb) {
  rgb_ = rgb_.clone();
  rgb_(cells) = rgb;
  return *this;
}

CellScene& CellScene::Light(cv::Rect cells, cv::Vec3f rgb_gains) {
  rgb_ = rgb_.clone();
  cv::multiply(rgb_(cells), cv::Scalar(rgb_gains[0], rgb_gains[1], rgb_gains[2]), rgb_(cells));
  return *this;
}

vision::RectifiedFrame CellScene::At(Seconds time) const {
  cv::Mat3f sensed(rgb_.size());
  cv::RNG(1 + cvRound(100 * time.value))
      .fill(sensed, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(0.8));
  cv::min(sensed + rgb_, cv::Scalar::all(255), sensed);
  vision::RectifiedFrame frame{time, {}, cv::Mat1b(rgb_.size(), 255)};
  cv::cvtColor(sensed, frame.colours.planes[0], cv::COLOR_RGB2GRAY);
  cv::extractChannel(sensed, frame.colours.planes[1], 0);
  cv::extractChannel(sensed, frame.colours.planes[2], 2);
  return frame;
}

}  // namespace umpire::test
