// Moving the playhead of a replay.
#pragma once

#include "session/request.h"
#include "session/view/state_store.h"

namespace umpire::session {

// To `time`, or to the nearer end of the match.
void MovePlayhead(SessionState& state, Seconds time);

void ControlPlayhead(SessionState& state, const PlayheadRequest& request);

}  // namespace umpire::session
