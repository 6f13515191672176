#include "calibration/canvas/canvas.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include <stdexcept>

namespace umpire::calibration {
namespace {

constexpr double kPointsInAMillimetre = 72 / 25.4;

// Pango counts in whole 1024ths, so all text is laid out this large and then scaled.
constexpr double kLayoutEm = 64;

using Layout = std::unique_ptr<PangoLayout, decltype(&g_object_unref)>;

// Through fontconfig on every system, so that the same fonts are found.
PangoFontMap* FontsOfThisThread() {
  static GPrivate fonts = G_PRIVATE_INIT(g_object_unref);
  if (g_private_get(&fonts) == nullptr)
    g_private_set(&fonts, pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT));
  return static_cast<PangoFontMap*>(g_private_get(&fonts));
}

std::string ValidText(std::string_view text) {
  if (text.empty()) return {};
  const std::unique_ptr<gchar, decltype(&g_free)> valid(
      g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())), g_free);
  return valid.get();
}

Layout LayOut(PangoContext* context, std::string_view text, const Lettering& lettering) {
  Layout layout(pango_layout_new(context), g_object_unref);
  PangoFontDescription* font = pango_font_description_from_string("Inter,DejaVu Sans,sans-serif");
  pango_font_description_set_absolute_size(font, kLayoutEm * PANGO_SCALE);
  pango_font_description_set_weight(font, lettering.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);
  if (lettering.wrap > 0) {
    pango_layout_set_width(layout.get(),
                           pango_units_from_double(lettering.wrap / lettering.size * kLayoutEm));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  }
  if (lettering.most_lines > 0) {
    pango_layout_set_height(layout.get(), -lettering.most_lines);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
  }
  if (lettering.align == Align::kCentre)
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
  pango_layout_set_text(layout.get(), ValidText(text).c_str(), -1);
  return layout;
}

cv::Rect2d ExtentOf(const Layout& layout, const Lettering& lettering) {
  PangoRectangle box;
  pango_layout_get_extents(layout.get(), nullptr, &box);
  const double scale = lettering.size / kLayoutEm / PANGO_SCALE;
  return {box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

void Trace(cairo_t* cairo, const Path& path) {
  cairo_new_sub_path(cairo);
  for (const cv::Point2d point : path) cairo_line_to(cairo, point.x, point.y);
}

void Dip(cairo_t* cairo, Ink ink) {
  cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, ink.opacity);
}

void Stroke(cairo_t* cairo, const Pen& pen) {
  Dip(cairo, pen.ink);
  cairo_set_line_width(cairo, pen.width);
  cairo_set_dash(cairo, &pen.dash, pen.dash > 0 ? 1 : 0, 0);
  cairo_stroke(cairo);
}

cairo_status_t AppendToPdf(void* pdf, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(pdf)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace

Path PathOf(cv::Rect2d box) {
  return {box.tl(), {box.x + box.width, box.y}, box.br(), {box.x, box.y + box.height}};
}

Path EllipsePath(cv::Point2d centre, cv::Size2d size) {
  Path path;
  for (int step = 0; step < 120; ++step) {
    const double angle = ToRadians(3_deg * step);
    path.push_back(centre +
                   cv::Point2d(size.width * std::cos(angle), size.height * std::sin(angle)) / 2);
  }
  return path;
}

struct Canvas::State {
  std::string pdf;
  cairo_t* cairo = nullptr;
  PangoContext* text = nullptr;

  // Takes over the reference to `surface`.
  void Open(cairo_surface_t* surface) {
    cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    text = pango_font_map_create_context(FontsOfThisThread());
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(text, options);
    cairo_font_options_destroy(options);
  }
};

Canvas::Canvas(PaperSize page, const std::string& title) : state_(std::make_unique<State>()) {
  cairo_surface_t* surface = cairo_pdf_surface_create_for_stream(
      AppendToPdf, &state_->pdf, page.width.value * kPointsInAMillimetre,
      page.height.value * kPointsInAMillimetre);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, ValidText(title).c_str());
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Umpire");
  state_->Open(surface);
  cairo_scale(state_->cairo, kPointsInAMillimetre, kPointsInAMillimetre);
}

Canvas::Canvas(cv::Mat& picture) : state_(std::make_unique<State>()) {
  CV_Assert(picture.type() == CV_8UC4);
  state_->Open(cairo_image_surface_create_for_data(picture.data, CAIRO_FORMAT_RGB24, picture.cols,
                                                   picture.rows, static_cast<int>(picture.step)));
}

Canvas::~Canvas() {
  g_object_unref(state_->text);
  cairo_destroy(state_->cairo);
}

void Canvas::Fill(const std::vector<Path>& paths, Ink ink) {
  for (const Path& path : paths) Trace(state_->cairo, path);
  Dip(state_->cairo, ink);
  cairo_fill(state_->cairo);
}

void Canvas::Line(const Path& path, const Pen& pen) {
  Trace(state_->cairo, path);
  Stroke(state_->cairo, pen);
}

void Canvas::Loop(const Path& path, const Pen& pen) {
  Trace(state_->cairo, path);
  cairo_close_path(state_->cairo);
  Stroke(state_->cairo, pen);
}

cv::Size2d Canvas::Text(cv::Point2d at, std::string_view text, const Lettering& lettering) {
  const Layout layout = LayOut(state_->text, text, lettering);
  const cv::Rect2d box = ExtentOf(layout, lettering);
  if (lettering.align != Align::kLeft)
    at.x -= box.width / (lettering.align == Align::kCentre ? 2 : 1);
  From(at - box.tl(), {}, [&] {
    cairo_scale(state_->cairo, lettering.size / kLayoutEm, lettering.size / kLayoutEm);
    Dip(state_->cairo, lettering.ink);
    pango_cairo_show_layout(state_->cairo, layout.get());
    cairo_new_path(state_->cairo);
  });
  return box.size();
}

cv::Size2d Canvas::SizeOfText(std::string_view text, const Lettering& lettering) const {
  return ExtentOf(LayOut(state_->text, text, lettering), lettering).size();
}

bool Canvas::CanWrite(std::string_view text) const {
  return pango_layout_get_unknown_glyphs_count(LayOut(state_->text, text, {}).get()) == 0;
}

void Canvas::From(cv::Point2d origin, Degrees turn, const std::function<void()>& draw) {
  cairo_save(state_->cairo);
  cairo_translate(state_->cairo, origin.x, origin.y);
  cairo_rotate(state_->cairo, ToRadians(turn));
  draw();
  cairo_restore(state_->cairo);
}

void Canvas::Inside(cv::Rect2d box, const std::function<void()>& draw) {
  From({}, {}, [&] {
    Trace(state_->cairo, PathOf(box));
    cairo_clip(state_->cairo);
    draw();
  });
}

void Canvas::EndPage() { cairo_show_page(state_->cairo); }

std::string Canvas::FinishPdf() {
  cairo_surface_t* surface = cairo_get_target(state_->cairo);
  cairo_surface_finish(surface);
  for (const cairo_status_t status : {cairo_status(state_->cairo), cairo_surface_status(surface)}) {
    if (status != CAIRO_STATUS_SUCCESS) {
      throw std::runtime_error(std::string("the PDF could not be drawn: ") +
                               cairo_status_to_string(status));
    }
  }
  return std::move(state_->pdf);
}

}  // namespace umpire::calibration
