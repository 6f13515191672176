// A small game whose table events are made up, and the steps that they are read as.
#pragma once

#include <string>
#include <vector>

#include "rules/history/history.h"
#include "rules/interpreter/interpreter.h"

namespace umpire::test {

// Blue has the Foot, the three bases of the Brigade (the last has no marker) and the Reserve; Red
// has the Guard and the Lancers; the Militia is Eastmark's. The south-east corner is parking.
constexpr UnitId kFoot{0}, kBrigade{1}, kReserve{2}, kGuard{3}, kLancers{4}, kMilitia{5};
constexpr MarkerId kBaton{8}, kShell{9}, kSouthCard{10};
constexpr TablePoint kBlueSeat{{1200}, {45}}, kRedSeat{{600}, {1155}}, kCarPark{{1700}, {120}};

[[nodiscard]] Game WatchedGame();

class WatchedTable : public StepSink {
 public:
  explicit WatchedTable(Game game = WatchedGame(), std::vector<Step> typed = {});
  explicit WatchedTable(History history);

  // Each happens a second after the last.
  void Put(UnitId unit, TablePoint at, Degrees facing = {});
  void PutBases(UnitId unit, const std::vector<std::pair<std::size_t, TablePoint>>& bases);
  void PutToken(MarkerId marker, TablePoint at);
  void TakeOff(UnitId unit, std::vector<std::size_t> bases = {0});
  void See(decltype(TableEvent::what) what, std::optional<Seconds> there_since = {});
  [[nodiscard]] Seconds Now() const { return clock_; }
  void Wait(Seconds time);

  // Every unit but the Reserve, the south road's card, and the end of the first view.
  void LayOut();
  // The same, then the baton at Blue's seat. NewSteps starts after it.
  void Begin();

  // Those since the last call, each as its word and then its findings: "move too-far".
  std::vector<std::string> NewSteps();
  [[nodiscard]] const Ruling& Last() const { return history_.RulingAt(history_.LastStep()); }
  [[nodiscard]] const MatchState& State() const { return history_.State(); }

  [[nodiscard]] const History& GetHistory() const override { return history_; }
  void Take(Step step) override;
  void AmendGame(Game game) override;
  void Mention(const std::string& text) override { mentions.push_back(text); }

  std::vector<std::string> mentions;
  Interpreter interpreter;

 private:
  History history_;
  Seconds clock_;
  StepNumber reported_ = 0;
};

}  // namespace umpire::test
