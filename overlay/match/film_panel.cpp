#include "overlay/match/film_panel.h"

#include <fmt/core.h>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/widgets.h"
#include "record/numbers.h"

namespace umpire::overlay {
namespace {

void TimeField(const MatchContext& context, const char* label, std::optional<Seconds>& time,
               const char* if_empty) {
  const WithId id(std::hash<std::string_view>()(label));
  const auto take = [&](const std::string& typed) {
    time = typed.empty() ? std::nullopt : std::optional(record::ParseTime(typed));
  };
  ParsedField(label, time ? FormatClock(*time) : "", take, if_empty);
  if (context.InReplay() && Button(fmt::format("{} the playhead", label), {.width = -1})) {
    time = context.view.time;
  }
}

}  // namespace

void FilmPanel::Draw(const MatchContext& context) {
  Heading("Export a film");
  Hint("An MP4 with the rulings drawn on it, saved beside the match.");
  if (const std::optional<double> progress = context.view.export_progress) {
    ImGui::ProgressBar(static_cast<float>(*progress), {-FLT_MIN, Px(12)}, "");
    Paragraph(fmt::format("{:.0f}% made.", 100 * *progress));
    if (Button("Stop")) context.Ask(request::CancelExport{});
  } else {
    std::optional<Seconds> from = stretch_.from > 0_s ? std::optional(stretch_.from) : std::nullopt;
    TimeField(context, "From", from, "The start");
    stretch_.from = from.value_or(0_s);
    TimeField(context, "To", stretch_.to, "The end");
    Checkbox("Cut out the waiting between moves", stretch_.moves_only);
    const std::string refused = AnyFieldRefused() ? "Mend the field that is marked." : "";
    if (Button("Make the film", {.primary = true, .disabled_because = refused})) {
      context.Ask(request::ExportFilm{stretch_});
    }
  }
  ImGui::SameLine();
  if (Button("Close", {.key = "Esc"})) context.work.film = false;
}

}  // namespace umpire::overlay
