#include <fmt/core.h>

#include "overlay/setup/form.h"
#include "overlay/setup/pages/page.h"
#include "overlay/setup/table_map.h"
#include "overlay/toolkit/file_chooser.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/words.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {
namespace {

void DrawAllWarnings(const session::SetupView& view) {
  for (const std::string& error : view.errors) Banner(Tone::kError, error);
  for (const std::string& warning : view.warnings) Banner(Tone::kWarning, warning);
  const session::CameraFeedView& feed = view.feed;
  if (!feed.lens_error.empty()) Banner(Tone::kError, feed.lens_error);
  if (!feed.status.empty()) Banner(Tone::kWarning, feed.status);
  if (feed.attempt && !feed.attempt->survey) {
    Banner(Tone::kWarning, "The camera has not found the table yet. The Camera step says why.");
  } else if (feed.attempt && !feed.attempt->warnings.empty()) {
    Banner(Tone::kWarning,
           "The Camera step has " + CountInWords(feed.attempt->warnings.size(), "warning") + ".");
  }
  if (view.kit.outdated) {
    Banner(Tone::kWarning, "Markers have changed since the kit was made. Print it again.");
  }
}

void DrawGameSummary(const Game& game, const session::CameraSetup& camera) {
  SectionHeading(game.title.empty() ? "The game" : game.title);
  SummaryRow("Table", FormatLength(game.table.width, game.display) + " by " +
                          FormatLength(game.table.depth, game.display));
  std::string armies;
  for (const Owner owner : session::OwnersOf(game)) {
    armies += fmt::format("{}{}: {}", armies.empty() ? "" : ", ", NameOf(game, owner),
                          session::UnitsOf(game, owner).size());
  }
  SummaryRow("Units", armies);
  if (game.rules.set) {
    SummaryRow("Rule set", game.rules.set->title);
  } else {
    SummaryRow("Critical Distance", FormatLength(CriticalDistance(game), game.display));
  }
  SummaryRow("Camera", session::DescribeCamera(camera.address));
  const std::vector<std::string> all = camera.Addresses();
  for (std::size_t i = 1; i < all.size(); ++i)
    SummaryRow(session::NameOfCamera(i), session::DescribeCamera(all[i]));
  if (!camera.lens.empty()) SummaryRow("Lens", camera.lens.filename().string());
}

// The whole game at a glance, whatever is amiss, and where it will be saved.
class PlayPage : public SetupPage {
 public:
  explicit PlayPage(bool& record_video) : record_video_(record_video) {}

  void Draw(PageContext& context) override {
    {
      const Panel form("Form", {FormWidth() * 1.25F, 0});
      DrawAllWarnings(context.view);
      DrawGameSummary(context.game, context.view.camera);
      DrawFile(context.view);
    }
    ImGui::SameLine();
    BeginTableMap(canvas_, context.game, &context.view.feed.OfTable());
    canvas_.End();
    if (const auto file = chooser_.Draw()) context.Ask(request::SaveGame{*file});
  }

 private:
  void DrawFile(const session::SetupView& view) {
    SectionHeading("Where it is kept");
    Paragraph(view.file.empty() ? "In a new file in " + view.folder.string() : view.file.string());
    Hint("Every ruling is kept as it is made, in a match file beside the game's.");
    if (Button("Save as…")) {
      chooser_.Open({.title = "Save the game",
                     .extensions = {".yaml", ".yml"},
                     .folder = view.folder,
                     .save_as = session::FileStem(view.game->title) + ".yaml"});
    }
    if (session::IsLiveCamera(view.camera.address)) {
      Checkbox("Keep the video too, for the replay", record_video_);
    }
  }

  bool& record_video_;
  FileChooser chooser_;
  TableCanvas canvas_;
};

}  // namespace

std::unique_ptr<SetupPage> MakePlayPage(bool& record_video) {
  return std::make_unique<PlayPage>(record_video);
}

}  // namespace umpire::overlay::setup
