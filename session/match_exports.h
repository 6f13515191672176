// Writes the report and films of a running match beside it, on threads of its own.
#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "session/film/film_stretch.h"
#include "session/view/state_store.h"

namespace umpire::session {

// Any thread may use it. The outcome is a message for the asker.
class MatchExports {
 public:
  // `store` must outlive it. `match` is empty if none is kept.
  MatchExports(std::filesystem::path match, StateStore& store)
      : match_(std::move(match)), store_(store) {}

  // Waits on the disk, and throws if the match or the report cannot be used.
  void WriteReport(Viewer by) const;
  // Does nothing while another is being made.
  void StartFilm(Viewer by, const FilmStretch& stretch);
  void CancelFilm();

 private:
  void MakeFilm(Viewer by, const FilmStretch& stretch, const std::stop_token& stop) const;

  std::filesystem::path match_;
  StateStore& store_;
  std::mutex mutex_;
  std::jthread filming_;
};

}  // namespace umpire::session
