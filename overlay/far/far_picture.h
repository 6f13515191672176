// The game as it is shown to players who stand three metres off.
#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "session/view/view.h"

namespace umpire::overlay {

// All that the far view says. It is drawn again only when this changes.
struct FarScene {
  std::shared_ptr<const session::Situation> now;
  std::string turn, phase;  // Whose turn it is; and the round and the phase.
  Badge badge = Badge::kRecorded;
  std::string headline;  // The open foul, or else a question, trouble, or the last verdict.
  StepNumber step = 0;   // That the headline is about.
  std::size_t open_fouls = 0;
  bool operator==(const FarScene&) const = default;
};

[[nodiscard]] FarScene FarSceneOf(const session::View& view);

// BGR. The capitals of the turn and the headline are 8% of the picture's height: 15 mm on a 15-inch
// screen, which is 17 minutes of arc from three metres. Safe on any thread.
[[nodiscard]] cv::Mat DrawFarPicture(const FarScene& scene, cv::Size size);

}  // namespace umpire::overlay
