#include "overlay/far/far_picture.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "rules/vocabulary/words.h"
#include "session/film/table_painter.h"
#include "session/view/announcer.h"
#include "session/view/captions.h"

namespace umpire::overlay {
namespace {

using calibration::Canvas;
using session::InkOf;
namespace palette = session::palette;

// A cross, a question mark or a tick, each on a shape of its own.
void DrawFarMark(Canvas& canvas, cv::Point2d centre, double radius, Badge badge) {
  const auto at = [&](double x, double y) { return centre + cv::Point2d(x, y) * radius; };
  const calibration::Ink fill = InkOf(session::ColourOf(badge));
  const calibration::Pen pen{radius * 0.26, InkOf(palette::kBackground)};
  if (badge == Badge::kIllegal) {
    canvas.Fill({{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}}, fill);
    canvas.Line({at(-0.5, -0.5), at(0.5, 0.5)}, pen);
    canvas.Line({at(-0.5, 0.5), at(0.5, -0.5)}, pen);
  } else if (badge == Badge::kClose) {
    canvas.Fill({{at(0, -1.2), at(1.2, 0), at(0, 1.2), at(-1.2, 0)}}, fill);
    canvas.Text(
        at(0, -0.85), "?",
        {.size = radius * 1.4, .bold = true, .ink = pen.ink, .align = calibration::Align::kCentre});
  } else if (badge == Badge::kLegal) {
    canvas.Fill({calibration::EllipsePath(centre, {2 * radius, 2 * radius})}, fill);
    canvas.Line({at(-0.5, 0), at(-0.14, 0.38), at(0.5, -0.36)}, pen);
  }
}

void SetFarHeadline(const session::View& view, FarScene& scene) {
  const session::Situation& now = *view.situation;
  std::vector<StepNumber> fouls = now.open_fouls;
  for (const Question& question : view.questions) {
    for (const StepNumber step : question.excused) std::erase(fouls, step);
  }
  const bool is_live =
      view.kind != session::SessionKind::kReplay && now.state.phase != Phase::kEnded;
  if (!is_live) fouls.clear();
  scene.open_fouls = fouls.size();
  scene.step = fouls.empty() ? now.Latest() : fouls.back();
  const Ruling& ruling = now.RulingAt(scene.step);
  scene.badge = BadgeOf(ruling);
  const std::string name = ruling.unit ? now.game.units[*ruling.unit].name : "";
  if (view.camera_lost) {
    scene.badge = Badge::kClose;
    scene.headline = "The camera cannot see the table";
  } else if (fouls.empty() && is_live && !view.questions.empty()) {
    scene.badge = Badge::kClose;
    const bool is_baton = view.questions.back().kind == Question::Kind::kForgottenBaton;
    scene.headline = is_baton ? "Was the baton passed?" : "Your call: see the question";
  } else if (scene.badge == Badge::kIllegal) {
    scene.headline = session::RemedyInBrief(now.game, ruling);
  } else if (ruling.length) {
    scene.headline = fmt::format("{}, {}", name, FormatLength(*ruling.length, now.game.display));
  } else if (ruling.action == action::Deploy::kName) {
    scene.headline = name;
  }
}

}  // namespace

FarScene FarSceneOf(const session::View& view) {
  const session::Situation& now = *view.situation;
  FarScene scene{.now = view.situation, .turn = session::PhaseCaption(now)};
  if (now.state.round > 0 && now.state.phase != Phase::kEnded) {
    scene.phase = fmt::format("Round {}", now.state.round);
    if (now.state.baton) {
      scene.phase += "\n" + std::exchange(scene.turn, now.game.players[*now.state.baton].name);
    }
  }
  SetFarHeadline(view, scene);
  return scene;
}

cv::Mat DrawFarPicture(const FarScene& scene, cv::Size size) {
  const session::Situation& now = *scene.now;
  const session::Rgb ground = palette::kBackground;
  cv::Mat picture(size, CV_8UC4, cv::Scalar(ground.blue, ground.green, ground.red));
  {
    Canvas canvas(picture);
    const double em = std::min(size.height * 0.111, size.width * 0.066), margin = em * 0.3;
    const bool is_fault = scene.badge == Badge::kIllegal || scene.badge == Badge::kClose;
    // A fault is dark on light, which carries further, and does not rest on its colour.
    const calibration::Lettering words{.size = em,
                                       .bold = true,
                                       .ink = InkOf(is_fault ? ground : palette::kText),
                                       .wrap = size.width - 1.9 * em - margin,
                                       .most_lines = is_fault ? 2 : 1};
    const double band =
        std::max(canvas.SizeOfText(scene.headline, words).height, 1.21 * em) + margin;
    const double top = size.height - band;
    if (is_fault) {
      canvas.Fill({calibration::PathOf({1.6 * em, top, 1. * size.width, band})},
                  InkOf(session::ColourOf(scene.badge)));
    }
    if (!scene.headline.empty())
      DrawFarMark(canvas, {0.8 * em, top + band / 2}, 0.5 * em, scene.badge);
    canvas.Text({1.9 * em, top + margin / 2}, scene.headline, words);

    const cv::Rect room(cv::Point2d(margin, 1.5 * em),
                        cv::Point2d(size.width - margin, top - margin / 2));
    session::TablePainter painter(canvas, now, session::TableWithin(now.game.table, room), em / 26);
    painter.DrawGround(false);
    painter.DrawUnits(false);
    for (const StepNumber step : now.open_fouls) {
      if (now.LastPlacing(*now.RulingAt(step).unit) == &now.RulingAt(step))
        painter.DrawRuling(now.RulingAt(step));
    }
    const Ruling& ruling = now.RulingAt(scene.step);
    painter.DrawRuling(ruling);
    if (is_fault && ruling.pose) {
      canvas.Loop(calibration::EllipsePath(painter.InFrame(ruling.pose->at), {1.5 * em, 1.5 * em}),
                  {em / 12, InkOf(palette::kText)});
    }

    const std::optional<SideId> side =
        now.state.phase == Phase::kEnded ? std::nullopt : now.SideToMove();
    if (side) painter.DrawEmblem({0.8 * em, 0.75 * em}, 0.45 * em, *side);
    canvas.Text({side ? 1.5 * em : margin, 0.14 * em}, scene.turn,
                {.size = em,
                 .bold = true,
                 .ink = InkOf(side ? session::ColourOf(now.game, *side) : palette::kText),
                 .wrap = size.width - 6 * em,
                 .most_lines = 1});
    canvas.Text(
        {size.width - margin, 0.1 * em}, scene.phase,
        {.size = 0.55 * em, .ink = InkOf(palette::kText), .align = calibration::Align::kRight});
    if (scene.open_fouls > 1) {
      canvas.Text({margin, top - 1.9 * em}, fmt::format("{}\nfouls", scene.open_fouls),
                  {.size = 0.7 * em, .bold = true, .ink = InkOf(palette::kIllegal)});
    }
  }
  cv::cvtColor(picture, picture, cv::COLOR_BGRA2BGR);
  return picture;
}

}  // namespace umpire::overlay
