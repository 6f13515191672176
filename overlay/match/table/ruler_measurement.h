// The ruler's arithmetic: what its ends rest on, the gap between them, and how far to trust it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "overlay/match/situation.h"
#include "rules/table/measure.h"
#include "session/view/view.h"
#include "vision/stills/evidence.h"

namespace umpire::overlay {

struct RulerEnd {
  Measurable thing;
  std::string name;
  Millimetres plus_minus;
};

// A unit where the camera last saw it, which may be a nudge away from where it was judged.
[[nodiscard]] RulerEnd EndOnUnit(const Situation& now, const session::SessionView& view,
                                 UnitId unit);

// What lies within `reach` of `point`: a unit, else an entry point, else a feature's border, else
// the bare point. `pixel` is the length of one pixel on screen, by which a bare point may be out.
// A negative reach snaps to nothing.
[[nodiscard]] RulerEnd SnapEnd(const Situation& now, const session::SessionView& view,
                               TablePoint point, Millimetres reach, Millimetres pixel);

// The shortest gap between two ends, held against `limit`. Its bound is the sum of the ends' own,
// which holds however their errors are related.
[[nodiscard]] vision::Evidence ReadRuler(const Game& game, const RulerEnd& from, const RulerEnd& to,
                                         Millimetres limit);

// The picture of a reading, over `picture` or, when that is null, over a plain cloth. It is slow.
[[nodiscard]] cv::Mat DrawReading(const vision::Evidence& evidence, const Table& table,
                                  const std::shared_ptr<const session::Picture>& picture);

}  // namespace umpire::overlay
