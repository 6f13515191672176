#include "session/playhead.h"

#include <algorithm>

#include "rules/vocabulary/overloaded.h"
#include "session/timeline.h"

namespace umpire::session {
namespace {

void MoveToStep(SessionState& state, StepNumber step) {
  const auto moment = std::ranges::find(state.timeline, step, &Moment::step);
  if (moment == state.timeline.end() && step != 0) return;
  state.time = step == 0 ? 0_s : moment->time;
  state.shown_step = step;
}

void SetPlaying(SessionState& state, bool playing) {
  if (playing && state.time >= state.duration) MovePlayhead(state, 0_s);
  state.playing = playing;
}

}  // namespace

void MovePlayhead(SessionState& state, Seconds time) {
  state.time = std::clamp(time, 0_s, state.duration);
  state.shown_step = StepShownAt(state.timeline, state.time);
}

void ControlPlayhead(SessionState& state, const PlayheadRequest& request) {
  std::visit(Overloaded{[&](const request::Seek& seek) { MovePlayhead(state, seek.time); },
                        [&](const request::SeekStep& seek) { MoveToStep(state, seek.step); },
                        [&](const request::SetPlaying& play) { SetPlaying(state, play.on); },
                        [&](const request::SetSpeed& pace) { state.speed = pace.speed; }},
             request);
}

}  // namespace umpire::session
