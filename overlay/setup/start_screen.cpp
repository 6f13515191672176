#include "overlay/setup/start_screen.h"

#include <algorithm>
#include <chrono>

#include "overlay/frame/keys.h"
#include "overlay/frame/probe.h"
#include "overlay/setup/camera_picker.h"
#include "overlay/setup/form.h"
#include "overlay/setup/setup_screen.h"
#include "overlay/setup/sheet_screen.h"
#include "record/match.h"
#include "record/words.h"
#include "session/setup/edit/table_edits.h"
#include "vision/sources/recording.h"
#include "vision/stills/photo.h"

namespace umpire::overlay::setup {
namespace {

namespace fs = std::filesystem;

// A wide button with a line of small print under its title.
bool Card(std::string_view title, std::string_view small_print, bool primary = false) {
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.F), Px(62));
  const bool clicked = ImGui::InvisibleButton(SafeLabel(title).c_str(), size);
  ProbeItem(ProbeKind::kControl, title);
  ProbeItem(ProbeKind::kText, small_print);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const Colour plain = ImGui::IsItemHovered() ? colour::kLine : colour::kRaised;
  const Colour lit = Faded(colour::kAccent, ImGui::IsItemHovered() ? 1 : 0.92F);
  list.AddRectFilled(corner, corner + size, primary ? lit : plain, Px(8));
  const auto line = [&](std::string_view text, float top, Font font, Colour ink) {
    const WithFont with(font);
    DrawText(list, corner + ImVec2(Px(16), Px(top)), primary ? colour::kBackground : ink,
             Fitted(text, size.x - Px(32)));
  };
  line(title, 10, Font::kStrong, colour::kText);
  line(small_print, 35, Font::kSmall, colour::kMuted);
  return clicked;
}

std::string TitleOf(const RecentFile& recent) {
  if (!recent.title.empty()) return recent.title;
  return recent.kind == FileKind::kUnsaved ? "A game with no title" : recent.file.stem().string();
}

std::string SmallPrintOf(const RecentFile& recent) {
  if (recent.kind == FileKind::kUnsaved) return "Its set-up was cut short, and is not saved yet";
  return (recent.kind == FileKind::kGame ? "Game  ·  " : "Match  ·  ") +
         recent.file.filename().string() + "  ·  " + recent.file.parent_path().string();
}

class StartScreen : public Screen {
 public:
  explicit StartScreen(Desk& desk) : desk_(desk) {
    looking_.Start([this, &desk]() -> Then {
      return [this, shelf = desk.Look()](Window& window) {
        shelf_ = shelf;
        window.SetTitle("Umpire");
      };
    });
  }

