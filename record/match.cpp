#include "record/match.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/actions_file.h"
#include "record/disk.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "record/match/database.h"
#include "record/match/writer_lock.h"
#include "record/ruling_json.h"
#include "rules/history/history.h"

namespace umpire::record {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kApplicationId = 0x556D7072;  // "Umpr".

constexpr const char* kTables = R"sql(
CREATE TABLE setting (
  game_as_typed TEXT NOT NULL, lens BLOB NOT NULL, seed TEXT NOT NULL, read_until_s REAL NOT NULL);
CREATE TABLE games (id INTEGER PRIMARY KEY, after_step INTEGER NOT NULL, yaml TEXT NOT NULL);
CREATE TABLE steps (
  step INTEGER PRIMARY KEY, action TEXT NOT NULL, ruling TEXT NOT NULL, picture INTEGER);
CREATE TABLE pictures (id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);
CREATE TABLE videos (start_s REAL PRIMARY KEY, path TEXT NOT NULL, relative_path TEXT NOT NULL);
CREATE TABLE camera_poses (time_s REAL PRIMARY KEY, pose BLOB NOT NULL);
CREATE TABLE bookmarks (
  id INTEGER PRIMARY KEY AUTOINCREMENT, time_s REAL NOT NULL, note TEXT NOT NULL);
CREATE TABLE evidence (
  id INTEGER PRIMARY KEY, time_s REAL NOT NULL, after_step INTEGER NOT NULL, caption TEXT NOT NULL,
  picture BLOB NOT NULL);
)sql";

// Version 2 is version 1 and these. Some matches of version 1 have the first three.
constexpr const char* kAddedTables = R"sql(
CREATE TABLE IF NOT EXISTS video_fingerprints (start_s REAL PRIMARY KEY, fingerprint TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS dismissed_questions (
  step INTEGER NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (step, kind));
CREATE TABLE IF NOT EXISTS dates (began TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS further_lenses (camera INTEGER PRIMARY KEY, lens BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS further_videos (
  camera INTEGER, start_s REAL, path TEXT NOT NULL, relative_path TEXT NOT NULL,
  PRIMARY KEY (camera, start_s));
CREATE TABLE IF NOT EXISTS further_camera_poses (
  camera INTEGER, time_s REAL, pose BLOB NOT NULL, PRIMARY KEY (camera, time_s));
CREATE TABLE IF NOT EXISTS relief (id INTEGER PRIMARY KEY, samples BLOB NOT NULL);
)sql";

bool HasTable(const Database& database, std::string_view name) {
  return database.Integer("SELECT 1 FROM sqlite_master WHERE name = ?", {name}) == 1;
}

// An older match is read as it is. It is brought up to date along with the first change that needs
// it.
void MigrateAndChange(const Database& database, const std::function<void()>& change) {
  database.Transact([&] {
    if (database.Integer("PRAGMA user_version") < Match::kFormatVersion) {
      database.RunScript(
          fmt::format("{} PRAGMA user_version = {};", kAddedTables, Match::kFormatVersion));
    }
    change();
  });
}

std::int64_t Signed(std::size_t number) { return static_cast<std::int64_t>(number); }

std::unique_ptr<Database> OpenMatch(const fs::path& file, Database::Access access) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) {
    throw InputError(file.string() + ": there is no such match. Check its name and its folder.");
  }
  if (!fs::is_regular_file(file, ignored)) throw NotAMatch(file);
  auto database = std::make_unique<Database>(file, access);
  if (database->Integer("PRAGMA application_id") != kApplicationId) throw NotAMatch(file);
  const std::int64_t version = database->Integer("PRAGMA user_version");
  if (version > Match::kFormatVersion) {
    throw InputError(fmt::format(
        "{}: this match is from a newer version of Umpire (format {}; this one reads up to {}). "
        "Install the newer version to open it.",
        file.string(), version, Match::kFormatVersion));
  }
  if (version < 1) database->FailAsDamaged("it has no format version");
  return database;
}

// Nothing is kept that could not be opened again.
std::string CheckedYaml(const Game& game, const fs::path& match) {
  std::string yaml = GameToYaml(game);
  static_cast<void>(ParseGame(yaml, "the game for " + match.string()));
  return yaml;
}

Game ParseKeptGame(const Database& database, const std::string& yaml) {
  return ParseGame(yaml, "the game in " + database.File().string());
}

// The standard board is fitted to the entry points as they are known, and play goes on using the
// one with which it began.
Game WithFirstBoard(Game game, const Game& first) {
  game.march = first.march;
  return game;
}

std::vector<std::string> StepTexts(const Database& database) {
  std::vector<std::string> texts;
  database.Run("SELECT step, action FROM steps WHERE step > 0 ORDER BY step", {},
               [&](const Row& row) {
                 texts.push_back(row.Bytes(1));
                 if (row.Integer(0) != Signed(texts.size()))
                   database.FailAsDamaged("a step is missing");
               });
  return texts;
}

