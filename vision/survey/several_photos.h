// One survey from several pictures of a table on which nothing moved meanwhile.
#pragma once

#include <span>
#include <string>

#include "vision/survey/survey.h"

namespace umpire::vision {

struct SurveyPicture {
  std::string name;  // For messages: a file's, or "Camera 2". A lone picture may have none.
  cv::Mat grey;
  std::optional<calibration::Lens> lens;
};

// As SurveyTable, but a refusal begins with the name of the picture. It also throws SurveyRefused
// if the pictures are not of one table.
[[nodiscard]] Survey SurveyPictures(const TableModel& model,
                                    std::span<const SurveyPicture> pictures);

// With the height that is stated for that camera, counted from 0.
[[nodiscard]] TableModel ModelForCamera(TableModel model, std::size_t camera);

}  // namespace umpire::vision
