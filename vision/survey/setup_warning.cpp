#include "vision/survey/setup_warning.h"

#include <fmt/core.h>

#include <map>
#include <string_view>

namespace umpire::vision {

std::string WithFileHint(const SetupWarning& warning) {
  using enum SetupFault;
  static const std::map<SetupFault, std::string_view> kHints{
      {kNoAnchors, "`umpire print` makes the anchors."},
      {kMarkerFamily, "In the game file, that is `markers.family`."},
      {kAnchorsMisfit, "In the game file, the size is `table.size`."},
      {kTableSize, "In the game file, that is `table.size`, west to east first."},
      {kPrintScale, "In the game file, the size is `table.size`."},
      {kBaseMarkerSize, "In the game file, those are `markers.size` and `marker_at`."},
      {kMarkersTooSmall, "In the game file, their size is `markers.size`."},
      {kCameraHeightNeeded, "In the game file, that is `camera.height`."},
      {kCameraHeightWrong, "In the game file, the height is `camera.height`."},
      {kLensDoesNotFit, "`umpire calibrate` makes a lens file."},
      {kMarkerOffItsLevel, "In the game file, hills are under `terrain`."},
      {kMarkersDisagree, "In the game file, a marker's place is `marker_at`."}};
  const auto hint = kHints.find(warning.fault);
  return hint == kHints.end() ? warning.text : fmt::format("{} {}", warning.text, hint->second);
}

}  // namespace umpire::vision