// Steps that were seen together come one after another with the same picture, and share it.
void AttachPicture(const Database& database, StepNumber step, std::string_view jpeg) {
  if (database.Bytes("SELECT jpeg FROM pictures ORDER BY id DESC LIMIT 1") != jpeg) {
    database.Run("INSERT INTO pictures (jpeg) VALUES (?)", {Blob{jpeg}});
  }
  database.Run("UPDATE steps SET picture = (SELECT max(id) FROM pictures) WHERE step = ?",
               {Signed(step)});
}

void InsertSteps(const Database& database, const std::vector<StepToKeep>& steps, const Game& game) {
  std::int64_t last = database.Integer("SELECT max(step) FROM steps");
  for (const StepToKeep& kept : steps) {
    // The first release takes no lock.
    if (Signed(kept.number) != ++last) {
      throw std::runtime_error(database.File().string() +
                               ": another program has added to this match. Open it again.");
    }
    const std::string text = StepToText(kept.step, game);
    static_cast<void>(ParseStep(text, game));
    database.Run("INSERT INTO steps VALUES (?, ?, ?, NULL)", {last, text, kept.ruling});
    if (!kept.picture.empty()) AttachPicture(database, kept.number, kept.picture);
  }
}

fs::path FolderOf(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

}  // namespace

MatchInUse::MatchInUse(const fs::path& file)
    : InputError(file.string() +
                 ": another Umpire has this match open, and only one may write to it. Close it "
                 "there first. Meanwhile `replay`, `log` and `report` can read it.") {}

Match::Match(std::unique_ptr<WriterLock> lock, std::unique_ptr<Database> database)
    : lock_(std::move(lock)), database_(std::move(database)) {
  const std::string latest = database_->Bytes("SELECT yaml FROM games ORDER BY id DESC LIMIT 1");
  game_ = WithFirstBoard(ParseKeptGame(*database_, latest), FirstGame());
}
Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

Match Match::Create(const fs::path& file, const NewMatch& contents) {
  // It is made in memory and appears whole, so that a crash cannot leave half a match.
  const Database in_memory(file, Database::Access::kInMemory);
  in_memory.RunScript(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                  kApplicationId, kFormatVersion, kTables));
  in_memory.Run("INSERT INTO setting VALUES (?, ?, ?, 0)",
                {contents.game_as_typed, Blob{contents.lens}, std::to_string(contents.seed)});
  in_memory.Run("INSERT INTO games VALUES (1, 0, ?)", {CheckedYaml(contents.game, file)});
  in_memory.Run("INSERT INTO steps VALUES (0, '', ?, NULL)",
                {LatestRulingJson(History(contents.game))});
  in_memory.RunScript(kAddedTables);
  in_memory.Run("INSERT INTO dates VALUES (date('now', 'localtime'))", {});
  InsertSteps(in_memory, contents.steps, contents.game);
  // The journal of a match that crashed and was then deleted would be played into the new one.
  std::error_code error;
  if (!fs::exists(file, error) && !error) fs::remove(file.string() + "-journal", error);
  if (!WriteNew(file, in_memory.Serialised())) {
    throw InputError(file.string() +
                     ": this file already exists, and is left as it is. Choose another name for "
                     "the new match, or delete the old file first.");
  }
  return Open(file);
}

Match Match::Open(const fs::path& file) {
  std::unique_ptr<Database> database = OpenMatch(file, Database::Access::kWrite);
  if (database->IsWriteProtected()) {
    throw InputError(file.string() + ": this match is write-protected. Use a copy that is not.");
  }
  return {std::make_unique<WriterLock>(file), std::move(database)};
}

Match Match::OpenReadOnly(const fs::path& file) {
  return {nullptr, OpenMatch(file, Database::Access::kRead)};
}

bool Match::IsMatch(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return false;
  // Only SQLite may open it: closing any other handle would drop this process's locks on it.
  try {
    return Database(file, Database::Access::kRead).Integer("PRAGMA application_id") ==
           kApplicationId;
  } catch (const DamagedMatch&) {
    return true;  // So that opening it says what is wrong.
  } catch (const InputError&) {
    return false;
  }
}

const fs::path& Match::File() const { return database_->File(); }

Game Match::FirstGame() const {
  return ParseKeptGame(*database_, database_->Bytes("SELECT yaml FROM games ORDER BY id LIMIT 1"));
}

std::string Match::DateBegun() const {
  if (!HasTable(*database_, "dates")) return "";
  return database_->Bytes("SELECT began FROM dates");
}

