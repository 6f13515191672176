// Gathers the kit's sections, and gives each page its heading and rulers.
#include "calibration/kit/kit.h"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/kit/anchors.h"
#include "calibration/kit/guide.h"
#include "calibration/kit/marks.h"
#include "calibration/kit/page_layout.h"
#include "calibration/kit/tabs.h"
#include "calibration/kit/tokens.h"
#include "calibration/lens_fit/board.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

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

// Labels leave room only for one line at the top.
void DrawLabelPageFrame(Canvas& canvas, const LabelSheet& sheet, const std::string& page) {
  canvas.Line({{10, 7}, {10, 9}, {110, 9}, {110, 7}}, {0.15});
  canvas.Text({114, 6.4},
              fmt::format("This bar must be 100 mm long · {} labels · {}", sheet.name, page),
              {.size = 2.6, .ink = kSmallPrintInk});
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

void WarnOfMissingLetters(const Canvas& canvas, const KitSection& section,
                          std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const Cutout& cutout : section.cutouts) {
    if (!canvas.CanWrite(cutout.name)) names.push_back(cutout.name);
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      "This computer has no font for some letters in {}, so they print as boxes. Install a font "
      "for that script, such as Noto.",
      SomeOf(names)));
}

}  // namespace

Kit MakeKit(const TableModel& model, const KitOptions& options) {
  const Paper paper = options.labels ? options.labels->paper : options.paper;
  Kit kit;
  std::vector<KitSection> sections;
  if (options.guide) {
    const cv::Size2d room = RoomOn(SizeOf(paper)).size() - cv::Size2d(0, 14);
    sections.push_back({"How to use this kit", "", {GuidePage(model, room)}, false});
  }
  if (options.anchors) sections.push_back(AnchorSection(model));
  if (options.tokens) sections.push_back(TokenSection(model, options.spare_cards));
  const KitSection tabs = options.tabs ? TabSection(model, options, kit.warnings) : KitSection();
  if (!options.labels) sections.push_back(tabs);
  if (options.board) sections.push_back(BoardSection());
  if (options.board && SharesMarkersWithBoard(model)) {
    kit.warnings.push_back(fmt::format(
        "The calibration board has markers {} and up, which this game also uses. Keep the board "
        "and the game's pieces out of each other's pictures.",
        KitBoard().markers->first.value));
  }

  Canvas canvas(SizeOf(paper), model.title.empty() ? "Umpire kit" : model.title);
  WarnOfMissingLetters(canvas, tabs, kit.warnings);
  std::vector<KitPage> pages = LayOutPages(canvas, paper, sections);
  const int on_paper = static_cast<int>(pages.size());
  if (options.labels) {
    std::ranges::move(LayOutLabels(*options.labels, tabs), std::back_inserter(pages));
  }
  if (pages.empty()) {
    throw InputError(
        "There is nothing to print: the game has no markers of that kind, or they are printed "
        "already. Give its bases or tokens a marker.");
  }
  for (const KitPage& page : pages) {
    const std::string number = fmt::format("page {} of {}", ++kit.pages, pages.size());
    kit.pages <= on_paper ? DrawPageFrame(canvas, model, paper, number)
                          : DrawLabelPageFrame(canvas, *options.labels, number);
    for (const auto& drawing : page.drawings) drawing(canvas);
    canvas.EndPage();
    kit.cuts += page.cuts;
  }
  kit.label_pages = kit.pages - on_paper;
  kit.pdf = canvas.FinishPdf();
  return kit;
}

}  // namespace umpire::calibration
