#include "tests/benchmarks/night/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <utility>

#include "record/game_file.h"

namespace umpire::night {
namespace {

constexpr Millimetres kCarryHeight{50};
constexpr Millimetres kMarginOfVerdicts{6};
constexpr std::size_t kUnitsASide = 8;  // The first is of two bases, and the last two are reserves.
constexpr std::size_t kTallUnit = 3;    // Its tab is long, so that it does not hide it.
constexpr std::size_t kBaton = 0;

Game NightGame() {
  std::string text = R"(
table: {size: [1100, 700]}
markers: {size: 20}
camera: {height: 1300}
rules: {critical_distance: 150}
sides:
  - {name: Blue, players: [{name: Blue, seat: [760, 45]}]}
  - {name: Red, players: [{name: Red, seat: [340, 655]}]}
entry_points:
  - {name: South road, at: [300, 0], side: Blue}
  - {name: North road, at: [800, 700], side: Red}
tokens: {baton: 8}
units:
)";
  int marker = 20;
  for (const char* side : {"Blue", "Red"}) {
    for (std::size_t unit = 0; unit < kUnitsASide; ++unit) {
      text += fmt::format("  - {{name: {0} {1}, side: {0}, bases: [", side, unit + 1);
      for (int base = 0; base < (unit == 0 ? 2 : 1); ++base) {
        text += fmt::format("{{marker: {}, size: [40, 30], marker_at: [0, {}]}}, ", marker++,
                            unit == kTallUnit ? -50 : -29);
      }
      text += "]}\n";
    }
  }
  return record::ParseGame(text, "night.yaml");
}

class ScriptWriter {
 public:
  ScriptWriter(std::uint64_t seed, Seconds length)
      : script_{.truth = History(NightGame()), .length = length}, random_(seed * 7919 + 1) {
    script_.pieces.emplace_back();
    for (const UnitId unit : GetGame().units.Ids()) SetUp(unit);
    for (const Piece& piece : script_.pieces) places_.push_back(piece.first_place);
  }

  Script Write() && {
    Pause(8_s, 15_s);
    MoveBaton(action::Start{}, PlayerId{0});
    while (HasTime()) PlayTurn();
    return std::move(script_);
  }

 private:
  enum class Manner { kPlain, kHesitant, kNudged, kFingerOn, kHeldOff };

  [[nodiscard]] const Game& GetGame() const { return script_.truth.GetGame(); }
  [[nodiscard]] const MatchState& State() const { return script_.truth.State(); }
  [[nodiscard]] bool HasTime() const { return now_ < script_.length - 100_s; }
  [[nodiscard]] static SideId SideOfUnit(UnitId unit) { return {unit.index / kUnitsASide}; }
  [[nodiscard]] Edge EdgeOf(UnitId unit) const { return GetGame().sides[SideOfUnit(unit)].edge; }
  bool Chance(double share) { return random_.uniform(0.0, 1.0) < share; }
  template <typename Unit>
  Quantity<Unit> Between(Quantity<Unit> least, Quantity<Unit> most) {
    return {random_.uniform(least.value, most.value)};
  }
  void Pause(Seconds least, Seconds most) { now_ += Between(least, most); }

  [[nodiscard]] std::vector<std::size_t> PiecesOf(UnitId unit) const {
    std::vector<std::size_t> pieces;
    for (std::size_t i = 0; i < script_.pieces.size(); ++i) {
      if (script_.pieces[i].base && script_.pieces[i].base->unit == unit) pieces.push_back(i);
    }
    return pieces;
  }

  [[nodiscard]] Placement InLine(UnitId unit, Pose first) const {
    Placement placement{.at = first.at, .bases = {first}};
    if (GetGame().units[unit].bases.size() > 1)
      placement.bases.push_back({ToTable(first, {41_mm, 0_mm}), first.facing});
    return placement;
  }

