// What the requests of the start screen, the set-up and the photo ruler have in common.
#pragma once

#include <filesystem>

#include "session/view/viewer.h"

namespace umpire::session {

template <typename Body>
struct RequestOf {
  Viewer by;
  Body what;
};

// These requests name the computer's files, and a set-up's view holds both sides' secrets. So they
// are taken only from the shared screen, and any other is ignored.
[[nodiscard]] inline bool MaySetUp(const Viewer& viewer) { return viewer == kSharedScreen; }

namespace request {

// Of any kind: a game, a match, a video or a photo.
struct OpenFile {
  std::filesystem::path file;
};
struct ListWebcams {};
struct DismissBanners {};

}  // namespace request
}  // namespace umpire::session
