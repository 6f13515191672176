#include "overlay/setup/pages/play_page.h"

#include <fmt/core.h>

#include "overlay/setup/camera_feed.h"
#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/table_map.h"
#include "rules/vocabulary/lengths.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::overlay::setup {

void PlayStep::Draw(Window& window) {
  if (!IsStarting()) bench_.feed.Update(window, bench_.rig, bench_.draft);
  {
    const Panel form("Form", {FormWidth() * 1.25F, 0});
    DrawTroubles();
    DrawSummary();
    DrawFile();
  }
  ImGui::SameLine();
  canvas_.Begin(game_.table.width, game_.table.depth);
  DrawTableMap(canvas_, game_, &bench_.feed.GetPicture());
  canvas_.End();
  if (const auto file = chooser_.Draw()) keeper_.Save(*file);
}

void PlayStep::Play() {
  keeper_.Save({}, [this](Window&) {
    bench_.feed.Close();
    const Sitting sitting{.what = {FileKind::kGame, keeper_.Saved().file, game_.title, bench_.rig},
                          .record = record_,
                          .notice = keeper_.OldTextNote()};
    starting_.Start([this, desk = &bench_.desk, sitting]() -> Then {
      return [this, show = desk->Play(sitting)](Window& window) {
        has_started_ = true;
        show(window);
      };
    });
  });
}

void PlayStep::DrawSummary() const {
  SectionHeading(game_.title.empty() ? "The game" : game_.title);
  SummaryRow("Table", FormatLength(game_.table.width, game_.display) + " by " +
                          FormatLength(game_.table.depth, game_.display));
  std::string armies;
  for (const Owner owner : OwnersOf(game_)) {
    armies += fmt::format("{}{} {}", armies.empty() ? "" : ", ", NameOf(game_, owner),
                          UnitsOf(game_, owner).size());
  }
  SummaryRow("Units", armies);
  SummaryRow("Critical Distance", FormatLength(CriticalDistance(game_), game_.display));
  SummaryRow("Camera", DescribeCamera(bench_.rig.camera));
  if (!bench_.rig.lens.empty()) SummaryRow("Lens", bench_.rig.lens.filename().string());
}

void PlayStep::DrawFile() {
  const SavedGame& saved = keeper_.Saved();
  SectionHeading("Where it is kept");
  Paragraph(saved.file.empty() ? "In a new file in " + bench_.folder.string()
                               : saved.file.string());
  Hint("Every ruling is kept as it is made, in a match file beside the game's.");
  if (Button("Save as…")) {
    chooser_.Open({.title = "Save the game",
                   .extensions = {".yaml", ".yml"},
                   .folder = saved.file.parent_path(),
                   .save_as = FileStem(game_.title) + ".yaml"});
  }
  if (!bench_.rig.camera.empty() && !NamesAFile(bench_.rig.camera)) {
    Checkbox("Keep the video too, for the replay", record_);
  }
}

void PlayStep::DrawTroubles() {
  starting_.DrawError();
  for (const std::string& fault : keeper_.Faults()) Banner(Tone::kError, fault);
  for (const std::string& doubt : keeper_.Doubts()) Banner(Tone::kWarning, doubt);
  const CameraFeed& feed = bench_.feed;
  if (!feed.LensError().empty()) Banner(Tone::kError, feed.LensError());
  if (!feed.Status().empty()) Banner(Tone::kWarning, feed.Status());
  if (feed.Look() && !feed.Look()->survey) {
    Banner(Tone::kWarning, "The camera has not found the table yet. The Camera step says why.");
  } else if (feed.Look() && !feed.Look()->survey->warnings.empty()) {
    Banner(Tone::kWarning,
           "The Camera step has " + Counted(feed.Look()->survey->warnings.size(), "warning") + ".");
  }
  if (bench_.kit_printed && !PrintedKitSuffices(*bench_.kit_printed, game_)) {
    Banner(Tone::kWarning, "Markers have changed since the kit was made. Print it again.");
  }
}

}  // namespace umpire::overlay::setup
