#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "session/setup/edit/edit_history.h"
#include "session/setup/game_saving.h"
#include "session/setup/setup_host.h"

namespace umpire::session {

// Saves a game that is being set up when asked, and autosaves a recovery copy for as long as it has
// unsaved changes. All of that is done in the background.
class GameSaver {
 public:
  GameSaver(SetupHost& host, SavedGame saved, std::filesystem::path recovery_copy);

  void Poll(const EditHistory::Version& committed, std::string& error);

  [[nodiscard]] const SavedGame& Saved() const { return saved_; }
  // Where the game's files go.
  [[nodiscard]] std::filesystem::path Folder() const;
  // Where the file's old text went, in a sentence, if any save has had to keep it.
  [[nodiscard]] const std::string& OldTextNote() const { return old_text_note_; }
  [[nodiscard]] bool Busy() const { return saving_.Busy(); }

  // To `file`; or if that is empty, to the game's own file or else a new one. `then` follows only
  // if it was saved.
  void Save(const Game& game, const CameraSetup& camera, const std::filesystem::path& file,
            const Completion& then);
  // Removes the recovery copy, and writes no more.
  void Discard(const Completion& then);

 private:
  class RecoveryCopy;

  SetupHost& host_;
  SavedGame saved_;
  std::shared_ptr<RecoveryCopy> recovery_;
  EditHistory::Version autosaved_;
  bool discarded_ = false;
  std::string old_text_note_;
  BackgroundTask autosaving_{host_.executor}, saving_{host_.executor};
};

}  // namespace umpire::session
