// Reads units that come to rest or are taken off.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rules/interpreter/step_sink.h"
#include "rules/interpreter/token_reader.h"
#include "rules/table/table_event.h"

namespace umpire {

// A unit of several bases is often moved or cleared a base at a time. So while only part of a unit
// has changed, its action is held back until the rest has, or until Release.
class UnitReader {
 public:
  UnitReader(StepSink& sink, const TokenReader& tokens) : sink_(sink), tokens_(tokens) {}

  // These release any other unit first, so that actions keep the order of the table.
  void Rested(event::UnitRested rested, Seconds time, std::optional<Seconds> there_since);
  void TakenOff(const event::BasesTakenOff& taken, Seconds time);

  void Release();

  // When the unit that is held back last changed.
  [[nodiscard]] std::optional<Seconds> HeldSince() const;
  // Whether it is out of cohesion as it stands, and so is probably still being moved.
  [[nodiscard]] bool HeldIsStrungOut() const { return held_ && held_->is_strung_out; }

  void SetJudging(bool on) { judging_ = on; }
  [[nodiscard]] bool IsJudging() const { return judging_; }

  // Where the camera last saw each base, nudges included, unless a person has since put it
  // somewhere else.
  [[nodiscard]] std::map<BaseRef, SeenBase> LastSeen() const;

 private:
  struct Held {
    UnitId unit;
    std::optional<event::UnitRested> rested;
    Seconds rested_at;
    std::optional<Seconds> there_since;
    std::vector<std::size_t> lost;
    Seconds lost_at;
    bool is_strung_out = false;
  };

  struct Sighted {
    Pose put_down;  // Before any nudges.
    SeenBase latest;
  };

  Held& Hold(UnitId unit);
  [[nodiscard]] bool Remember(const event::UnitRested& rested);
  void WithdrawLosses(const event::UnitRested& rested, Seconds time,
                      std::optional<Seconds>& there_since);
  [[nodiscard]] bool CouldOnlyHaveMoved(const event::UnitRested& rested, StepNumber loss) const;
  [[nodiscard]] std::vector<std::size_t> ShiftedBases(const event::UnitRested& rested) const;
  void ActOnLoss(const Held& held);
  void ActOnRest(const event::UnitRested& rested, Seconds time, std::optional<Seconds> there_since);
  [[nodiscard]] bool CorrectAssumption(const event::UnitRested& rested, Seconds time);
  [[nodiscard]] Action ActionFor(const event::UnitRested& rested, const MatchState& state) const;
  [[nodiscard]] Millimetres GapBoundOf(UnitId unit) const;

  StepSink& sink_;
  const TokenReader& tokens_;
  bool judging_ = true;
  std::optional<Held> held_;
  std::map<BaseRef, Sighted> sighted_;  // The bases that stand in play, by the camera.
  std::map<UnitId, Millimetres> doubts_;
};

}  // namespace umpire
