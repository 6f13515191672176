#include "session/view/view_maker.h"

#include <algorithm>
#include <utility>

#include "rules/history/history.h"

namespace umpire::session {
namespace {

// The step before `step` in the order of play, or 0. The last, if `step` no longer stands.
StepNumber StepBefore(const History& history, StepNumber step) {
  const std::vector<StepNumber>& order = history.PlayOrder();
  const auto place = std::ranges::find(order, step);
  return place == order.begin() ? 0 : *(place - 1);
}

}  // namespace

void ViewMaker::CatchUp() {
  const std::shared_ptr<const SessionState> was = std::exchange(newest_.state, store_.Get());
  const SessionState& now = *newest_.state;
  if (was && was->history == now.history && was->shown_step == now.shown_step) return;
  newest_.situation =
      std::make_shared<const Situation>(SituationOf(*now.history, now.shown_step, viewer_));
  earlier_.reset();
  preview_.MarkStale();
  guides_.MarkStale();
}

Snapshot ViewMaker::MakeSnapshot() {
  CatchUp();
  View view;
  static_cast<SessionStatus&>(view) = *newest_.state;
  std::erase_if(view.messages, [&](const Message& message) {
    return message.only_for.value_or(viewer_) != viewer_;
  });
  view.viewer = viewer_;
  view.situation = newest_.situation;
  if (frozen_) {
    view.frozen = frozen_->situation;
    view.presence = frozen_->state->presence;
    view.tokens = frozen_->state->tokens;
  }
  AddAnswers(view);
  return {std::move(view), OnTable().state->picture};
}

void ViewMaker::AddAnswers(View& view) {
  const std::shared_ptr<const History>& history = newest_.state->history;
  const auto announce = [&store = store_] { store.Announce(); };
  if (inquiry_.ruler) view.ruler = MeasureWithRuler(SceneForRuler(), *inquiry_.ruler);
  if (const std::optional<StepNumber> step = inquiry_.situation_before) {
    if (!earlier_) {
      earlier_ = std::make_shared<const Situation>(
          SituationOf(*history, StepBefore(*history, *step), viewer_));
    }
    view.earlier_than = step;
    view.earlier = earlier_;
  }
  if (inquiry_.preview && MayBePreviewed(*newest_.situation, *inquiry_.preview)) {
    view.preview = preview_.Get(
        [history, action = *inquiry_.preview] { return PreviewRuling(*history, action); },
        announce);
  }
  if (const auto& table = OnTable().situation; inquiry_.guides && table->may_premeasure) {
    view.guides = guides_.Get(
        [table, unit = inquiry_.guided_unit] { return WorkOutGuides(*table, unit); }, announce);
  }
}

void ViewMaker::Inquire(request::Inquire inquiry) {
  const request::Inquire was = std::exchange(inquiry_, std::move(inquiry));
  if (was.situation_before != inquiry_.situation_before) earlier_.reset();
  if (was.guided_unit != inquiry_.guided_unit) guides_.MarkStale();
  // The verdict on a move from a moment ago is worth showing, but not that on another action.
  const bool same_kind =
      was.preview && inquiry_.preview && was.preview->index() == inquiry_.preview->index();
  same_kind ? preview_.MarkStale() : preview_.Forget();
}

void ViewMaker::Freeze(bool on) {
  CatchUp();
  if (on != frozen_.has_value()) frozen_ = on ? std::optional(newest_) : std::nullopt;
  guides_.MarkStale();
}

RulerScene ViewMaker::SceneForRuler() const {
  const SessionState& state = *OnTable().state;
  return {*OnTable().situation, state.seen, state.picture, state.time};
}

std::optional<RulerEvidence> ViewMaker::EvidenceOf(const RulerPins& pins) {
  CatchUp();
  return PrepareEvidence(SceneForRuler(), pins);
}

}  // namespace umpire::session
