// Measuring on a photo of a marked table, with the game that is on it. The gap between two named
// things, and its bound, are those of `umpire measure`.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/game.h"
#include "session/setup/recent_files.h"
#include "vision/stills/dispute.h"
#include "vision/survey/several_photos.h"

namespace umpire::session {

struct PairedPhoto {
  std::filesystem::path game_file;
  Game game;
  vision::Survey survey;
  std::size_t marked_bases = 0;                // In the game, whether they were found or not.
  std::vector<vision::SurveyPicture> further;  // Other photos, that were measured with it.
};

// `file` is a game file or a match, and `pixels` are BGR. Throws InputError if the file cannot be
// read, or its anchors are not in the photo.
[[nodiscard]] PairedPhoto PairPhoto(const cv::Mat& pixels, const std::filesystem::path& file);
// Likewise for a game that is at hand, which messages call by the name of `file`.
[[nodiscard]] PairedPhoto PairPhoto(const cv::Mat& pixels, const std::filesystem::path& file,
                                    Game game);

// The same, measured together with another photo from elsewhere. Throws InputError if that cannot
// be read, or is not of the same table.
[[nodiscard]] PairedPhoto WithFurtherPhoto(PairedPhoto paired, const cv::Mat& pixels,
                                           const std::filesystem::path& file);

// Where a player has dragged outlines to, because they missed their bases' true edges.
using DraggedOutlines = std::map<BaseRef, Pose>;

// Whether half of the game's bases or more were found, and none of its stated sizes is
// contradicted.
[[nodiscard]] bool MarkersFit(const PairedPhoto& paired);

struct GameSearch {
  bool has_anchors = false;  // The printed kit's, or those of one of the games.
  std::vector<std::shared_ptr<const PairedPhoto>> fitting;  // Newest first.
};

// Tries the newest few games of `recent`. Each survey takes up to a second or so.
[[nodiscard]] GameSearch SearchRecentGames(const cv::Mat& pixels,
                                           const std::vector<RecentFile>& recent);
// The game fits if its anchors are there. A close-up that lacks them is taken to have none.
[[nodiscard]] GameSearch SearchOneGame(const cv::Mat& pixels, const Game& game);

// What a click on `pixel` means: a unit or an entry point that is near, else terrain that holds it,
// else the point itself, as it always is with `point_only`. Returns nullopt off the table.
[[nodiscard]] std::optional<vision::MeasureTarget> ThingAt(const PairedPhoto& paired,
                                                           calibration::PixelPoint pixel,
                                                           bool point_only = false);

// Empty for a point.
[[nodiscard]] std::string NameOfThing(const Game& game, const vision::MeasureTarget& thing);

// Judged against `limit`, or else the Critical Distance. A point is taken to have been clicked, and
// the bound allows for that. Throws InputError if the two are one thing.
[[nodiscard]] vision::Evidence MeasureGap(const PairedPhoto& paired,
                                          const vision::MeasureTarget& from,
                                          const vision::MeasureTarget& to,
                                          std::optional<Millimetres> limit,
                                          const DraggedOutlines& dragged = {});

}  // namespace umpire::session
