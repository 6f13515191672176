#include "session/film/film_frame.h"

#include <opencv2/imgproc.hpp>

#include "session/film/table_painter.h"
#include "session/view/captions.h"

namespace umpire::session {
namespace {

using calibration::Align;

constexpr int kTopStrip = 40, kBottomStrip = 76;

void DrawFilmStrips(calibration::Canvas& canvas, const Situation& now, Seconds time) {
  const calibration::Ink text = InkOf(palette::kText);
  canvas.Text({20, 8}, now.game.title,
              {.size = 19, .bold = true, .ink = text, .wrap = 380, .most_lines = 1});
  canvas.Text({kFilmWidth / 2., 8}, TurnCaption(now),
              {.size = 19, .ink = text, .align = Align::kCentre, .wrap = 480, .most_lines = 1});
  canvas.Text({kFilmWidth - 20, 8}, FormatClock(time),
              {.size = 19, .ink = InkOf(palette::kMuted), .align = Align::kRight});
  const double top = kFilmHeight - kBottomStrip;
  const Ruling& ruling = now.RulingAt(now.Latest());
  const Badge badge = BadgeOf(ruling);
  canvas.Fill({calibration::PathOf({0, top + 4, kFilmWidth, kBottomStrip})},
              InkOf(ColourOf(badge), 0.16));
  canvas.Text({20, top + 24}, WordFor(badge),
              {.size = 24, .bold = true, .ink = InkOf(ColourOf(badge))});
  const calibration::Lettering words{
      .size = 22, .ink = text, .wrap = kFilmWidth - 190, .most_lines = 2};
  const std::string headline = HeadlineOf(ruling);
  canvas.Text({170, top + 40 - canvas.SizeOfText(headline, words).height / 2}, headline, words);
}

}  // namespace

cv::Rect TableInFilm(const Table& table) {
  return TableWithin(table, {0, kTopStrip, kFilmWidth, kFilmHeight - kTopStrip - kBottomStrip});
}

cv::Mat DrawFilmFrame(const Situation& now, const cv::Mat& squared, Seconds time) {
  const Rgb ground = palette::kBackground;
  const cv::Rect table = TableInFilm(now.game.table);
  cv::Mat frame(kFilmHeight, kFilmWidth, CV_8UC4,
                cv::Scalar(ground.blue, ground.green, ground.red));
  if (!squared.empty()) cv::cvtColor(squared, frame(table), cv::COLOR_BGR2BGRA);
  {
    calibration::Canvas canvas(frame);
    TablePainter painter(canvas, now, table, 2);
    painter.DrawGround(!squared.empty());
    painter.DrawUnits(!squared.empty());
    painter.NameUnits(12);
    painter.DrawRuling(now.RulingAt(now.Latest()));
    DrawFilmStrips(canvas, now, time);
  }
  cv::cvtColor(frame, frame, cv::COLOR_BGRA2BGR);
  return frame;
}

}  // namespace umpire::session
