// Measuring with the ruler, and the picture that is kept of it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "rules/table/table_event.h"
#include "session/measuring/ruler.h"
#include "session/picture.h"
#include "session/view/situation.h"
#include "vision/stills/evidence.h"

namespace umpire::session {

// What is measured on.
struct RulerScene {
  const Situation& now;
  const std::map<BaseRef, SeenBase>& seen;  // A base may be a nudge from where it was judged.
  std::shared_ptr<const Picture> picture;   // May be null.
  Seconds time;
};

// The gap has the bound that a ruling would give it.
[[nodiscard]] RulerView MeasureWithRuler(const RulerScene& scene, const RulerPins& pins);

struct RulerEvidence {
  vision::Evidence evidence;
  std::string caption;
  Table table;
  std::shared_ptr<const Picture> picture;
};

// None unless there is a gap.
[[nodiscard]] std::optional<RulerEvidence> PrepareEvidence(const RulerScene& scene,
                                                           const RulerPins& pins);

// Over the picture or, when there is none, over a plain cloth. It is slow.
[[nodiscard]] cv::Mat DrawRulerEvidence(const RulerEvidence& kept);

}  // namespace umpire::session
