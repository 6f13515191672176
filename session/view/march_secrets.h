#pragma once

#include "session/view/situation.h"

namespace umpire::session {

// Takes out what the viewer may not know of the approach march (rule A9): the name, the units and
// the realness of each counter that is not their side's. A player also loses where the other side's
// counters are bound. A shared screen keeps that, since both sides steer on it.
void HideMarchSecrets(Situation& situation, Viewer viewer);

}  // namespace umpire::session
