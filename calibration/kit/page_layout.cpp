#include "calibration/kit/page_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/kit/marks.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

constexpr double kHeadingHeight = 6;

cv::Size2d SizeOnPage(const Cutout& cutout, bool sideways) {
  return sideways ? cv::Size2d(cutout.bounds.height, cutout.bounds.width) : cutout.bounds.size();
}

void PlaceCutout(KitPage& page, const Cutout& cutout, cv::Point2d corner, bool sideways) {
  const cv::Point2d origin =
      corner +
      (sideways ? cv::Point2d(cutout.bounds.br().y, -cutout.bounds.x) : -cutout.bounds.tl());
  page.drawings.emplace_back([&cutout, origin, sideways](Canvas& canvas) {
    canvas.From(origin, sideways ? 90_deg : 0_deg, [&] { cutout.draw(canvas); });
  });
}

class PageFiller {
 public:
  PageFiller(const Canvas& canvas, Paper paper)
      : canvas_(canvas), paper_(paper), room_(RoomOn(SizeOf(paper))) {}

  void Add(const KitSection& section) {
    const double heading =
        kHeadingHeight + canvas_.SizeOfText(section.advice, AdviceLettering()).height + 2;
    bool headed = false;
    for (const Cutout& cutout : section.cutouts) {
      const bool sideways = cutout.bounds.width > room_.width;
      const cv::Size2d size = SizeOnPage(cutout, sideways);
      if (size.width > room_.width || size.height > room_.height - heading) Refuse(cutout);
      if (!headed || next_.x + size.width > room_.br().x) {
        EndStrip();
        next_ = {room_.x, bottom_ + (headed ? 0 : 7)};
      }
      if (pages_.empty() || next_.y + (headed ? 0 : heading) + size.height > room_.br().y) {
        EndStrip();
        pages_.emplace_back();
        next_ = room_.tl();
        bottom_ = room_.y;
        headed = false;
      }
      if (!headed) {
        AddHeading(section);
        next_.y += heading;
        headed = true;
        if (section.is_cut) CutAcross(next_.y);
      }
      PlaceCutout(pages_.back(), cutout, next_, sideways);
      bottom_ = std::max(bottom_, next_.y + size.height);
      next_.x += size.width;
      if (section.is_cut) strip_.push_back(next_.y + size.height);
    }
    EndStrip();
  }

  [[nodiscard]] std::vector<KitPage> TakePages() { return std::move(pages_); }

 private:
  [[nodiscard]] Lettering AdviceLettering() const {
    return {.size = 3, .ink = kSmallPrintInk, .wrap = room_.width};
  }

  [[noreturn]] void Refuse(const Cutout& cutout) const {
    throw InputError(fmt::format(
        "The piece for {} is {:.0f} x {:.0f} mm, which does not fit on {} paper. Make its marker "
        "smaller, or put it on a tab near its base.",
        cutout.name, cutout.bounds.width, cutout.bounds.height, PaperName(paper_)));
  }

  void AddHeading(const KitSection& section) {
    pages_.back().drawings.emplace_back(
        [&section, at = next_, advice = AdviceLettering()](Canvas& canvas) {
          canvas.Text(at, section.heading, {.size = 4.6, .bold = true});
          canvas.Text(at + cv::Point2d(0, kHeadingHeight), section.advice, advice);
        });
  }

  // The line runs on into both margins, where it can be laid against a guillotine's blade.
  void CutAcross(double y) {
    ++pages_.back().cuts;
    pages_.back().drawings.emplace_back([y, room = room_](Canvas& canvas) {
      canvas.Line({{room.x - 3, y}, {room.br().x + 2, y}}, kCutPen);
    });
  }

  // One cut frees the strip, one goes beside each piece, and one trims each run of shorter pieces.
  void EndStrip() {
    if (strip_.empty()) return;
    CutAcross(bottom_);
    pages_.back().cuts += static_cast<int>(strip_.size()) + 1;
    strip_.erase(std::unique(strip_.begin(), strip_.end()), strip_.end());
    pages_.back().cuts +=
        static_cast<int>(std::ssize(strip_) - std::ranges::count(strip_, bottom_));
    strip_.clear();
  }

  const Canvas& canvas_;
  Paper paper_;
  cv::Rect2d room_;
  std::vector<KitPage> pages_;
  cv::Point2d next_;
  double bottom_ = 0;          // Of all that is on the last page.
  std::vector<double> strip_;  // The lower edge of each piece in the last strip.
};

}  // namespace

cv::Rect2d RoomOn(PaperSize paper) {
  return {9, 16, paper.width.value - 25, paper.height.value - 41};
}

std::vector<KitPage> LayOutPages(const Canvas& canvas, Paper paper,
                                 const std::vector<KitSection>& sections) {
  PageFiller filler(canvas, paper);
  for (const KitSection& section : sections) filler.Add(section);
  return filler.TakePages();
}

std::vector<KitPage> LayOutLabels(const LabelSheet& sheet, const KitSection& section) {
  const cv::Size2d label(sheet.width.value, sheet.height.value);
  const PaperSize paper = SizeOf(sheet.paper);
  const cv::Point2d first((paper.width - sheet.pitch * (sheet.columns - 1) - sheet.width).value / 2,
                          (paper.height - sheet.height * sheet.rows).value / 2);
  std::vector<KitPage> pages;
  int count = 0;
  for (const Cutout& cutout : section.cutouts) {
    const bool sideways = cutout.bounds.height > label.height;
    const cv::Size2d size = SizeOnPage(cutout, sideways);
    if (size.width > label.width || size.height > label.height) {
      throw InputError(
          fmt::format("The piece for {} is {:.0f} x {:.0f} mm, and a label of {} is {:.0f} x "
                      "{:.0f}. Use larger "
                      "labels, a smaller marker, or a flat marker or a tab.",
                      cutout.name, cutout.bounds.width, cutout.bounds.height, sheet.name,
                      label.width, label.height));
    }
    const int place = count++ % (sheet.columns * sheet.rows);
    if (place == 0) pages.emplace_back();
    const int row = place / sheet.columns;
    const cv::Point2d corner(sheet.pitch.value * (place % sheet.columns), label.height * row);
    PlaceCutout(pages.back(), cutout, first + corner + cv::Point2d(label - size) / 2, sideways);
  }
  return pages;
}

}  // namespace umpire::calibration
