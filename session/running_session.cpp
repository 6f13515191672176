#include "session/running_session.h"

#include <utility>

#include "rules/vocabulary/overloaded.h"
#include "session/playhead.h"

namespace umpire::session {

RunningSession::RunningSession(OpenedMatch opened, SessionKind kind, Wake wake,
                               std::function<void(const std::string&)> on_ruling,
                               const MakeClock& make_clock)
    : store_(std::move(wake)),
      exports_(opened.file ? opened.file->File() : "", store_),
      referee_(std::move(opened), store_, std::move(on_ruling)) {
  store_.Update([&](SessionState& state) { state.kind = kind; });
  referee_.Enqueue([this](Referee& referee) {
    if (referee.File() == nullptr) return;
    const auto relief = std::make_shared<const std::vector<Contour>>(
        ContoursOf(calibration::ReliefFromBytes(referee.File()->Relief()),
                   referee.GetHistory().GetGame().table));
    store_.Update([&](SessionState& state) { state.relief = relief; });
  });
  clock_ = make_clock(referee_, store_);
}

RunningSession::~RunningSession() { EndSitting(); }

void RunningSession::EndSitting() {
  if (std::exchange(ended_, true)) return;
  if (const std::optional<Seconds> end = clock_->Stop()) {
    referee_.Enqueue([end](Referee& referee) { referee.Close(*end); });
  }
}

void RunningSession::Close() {
  EndSitting();
  referee_.Finish();
}

ViewMaker& RunningSession::ViewMakerOf(Viewer viewer) {
  return viewers_.try_emplace(viewer, viewer, store_).first->second;
}

Snapshot RunningSession::SnapshotFor(Viewer viewer) {
  const std::scoped_lock lock(viewers_mutex_);
  return ViewMakerOf(viewer).MakeSnapshot();
}

View RunningSession::Glance(Viewer viewer, std::optional<StepNumber> step,
                            const std::optional<RulerPins>& ruler) {
  const std::shared_ptr<const SessionState> state = store_.Get();
  if (step && std::ranges::count(state->history->PlayOrder(), *step) == 0) step = 0;
  Situation then = SituationOf(*state->history, step ? step : state->shown_step, viewer);
  // Looking back is no way round a ban on measuring.
  then.may_premeasure = then.game.rules.premeasuring || state->kind == SessionKind::kReplay ||
                        state->history->State().phase == Phase::kEnded;
  View view;
  view.viewer = viewer;
  view.situation = std::make_shared<const Situation>(std::move(then));
  const std::map<BaseRef, SeenBase> unseen;
  if (ruler) {
    view.ruler = MeasureWithRuler(
        {*view.situation, step ? unseen : state->seen, state->picture, state->time}, *ruler);
  }
  return view;
}

void RunningSession::Submit(Request request) {
  const Viewer by = request.by;
  const bool is_play = std::holds_alternative<MatchRequest>(request.what) &&
                       store_.Get()->kind != SessionKind::kReplay;
  const bool is_own_affair =
      is_play || std::holds_alternative<request::DismissMessage>(request.what);
  if (by.is_remote && !is_own_affair) return;
  const auto change_view = [&](const std::function<void(ViewMaker&)>& change) {
    {
      const std::scoped_lock lock(viewers_mutex_);
      change(ViewMakerOf(by));
    }
    store_.Announce();
  };
  std::visit(
      Overloaded{[&](const MatchRequest& asked) { referee_.Submit(by, asked, clock_->Now()); },
                 [&](const PlayheadRequest& asked) {
                   store_.Update([&](SessionState& state) {
                     if (state.kind == SessionKind::kReplay) ControlPlayhead(state, asked);
                   });
                 },
                 [&](const request::Inquire& inquiry) {
                   change_view([&](ViewMaker& maker) { maker.Inquire(inquiry); });
                 },
                 [&](const request::Freeze& freeze) {
                   change_view([&](ViewMaker& maker) { maker.Freeze(freeze.on); });
                 },
                 [&](const request::DismissMessage& dismiss) {
                   store_.Update([&](SessionState& state) {
                     std::erase_if(state.messages,
                                   [&](const Message& one) { return one.id == dismiss.id; });
                   });
                 },
                 [&](const request::KeepEvidence& keep) { KeepEvidence(by, keep.ruler); },
                 [&](const request::Tell& tell) { store_.ShowMessage({.text = tell.text}); },
                 [&](request::WriteReport) {
                   referee_.Enqueue([this, by](Referee&) { exports_.WriteReport(by); }, by);
                 },
                 [&](const request::ExportFilm& film) { exports_.StartFilm(by, film.stretch); },
                 [&](request::CancelExport) { exports_.CancelFilm(); }},
      request.what);
}

void RunningSession::KeepEvidence(Viewer by, const RulerPins& pins) {
  std::unique_lock lock(viewers_mutex_);
  std::optional<RulerEvidence> evidence = ViewMakerOf(by).EvidenceOf(pins);
  lock.unlock();
  if (evidence) return referee_.KeepEvidence(by, std::move(*evidence), clock_->Now());
  store_.ShowMessage({.is_error = true,
                      .text = "There is no measurement to keep. Set both ends of the ruler.",
                      .only_for = by});
}

}  // namespace umpire::session
