#include "session/setup/game_checks.h"

#include <algorithm>

#include "record/game_file.h"
#include "record/words.h"
#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/side_edits.h"

namespace umpire::session {
namespace {

void AddCameraWarnings(const Game& game, std::vector<std::string>& warnings) {
  const auto unmarked = std::ranges::count_if(game.units, [](const Unit& unit) {
    return std::ranges::all_of(unit.bases, [](const Base& base) { return base.markers.empty(); });
  });
  if (unmarked > 0) {
    warnings.push_back("Units with no marker, which must be moved by hand on the screen: " +
                       std::to_string(unmarked) + ".");
  }
  if (game.rules.sequence != Sequence::kBaton) return;
  if (!game.tokens.baton) warnings.emplace_back("The baton has no marker, so pass it with a key.");
  for (const PlayerId id : BatonPlayers(game)) {
    if (!game.tokens.baton || game.players[id].seat) continue;
    warnings.push_back(record::Quoted(game.players[id].name) +
                       " has no seat, so the camera cannot see the baton passed there.");
  }
}

}  // namespace

std::vector<std::string> ValidationErrors(const Game& game) {
  std::vector<std::string> errors;
  try {
    static_cast<void>(record::ParseGame(record::GameToYaml(game), "game"));
  } catch (const InputError& error) {
    for (std::string_view rest = error.what(); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      // The line's number is of a text that the player has never seen.
      const std::size_t place = line.find(": ");
      errors.emplace_back(place == std::string_view::npos ? line : line.substr(place + 2));
    }
  }
  return errors;
}

std::vector<std::string> PlayabilityWarnings(const Game& game, bool has_camera) {
  std::vector<std::string> warnings;
  const History history(game);
  for (const Finding& finding : history.RulingAt(0).findings) warnings.push_back(finding.text);
  for (const Finding& note : history.RulingAt(0).notes) warnings.push_back(note.text);
  for (const SideId side : game.sides.Ids()) {
    if (!UnitsOf(game, side).empty()) continue;
    warnings.push_back(record::Quoted(game.sides[side].name) + " has no units.");
  }
  if (has_camera) AddCameraWarnings(game, warnings);
  return warnings;
}

}  // namespace umpire::session
