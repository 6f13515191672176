#include "session/film/film_frame.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "calibration/canvas/canvas.h"
#include "rules/table/measure.h"
#include "session/view/captions.h"
#include "session/view/palette.h"

namespace umpire::session {
namespace {

using calibration::Align;
using calibration::Canvas;
using calibration::Ink;

constexpr int kTopStrip = 40, kBottomStrip = 76;

Ink InkOf(Rgb colour, double opacity = 1) {
  return {colour.red / 255., colour.green / 255., colour.blue / 255., opacity};
}

class FilmPainter {
 public:
  FilmPainter(Canvas& canvas, const Situation& now)
      : canvas_(canvas), now_(now), table_(TableInFilm(now.game.table)) {}

  void DrawGround(bool over_picture) {
    const Ink line = InkOf(palette::kNeutral, 0.6);
    if (!over_picture) canvas_.Fill({calibration::PathOf(table_)}, InkOf(palette::kGround));
    for (const Feature& feature : now_.game.terrain) {
      const calibration::Path path = InFrame(feature.points);
      const Rgb tint = ColourOf(feature);
      if (!over_picture && !feature.is_line) canvas_.Fill({path}, InkOf(tint, 0.3));
      feature.is_line ? canvas_.Line(path, {3, InkOf(tint)})
                      : canvas_.Loop(path, {1.5, InkOf(tint)});
    }
    for (const Neutral& neutral : now_.game.neutrals) {
      if (!neutral.sector.empty()) canvas_.Loop(InFrame(neutral.sector), {1.5, line, 6});
    }
  }

  void DrawUnits(bool over_picture) {
    for (const UnitId unit : now_.game.units.Ids()) {
      const UnitPoses& poses = now_.state.units[unit].poses;
      if (poses.empty()) continue;
      const Rgb colour = ColourOf(now_.game, now_.AllegianceOf(unit));
      double lowest = 0;
      for (const PlacedBase& placed : poses) {
        const auto path = InFrame(OutlineOf(now_.game.units[unit].bases[placed.base], placed.pose));
        if (!over_picture) canvas_.Fill({path}, InkOf(colour, 0.35));
        canvas_.Loop(path, {2, InkOf(colour), placed.assumed ? 4. : 0.});
        lowest = std::max(lowest, std::ranges::max(path, {}, &cv::Point2d::y).y);
      }
      Label({InFrame(poses.front().pose.at).x, lowest + 3}, now_.game.units[unit].name, colour);
    }
  }

  void DrawRuling(const Ruling& ruling) {
    const Ink ink = InkOf(ColourOf(BadgeOf(ruling)));
    if (const auto* fire = std::get_if<action::Fire>(now_.ActionAt(ruling.step))) {
      const double across = 2 * fire->radius.value * Scale();
      canvas_.Loop(calibration::EllipsePath(InFrame(fire->at), {across, across}), {3, ink});
    }
    if (!ruling.unit) return;
    DrawBases(*ruling.unit, ruling.began, {1.5, InkOf(palette::kText, 0.8), 5});
    if (ruling.path.size() > 1) canvas_.Line(InFrame(ruling.path), {2.5, ink});
    if (ruling.verdict == Verdict::kLegal) return;
    DrawBases(*ruling.unit, ruling.poses, {3.5, ink});
    if (ruling.remedy) DrawBases(*ruling.unit, ruling.remedy->poses, {2.5, InkOf(palette::kLegal)});
    for (const Finding& finding : ruling.findings) {
      if (!finding.nearest) continue;
      canvas_.Line(InFrame(Outline{finding.nearest->from, finding.nearest->to}), {2, ink, 5});
    }
  }

