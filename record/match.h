// The match file: one SQLite database that holds a whole game. docs/json.md gives its tables.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/game.h"
#include "rules/vocabulary/input_error.h"

namespace umpire {
class History;
}

namespace umpire::record {

class Database;
class WriterLock;

// Another program has the match open for writing. It can still be opened read-only.
class MatchInUse : public InputError {
 public:
  explicit MatchInUse(const std::filesystem::path& file);
};

struct StepToKeep {
  StepNumber number = 0;  // One more than the last that was kept.
  Step step;              // As the history holds it, with the dice that were rolled.
  std::string ruling;     // From LatestRulingJson.
  std::string picture;    // A JPEG, squared to the table with north up. May be empty.
};

struct NewMatch {
  Game game;
  std::string game_as_typed;  // From ReadGameText. May be empty.
  std::string lens;           // The lens file's bytes. May be empty.
  std::uint64_t seed = 0;
  std::vector<StepToKeep> steps;  // Play that is already judged.
};

struct VideoFile {
  std::filesystem::path file;
  Seconds start;            // Of its first frame, on the match's clock.
  std::string fingerprint;  // By which it is known under another name. May be empty.
  std::size_t camera = 0;
};

// Where the camera stood from `time` on, in bytes that only calibration/ can read.
struct CameraPose {
  Seconds time;
  std::string bytes;
  std::size_t camera = 0;
};

struct Bookmark {
  std::size_t id = 0;
  Seconds time;
  std::string note;
};

struct Evidence {
  Seconds time;
  StepNumber after_step = 0;  // The newest step when it was kept.
  std::string caption;
  std::string picture;  // A PNG or a JPEG.
};

// Each change is one transaction, and is on the disk when its call returns. One that fails, as on a
// full disk, throws std::runtime_error and leaves the match as it was; it may be tried again. A
// damaged file throws InputError. A match has one writer at a time, and any number of readers. One
// thread at a time may use an object.
class Match {
 public:
  static constexpr int kFormatVersion = 2;

  // Keeps the ruling on the game as step 0. The file appears whole or not at all. Throws InputError
  // if it is already there.
  [[nodiscard]] static Match Create(const std::filesystem::path& file, const NewMatch& contents);
  // These throw InputError for a file that is missing, is no match, or is from a newer version.
  // Open makes this the writer until it is destroyed, and throws MatchInUse if there is one.
  [[nodiscard]] static Match Open(const std::filesystem::path& file);
  [[nodiscard]] static Match OpenReadOnly(const std::filesystem::path& file);
  // Whether `file` is there and is marked as a match, of any version.
  [[nodiscard]] static bool IsMatch(const std::filesystem::path& file);

  Match(Match&&) noexcept;
  Match& operator=(Match&&) noexcept;
  ~Match();

  [[nodiscard]] const std::filesystem::path& File() const;
  [[nodiscard]] bool IsReadOnly() const { return !lock_; }
  [[nodiscard]] const Game& CurrentGame() const { return game_; }
  [[nodiscard]] Game FirstGame() const;  // As it was given to Create.
  [[nodiscard]] std::string Lens(std::size_t camera = 0) const;
  [[nodiscard]] std::uint64_t Seed() const;
  // As 2026-12-31, by the clock of the computer. Empty for a match that did not keep it.
  [[nodiscard]] std::string DateBegun() const;
  // As History::ReplaceGame, from the last kept step on. The march board stays as it was.
  void ReplaceGame(const Game& game);
  void ReplaceLens(std::string_view bytes, std::size_t camera = 0);

  // Keeps all of `steps`, and `read_until` if it is given, or none of it.
  void Append(const std::vector<StepToKeep>& steps, std::optional<Seconds> read_until = {});
  [[nodiscard]] StepNumber LastStep() const;
  [[nodiscard]] std::vector<std::string> Rulings() const;    // From step 0, as they were shown.
  [[nodiscard]] std::string Picture(StepNumber step) const;  // Empty if it has none.
  [[nodiscard]] History LoadHistory() const;                 // Every step, judged again.

  // A file is looked for first beside the match, as it was when it was added, and then at its full
  // path, which is returned even if nothing is there. Adding one with the same start replaces it.
  void AddVideo(const VideoFile& video);
  [[nodiscard]] std::vector<VideoFile> Videos(std::size_t camera = 0) const;  // In order of time.
  void SetReadUntil(Seconds time);  // How far the video has been followed.
  [[nodiscard]] Seconds ReadUntil() const;
  void AddCameraPose(const CameraPose& pose);
  [[nodiscard]] std::vector<CameraPose> CameraPoses(
      std::size_t camera = 0) const;  // In order of time.
  // They are counted from 0. This is one more than the last that has a video.
  [[nodiscard]] std::size_t CamerasWithVideo() const;

  // What has been learnt of the ground, in bytes that only calibration/ can read. Empty for
  // nothing.
  void ReplaceRelief(std::string_view bytes);
  [[nodiscard]] std::string Relief() const;

  std::size_t AddBookmark(Seconds time, std::string_view note);  // Returns its id.
  void RemoveBookmark(std::size_t id);
  [[nodiscard]] std::vector<Bookmark> Bookmarks() const;  // In order of time.
  void AddEvidence(const Evidence& evidence);
  [[nodiscard]] std::vector<Evidence> KeptEvidence() const;

  // Questions that a player has turned down, each by its step and the name of its kind.
  void DismissQuestion(StepNumber step, std::string_view kind);
  [[nodiscard]] std::vector<std::pair<StepNumber, std::string>> DismissedQuestions() const;

 private:
  Match(std::unique_ptr<WriterLock> lock, std::unique_ptr<Database> database);

  std::unique_ptr<WriterLock> lock_;  // Null for a reader.
  std::unique_ptr<Database> database_;
  Game game_;
};

}  // namespace umpire::record
