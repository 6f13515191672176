// The painter's loops over whole planes, in 16-bit arithmetic that the compiler can vectorise.
#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace umpire::night {

// Multiplies each pixel by 1 + `strength` * mask / 255. `strength` is below 1.
void Brighten(cv::Mat1b plane, const cv::Mat1b& mask, double strength);

// Darkens a band with soft sides, from the point `tip` to the top or the bottom of the plane.
void CastShadow(cv::Mat1b plane, cv::Point2d tip, cv::Point2d towards, int width);

// What the sensor makes of `scene`: sampled bilinearly at `scene_from_picture`, which must be near
// a shift and stay inside it; each row times its gain, which is below 2; plus `noise` if there is
// any.
[[nodiscard]] cv::Mat1b Expose(const cv::Mat1b& scene, const cv::Matx23d& scene_from_picture,
                               int width, const std::vector<float>& row_gains,
                               const cv::Mat_<schar>& noise);

// JPEG's Cb and Cr, in place of `blue` and `red`.
void ToColourDifferences(cv::Mat1b blue, const cv::Mat1b& green, cv::Mat1b red);

}  // namespace umpire::night
