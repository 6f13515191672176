// Lays the kit's cutouts out on pages, and gives each page its heading and rulers.
#include "calibration/kit/kit.h"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/kit/anchors.h"
#include "calibration/kit/guide.h"
#include "calibration/kit/marks.h"
#include "calibration/kit/tabs.h"
#include "calibration/kit/tokens.h"
#include "calibration/lens_fit/board.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

constexpr double kCutoutGap = 3;
constexpr double kHeadingHeight = 6;

// Home printers cannot reach the outer 6 or 7 mm. The rulers lie to the right of this and below it.
cv::Rect2d RoomOn(PaperSize paper) {
  return {9, 16, paper.width.value - 25, paper.height.value - 41};
}

using Drawing = std::function<void(Canvas&)>;

// Fills pages with rows of cutouts.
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
      const cv::Size2d size =
          sideways ? cv::Size2d(cutout.bounds.height, cutout.bounds.width) : cutout.bounds.size();
      if (size.width > room_.width || size.height > room_.height - heading) Refuse(cutout);
      if (!headed || next_.x + size.width > room_.br().x)
        next_ = {room_.x, bottom_ + (headed ? kCutoutGap : 7)};
      if (pages_.empty() || next_.y + (headed ? 0 : heading) + size.height > room_.br().y) {
        pages_.emplace_back();
        next_ = room_.tl();
        bottom_ = room_.y;
        headed = false;
      }
      if (!headed) {
        AddHeading(section);
        next_.y += heading;
        headed = true;
      }
      Place(cutout, sideways, size);
    }
  }

  [[nodiscard]] const std::vector<std::vector<Drawing>>& Pages() const { return pages_; }

 private:
  [[nodiscard]] Lettering AdviceLettering() const {
    return {.size = 3, .ink = kSmallPrintInk, .wrap = room_.width};
  }

  [[noreturn]] void Refuse(const Cutout& cutout) const {
    throw InputError(fmt::format(
        "The piece for {} is {:.0f} x {:.0f} mm, which does not fit on {} paper. Make its marker "
        "smaller, or bring it nearer to its base.",
        cutout.name, cutout.bounds.width, cutout.bounds.height, PaperName(paper_)));
  }

  void AddHeading(const KitSection& section) {
    pages_.back().emplace_back([&section, at = next_, advice = AdviceLettering()](Canvas& canvas) {
      canvas.Text(at, section.heading, {.size = 4.6, .bold = true});
      canvas.Text(at + cv::Point2d(0, kHeadingHeight), section.advice, advice);
    });
  }

  void Place(const Cutout& cutout, bool sideways, cv::Size2d size) {
    const cv::Point2d origin =
        next_ +
        (sideways ? cv::Point2d(cutout.bounds.br().y, -cutout.bounds.x) : -cutout.bounds.tl());
    pages_.back().emplace_back([&cutout, origin, sideways](Canvas& canvas) {
      canvas.From(origin, sideways ? 90_deg : 0_deg, [&] { cutout.draw(canvas); });
    });
    bottom_ = std::max(bottom_, next_.y + size.height);
    next_.x += size.width + kCutoutGap;
  }

  const Canvas& canvas_;
  Paper paper_;
  cv::Rect2d room_;
  std::vector<std::vector<Drawing>> pages_;
  cv::Point2d next_;
  double bottom_ = 0;  // Of all that is on the last page.
};

struct RulerScale {
  Millimetres unit;
  int units = 0, ticks_in_a_unit = 0;
  const char* name = "";
};

// From the origin to the right. `side` is 1 for marks below the line, and -1 for above.
void DrawRuler(Canvas& canvas, const RulerScale& scale, double side) {
  const Pen pen{0.12};
  canvas.Line({{0, 0}, {scale.unit.value * scale.units, 0}}, pen);
  for (int tick = 0; tick <= scale.units * scale.ticks_in_a_unit; ++tick) {
    const double x = scale.unit.value * tick / scale.ticks_in_a_unit;
    const bool whole = tick % scale.ticks_in_a_unit == 0;
    const double part = tick % (scale.ticks_in_a_unit / 2) == 0 ? 1.8 : 1.1;
    canvas.Line({{x, 0}, {x, side * (whole ? 2.6 : part)}}, pen);
    if (!whole) continue;
    const int number = tick / scale.ticks_in_a_unit;
    const Lettering lettering{.size = 2.2, .align = Align::kCentre};
    const double y = side > 0 ? 2.6 : -5.3;
    canvas.Text({x, y}, std::to_string(number), lettering);
    if (number == scale.units) canvas.Text({x + 4, y}, scale.name, lettering);
  }
}

