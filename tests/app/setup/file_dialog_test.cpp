// The desktop's file dialog, played by a script, and the user's folders.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "record/game_file.h"
#include "tests/app/setup/pick_file.h"

namespace umpire::test {
namespace {

class DesktopDialog : public testing::Test {
 protected:
  // Both programs note their name and arguments, and then run `script`.
  void StartOn(const std::string& desktop_name, const std::string& script) {
    for (const char* program : {"zenity", "kdialog"}) {
      const auto file =
          desktop_.Home().Write(program, "#!/bin/sh\necho \"$0 $*\" >>asked\n" + script);
      permissions(file, std::filesystem::perms::owner_all);
    }
    desktop_.Start({}, {"XDG_CURRENT_DESKTOP=" + desktop_name,
                        "PATH=" + desktop_.Home().Folder().string() + ":" + std::getenv("PATH")});
  }

  [[nodiscard]] std::string Asked() const { return ReadWhole(desktop_.Home() / "asked"); }

  Desktop desktop_;
};

TEST_F(DesktopDialog, OpensTheFileThatItGivesAndOffersEveryKindOfArmyList) {
  desktop_.Home().Write("Łódź 1.yaml", "title: Picked\ntable: {size: 6x4 ft}");
  StartOn("GNOME", "case \"$*\" in *army*) exit 1;; esac; echo \"$HOME/Łódź 1.yaml\"");
  desktop_.Click("Open a game or a match");
  desktop_.WaitFor("Picked");
  desktop_.Click("Armies");
  desktop_.Click("Bring an army…");
  desktop_.WaitUntilGone("Pick the file");
  using testing::HasSubstr;
  EXPECT_THAT(Asked(), testing::AllOf(HasSubstr("zenity"), HasSubstr("*.xlsx"), HasSubstr("*.ods"),
                                      HasSubstr("*.json"), testing::Not(HasSubstr("kdialog"))));
}

TEST_F(DesktopDialog, AsksAgainWhenTheAddedExtensionMakesANameThatIsTaken) {
  const auto taken = desktop_.Home().Write("old.yaml", "table: {size: 3x3 ft}");
  StartOn("KDE", "case \"$*\" in *old.yaml*) echo \"$HOME/new\";; *) echo \"$HOME/old\";; esac");
  desktop_.Click("New game");
  desktop_.Click("Play");
  desktop_.Click("Save as…");
  desktop_.WaitFor("Saved as");
  EXPECT_EQ(ReadWhole(taken), "table: {size: 3x3 ft}");
  EXPECT_EQ(record::ReadGame(desktop_.Home() / "new.yaml").units.size(), 6U);
  EXPECT_THAT(Asked(), testing::HasSubstr("kdialog --title Save the game --getsavefilename"));
}

TEST_F(DesktopDialog, LeavesTheWindowAliveAndClosesWithIt) {
  StartOn("GNOME", "exec sleep 100000");
  desktop_.Click("Open a game or a match");
  desktop_.Click("Cancel");
  desktop_.WaitUntilGone("Pick the file");
  desktop_.Click("Open a video or a photo");
  desktop_.WaitFor("Pick the file");
  EXPECT_EQ(desktop_.Quit().status, 0);
}

TEST_F(DesktopDialog, GivesWayToTheWindowsOwnIfItFails) {
  StartOn("GNOME", "exit 255");
  PickFile(desktop_, "Open a game or a match",
           desktop_.Home().Write("game.yaml", "title: Typed\ntable: {size: 6x4 ft}"));
  desktop_.WaitFor("Start playing");
  EXPECT_TRUE(desktop_.Shows("Typed"));
}

TEST(UserFolders, FollowTheXdgSettings) {
  Desktop desktop;
  const Scratch& home = desktop.Home();
  create_directories(home / "settings");
  create_directories(home / "Dokumente");
  home.Write("settings/user-dirs.dirs", "XDG_DOCUMENTS_DIR=\"$HOME/Dokumente\"\n");
  desktop.Start({}, {"XDG_CONFIG_HOME=" + (home / "settings").string()});
  desktop.Click("New game");
  desktop.Click("Save");
  desktop.WaitFor("Saved as");
  EXPECT_TRUE(exists(home / "Dokumente/Umpire/game.yaml"));
  EXPECT_TRUE(exists(home / "settings/umpire/recent.json"));
}

}  // namespace
}  // namespace umpire::test
