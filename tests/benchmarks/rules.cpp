// How long rulings and reachable areas take on a crowded table, how a history grows, and whether
// the standard march board is fair. Times are the process's own, so other work disturbs them
// little.
#include <fmt/core.h>
#include <malloc.h>

#include <ctime>

#include "record/game_file.h"
#include "rules/game/play/unit_regions.h"
#include "rules/history/history.h"
#include "tests/rules/march_race.h"

namespace umpire::test {
namespace {

template <typename Work>
double MillisecondsFor(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Gives whether 99% were within the budget.
bool Report(std::string_view what, std::vector<double> times, double budget) {
  std::sort(times.begin(), times.end());
  const double slow = times[times.size() * 99 / 100];
  fmt::print("{:<36}{:>6}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.0f}\n", what, times.size(),
             times[times.size() / 2], slow, times.back(), budget);
  return slow < budget;
}

History Opened(const Battlefield& field, Phase segment) {
  History history(field.game);
  for (const Action& action : field.opening) history.Append({action}, nullptr);
  if (segment == Phase::kContested) history.Append({action::Next{}}, nullptr);
  return history;
}

// One in twenty is a deployment. Each is undone, so that the table stays as it was laid.
std::vector<double> TimeRulings(const Battlefield& field, Phase segment, Millimetres plus_minus) {
  SeededRandom random(2);
  History history = Opened(field, segment);
  std::vector<double> times;
  for (int i = 0; i < 1000; ++i) {
    action::Move move = RandomMove(random, history.State());
    move.plus_minus = plus_minus;
    if (i % 20 == 0) {
      move.unit = {field.game.units.size() - 1 - random.Below(2)};
      move.placement.at =
          random.Near(*field.game.entry_points[EntryId{random.Below(2)}].at, 300_mm);
    }
    times.push_back(MillisecondsFor([&] { history.Append({move}, nullptr); }));
    history.Append({correction::Undo{}}, nullptr);
  }
  return times;
}

std::vector<double> TimeReach(const Battlefield& field, Phase segment) {
  const MatchState state = OpeningState(field, segment);
  std::vector<double> times;
  for (UnitId unit; unit.index + 2 < state.units.size(); ++unit.index) {
    times.push_back(
        MillisecondsFor([&] { static_cast<void>(ReachableGround(field.game, state, unit)); }));
  }
  return times;
}

// Ten units of twenty models stand in two rows. One goes anywhere within a foot, as the camera sees
// it, so that many moves run into others, and many are fouls.
std::vector<double> TimeSquads(std::string_view set) {
  std::string text = fmt::format(
      "table: {{size: 60x44 in}}\nrules: {{set: {}, sequence: free}}\nobjectives: [{{name: A, at: "
      "[700, 550]}}]\nunits:\n",
      set);
  for (int unit = 0; unit < 10; ++unit)
    text += fmt::format("- {{name: U{}, side: {}, move: 6 in, base: {{diameter: 32}}}}\n", unit,
                        unit < 5 ? "Blue" : "Red");
  Game game = record::ParseGame(text, "game");
  for (Unit& unit : game.units) unit.bases.resize(20, unit.bases.front());
  History history(game);
  SeededRandom random(4);
  const auto block_at = [&](TablePoint corner) {
    Placement block;
    block.bases.reserve(20);
    for (int base = 0; base < 20; ++base)
      block.bases.push_back({random.Near(
          corner + TableVector{45_mm * (base % 4), 45_mm * (base - base % 4) / 4}, 5_mm)});
    return block;
  };
  const auto home = [](UnitId unit) {
    return TablePoint{60_mm + 300_mm * static_cast<double>(unit.index % 5),
                      unit.index < 5 ? 280_mm : 660_mm};
  };
  for (const UnitId unit : game.units.Ids())
    history.Append({action::Place{unit, block_at(home(unit))}}, nullptr);
  history.Append({action::Start{}}, nullptr);
  std::vector<double> times(1000);
  for (double& time : times) {
    const UnitId unit{random.Below(10)};
    const action::Move move{.unit = unit,
                            .placement = block_at(random.Near(home(unit), 305_mm)),
                            .plus_minus = 1_mm,
                            .seen = true};
    time = MillisecondsFor([&] { history.Append({move}, nullptr); });
    history.Append({correction::Undo{}}, nullptr);
  }
  return times;
}

// The unit wheels by 10 degrees past the wood's corner, and ends too near the enemy.
void ReportLargeUnits() {
  constexpr Base kSquare{BaseShape::kRectangle, 20_mm, 20_mm},
      kOval{BaseShape::kOval, 25_mm, 50_mm};
  for (const auto& [base, count, files] : {std::tuple{kSquare, 20, 20},
                                           {kOval, 30, 10},
                                           {kSquare, 60, 20},
                                           {kSquare, 200, 20},
                                           {kSquare, 200, 100}}) {
    const History history = Opened(TwoLargeUnits(base, count, files), Phase::kUncontested);
    const action::Move wheel{.placement = {TablePoint{540_mm, 1050_mm}, 10_deg}};
    std::vector<double> times(9);
    for (double& time : times)
      time = MillisecondsFor([&] { static_cast<void>(history.Preview(wheel)); });
    Report(fmt::format("{} bases wheel, in ranks of {}", count, files), times, 2.5 * count);
  }
}

struct Cost {
  double milliseconds, megabytes;
};

// Every other action is the umpire putting the unit back, so that the table stays alike.
Cost CostOfPlay(const Battlefield& field, int actions) {
  SeededRandom random(3);
  History history = Opened(field, Phase::kUncontested);
  const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = in_use();
  const double time = MillisecondsFor([&] {
    for (int i = 0; i < actions; i += 2) {
      // A few moves cost far more than the rest, so every thousand is the same thousand.
      if (i % 1000 == 0) random = SeededRandom(3);
      const action::Move move = RandomMove(random, history.State());
      history.Append({move}, nullptr);
      history.Append({field.opening[move.unit.index]}, nullptr);
    }
  });
  return {time, (in_use() - before) / 1e6};
}

bool ReportGrowth(const Battlefield& field) {
  const Cost few = CostOfPlay(field, 1000);
  const Cost many = CostOfPlay(field, 10000);
  const double time = many.milliseconds / few.milliseconds;
  const double memory = many.megabytes / few.megabytes;
  fmt::print(
      "\n1,000 actions: {:.0f} ms, {:.1f} MB. 10,000: {:.1f} times the time, {:.1f} times the "
      "memory.\n",
      few.milliseconds, few.megabytes, time, memory);
  return time < 12 && memory < 12;
}

void ReportFairness(std::string_view name, Plan plan) {
  constexpr int kRaces = 10000;
  const RaceTally tally = Race(kRaces, plan);
  fmt::print(
      "{} marches, {}: first to arrive {} to {}; units arrived {} to {}; contact in {}, after "
      "{:.1f} turns on average.\n",
      kRaces, name, tally.first[0], tally.first[1], tally.units_arrived[0], tally.units_arrived[1],
      tally.contacts, 1.0 * tally.turns_to_contact / tally.contacts);
}

int Run() {
  SeededRandom random(1);
  const Battlefield field = RandomBattlefield(random, 3600_mm, 1800_mm, 200, 50);
  bool met = true;
  fmt::print("{:<36}{:>6}{:>9}{:>9}{:>9}{:>9}\n", "milliseconds", "runs", "median", "99%", "worst",
             "budget");
  std::vector<double> rulings;
  for (const Phase segment : {Phase::kUncontested, Phase::kContested}) {
    const std::string name(NameOf(segment));
    for (const auto& [kind, doubt] : {std::pair{"typed", 0_mm}, {"measured", 1_mm}}) {
      const std::vector<double> times = TimeRulings(field, segment, doubt);
      met &= Report(fmt::format("ruling, {}, {}", name, kind), times, 5);
      rulings.insert(rulings.end(), times.begin(), times.end());
    }
    met &= Report("reachable area, " + name, TimeReach(field, segment), 50);
  }
  met &= Report("all rulings", rulings, 10);
  for (const char* set : {"squads", "skirmish"})
    met &= Report(fmt::format("20 models among 200, {}", set), TimeSquads(set), 10);
  ReportLargeUnits();
  met &= ReportGrowth(field);
  ReportFairness("at random", Plan::kAtRandom);
  ReportFairness("centre for home", Plan::kCentreForHome);
  return met ? 0 : 1;
}

}  // namespace
}  // namespace umpire::test

int main() { return umpire::test::Run(); }
