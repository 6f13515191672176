// A survey drawn on its photo, so that a player can see at a glance whether to believe it.
#pragma once

#include "vision/survey/survey.h"

namespace umpire::vision {

// `photo` and the result are 8-bit BGR. The summary and the warnings go below the photo.
[[nodiscard]] cv::Mat DrawSurvey(const TableModel& model, const Survey& survey,
                                 const cv::Mat& photo);

}  // namespace umpire::vision