  void DrawStrips(const Ruling& ruling, Seconds time) {
    const Ink text = InkOf(palette::kText);
    canvas_.Text({20, 8}, now_.game.title,
                 {.size = 19, .bold = true, .ink = text, .wrap = 380, .most_lines = 1});
    canvas_.Text({kFilmWidth / 2., 8}, TurnCaption(now_),
                 {.size = 19, .ink = text, .align = Align::kCentre, .wrap = 480, .most_lines = 1});
    canvas_.Text({kFilmWidth - 20, 8}, FormatClock(time),
                 {.size = 19, .ink = InkOf(palette::kMuted), .align = Align::kRight});
    const double top = kFilmHeight - kBottomStrip;
    const Badge badge = BadgeOf(ruling);
    canvas_.Fill({calibration::PathOf({0, top + 4, kFilmWidth, kBottomStrip})},
                 InkOf(ColourOf(badge), 0.16));
    canvas_.Text({20, top + 24}, WordFor(badge),
                 {.size = 24, .bold = true, .ink = InkOf(ColourOf(badge))});
    const calibration::Lettering words{
        .size = 22, .ink = text, .wrap = kFilmWidth - 190, .most_lines = 2};
    const std::string headline = HeadlineOf(ruling);
    canvas_.Text({170, top + 40 - canvas_.SizeOfText(headline, words).height / 2}, headline, words);
  }

 private:
  [[nodiscard]] double Scale() const { return table_.width / now_.game.table.width.value; }
  [[nodiscard]] cv::Point2d InFrame(TablePoint at) const {
    return {table_.x + at.x.value * Scale(), table_.br().y - at.y.value * Scale()};
  }
  [[nodiscard]] calibration::Path InFrame(const Outline& points) const {
    calibration::Path path;
    for (const TablePoint point : points) path.push_back(InFrame(point));
    return path;
  }

  void DrawBases(UnitId unit, const std::vector<Pose>& poses, const calibration::Pen& pen) {
    const std::vector<std::size_t> bases = BasesLeft(now_.game, now_.state, unit);
    for (std::size_t i = 0; i < poses.size() && poses.size() == bases.size(); ++i) {
      canvas_.Loop(InFrame(OutlineOf(now_.game.units[unit].bases[bases[i]], poses[i])), pen);
    }
  }

  void Label(cv::Point2d top_middle, const std::string& text, Rgb colour) {
    const calibration::Lettering lettering{
        .size = 12, .ink = InkOf(colour), .align = Align::kCentre};
    const cv::Size2d size = canvas_.SizeOfText(text, lettering) + cv::Size2d(6, 0);
    canvas_.Fill({calibration::PathOf({top_middle - cv::Point2d(size.width / 2, 0), size})},
                 InkOf(palette::kBackground, 0.7));
    canvas_.Text(top_middle, text, lettering);
  }

  Canvas& canvas_;
  const Situation& now_;
  cv::Rect2d table_;
};

}  // namespace

cv::Rect TableInFilm(const Table& table) {
  const int room = kFilmHeight - kTopStrip - kBottomStrip;
  const double scale = std::min(kFilmWidth / table.width.value, room / table.depth.value);
  const cv::Size size(std::max(1, cvRound(table.width.value * scale)),
                      std::max(1, cvRound(table.depth.value * scale)));
  return {{(kFilmWidth - size.width) / 2, kTopStrip + (room - size.height) / 2}, size};
}

cv::Mat DrawFilmFrame(const Situation& now, const cv::Mat& squared, Seconds time) {
  const Rgb ground = palette::kBackground;
  cv::Mat frame(kFilmHeight, kFilmWidth, CV_8UC4,
                cv::Scalar(ground.blue, ground.green, ground.red));
  if (!squared.empty())
    cv::cvtColor(squared, frame(TableInFilm(now.game.table)), cv::COLOR_BGR2BGRA);
  {
    Canvas canvas(frame);
    FilmPainter painter(canvas, now);
    painter.DrawGround(!squared.empty());
    painter.DrawUnits(!squared.empty());
    painter.DrawRuling(now.RulingAt(now.Latest()));
    painter.DrawStrips(now.RulingAt(now.Latest()), time);
  }
  cv::cvtColor(frame, frame, cv::COLOR_BGRA2BGR);
  return frame;
}

}  // namespace umpire::session