std::string Match::Lens(std::size_t camera) const {
  if (camera == 0) return database_->Bytes("SELECT lens FROM setting");
  if (!HasTable(*database_, "further_lenses")) return "";
  return database_->Bytes("SELECT lens FROM further_lenses WHERE camera = ?", {Signed(camera + 1)});
}

std::uint64_t Match::Seed() const {
  return std::strtoull(database_->Bytes("SELECT seed FROM setting").c_str(), nullptr, 10);
}

void Match::ReplaceGame(const Game& game) {
  History(game_).ReplaceGame(game);  // Throws if a replay would.
  database_->Run("INSERT INTO games (after_step, yaml) SELECT max(step), ? FROM steps",
                 {CheckedYaml(game, File())});
  game_ = WithFirstBoard(game, game_);
}

void Match::ReplaceLens(std::string_view bytes, std::size_t camera) {
  if (camera == 0) return database_->Run("UPDATE setting SET lens = ?", {Blob{bytes}});
  MigrateAndChange(*database_, [&] {
    database_->Run("INSERT OR REPLACE INTO further_lenses VALUES (?, ?)",
                   {Signed(camera + 1), Blob{bytes}});
  });
}

void Match::Append(const std::vector<StepToKeep>& steps, std::optional<Seconds> read_until) {
  database_->Transact([&] {
    InsertSteps(*database_, steps, game_);
    if (read_until) SetReadUntil(*read_until);
  });
}

StepNumber Match::LastStep() const { return database_->Integer("SELECT max(step) FROM steps"); }

std::vector<std::string> Match::Rulings() const {
  std::vector<std::string> lines;
  database_->Run("SELECT ruling FROM steps ORDER BY step", {},
                 [&](const Row& row) { lines.push_back(row.Bytes(0)); });
  return lines;
}

std::string Match::Picture(StepNumber step) const {
  return database_->Bytes("SELECT jpeg FROM steps JOIN pictures ON picture = id WHERE step = ?",
                          {Signed(step)});
}

History Match::LoadHistory() const {
  // The steps are read first: a game is kept before any step that is taken in it.
  const std::vector<std::string> texts = StepTexts(*database_);
  std::vector<std::pair<std::int64_t, std::string>> games;
  database_->Run("SELECT after_step, yaml FROM games WHERE id > 1 ORDER BY id", {},
                 [&](const Row& row) { games.emplace_back(row.Integer(0), row.Bytes(1)); });
  History history(FirstGame());
  auto game = games.begin();
  const auto catch_up = [&] {
    for (; game != games.end() && game->first <= Signed(history.LastStep()); ++game) {
      history.ReplaceGame(WithFirstBoard(ParseKeptGame(*database_, game->second), game_));
    }
  };
  const DiceSource dice = SeededDice(Seed());
  try {
    for (const std::string& text : texts) {
      catch_up();
      history.Append(ParseStep(text, history.GetGame()), dice);
    }
    catch_up();
  } catch (const InputError& error) {
    database_->FailAsDamaged(fmt::format("step {}: {}", history.LastStep() + 1, error.what()));
  }
  return history;
}

void Match::AddVideo(const VideoFile& video) {
  const fs::path path = FolderOf(video.file) / fs::weakly_canonical(video.file).filename();
  const std::string relative = path.lexically_relative(FolderOf(File())).generic_string();
  MigrateAndChange(*database_, [&] {
    if (video.camera > 0) {
      return database_->Run("INSERT OR REPLACE INTO further_videos VALUES (?, ?, ?, ?)",
                            {Signed(video.camera + 1), video.start.value, path.string(), relative});
    }
    database_->Run("INSERT OR REPLACE INTO videos VALUES (?, ?, ?)",
                   {video.start.value, path.string(), relative});
    database_->Run("INSERT OR REPLACE INTO video_fingerprints VALUES (?, ?)",
                   {video.start.value, video.fingerprint});
  });
}

std::vector<VideoFile> Match::Videos(std::size_t camera) const {
  std::vector<VideoFile> videos;
  const fs::path folder = FolderOf(File());
  const auto take = [&](const Row& row) {
    const fs::path path = row.Bytes(1);
    VideoFile& video = videos.emplace_back(VideoFile{path, {row.Real(0)}, "", camera});
    for (const fs::path& place : {folder / row.Bytes(2), path, folder / path.filename()}) {
      std::error_code ignored;
      if (!fs::is_regular_file(place, ignored)) continue;
      video.file = place.lexically_normal();
      return;
    }
    video.file = folder / path;  // Absolute whatever was kept, so that it is never taken for a URL.
  };
  if (camera > 0) {
    if (!HasTable(*database_, "further_videos")) return videos;
    database_->Run(
        "SELECT start_s, path, relative_path FROM further_videos WHERE camera = ? ORDER BY start_s",
        {Signed(camera + 1)}, take);
    return videos;
  }
  database_->Run("SELECT start_s, path, relative_path FROM videos ORDER BY start_s", {}, take);
  if (!HasTable(*database_, "video_fingerprints")) return videos;
  for (VideoFile& video : videos) {
    video.fingerprint = database_->Bytes(
        "SELECT fingerprint FROM video_fingerprints WHERE start_s = ?", {video.start.value});
  }
  return videos;
}

