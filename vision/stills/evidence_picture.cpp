// Lays out the evidence picture: three close-ups over a caption.
#include "vision/stills/evidence_picture.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "rules/vocabulary/lengths.h"
#include "vision/stills/close_up.h"

namespace umpire::vision {
namespace {

using calibration::Canvas;
using calibration::Ink;

constexpr int kEvidenceWidth = 1400;
constexpr int kTallestEvidence = 1500;
constexpr int kEndSide = 378;
constexpr int kPanelGap = 4;
constexpr int kPanelsHeight = 2 * kEndSide + kPanelGap;
constexpr double kCaptionMargin = 32;
constexpr double kCaptionWidth = kEvidenceWidth - 2 * kCaptionMargin;
constexpr Ink kQuietInk{0.68, 0.71, 0.75};

// Each name is set by itself, in its outline's colour, so that scripts do not reorder each other.
double WriteNames(Canvas& canvas, const Evidence& evidence, double y) {
  calibration::Lettering name{
      .size = 26, .bold = true, .ink = kFromInk, .wrap = kCaptionWidth / 2 - 40, .most_lines = 1};
  double x = kCaptionMargin + canvas.Text({kCaptionMargin, y}, evidence.from_name, name).width;
  x += canvas.Text({x, y}, "  to  ", {.size = 26, .ink = kQuietInk}).width;
  name.ink = kToInk;
  canvas.Text({x, y}, evidence.to_name, name);
  return y + 40;
}

double WriteFigure(Canvas& canvas, const Evidence& evidence, double y) {
  const cv::Size2d figure =
      canvas.Text({kCaptionMargin, y},
                  FormatMeasurement(evidence.length, evidence.plus_minus, evidence.display),
                  {.size = 56, .bold = true, .ink = calibration::kWhiteInk});
  canvas.Text({kEvidenceWidth - kCaptionMargin, y + 18}, VerdictOf(evidence),
              {.size = 36,
               .bold = true,
               .ink = calibration::kWhiteInk,
               .align = calibration::Align::kRight,
               .wrap = kCaptionWidth - figure.width - 40,
               .most_lines = 1});
  return y + figure.height + 8;
}

// Returns the height that the whole picture needs.
int WriteCaption(Canvas& canvas, const Evidence& evidence) {
  double y = WriteFigure(canvas, evidence, WriteNames(canvas, evidence, kPanelsHeight + 24));
  const auto write = [&](const std::string& text, double size, Ink ink) {
    y += 6 + canvas
                 .Text({kCaptionMargin, y}, text,
                       {.size = size, .ink = ink, .wrap = kCaptionWidth, .most_lines = 3})
                 .height;
  };
  if (evidence.limit) {
    write(fmt::format("Limit {}: {}", FormatLength(evidence.limit->length, evidence.display),
                      evidence.limit->source),
          24, kLimitInk);
    y += 6;
  }
  write(
      "Measured on the ground plan, between the two rings. The true figure is within the bound "
      "19 times in 20: that is the pale band in the lower close-up.",
      17, kQuietInk);
  for (const std::string& note : evidence.notes) write(note, 17, kQuietInk);
  return std::min(kTallestEvidence, static_cast<int>(y + 20));
}

}  // namespace

cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& picture,
                     const PixelFromTable& pixel_from_table) {
  constexpr int kEndsLeft = kEvidenceWidth - kEndSide;
  const CloseUp whole(evidence, pixel_from_table, {0, 0, kEndsLeft - kPanelGap, kPanelsHeight},
                      CloseUp::WholeLine(evidence));
  const CloseUp from(evidence, pixel_from_table, {kEndsLeft, 0, kEndSide, kEndSide},
                     CloseUp::Around(evidence, evidence.from));
  const CloseUp to(evidence, pixel_from_table,
                   {kEndsLeft, kEndSide + kPanelGap, kEndSide, kEndSide},
                   CloseUp::Around(evidence, evidence.to));

  cv::Mat page(kTallestEvidence, kEvidenceWidth, CV_8UC4, cv::Scalar(32, 26, 22, 255));
  for (const CloseUp* panel : {&whole, &from, &to}) panel->PastePhoto(picture, page);
  Canvas canvas(page);
  whole.DrawOverview(canvas);
  from.DrawEnd(canvas, ShapeRole::kFrom);
  to.DrawEnd(canvas, ShapeRole::kTo);
  cv::Mat finished;
  cv::cvtColor(page.rowRange(0, WriteCaption(canvas, evidence)), finished, cv::COLOR_BGRA2BGR);
  return finished;
}

cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& picture,
                     const calibration::Camera& camera) {
  return DrawEvidence(evidence, picture,
                      [&](TablePoint3d spot) { return Project(camera, spot.at, spot.height); });
}

cv::Mat DrawEvidence(const Evidence& evidence, const cv::Mat& squared, const Table& table) {
  return DrawEvidence(evidence, squared, [&](TablePoint3d spot) {
    return calibration::PixelPoint{spot.at.x / table.width * squared.cols - 0.5,
                                   (1 - spot.at.y / table.depth) * squared.rows - 0.5};
  });
}

}  // namespace umpire::vision
