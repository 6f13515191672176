#pragma once

#include "session/view/situation.h"

namespace umpire::session {

// Takes out what the viewer may not know of the approach march (rule A9): the name, the units and
// the realness of each counter that is not their side's. All but the shared screen, on which both
// sides steer, also lose where those counters are bound.
void HideMarchSecrets(Situation& situation, Viewer viewer);

}  // namespace umpire::session
