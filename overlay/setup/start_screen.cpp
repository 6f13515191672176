#include "overlay/setup/start_screen.h"

#include <algorithm>

#include "overlay/setup/camera_picker.h"
#include "overlay/setup/card.h"
#include "overlay/setup/form.h"
#include "overlay/toolkit/keys.h"
#include "session/setup/start_screen_session.h"

namespace umpire::overlay::setup {
namespace {

using session::RecentFile;
using session::StartView;

class StartScreen : public SessionScreen<session::StartScreenSession, StartView> {
 public:
  using SessionScreen::SessionScreen;

  void Drop(Window& /*window*/, const std::filesystem::path& file) override {
    Submit({request::OpenFile{file}});
  }

 private:
  Requests DrawView(Window& window, const StartView& view) override {
    if (!std::exchange(has_titled_window_, true)) window.SetTitle("Umpire");
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::min(room.x, Px(960)), std::min(room.y, Px(640)));
    ImGui::SetCursorPos((room - size) * 0.5F);
    ImGui::BeginDisabled(view.opening);
    {
      const Panel page("Start", size, 0);
      Text("Umpire", colour::kAccent, Font::kTitle);
      Text(view.opening ? "Opening…" : "A camera referee for tabletop wargames", colour::kMuted);
      ImGui::Dummy({0, Px(6)});
      if (DismissableBanner(Tone::kError, view.error)) Ask(request::DismissBanners{});
      if (view.recent) DrawChoices(*view.recent);
    }
    ImGui::EndDisabled();
    if (const auto file = any_chooser_.Draw()) Ask(request::OpenFile{*file});
    if (const auto file = game_chooser_.Draw()) Ask(request::OpenGameOfVideo{*file});
    if (!view.match) picker_.reset();
    if (requests_.empty() && !any_chooser_.IsOpen() && !game_chooser_.IsOpen() && !view.opening) {
      if (view.match) AskAboutMatch(view);
      if (!view.video.empty() && view.error.empty()) AskAboutVideo(view);
    }
    return std::exchange(requests_, {});
  }

  void Ask(session::StartRequestBody body) { requests_.push_back(std::move(body)); }

  void DrawChoices(const std::vector<RecentFile>& recent) {
    ImGui::BeginChild("Choices", {ImGui::GetContentRegionAvail().x * 0.46F, 0});
    if (Card("New game", "Set up a table, two armies and a camera, step by step", true)) {
      Ask(request::SetUpNewGame{});
    }
    const auto match = std::ranges::find(recent, RecentFile::Kind::kMatch, &RecentFile::kind);
    if (match != recent.end() &&
        Card("Resume", "Go on with " + TitleOf(*match) + " where you left off")) {
      Ask(request::ResumeMatch{*match});
    }
    const auto game = std::ranges::find(recent, RecentFile::Kind::kGame, &RecentFile::kind);
    const std::filesystem::path folder = game != recent.end() ? game->file.parent_path() : "";
    if (Card("Open a game or a match", "Play or change a game; resume or replay a match")) {
      any_chooser_.Open({"Open a game or a match", {".yaml", ".yml", ".match"}, folder});
    }
    if (Card("Open a video or a photo", "Referee a recorded game, or measure on a photo")) {
      any_chooser_.Open({"Open a video or a photo", session::VideoAndPhotoExtensions(), folder});
    }
    if (Card("Watch the demo", "A rendered sample game, with its illegal moves")) {
      Ask(request::WatchDemo{});
    }
    Hint("You can also drop or paste a game, a match, a video or a photo here.");
    ImGui::EndChild();
    ImGui::SameLine(0, Px(20));

    const Panel panel("Recent");
    Text("Recent", colour::kMuted, Font::kStrong);
    if (recent.empty()) Hint("Games and matches that you open will be listed here.");
    for (std::size_t i = 0; i < recent.size(); ++i) {
      const WithId row(i);
      if (RecentFileCard(recent[i])) Ask(request::OpenFile{recent[i].file});
    }
  }

  void AskAboutMatch(const StartView& view) {
    if (!picker_) {
      picker_.emplace();
      camera_ = view.match->camera.address;
    }
    RecentFile match = *view.match;
    const Dialog dialog(TitleOf(match), {Px(480), 0});
    Hint(match.file.string());
    if (Card("Replay it", "Step through the rulings, measure, and correct")) {
      Ask(request::ReplayMatch{match});
    }
    match.camera.address = camera_;
    if (Card("Resume it", "Go on playing, with the camera below")) Ask(request::ResumeMatch{match});
    const bool escape = Pressed(Key::kEscape) && !picker_->IsChoosing();
    const CameraPicker::Picked picked = picker_->Draw(camera_, view.webcams);
    camera_ = picked.address;
    if (picked.wants_webcams) Ask(request::ListWebcams{});
    if (Button("Cancel") || escape) Ask(request::CancelOpening{});
  }

  void AskAboutVideo(const StartView& view) {
    constexpr int kMostOffered = 3;
    const Dialog dialog("Which game is in this video?", {Px(520), 0});
    Hint(view.video.string());
    if (Card("Set one up from the video", "Trace the terrain on its picture", true)) {
      Ask(request::SetUpNewGame{.on_video = true});
    }
    if (Card("Choose a game file", "One that was set up before")) {
      game_chooser_.Open({"Choose the video's game", {".yaml", ".yml"}, view.video.parent_path()});
    }
    int offered = 0;
    for (const RecentFile& recent : *view.recent) {
      if (recent.kind != RecentFile::Kind::kGame || ++offered > kMostOffered) continue;
      const WithId row(offered);
      if (RecentFileCard(recent)) Ask(request::OpenGameOfVideo{recent.file});
    }
    if (Button("Cancel") || Pressed(Key::kEscape)) Ask(request::CancelOpening{});
  }

  Requests requests_;
  bool has_titled_window_ = false;
  FileChooser any_chooser_, game_chooser_;
  std::optional<CameraPicker> picker_;  // While a match waits.
  std::string camera_;                  // With which it is to be resumed.
};

}  // namespace

std::unique_ptr<Screen> MakeStartScreen(session::SetupHost& host, session::ToStartScreen start,
                                        Navigate navigate) {
  return std::make_unique<StartScreen>(host, std::move(start), std::move(navigate));
}

}  // namespace umpire::overlay::setup
