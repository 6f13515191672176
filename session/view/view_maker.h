#pragma once

#include <memory>
#include <optional>

#include "session/measuring/ruler_measurement.h"
#include "session/request.h"
#include "session/session.h"
#include "session/view/background_result.h"
#include "session/view/state_store.h"

namespace umpire::session {

// Makes the views of one viewer, with the answers to what they have asked. One thread at a time.
class ViewMaker {
 public:
  // `store` must outlive it.
  ViewMaker(Viewer viewer, const StateStore& store) : viewer_(viewer), store_(store) {}

  [[nodiscard]] Snapshot MakeSnapshot();
  void Inquire(request::Inquire inquiry);
  void Freeze(bool on);

  // Of the table that the viewer is shown. None unless both ends are set, and may be measured.
  [[nodiscard]] std::optional<RulerEvidence> EvidenceOf(const RulerPins& pins);

 private:
  // A state, and what the viewer may know of its match.
  struct Known {
    std::shared_ptr<const SessionState> state;
    std::shared_ptr<const Situation> situation;
  };

  void CatchUp();
  [[nodiscard]] const Known& OnTable() const { return frozen_ ? *frozen_ : newest_; }
  [[nodiscard]] RulerScene SceneForRuler() const;
  void AddAnswers(View& view);

  Viewer viewer_;
  const StateStore& store_;
  Known newest_;
  std::optional<Known> frozen_;
  request::Inquire inquiry_;
  std::shared_ptr<const Situation> earlier_;
  BackgroundResult<RulingPreview> preview_;
  BackgroundResult<Guides> guides_;
};

}  // namespace umpire::session
