#include "session/setup/next_screen.h"

namespace umpire::session {

ToMatch StartMatch(SetupHost& host, const RecentFile& game_or_match, bool record_video) {
  RecentFile match = game_or_match;
  PlayOptions options{
      .match = {.game = match.file}, .cameras = match.camera.Addresses(), .record = record_video};
  // A match that is resumed has its lens in it.
  if (match.kind == RecentFile::Kind::kGame) {
    match.kind = RecentFile::Kind::kMatch;
    match.file = options.match.match = NewMatchPath(game_or_match.file);
    if (!options.cameras.empty()) options.match.lenses = {match.camera.lens};
  }
  ToMatch started{StartPlay(options, host.wake)};
  if (match != game_or_match) host.recent.Add(game_or_match);
  host.recent.Add(match);
  return started;
}

}  // namespace umpire::session
