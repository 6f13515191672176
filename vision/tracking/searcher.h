// Chooses where to search for markers. A search costs far more than reading a marker where it lies,
// so it goes only where something has changed.
#pragma once

#include <deque>
#include <optional>
#include <span>

#include "vision/tracking/camera_keeper.h"
#include "vision/tracking/piece.h"

namespace umpire::vision {

// What it finds is offered to the pieces and to the keeper, which must outlive it.
class Searcher {
 public:
  Searcher(std::span<Piece> pieces, CameraKeeper& keeper) : pieces_(pieces), keeper_(keeper) {}

  // Round each piece that is on the move, and wherever the picture has changed and settled.
  void SearchChanges(const Glance& glance);

  // The whole table: with a new camera, before a base is called taken off, and now and then.
  void SearchAllIfDue(const Glance& glance);

  void StartAgain();
  [[nodiscard]] bool IsPursuing() const { return is_pursuing_; }
  [[nodiscard]] bool IsUpToDate(const Scene& scene) const;

 private:
  struct SecondSearch {
    cv::Rect cells;
    Seconds due;
  };

  bool Search(const Glance& glance, cv::Rect cells);
  [[nodiscard]] bool IsAnyMissing() const;

  std::span<Piece> pieces_;
  CameraKeeper& keeper_;
  std::deque<SecondSearch> second_searches_;
  Seconds changes_searched_at_{-1e9};
  std::optional<Seconds> all_searched_at_;
  bool is_pursuing_ = false;
};

}  // namespace umpire::vision