// Printers can be out along one side alone, so there is a ruler each way.
void DrawPageFrame(Canvas& canvas, const TableModel& model, Paper paper, const std::string& page) {
  constexpr RulerScale kCentimetres{10_mm, 15, 10, "cm"};
  constexpr RulerScale kInches{kInch, 6, 8, "in"};
  const cv::Rect2d room = RoomOn(SizeOf(paper));
  const Lettering small{
      .size = 2.8, .ink = kSmallPrintInk, .wrap = room.width - 60, .most_lines = 1};
  canvas.Text({room.x, 9}, model.title.empty() ? "Umpire kit" : "Umpire kit · " + model.title,
              small);
  canvas.Text({room.br().x, 9}, fmt::format("{} · {}", PaperName(paper), page),
              {.size = 2.8, .ink = kSmallPrintInk, .align = Align::kRight});
  canvas.From({room.x + 1, room.br().y + 9}, 0_deg, [&] {
    DrawRuler(canvas, kCentimetres, -1);
    DrawRuler(canvas, kInches, 1);
    canvas.Text({163, -4.6}, "Check with a rule. If it is out, print at 100%.",
                {.size = 2.5, .wrap = 26});
  });
  canvas.From({room.br().x + 8, room.y + 30}, 90_deg, [&] {
    DrawRuler(canvas, model.display == DisplayUnit::kInches ? kInches : kCentimetres, 1);
  });
}

std::vector<MarkerId> PrintedMarkers(const TableModel& model) {
  std::vector<MarkerId> ids;
  for (const Anchor& anchor : AnchorsOf(model.table)) ids.push_back(anchor.marker);
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) ids.push_back(*entry.marker);
  }
  for (const Token& token : model.tokens) ids.push_back(token.marker);
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) {
      for (const BaseMarker& marker : base.markers) ids.push_back(marker.id);
    }
  }
  return ids;
}

bool SharesMarkersWithBoard(const TableModel& model) {
  const BoardMarkers board = KitBoard().markers.value();
  return model.marker_family == board.family.Name() &&
         std::ranges::max(PrintedMarkers(model)) >= board.first;
}

void WarnOfMissingLetters(const Canvas& canvas, const std::vector<KitSection>& sections,
                          std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const KitSection& section : sections) {
    for (const Cutout& cutout : section.cutouts) {
      if (!canvas.CanWrite(cutout.name)) names.push_back(cutout.name);
    }
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      "This computer has no font for some letters in {}, so they print as boxes. Install a font "
      "for that script, such as Noto.",
      SomeOf(names)));
}

}  // namespace

Kit MakeKit(const TableModel& model, const KitOptions& options) {
  Kit kit;
  std::vector<KitSection> sections;
  if (options.guide) {
    const cv::Size2d room = RoomOn(SizeOf(options.paper)).size() - cv::Size2d(0, 14);
    sections.push_back({"How to use this kit", "", {GuidePage(model, room)}});
  }
  if (options.anchors) sections.push_back(AnchorSection(model));
  if (options.tokens) sections.push_back(TokenSection(model));
  if (options.tabs) sections.push_back(TabSection(model, options, kit.warnings));
  if (options.board) sections.push_back(BoardSection());
  if (options.board && SharesMarkersWithBoard(model)) {
    kit.warnings.push_back(fmt::format(
        "The calibration board has markers {} and up, which this game also uses. Keep the board "
        "and the game's pieces out of each other's pictures.",
        KitBoard().markers->first.value));
  }

  Canvas canvas(SizeOf(options.paper), model.title.empty() ? "Umpire kit" : model.title);
  WarnOfMissingLetters(canvas, sections, kit.warnings);
  PageFiller filler(canvas, options.paper);
  for (const KitSection& section : sections) filler.Add(section);
  if (filler.Pages().empty()) {
    throw InputError(
        "There is nothing to print: the game has no markers of that kind. Give its bases or tokens "
        "a marker.");
  }
  for (const std::vector<Drawing>& page : filler.Pages()) {
    DrawPageFrame(canvas, model, options.paper,
                  fmt::format("page {} of {}", ++kit.pages, filler.Pages().size()));
    for (const Drawing& drawing : page) drawing(canvas);
    canvas.EndPage();
  }
  kit.pdf = canvas.FinishPdf();
  return kit;
}

}  // namespace umpire::calibration
