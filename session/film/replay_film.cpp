#include "session/film/replay_film.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "record/match.h"
#include "record/output_file.h"
#include "record/words.h"
#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"
#include "session/film/film_frame.h"
#include "session/replay_pictures.h"
#include "session/timeline.h"
#include "session/unused_path.h"
#include "vision/sources/video_writer.h"
#include "vision/survey/table_stitcher.h"

namespace umpire::session {
namespace {

namespace fs = std::filesystem;

// In the film's header, which tells it from a video of a game.
constexpr const char* kExportTitle = "Umpire replay";
constexpr Seconds kBetweenFrames{0.04};

std::vector<Seconds> MomentsWorthSeeing(const History& history,
                                        const std::vector<Moment>& timeline) {
  std::vector<Seconds> moments;
  for (const Moment& moment : timeline) {
    const Action& action = *history.ActionAt(moment.step);
    const bool is_routine = std::holds_alternative<action::Place>(action) ||
                            std::holds_alternative<action::Pass>(action) ||
                            std::holds_alternative<action::Next>(action);
    if (!is_routine || history.RulingAt(moment.step).verdict != Verdict::kLegal) {
      moments.push_back(moment.time);
    }
  }
  return moments;
}

// Draws the match at any time, and is quickest when time runs on.
class FilmCamera {
 public:
  explicit FilmCamera(const fs::path& match)
      : history_(record::Match::OpenReadOnly(match).LoadHistory()),
        timeline_(TimelineOf(history_)),
        pictures_(match) {}

  [[nodiscard]] std::vector<Shot> Shots(const FilmStretch& stretch) const {
    return ShotsOf(stretch, Duration(), MomentsWorthSeeing(history_, timeline_));
  }

  // With time to read the last ruling.
  [[nodiscard]] Seconds Duration() const {
    return std::max(pictures_.Duration(), timeline_.empty() ? 0_s : timeline_.back().time + 2_s);
  }

  [[nodiscard]] cv::Mat FrameAt(Seconds time) {
    const StepNumber step = StepShownAt(timeline_, time);
    if (step != std::exchange(step_, step)) now_ = SituationOf(history_, step, kSharedScreen);
    const std::shared_ptr<const Picture> picture = pictures_.PictureAt(time, step);
    if (picture != std::exchange(picture_, picture)) squared_ = Squared(picture.get());
    return DrawFilmFrame(now_, squared_, time);
  }

  [[nodiscard]] std::vector<std::string> TakeWarnings() { return pictures_.TakeWarnings(); }

 private:
  [[nodiscard]] cv::Mat Squared(const Picture* picture) {
    const Table& table = history_.GetGame().table;
    const cv::Size size = TableInFilm(table).size();
    cv::Mat squared;
    if (picture != nullptr && picture->squared) {
      cv::resize(picture->colour, squared, size, 0, 0, cv::INTER_AREA);
    } else if (picture != nullptr && picture->camera) {
      if (!stitcher_) stitcher_.emplace(table, size);
      squared = stitcher_->Stitch(
          std::array{vision::FrameOfCamera{{picture->time, picture->colour}, picture->camera}});
    }
    return squared;
  }

  History history_;
  std::vector<Moment> timeline_;
  ReplayPictures pictures_;
  std::optional<StepNumber> step_;
  Situation now_;
  std::shared_ptr<const Picture> picture_;
  std::optional<vision::TableStitcher> stitcher_;
  cv::Mat squared_;
};

std::optional<Seconds> WriteShots(FilmCamera& camera, const std::vector<Shot>& shots,
                                  const fs::path& file, const FilmProgress& progress) {
  Seconds whole, made;
  for (const Shot& shot : shots) whole += shot.to - shot.from;
  vision::VideoWriter writer(file, {kFilmWidth, kFilmHeight}, kExportTitle,
                             vision::VideoUse::kSharing);
  for (const Shot& shot : shots) {
    for (Seconds time = shot.from; time < shot.to; time += kBetweenFrames) {
      if (!progress(made, whole)) return std::nullopt;
      writer.Write({time, camera.FrameAt(time)}, made);
      made += kBetweenFrames;
    }
  }
  writer.Finish();
  return made;
}

}  // namespace

std::optional<Seconds> ExportFilm(const fs::path& match, const FilmStretch& stretch,
                                  const fs::path& film, const FilmProgress& progress,
                                  const std::function<void(const std::string&)>& warn) {
  if (record::LowerCase(film.extension().string()) != ".mp4") {
    throw InputError(film.string() + ": the film is an MP4. End its name with .mp4.");
  }
  const auto was_exported = [&](std::string_view) {
    return vision::TitleOfVideo(film) == kExportTitle;
  };
  const record::OutputFile guarded(film, {"a film that Umpire exported", was_exported},
                                   {match.string()});
  FilmCamera camera(match);
  const std::vector<Shot> shots = camera.Shots(stretch);
  if (shots.empty()) {
    throw InputError(fmt::format("{}: that stretch holds no {}. The match runs from 0:00 to {}.",
                                 match.string(), stretch.moves_only ? "move" : "play",
                                 FormatClock(camera.Duration())));
  }
  const fs::path unfinished = FirstUnusedPath(film, "-unfinished-", ".mp4");
  std::error_code never_made;
  try {
    const std::optional<Seconds> length = WriteShots(camera, shots, unfinished, progress);
    for (const std::string& warning : camera.TakeWarnings()) warn(warning);
    length ? fs::rename(unfinished, film) : static_cast<void>(fs::remove(unfinished));
    return length;
  } catch (const std::runtime_error& error) {
    fs::remove(unfinished, never_made);
    throw std::runtime_error(
        fmt::format("{} could not be written: {}. Make room, or choose another folder.",
                    film.string(), error.what()));
  }
}

}  // namespace umpire::session
