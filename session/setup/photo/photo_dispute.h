// A dispute on one photo, for a caller that can wait: the photo ruler, with no screen.
#pragma once

#include "session/setup/photo/photo_session.h"

namespace umpire::session {

// One thread at a time. Each call returns when its work is done.
class PhotoDispute {
 public:
  // By the game's markers if its anchors are in the photo, and otherwise by a sheet of paper.
  PhotoDispute(vision::Photo photo, const Game& game);

  void Ask(PhotoRequestBody request);
  [[nodiscard]] const PhotoView& View() const { return session_.View(); }
  // The view must have evidence.
  [[nodiscard]] cv::Mat DrawEvidence() const { return session_.EvidenceDrawing()(); }

 private:
  void Settle();

  SetupHost host_;
  bool has_worked_ = false;
  PhotoSession session_;
};

}  // namespace umpire::session
