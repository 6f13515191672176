// Reads the baton, the impact tokens and the entry points' cards.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rules/interpreter/losses.h"
#include "rules/interpreter/step_sink.h"
#include "rules/table/table_event.h"

namespace umpire {

class TokenReader {
 public:
  explicit TokenReader(StepSink& sink) : sink_(sink) {}

  // Until ReadFirstView, tokens are only noted: they lay there before the camera was looking.
  // Without `judging`, an impact token is no fire.
  void Rested(const event::TokenRested& token, Seconds time, std::optional<Seconds> there_since,
              bool judging);
  void TakenOff(MarkerId marker, Seconds time);
  void ReadFirstView(Seconds time);

  // The fire of which a base lifted at `time` may be a casualty, oldest first.
  [[nodiscard]] std::vector<Impact> ImpactsAt(Seconds time) const;

  // The baton and impact tokens that lie on the table.
  [[nodiscard]] std::map<MarkerId, TablePoint> Lying() const;

 private:
  struct Shot {
    Impact impact;
    std::optional<Seconds> lifted;
  };

  void ReadCard(EntryId entry, TablePoint card);
  void ReadBaton(const event::TokenRested& baton, Seconds time, std::optional<Seconds> there_since);
  void ReadImpact(const ImpactToken& kind, const event::TokenRested& token, Seconds time,
                  bool is_new);
  [[nodiscard]] std::optional<PlayerId> SeatLastPassedTo() const;

  StepSink& sink_;
  std::optional<Seconds> first_view_;
  std::map<MarkerId, event::TokenRested> lying_;  // Where each was put down, before any nudges.
  std::vector<Shot> shots_;
};

}  // namespace umpire
