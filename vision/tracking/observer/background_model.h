// The table at a glance: where it moves, where a hand is over it, and where it has changed and
// settled. It works on thumbnails, with changes in the light over the whole table taken out.
#pragma once

#include <optional>
#include <vector>

#include "vision/sources/frame.h"
#include "vision/tracking/observer/blobs.h"
#include "vision/tracking/observer/cell_colour.h"
#include "vision/tracking/observer/table_grid.h"

namespace umpire::vision {

class BackgroundModel {
 public:
  explicit BackgroundModel(const Frame& first);

  // Takes a new camera, and carries what it knows of the table over from the last one.
  void Aim(const calibration::Camera& camera, const Table& table);

  void See(const Frame& frame);
  // Says that the camera had not moved in the frame last seen.
  void MarkTrusted() { trusted_background_ = background_; }
  [[nodiscard]] bool WouldSeeChange(const Frame& frame) const;

  [[nodiscard]] const TableGrid& Grid() const { return grid_; }

  // The thumbnail as it is now, and as it last was with no hand there. Copies stay as they were.
  [[nodiscard]] const cv::Mat3f& Now() const { return now_; }
  [[nodiscard]] const cv::Mat3f& Background() const { return background_; }
  [[nodiscard]] std::optional<CellColour> ColourAt(TablePoint ground) const;

  // Cells of the table that something moving, or joined to the world beyond the table, stands in
  // front of. Shadows are left out, but a piece in or beside a hand is not.
  [[nodiscard]] const cv::Mat1b& Hands() const { return hands_; }

  [[nodiscard]] Seconds MovedAt(cv::Rect cells) const;
  [[nodiscard]] Seconds LastMotion() const { return last_motion_; }  // Of any watched cell.
  [[nodiscard]] double MovingShare() const { return moving_share_; }

  // Each place that has come to look different, and then still, since it was last given.
  [[nodiscard]] std::vector<cv::Rect> TakeSettledChanges();
  void ForgetChanges() { searched_ = now_.clone(); }

  // What differs from an earlier Background(), where `open` is set.
  [[nodiscard]] Blobs ChangesSince(const cv::Mat3f& earlier, const cv::Mat1b& open) const;

  // Says that these cells show the table and its pieces, whatever they may be joined to.
  void Accept(cv::Rect cells, const cv::Mat1b& mask);

 private:
  [[nodiscard]] cv::Mat3f InUsualLight(const Frame& frame) const;
  void SetLimits(const cv::Mat3f& previous);
  void NoteMotion();
  void FindHands();
  [[nodiscard]] cv::Mat1b StillFor(Seconds time) const;

  TableGrid grid_;
  Seconds time_;
  cv::Mat3f now_, background_, trusted_background_;
  cv::Mat3f at_last_move_;  // Each cell as it was when it last moved, so that a slow drift adds up.
  cv::Mat3f searched_;
  cv::Mat1d moved_at_;
  cv::Mat1f limits_;  // The least change in each cell that is more than noise.
  cv::Mat1b hands_;
  Seconds last_motion_;
  double moving_share_ = 0;
};

}  // namespace umpire::vision