  void Draw(Window& window) override {
    looking_.Finish(window);
    opening_.Finish(window);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::min(room.x, Px(960)), std::min(room.y, Px(640)));
    ImGui::SetCursorPos((room - size) * 0.5F);
    ImGui::BeginDisabled(opening_.Busy());
    {
      const Panel page("Start", size, 0);
      Text("Umpire", colour::kAccent, Font::kTitle);
      Text(opening_.Busy() ? "Opening…" : "A camera referee for tabletop wargames", colour::kMuted);
      ImGui::Dummy({0, Px(6)});
      looking_.DrawError();
      opening_.DrawError();
      if (!looking_.Busy()) DrawChoices(window);
    }
    ImGui::EndDisabled();
    if (const auto file = chooser_.Draw()) Open(*file);
    if (chooser_.IsOpen() || opening_.Busy()) return;
    if (match_) AskAboutMatch(window);
    if (!video_.empty() && opening_.Error().empty()) AskAboutVideo(window);
  }

 private:
  void DrawChoices(Window& window) {
    ImGui::BeginChild("Choices", {ImGui::GetContentRegionAvail().x * 0.46F, 0});
    if (Card("New game", "Set up a table, two armies and a camera, step by step", true)) {
      SetUp(window, {}, NewGame(), LastRig());
    }
    const auto last = std::ranges::find(shelf_.recent, FileKind::kMatch, &RecentFile::kind);
    if (last != shelf_.recent.end() &&
        Card("Resume", "Go on with " + TitleOf(*last) + " where you left off")) {
      Play(*last);
    }
    if (Card("Open a game or a match", "Play or change a game; resume or replay a match")) {
      video_.clear();
      Choose("Open a game or a match", {".yaml", ".yml", ".match"});
    }
    if (Card("Open a video or a photo", "Referee a recorded game, or measure on a photo")) {
      video_.clear();
      Choose("Open a video or a photo", VideoAndPhotoEndings());
    }
    if (Card("Watch the demo", "A rendered sample game, with its illegal moves")) {
      opening_.Start([desk = &desk_] { return desk->Demo(); });
    }
    ImGui::EndChild();
    ImGui::SameLine(0, Px(20));
    DrawRecent();
  }

  void DrawRecent() {
    const Panel panel("Recent");
    Text("Recent", colour::kMuted, Font::kStrong);
    if (shelf_.recent.empty()) Hint("Games and matches that you open will be listed here.");
    for (std::size_t i = 0; i < shelf_.recent.size(); ++i) {
      const WithId row(i);
      const RecentFile& recent = shelf_.recent[i];
      if (!Card(TitleOf(recent), SmallPrintOf(recent))) continue;
      video_.clear();
      Open(recent.file);
    }
  }

  void Choose(const std::string& title, std::vector<std::string> extensions) {
    opening_.Abandon();
    const auto saved = std::ranges::find(shelf_.recent, FileKind::kGame, &RecentFile::kind);
    chooser_.Open({.title = title,
                   .extensions = std::move(extensions),
                   .folder = saved != shelf_.recent.end() ? saved->file.parent_path() : ""});
  }

  // The last real camera, since a club seldom has two.
  [[nodiscard]] Rig LastRig() const {
    for (const RecentFile& recent : shelf_.recent) {
      if (!recent.rig.camera.empty() && !NamesAFile(recent.rig.camera)) return recent.rig;
    }
    return {};
  }

  [[nodiscard]] RecentFile Known(const fs::path& file, FileKind kind) const {
    const auto known = std::ranges::find(shelf_.recent, file, &RecentFile::file);
    return known != shelf_.recent.end() ? *known : RecentFile{kind, file, "", LastRig()};
  }

  // Any kind of file is taken, whichever button led to it.
  void Open(const fs::path& file) {
    opening_.Start([this, file]() -> Then {
      if (record::Match::IsMatch(file)) {
        const std::string title = record::Match::OpenReadOnly(file).CurrentGame().title;
        return [this, file, title](Window&) { OfferMatch(file, title); };
      }
      if (vision::IsPhotoFile(file)) {
        return [this, file, photo = vision::LoadPhoto(file)](Window& window) {
          window.Show(MakeSheetScreen(desk_, file, photo));
        };
      }
      if (std::ranges::count(VideoAndPhotoEndings(), record::LowerCase(file.extension().string())) >
          0) {
        static_cast<void>(vision::Recording({file}));
        return [this, file](Window&) { video_ = file; };
      }
      return [this, saved = OpenGame(file)](Window& window) { TakeGame(window, saved); };
    });
  }

  void OfferMatch(const fs::path& file, const std::string& title) {
    video_.clear();
    match_ = Known(file, FileKind::kMatch);
    match_->title = title;
    picker_.emplace();
  }

  void TakeGame(Window& window, const SavedGame& saved) {
    const RecentFile known = Known(saved.file, FileKind::kGame);
    if (known.kind == FileKind::kUnsaved) {
      return SetUp(window, {}, saved.game, LastRig(), saved.file);
    }
    // A lens belongs to a camera, and the video may be from another.
    const Rig rig = video_.empty() || known.rig.camera == video_ ? known.rig : Rig{video_.string()};
    const RecentFile game{FileKind::kGame, saved.file, saved.game.title, rig};
    if (!video_.empty()) return Play(game);
    RunInBackground([desk = &desk_, game] { desk->Remember(game); });
    SetUp(window, saved, saved.game, rig);
  }

  void SetUp(Window& window, SavedGame saved, const Game& game, const Rig& rig,
             fs::path spare_copy = {}) {
    if (spare_copy.empty()) {
      const auto now = std::chrono::system_clock::now().time_since_epoch().count();
      spare_copy = shelf_.unsaved / (std::to_string(now) + ".yaml");
      saved.game = game;
    }
    const fs::path folder = saved.file.empty() ? shelf_.games : saved.file.parent_path();
    window.Show(MakeSetupScreen(desk_, {game, std::move(saved), rig, folder, spare_copy}));
  }

  void Play(const RecentFile& what) {
    opening_.Start([desk = &desk_, what] { return desk->Play({what}); });
  }

  void AskAboutMatch(Window& window) {
    const RecentFile match = *match_;
    const Dialog dialog(TitleOf(match), {Px(480), 0});
    Hint(match.file.string());
    const bool replay = Card("Replay it", "Step through the rulings, measure, and correct");
    const bool resume = Card("Resume it", "Go on playing, with the camera below");
    const bool escape = Pressed(Key::kEscape) && !picker_->IsChoosing();
    picker_->Draw(window, match_->rig.camera);
    const bool cancel = Button("Cancel") || escape;
    if (replay) opening_.Start([desk = &desk_, match] { return desk->Replay(match); });
    if (resume) Play(match);
    if (replay || resume || cancel) match_.reset();
  }

  void AskAboutVideo(Window& window) {
    constexpr int kMostOffered = 3;
    const Dialog dialog("Which game is in this video?", {Px(520), 0});
    Hint(video_.string());
    if (Card("Set one up from the video", "Trace the terrain on its picture", true)) {
      SetUp(window, {}, NewGame(), {video_.string()});
    }
    if (Card("Choose a game file", "One that was set up before")) {
      chooser_.Open({.title = "Choose the video's game",
                     .extensions = {".yaml", ".yml"},
                     .folder = video_.parent_path()});
    }
    int offered = 0;
    for (const RecentFile& recent : shelf_.recent) {
      if (recent.kind != FileKind::kGame || ++offered > kMostOffered) continue;
      const WithId row(offered);
      if (Card(TitleOf(recent), SmallPrintOf(recent))) Open(recent.file);
    }
    if (Button("Cancel") || Pressed(Key::kEscape)) video_.clear();
  }

  Desk& desk_;
  Shelf shelf_;
  Errand looking_, opening_;
  FileChooser chooser_;
  std::optional<RecentFile> match_;  // One that waits for the player to say what to do with it.
  std::optional<CameraPicker> picker_;
  fs::path video_;  // One that waits for its game.
};

}  // namespace

std::unique_ptr<Screen> MakeStartScreen(Desk& desk) { return std::make_unique<StartScreen>(desk); }

}  // namespace umpire::overlay::setup
