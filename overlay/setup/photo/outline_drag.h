#pragma once

#include "overlay/setup/photo/photo_canvas.h"
#include "session/setup/photo/paired_photo.h"

namespace umpire::overlay::setup {

// Drags a base's outline over the photo, and turns it.
class OutlineDrag {
 public:
  void Use(PhotoCanvas& photo, const session::PairedPhoto& paired,
           session::DraggedOutlines& dragged);

 private:
  std::optional<BaseRef> base_;  // The last that was clicked.
  TableVector grip_;             // From the mouse to its centre.
};

}  // namespace umpire::overlay::setup