void Match::SetReadUntil(Seconds time) {
  database_->Run("UPDATE setting SET read_until_s = ?", {time.value});
}

Seconds Match::ReadUntil() const {
  Seconds time;
  database_->Run("SELECT read_until_s FROM setting", {},
                 [&](const Row& row) { time = {row.Real(0)}; });
  return time;
}

void Match::AddCameraPose(const CameraPose& pose) {
  if (pose.camera == 0) {
    return database_->Run("INSERT OR REPLACE INTO camera_poses VALUES (?, ?)",
                          {pose.time.value, Blob{pose.bytes}});
  }
  MigrateAndChange(*database_, [&] {
    database_->Run("INSERT OR REPLACE INTO further_camera_poses VALUES (?, ?, ?)",
                   {Signed(pose.camera + 1), pose.time.value, Blob{pose.bytes}});
  });
}

std::vector<CameraPose> Match::CameraPoses(std::size_t camera) const {
  std::vector<CameraPose> poses;
  const auto take = [&](const Row& row) { poses.push_back({{row.Real(0)}, row.Bytes(1), camera}); };
  if (camera == 0) {
    database_->Run("SELECT time_s, pose FROM camera_poses ORDER BY time_s", {}, take);
  } else if (HasTable(*database_, "further_camera_poses")) {
    database_->Run("SELECT time_s, pose FROM further_camera_poses WHERE camera = ? ORDER BY time_s",
                   {Signed(camera + 1)}, take);
  }
  return poses;
}

std::size_t Match::CamerasWithVideo() const {
  const std::int64_t last = HasTable(*database_, "further_videos")
                                ? database_->Integer("SELECT max(camera) FROM further_videos")
                                : 0;
  return std::clamp<std::int64_t>(last, 1, limit::kCameras);
}

void Match::ReplaceRelief(std::string_view bytes) {
  MigrateAndChange(*database_, [&] {
    database_->Run("INSERT OR REPLACE INTO relief VALUES (1, ?)", {Blob{bytes}});
  });
}

std::string Match::Relief() const {
  return HasTable(*database_, "relief") ? database_->Bytes("SELECT samples FROM relief") : "";
}

std::size_t Match::AddBookmark(Seconds time, std::string_view note) {
  database_->Run("INSERT INTO bookmarks (time_s, note) VALUES (?, ?)", {time.value, note});
  return database_->Integer("SELECT last_insert_rowid()");
}

void Match::RemoveBookmark(std::size_t id) {
  database_->Run("DELETE FROM bookmarks WHERE id = ?", {Signed(id)});
}

std::vector<Bookmark> Match::Bookmarks() const {
  std::vector<Bookmark> bookmarks;
  database_->Run("SELECT id, time_s, note FROM bookmarks ORDER BY time_s, id", {},
                 [&](const Row& row) {
                   bookmarks.push_back(
                       {static_cast<std::size_t>(row.Integer(0)), {row.Real(1)}, row.Bytes(2)});
                 });
  return bookmarks;
}

void Match::AddEvidence(const Evidence& evidence) {
  database_->Run(
      "INSERT INTO evidence (time_s, after_step, caption, picture) VALUES (?, ?, ?, ?)",
      {evidence.time.value, Signed(evidence.after_step), evidence.caption, Blob{evidence.picture}});
}

std::vector<Evidence> Match::KeptEvidence() const {
  std::vector<Evidence> kept;
  const auto take = [&](const Row& row) {
    kept.push_back(
        {{row.Real(0)}, static_cast<StepNumber>(row.Integer(1)), row.Bytes(2), row.Bytes(3)});
  };
  database_->Run("SELECT time_s, after_step, caption, picture FROM evidence ORDER BY id", {}, take);
  return kept;
}

void Match::DismissQuestion(StepNumber step, std::string_view kind) {
  MigrateAndChange(*database_, [&] {
    database_->Run("INSERT OR IGNORE INTO dismissed_questions VALUES (?, ?)", {Signed(step), kind});
  });
}

std::vector<std::pair<StepNumber, std::string>> Match::DismissedQuestions() const {
  std::vector<std::pair<StepNumber, std::string>> questions;
  if (HasTable(*database_, "dismissed_questions")) {
    database_->Run("SELECT step, kind FROM dismissed_questions ORDER BY step, kind", {},
                   [&](const Row& row) { questions.emplace_back(row.Integer(0), row.Bytes(1)); });
  }
  return questions;
}

}  // namespace umpire::record