  void SetUp(UnitId unit) {
    const std::size_t rank = unit.index % kUnitsASide;
    const bool is_south = EdgeOf(unit) == Edge::kSouth;
    const Millimetres along = 160_mm + 155_mm * static_cast<double>(rank) + Between(-15_mm, 15_mm);
    const Millimetres in = Between(150_mm, 220_mm);
    const Placement placement =
        InLine(unit, {is_south ? TablePoint{along, in} : TablePoint{1100_mm - along, 700_mm - in},
                      Bearing(InwardFacing(EdgeOf(unit)) + Between(-15_deg, 15_deg))});
    const bool is_reserve = rank + 2 >= kUnitsASide;
    if (!is_reserve) script_.truth.Append({.command = action::Place{unit, placement}}, dice_);
    for (std::size_t base = 0; base < placement.bases.size(); ++base) {
      script_.pieces.push_back({BaseRef{unit, base},
                                is_reserve ? std::nullopt : std::optional(placement.bases[base]),
                                rank == kTallUnit ? 100_mm : 25_mm});
    }
  }

  [[nodiscard]] Held OutOfView(TablePoint near, Edge edge) const {
    return {{{near.x + 60_mm, edge == Edge::kSouth ? -260_mm : GetGame().table.depth + 260_mm},
             InwardFacing(edge)},
            kCarryHeight};
  }

  // Adds a gesture that begins now, and waits for its end. Returns when it was laid and let go.
  std::pair<Seconds, Seconds> Carry(std::size_t piece, std::optional<Pose> to, Edge edge,
                                    Manner manner = Manner::kPlain) {
    const std::optional<Pose> from = std::exchange(places_[piece], to);
    Gesture gesture{.from = edge, .piece = piece, .left_at = to};
    const auto go = [&](Seconds taking, Held fingers) {
      gesture.path.push_back({now_ += taking, fingers});
    };
    const Held start = from ? Held{*from} : OutOfView(to->at, edge);
    const Held end = to ? Held{*to} : OutOfView(from->at, edge);
    go(0_s, OutOfView(start.pose.at, edge));
    if (from) {
      go(Between(0.5_s, 0.9_s), start);
      go(0.15_s, start);
    }
    gesture.lifted = now_;
    const Held aloft{
        {start.pose.at + (end.pose.at - start.pose.at) * (from ? 0.5 : 0.8), end.pose.facing},
        kCarryHeight};
    go(Between(0.3_s, 0.6_s), aloft);
    if (manner == Manner::kHesitant) go(Between(1_s, 3_s), aloft);
    if (manner == Manner::kNudged) {
      const Held nearly{{ToTable(end.pose, {3_mm, -4_mm}), end.pose.facing}};
      go(0.4_s, nearly);
      go(Between(0.2_s, 0.8_s), nearly);
    }
    go(Between(0.3_s, 0.5_s), end);
    gesture.laid = now_;
    if (to) go(manner == Manner::kFingerOn ? Between(2_s, 6_s) : 0.15_s, end);
    const Seconds let_go = now_;
    if (to) go(Between(0.5_s, 0.8_s), OutOfView(to->at, edge));
    script_.gestures.push_back(gesture);
    return to ? std::pair(gesture.laid, let_go) : std::pair(gesture.lifted, gesture.lifted);
  }

  // An empty hand that points at something, beginning at `time`.
  void Point(Seconds time, Edge edge, TablePoint at) {
    const Held over{{at}, kCarryHeight};
    const Seconds stays = Between(0.5_s, 2_s);
    script_.gestures.push_back({.from = edge,
                                .path = {{time, OutOfView(at, edge)},
                                         {time + 0.6_s, over},
                                         {time + 0.6_s + stays, over},
                                         {time + 1.2_s + stays, OutOfView(at, edge)}}});
  }

  void Record(const Action& action, std::pair<Seconds, Seconds> when, std::string manner = "") {
    const Step step{.command = action, .time = when.first};
    script_.actions.push_back({script_.truth.Append(step, dice_).ruling.step, when.first,
                               when.second, std::move(manner)});
  }

  void MoveBaton(const Action& action, PlayerId to) {
    const TablePoint seat = GetGame().players[to].seat.value();
    const Pose place{seat + TableVector{Between(-25_mm, 25_mm), Between(-4_mm, 4_mm)}};
    Record(action, Carry(kBaton, place, to.index == 0 ? Edge::kNorth : Edge::kSouth));
  }

