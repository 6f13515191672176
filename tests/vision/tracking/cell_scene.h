// Pictures made straight on the table's grid, for testing the models that work on it.
#pragma once

#include "vision/tracking/observer/rectify.h"
#include "vision/tracking/observer/table_grid.h"

namespace umpire::test {

struct Cloth {
  const char* name;
  cv::Vec3f rgb;
};

const std::array kCloths{Cloth{"grass", {95, 125, 60}}, Cloth{"grey", {128, 128, 128}},
                         Cloth{"sand", {180, 160, 120}}, Cloth{"snow", {215, 218, 222}}};

// A 900 by 600 mm table under a mottled cloth. Copy it to change one frame.
class CellScene {
 public:
  explicit CellScene(const Cloth& cloth);

  [[nodiscard]] static const vision::TableGrid& Grid();
  // The cells between two corners, given in millimetres.
  [[nodiscard]] static cv::Rect Cells(double west, double south, double east, double north);

  CellScene& Cover(cv::Rect cells, cv::Vec3f rgb);
  CellScene& Light(cv::Rect cells, cv::Vec3f rgb_gains);

  // With a sensor's noise, which is the same for the same time.
  [[nodiscard]] vision::RectifiedFrame At(Seconds time) const;

 private:
  cv::Mat3f rgb_;
};

}  // namespace umpire::test
