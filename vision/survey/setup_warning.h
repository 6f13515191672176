// What is amiss with a set-up, and how to mend it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/units.h"

namespace umpire::vision {

enum class SetupFault {
  kNoAnchors,
  kMarkerFamily,
  kAnchorsMisfit,
  kAnchorsSwapped,
  kAnchorTurned,
  kAnchorOutOfPlace,
  kAnchorsUnseen,
  kTableSize,
  kPrintScale,
  kBaseMarkerSize,
  kMirrored,
  kMarkerTwice,
  kMarkersTooSmall,
  kCameraHeightNeeded,
  kCameraHeightWrong,
  kLensDoesNotFit,
  kMarkerOffItsLevel,
  kTableOutOfView,
  kMarkersDisagree,
  kMarkerOffItsSize,
  kMarkerInDoubt,
  kUnevenGround,
  kOverexposed,
  kViewsDisagree,
};

struct TableSizeIs {
  Millimetres width, depth;
};
struct MarkerSizeIs {
  Millimetres size;
};
struct CameraHeightIs {
  Millimetres height;
};
struct MarkerFamilyIs {
  std::string name;
};

// A stated fact, with the value that would mend the fit.
using Correction = std::variant<TableSizeIs, MarkerSizeIs, CameraHeightIs, MarkerFamilyIs>;

struct SetupWarning {
  SetupFault fault;
  std::string text;               // For a player. It names no file key and no command.
  std::vector<MarkerId> markers;  // Those that it concerns, if any.
  std::optional<Correction> correction;
};

// For a terminal: the text, and then the key of the game file, or the command, that mends it.
[[nodiscard]] std::string WithFileHint(const SetupWarning& warning);

// A picture to which no camera can be fitted.
class SurveyRefused : public InputError {
 public:
  explicit SurveyRefused(SetupWarning why) : InputError(why.text), warning(std::move(why)) {}

  SetupWarning warning;
};

}  // namespace umpire::vision
