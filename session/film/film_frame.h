// One frame of an exported film: the table, with the overlay drawn on it.
#pragma once

#include <opencv2/core.hpp>

#include "session/view/situation.h"

namespace umpire::session {

constexpr int kFilmWidth = 1280, kFilmHeight = 720;

// Where in the frame the table goes.
[[nodiscard]] cv::Rect TableInFilm(const Table& table);

// Returns BGR. `squared` is BGR, of the size of TableInFilm; if it is empty, a map is drawn.
[[nodiscard]] cv::Mat DrawFilmFrame(const Situation& now, const cv::Mat& squared, Seconds time);

}  // namespace umpire::session
