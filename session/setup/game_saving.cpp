#include "session/setup/game_saving.h"

#include <fmt/core.h>

#include <cctype>

#include "record/disk.h"
#include "record/game_file.h"
#include "record/limits.h"
#include "record/output_file.h"
#include "record/rule_set_file.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/game_checks.h"

namespace umpire::session {
namespace {

namespace fs = std::filesystem;

// Marks that could begin a comment. Some are only part of a name.
std::size_t CountHashes(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    if (at == 0 || std::isspace(static_cast<unsigned char>(text[at - 1])) != 0) ++count;
  }
  return count;
}

// Every game has a table, and no other kind of file that Umpire reads has one.
bool HasTableKey(std::string_view start) {
  return start.starts_with("table:") || start.find("\ntable:") != std::string_view::npos;
}

// Where the game's own rule set cannot be found from `folder`, the file holds a copy of it.
std::string ValidText(const Game& game, const fs::path& folder) {
  const std::vector<std::string> errors = ValidationErrors(game);
  if (!errors.empty()) throw InputError("The game cannot be saved yet. " + errors.front());
  const std::optional<RuleSet>& set = game.rules.set;
  std::error_code unread;
  const bool is_lost = set && record::FindShippedSet(set->source) == nullptr &&
                       !fs::exists(folder / set->source, unread);
  return is_lost ? record::GameToYaml(game) : record::GameFileText(game);
}

}  // namespace

SavedGame OpenGame(const fs::path& file) {
  SavedGame saved{file};
  const auto warn = [&](const std::string& warning) { saved.warnings.push_back(warning); };
  const std::string text = record::ReadGameText(file, warn);
  saved.game = record::ParseGame(text, file.string(), warn);
  saved.has_comments = CountHashes(text) > CountHashes(record::GameFileText(saved.game));
  return saved;
}

SaveResult SaveOver(const fs::path& file, const Game& game, const SavedGame& before) {
  const bool is_there = fs::exists(file), is_own = file == before.file;
  if (is_there && is_own && game == before.game) return {before};
  const std::string text = ValidText(game, file.parent_path());
  // Its own file is not refused, whatever has become of it, since the old text is kept.
  if (!is_own) static_cast<void>(record::OutputFile(file, {"a game file", HasTableKey}, {}));
  SaveResult result{{file, game}};
  if (is_there) {
    const std::string old = record::ReadBytes(file, record::limit::kFileBytes, "game file");
    if (old != text && !(is_own && old == record::GameFileText(before.game))) {
      result.old_text = KeepOldText(file, old);
    }
  }
  record::WriteSafely(file, text);
  return result;
}

fs::path KeepOldText(const fs::path& file, std::string_view text) {
  return WriteUnderFreeName(
      file.parent_path() / (file.stem().string() + "-old" + file.extension().string()), text);
}

SaveResult SaveAsNew(const fs::path& folder, const Game& game) {
  return {{WriteUnderFreeName(folder / (FileStem(game.title) + ".yaml"), ValidText(game, folder)),
           game}};
}

std::string FileStem(std::string_view title) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  for (const char c : record::LowerCase(title)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_a_letter = (byte & 0xC0U) == 0x80U;
    if (stem.size() >= kLongest && !continues_a_letter) break;
    if (byte >= 0x80U || std::isalnum(byte) != 0) {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-') && c != '\'') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "game" : stem;
}

fs::path WriteUnderFreeName(const fs::path& wanted, std::string_view bytes) {
  std::error_code told_by_the_write;
  fs::create_directories(wanted.parent_path(), told_by_the_write);
  fs::path file = wanted;
  for (int number = 2; !record::WriteNew(file, bytes); ++number) {
    file.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
  return file;
}

}  // namespace umpire::session