  // Clear of other pieces and their tabs, of the anchors, and of the baton's seats.
  [[nodiscard]] bool HasRoom(UnitId unit, const Placement& placement) const {
    const auto is_tall = [](UnitId id) { return id.index % kUnitsASide == kTallUnit; };
    return std::ranges::all_of(placement.bases, [&](const Pose& pose) {
      for (std::size_t i = kBaton + 1; i < places_.size(); ++i) {
        const UnitId other = script_.pieces[i].base->unit;
        const Millimetres room = is_tall(unit) || is_tall(other) ? 130_mm : 90_mm;
        if (places_[i] && other != unit && Distance(places_[i]->at, pose.at) < room) return false;
      }
      return Abs(pose.at.x - 550_mm) < 430_mm &&
             Abs(pose.at.y - 350_mm) < (is_tall(unit) ? 200_mm : 230_mm);
    });
  }

  // A move or deployment that would get this verdict, if one can be found.
  std::optional<std::pair<Action, Placement>> Propose(UnitId unit, Verdict wanted) {
    const std::optional<Pose> from = places_[PiecesOf(unit).front()];
    for (int attempt = 0; attempt < 25; ++attempt) {
      const Degrees facing = Bearing(InwardFacing(EdgeOf(unit)) + Between(-25_deg, 25_deg));
      const Millimetres length =
          wanted == Verdict::kLegal ? Between(30_mm, 140_mm) : Between(170_mm, 220_mm);
      const Millimetres in = Between(120_mm, 128_mm);
      const TablePoint at = from ? ToTable({from->at, Between(0_deg, 360_deg)}, {0_mm, length})
                                 : TablePoint{Between(100_mm, 1000_mm),
                                              EdgeOf(unit) == Edge::kSouth ? in : 700_mm - in};
      const Placement placement = InLine(unit, {at, from ? facing : InwardFacing(EdgeOf(unit))});
      if (!HasRoom(unit, placement)) continue;
      Action action = action::Move{
          .unit = unit, .placement = placement, .plus_minus = kMarginOfVerdicts, .seen = true};
      if (!from)
        action =
            action::Deploy{.unit = unit, .placement = placement, .plus_minus = kMarginOfVerdicts};
      if (script_.truth.Preview(action).verdict == wanted) return std::pair(action, placement);
    }
    return std::nullopt;
  }

  bool TryToMove(UnitId unit, Verdict wanted) {
    const auto proposal = Propose(unit, wanted);
    if (!proposal) return false;
    const auto& [action, placement] = *proposal;
    const std::vector<std::size_t> pieces = PiecesOf(unit);
    const std::vector<std::pair<Manner, const char*>> manners{
        {Manner::kHesitant, "after hovering"},
        {Manner::kNudged, "with a nudge"},
        {Manner::kFingerOn, "with a finger left on it"},
        {Manner::kHeldOff, "after half a minute off the table"}};
    std::pair<Manner, std::string> manner{Manner::kPlain,
                                          pieces.size() > 1 ? "a base at a time" : ""};
    if (pieces.size() == 1 && places_[pieces[0]] && Chance(0.3))
      manner = manners[random_.uniform(0, Chance(0.5) ? 4 : 3)];
    if (manner.first == Manner::kHeldOff) {
      Carry(pieces[0], std::nullopt, EdgeOf(unit));
      Pause(25_s, 35_s);
    }
    if (Chance(0.1)) {
      const TablePoint elsewhere{placement.at.x < 550_mm ? 900_mm : 150_mm,
                                 Between(150_mm, 550_mm)};
      Point(now_, EdgeOf(unit) == Edge::kSouth ? Edge::kNorth : Edge::kSouth, elsewhere);
      manner.second += manner.second.empty() ? "beside another's arm" : ", beside another's arm";
    }
    std::pair<Seconds, Seconds> when;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (i > 0) Pause(0.3_s, 2_s);
      when = Carry(pieces[i], placement.bases[i], EdgeOf(unit), manner.first);
    }
    Record(action, when, manner.second);
    return true;
  }

