#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

constexpr Millimetres kSeenWithin{0.6};

Base MarkedBase(std::optional<int> marker) {
  Base base{.frontage = 60_mm, .depth = 40_mm};
  if (marker) base.markers.push_back({.id = {*marker}});
  return base;
}

}  // namespace

Game WatchedGame() {
  Game game = BareGame(1800_mm, 1200_mm);
  const SideId blue{0};
  const SideId red{1};
  game.rules.critical_distance = 200_mm;
  game.table.parking = {{{1600_mm, 0_mm}, {1800_mm, 0_mm}, {1800_mm, 200_mm}, {1600_mm, 200_mm}}};
  game.players[{0}].seat = kBlueSeat;
  game.players[{1}].seat = kRedSeat;
  game.tokens = {.baton = kBaton, .impacts = {{kShell, blue, 60_mm}}};
  game.entry_points.Add({.name = "South road", .marker = kSouthCard, .side = blue});
  const EntryId west = game.entry_points.Add({.name = "West road", .at = {{0_mm, 600_mm}}});
  const NeutralId eastmark = game.neutrals.Add(
      {.name = "Eastmark",
       .sector = {{1500_mm, 450_mm}, {1800_mm, 450_mm}, {1800_mm, 750_mm}, {1500_mm, 750_mm}}});
  game.neutrals.Add({.name = "Westmark", .road = west});
  game.units = {
      {.name = "Foot", .owner = blue, .points = {4}, .bases = {MarkedBase(20)}},
      {.name = "Brigade", .owner = blue, .bases = {MarkedBase(21), MarkedBase(22), MarkedBase({})}},
      {.name = "Reserve", .owner = blue, .reserve = true, .bases = {MarkedBase(23)}},
      {.name = "Guard", .owner = red, .bases = {MarkedBase(24)}},
      {.name = "Lancers", .owner = red, .bases = {MarkedBase(25)}},
      {.name = "Militia", .owner = eastmark, .points = {2}, .bases = {MarkedBase(26)}}};
  return game;
}

WatchedTable::WatchedTable(Game game, std::vector<Step> typed)
    : interpreter(*this, std::move(typed)), history_(std::move(game)) {}

WatchedTable::WatchedTable(History history)
    : interpreter(*this, {}), history_(std::move(history)), reported_(history_.LastStep()) {}

void WatchedTable::Put(UnitId unit, TablePoint at, Degrees facing) {
  See(event::UnitRested{unit, {{0, {at, facing}, kSeenWithin}}});
}

void WatchedTable::PutBases(UnitId unit,
                            const std::vector<std::pair<std::size_t, TablePoint>>& bases) {
  event::UnitRested rested{unit};
  for (const auto& [base, at] : bases) rested.bases.push_back({base, {at}, kSeenWithin});
  See(rested);
}

void WatchedTable::PutToken(MarkerId marker, TablePoint at) {
  See(event::TokenRested{marker, at, kSeenWithin});
}

void WatchedTable::TakeOff(UnitId unit, std::vector<std::size_t> bases) {
  See(event::BasesTakenOff{unit, std::move(bases)});
}

void WatchedTable::See(decltype(TableEvent::what) what, std::optional<Seconds> there_since) {
  clock_ += 1_s;
  interpreter.Read({clock_, std::move(what), there_since});
}

void WatchedTable::Wait(Seconds time) {
  clock_ += time;
  interpreter.AdvanceTo(clock_);
}

void WatchedTable::LayOut() {
  Put(kFoot, {300_mm, 200_mm});
  PutBases(kBrigade, {{0, {700_mm, 200_mm}}, {1, {760_mm, 200_mm}}});
  Put(kGuard, {300_mm, 1000_mm});
  Put(kLancers, {900_mm, 1000_mm});
  Put(kMilitia, {1650_mm, 600_mm});
  PutToken(kSouthCard, {900_mm, 24_mm});
  See(event::FirstViewRead{});
}

void WatchedTable::Begin() {
  LayOut();
  PutToken(kBaton, kBlueSeat);
  NewSteps();
}

std::vector<std::string> WatchedTable::NewSteps() {
  std::vector<std::string> steps;
  while (reported_ < history_.LastStep()) {
    std::string text(NameOf(history_.StepAt(++reported_).command));
    for (const Finding& finding : history_.OriginalRulingAt(reported_).findings) {
      text.append(" ").append(NameOf(finding.rule));
    }
    steps.push_back(text);
  }
  return steps;
}

void WatchedTable::Take(Step step) {
  history_.Append(std::move(step), [] { return 6; });
}

void WatchedTable::AmendGame(Game game) { history_.ReplaceGame(std::move(game)); }

}  // namespace umpire::test
