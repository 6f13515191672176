#include "session/match_exports.h"

#include "record/match.h"
#include "record/output_file.h"
#include "record/report.h"
#include "session/film/replay_film.h"
#include "session/unused_path.h"

namespace umpire::session {

void MatchExports::WriteReport(Viewer by) const {
  if (match_.empty()) throw InputError("This game is not kept in a match, so it has no report.");
  const auto file = absolute(match_.parent_path() / (match_.stem().string() + "-report.html"));
  record::OutputFile(file, {"a battle report", record::IsBattleReport}, {match_.string()})
      .Write(record::BattleReport(record::Match::OpenReadOnly(match_)));
  const std::string text = "The report is saved as " + file.string() + ".";
  store_.ClearMessage(text);
  store_.ShowMessage({.text = text, .only_for = by, .document = file});
}

void MatchExports::StartFilm(Viewer by, const FilmStretch& stretch) {
  const std::scoped_lock lock(mutex_);
  if (match_.empty() || store_.Get()->export_progress) return;
  store_.Update([](SessionState& state) { state.export_progress = 0; });
  filming_ = std::jthread([this, by, stretch](const std::stop_token& stop) {
    try {
      MakeFilm(by, stretch, stop);
    } catch (const std::exception& error) {
      store_.ShowMessage({.is_error = true, .text = error.what(), .only_for = by});
    }
    store_.Update([](SessionState& state) { state.export_progress.reset(); });
  });
}

void MatchExports::CancelFilm() {
  const std::scoped_lock lock(mutex_);
  filming_.request_stop();
}

void MatchExports::MakeFilm(Viewer by, const FilmStretch& stretch,
                            const std::stop_token& stop) const {
  const std::filesystem::path file = absolute(FirstUnusedPath(match_, "-film-", ".mp4"));
  double shown = 0;
  const auto progress = [&](Seconds made, Seconds whole) {
    if (made / whole >= shown + 0.01) {
      store_.Update([&](SessionState& state) { state.export_progress = shown = made / whole; });
    }
    return !stop.stop_requested();
  };
  const auto warn = [&](const std::string& text) { store_.ShowMessage({.text = text}); };
  if (ExportFilm(match_, stretch, file, progress, warn)) {
    store_.ShowMessage({.text = "The film is saved as " + file.string() + ".", .only_for = by});
  }
}

}  // namespace umpire::session