  void Think(Edge edge) {
    Pause(3_s, 20_s);
    if (Chance(0.12)) Point(now_, edge, {Between(150_mm, 950_mm), Between(150_mm, 550_mm)});
    Pause(4_s, 28_s);
  }

  void TakeCasualty(const std::vector<UnitId>& units) {
    const auto is_on_table = [&](UnitId unit) {
      return places_[PiecesOf(unit).front()].has_value();
    };
    const auto victim = std::ranges::find_if(
        units, [&](UnitId unit) { return is_on_table(unit) && PiecesOf(unit).size() == 1; });
    if (std::ranges::count_if(units, is_on_table) <= 3) return;
    Think(EdgeOf(*victim));
    Record(action::Remove{.units = {*victim}},
           Carry(PiecesOf(*victim).front(), std::nullopt, EdgeOf(*victim)));
    Pause(6_s, 10_s);
  }

  void PlayTurn() {
    const PlayerId holder = State().baton.value();
    const Edge edge = GetGame().sides[SideId{holder.index}].edge;
    std::vector<UnitId> units;
    for (const UnitId unit : GetGame().units.Ids()) {
      if (SideOfUnit(unit).index != holder.index ||
          State().units[unit].status == UnitStatus::kRemoved)
        continue;
      units.insert(units.begin() + random_.uniform(0, static_cast<int>(units.size()) + 1), unit);
    }
    if (State().phase == Phase::kArgument && Chance(0.7)) TakeCasualty(units);
    int moves = IsMovement(State().phase)
                    ? std::min(random_.uniform(2, 6), State().move_cap.value_or(5))
                    : 0;
    for (const UnitId unit : units) {
      const bool is_reserve = State().units[unit].status != UnitStatus::kOnTable;
      if (moves == 0 || !HasTime() || State().units[unit].has_moved || (is_reserve && !Chance(0.3)))
        continue;
      Think(edge);
      // A foul is mostly put right at once.
      const bool fouled = !is_reserve && Chance(0.08) && TryToMove(unit, Verdict::kIllegal);
      if (fouled) Pause(5_s, 12_s);
      if ((HasTime() && TryToMove(unit, Verdict::kLegal)) || fouled) --moves;
    }
    Pause(2_s, 15_s);
    const PlayerId next{1 - holder.index};
    if (HasTime()) MoveBaton(action::Pass{.to = next}, next);
  }

  Script script_;
  cv::RNG random_;
  DiceSource dice_ = SeededDice(1);
  Seconds now_;
  std::vector<std::optional<Pose>> places_;
};

}  // namespace

Held Gesture::FingersAt(Seconds time) const {
  const auto next = std::ranges::upper_bound(path, time, {}, &Waypoint::time);
  if (next == path.begin() || next == path.end())
    return (next == path.end() ? path.back() : path.front()).fingers;
  const auto& [start, a] = *std::prev(next);
  const Held& b = next->fingers;
  const double share =
      (1 - std::cos(std::numbers::pi * ((time - start) / (next->time - start)))) / 2;
  const Millimetres lift = a.lift + (b.lift - a.lift) * share;
  const TableVector tremor{0.8_mm * std::sin(9.3 * time.value),
                           0.8_mm * std::sin(14.1 * time.value)};
  return {{a.pose.at + (b.pose.at - a.pose.at) * share + tremor * std::tanh(lift / 20_mm),
           a.pose.facing + TurnBetween(a.pose.facing, b.pose.facing) * share},
          lift};
}

std::vector<std::optional<Held>> Script::PiecesAt(Seconds time) const {
  const auto resting = [](const std::optional<Pose>& pose) {
    return pose ? std::optional(Held{*pose}) : std::nullopt;
  };
  std::vector<std::optional<Held>> places;
  places.reserve(pieces.size());
  for (const Piece& piece : pieces) places.push_back(resting(piece.first_place));
  for (const Gesture& gesture : gestures) {
    if (!gesture.piece || time < gesture.lifted) continue;
    places[*gesture.piece] =
        time < gesture.laid ? gesture.FingersAt(time) : resting(gesture.left_at);
  }
  return places;
}

Script WriteScript(std::uint64_t seed, Seconds length) {
  return ScriptWriter(seed, length).Write();
}

}  // namespace umpire::night
