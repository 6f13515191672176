#pragma once

#include <memory>
#include <string>
#include <vector>

#include "overlay/setup/pages/page.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {

// Looks after a game that is being set up, in the background: checks it after each change, keeps a
// spare copy for as long as it is unsaved, and saves it when asked.
class Keeper {
 public:
  // `saved` has no file for a game that was never saved. Its game is what counts as unchanged.
  Keeper(Bench& bench, SavedGame saved, std::filesystem::path spare_copy);

  // Call it every frame.
  void Tend(Window& window);

  [[nodiscard]] const SavedGame& Saved() const { return saved_; }
  [[nodiscard]] bool HasChanges() const { return bench_.draft.game != saved_.game; }
  [[nodiscard]] const std::vector<std::string>& Faults() const { return faults_; }
  [[nodiscard]] const std::vector<std::string>& Doubts() const { return doubts_; }

  // To `file`; or if that is empty, to the game's own file or else a new one. `then` follows only
  // if it was saved.
  void Save(const std::filesystem::path& file = {}, const Then& then = {});
  [[nodiscard]] bool IsSaving() const { return saving_.Busy(); }
  // Throws the spare copy away, and keeps no more.
  void Discard(const Then& then);

  // What came of the last save.
  void DrawNews();
  // Where the file's old text went, if any save has had to keep it.
  [[nodiscard]] const std::string& OldTextNote() const { return old_text_note_; }

 private:
  class SpareCopy;

  void Check();

  Bench& bench_;
  SavedGame saved_;
  std::shared_ptr<SpareCopy> spare_;
  bool discarded_ = false;
  std::size_t checked_version_ = 0;
  bool checked_with_camera_ = false;
  std::vector<std::string> faults_, doubts_;
  std::string news_, old_text_note_;
  Errand checking_, saving_;
};

}  // namespace umpire::overlay::setup
