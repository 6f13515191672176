// Background subtraction on the table's grid: where things move, where hands are and have been, and
// where the table has changed and settled. The light is taken out first, so it is none of these.
#pragma once

#include <optional>
#include <vector>

#include "vision/tracking/observer/illumination_field.h"
#include "vision/tracking/observer/rectify.h"
#include "vision/tracking/observer/table_grid.h"

namespace umpire::vision {

class BackgroundModel {
 public:
  // `grid` must outlive this.
  BackgroundModel(const TableGrid& grid, const RectifiedFrame& first,
                  const BackgroundOptions& options);

  void Update(RectifiedFrame frame);
  // Whether anything but the light differs from the last frame.
  [[nodiscard]] bool WouldSeeChange(RectifiedFrame frame) const;

  [[nodiscard]] const IlluminationField& Light() const { return light_; }
  // The table and its pieces as they last were with no hand there. Copies stay as they were.
  [[nodiscard]] const CellImage& Background() const { return background_; }
  [[nodiscard]] const cv::Mat1b& InPicture() const { return in_picture_; }
  [[nodiscard]] const cv::Mat1b& Foreground() const { return foreground_; }
  [[nodiscard]] const cv::Mat1b& Hands() const { return hands_; }

  [[nodiscard]] Seconds Start() const { return start_; }
  [[nodiscard]] Seconds LastMotion() const { return last_motion_; }  // Of any watched cell.
  // The last motion in any of these cells, or else Start().
  [[nodiscard]] Seconds MovedAt(cv::Rect cells) const;
  // When a finger's worth of the cells in `mask`, which covers `cells`, was last under a hand,
  // or may have been while there was no picture.
  [[nodiscard]] std::optional<Seconds> TouchedAt(cv::Rect cells, const cv::Mat1b& mask) const;

  // The cells that have come to look different, and then still, since they were last given, and are
  // sharp enough to be part of a marker.
  [[nodiscard]] cv::Mat1b TakeSettledChanges();

  // The cells in which the background differs from an earlier copy of it.
  [[nodiscard]] cv::Mat1b ChangesSince(const CellImage& earlier) const;

  // Learns these cells at once, even if they are joined to an arm.
  void Learn(cv::Rect cells, const cv::Mat1b& mask);

 private:
  [[nodiscard]] IlluminationField LightIn(RectifiedFrame& frame) const;
  [[nodiscard]] cv::Mat1b StillFor(Seconds time) const;
  [[nodiscard]] cv::Mat1b Scenery() const;
  [[nodiscard]] float Elapsed() const { return static_cast<float>((time_ - start_).value); }
  void NoteMotion(bool follows_a_gap);

  const TableGrid* grid_;
  BackgroundOptions options_;
  Seconds start_, time_, last_motion_;
  std::optional<Seconds> camera_moved_at_;
  IlluminationField light_;
  CellImage background_, searched_;
  // Each cell as it was when it last moved, so that a slow drift adds up.
  CellImage relit_at_last_move_, balanced_at_last_move_;
  cv::Mat1f contrast_;
  float least_change_;
  cv::Mat1f moved_at_, touched_at_;  // From `start_`. A cell that never was touched has 0.
  cv::Mat1b in_picture_, ever_in_picture_, foreground_, hands_, ever_learned_;
};

}  // namespace umpire::vision
