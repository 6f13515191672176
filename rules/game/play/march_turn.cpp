#include "rules/game/play/march_turn.h"

#include <algorithm>

#include "rules/game/march/counters.h"
#include "rules/game/play/casualties.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::play {
namespace {

constexpr int kArrowHexes = 3;
constexpr std::size_t kOverwhelmingOdds = 3;

// Places on a counter's road count from 0 at its start hex. The box is at -1.
class MarchTurn {
 public:
  explicit MarchTurn(RulingContext& context)
      : hearing_(context), game_(context.game), state_(context.state) {}

  void March(CounterId id, const action::March& orders, bool resting) {
    if (!march::IsMarching(At(id))) return;
    if (!resting) {
      const auto die = orders.dice.find(id);
      const int face =
          hearing_.UseDie(die == orders.dice.end() ? std::optional<Die>() : die->second,
                          game_.march.counters[id].name);
      hearing_.ruling.dice.back().counter = id;
      if (Walk(id, face) && At(id).hex) MeetHazard(id);
    }
    if (march::IsMarching(At(id))) MeetEnemy(id);
  }

 private:
  [[nodiscard]] CounterState& At(CounterId id) const { return state_.counters[id]; }
  [[nodiscard]] std::span<const HexId> Road(CounterId id) const {
    return march::RoadOf(game_, At(id));
  }
  [[nodiscard]] std::string Label(CounterId id) const {
    return PublicFace(game_, state_, id).label;
  }
  [[nodiscard]] bool AreFoes(CounterId a, CounterId b) const {
    return game_.march.counters[a].side != game_.march.counters[b].side;
  }

  [[nodiscard]] int PlaceOnRoad(CounterId id) const {
    if (!At(id).hex) return -1;
    const std::span<const HexId> road = Road(id);
    return static_cast<int>(std::ranges::find(road, *At(id).hex) - road.begin());
  }

  [[nodiscard]] std::optional<HexId> HexAt(CounterId id, int place) const {
    if (place < 0 || place >= std::ssize(Road(id))) return std::nullopt;
    return Road(id)[place];
  }

  void Put(CounterId id, std::optional<HexId> hex) const {
    At(id).hex = hex;
    At(id).status = hex ? CounterStatus::kOnRoad : CounterStatus::kBox;
  }

  void Arrive(CounterId id) {
    march::Arrive(game_, state_, id);
    const std::string& entry = hearing_.Name(*At(id).bound_for);
    hearing_.Note(Rule::kCounterDeclared,
                  game_.march.counters[id].dummy
                      ? fmt::format("{} reaches {}, and is a dummy.", Label(id), entry)
                      : fmt::format("{} arrives at {} with {}.", Label(id), entry,
                                    PublicFace(game_, state_, id).contents),
                  id);
  }

  // A diverted counter walks against the traffic. If it could not change places with a friend that
  // it met face to face, the two would block each other for the rest of the game.
  [[nodiscard]] bool MayChangePlaces(CounterId id, CounterId other) const {
    const bool diverted = !At(id).diversion.empty() || !At(other).diversion.empty();
    return diverted && !AreFoes(id, other) && march::IsMarching(At(other)) && At(id).hex &&
           HexAt(other, PlaceOnRoad(other) + 1) == At(id).hex;
  }

  // Gives whether it moved at all.
  bool Walk(CounterId id, int steps) {
    if (Road(id).empty()) return false;
    for (int step = 0; step < steps; ++step) {
      const std::optional<HexId> next = HexAt(id, PlaceOnRoad(id) + 1);
      if (!next) {
        Arrive(id);
        break;
      }
      if (const std::optional<CounterId> other = march::CounterOn(state_, *next)) {
        if (!MayChangePlaces(id, *other)) return step > 0;
        Put(*other, At(id).hex);
      }
      Put(id, next);
    }
    return true;
  }

  void MeetHazard(CounterId id) {
    const Hazard hazard = game_.march.hexes[*At(id).hex].hazard;
    if (hazard == Hazard::kMissATurn) At(id).misses_turn = true;
    if (hazard == Hazard::kForward3) Jump(id, kArrowHexes);
    if (hazard == Hazard::kBack3) Jump(id, -kArrowHexes);
  }

  // Where it cannot make room, it falls short: at worst onto the hex that it left.
  void Jump(CounterId id, int hexes) {
    const int from = PlaceOnRoad(id);
    int place = std::max(0, from + hexes);
    if (place >= std::ssize(Road(id))) {
      Arrive(id);
      return;
    }
    At(id).hex.reset();
    while (!MakeRoom(*HexAt(id, place))) place += place < from ? 1 : -1;
    Put(id, HexAt(id, place));
  }

  // Pushes back the counter on the hex, and the queue behind it. It moves none if one of them is
  // engaged, or if their roads run so that the last would be pushed onto the hex itself.
  bool MakeRoom(HexId hex) {
    std::vector<std::pair<CounterId, std::optional<HexId>>> pushes;
    for (std::optional<HexId> wanted = hex; wanted;) {
      const std::optional<CounterId> there = march::CounterOn(state_, *wanted);
      if (!there) break;
      if (!march::IsMarching(At(*there)) || pushes.size() > state_.counters.size()) return false;
      wanted = HexAt(*there, PlaceOnRoad(*there) - 1);
      pushes.emplace_back(*there, wanted);
    }
    for (const auto& [counter, back] : pushes) Put(counter, back);
    return true;
  }

  void TakeOff(CounterId id, CounterStatus status) const {
    At(id).status = status;
    At(id).hex.reset();
    At(id).declared = true;
    At(id).misses_turn = false;
  }

  void MeetEnemy(CounterId id) {
    const std::optional<HexId> next = HexAt(id, PlaceOnRoad(id) + 1);
    const std::optional<CounterId> other = next ? march::CounterOn(state_, *next) : std::nullopt;
    if (!other || !AreFoes(id, *other) || !march::IsMarching(At(*other))) return;
    std::vector<std::string> dummies;
    for (const CounterId one : {id, *other}) {
      if (!game_.march.counters[one].dummy) continue;
      TakeOff(one, CounterStatus::kRemoved);
      dummies.push_back(Label(one));
    }
    const std::string outcome =
        dummies.empty()
            ? Fight(id, *other)
            : fmt::format("{} meets {}: {} {}.", Label(id), Label(*other), ListInWords(dummies),
                          dummies.size() == 1 ? "is a dummy" : "are dummies");
    hearing_.Note(Rule::kCountersMeet, outcome, *other);
  }

  std::string Fight(CounterId id, CounterId other) {
    At(id).declared = At(other).declared = true;
    const std::string meeting =
        fmt::format("{} ({}) meets {} ({})", Label(id), PublicFace(game_, state_, id).contents,
                    Label(other), PublicFace(game_, state_, other).contents);
    const bool stronger = At(id).units.size() >= At(other).units.size();
    const CounterId larger = stronger ? id : other;
    const CounterId smaller = stronger ? other : id;
    if (At(larger).units.size() < kOverwhelmingOdds * At(smaller).units.size()) {
      At(id).status = At(other).status = CounterStatus::kEngaged;
      return meeting + ": both are engaged, and block the road.";
    }
    TakeOff(smaller, CounterStatus::kEliminated);
    for (const UnitId unit : At(smaller).units) RemoveUnit(state_, unit);
    At(larger).misses_turn = true;
    return fmt::format("{}: {} is eliminated, and {} misses a turn.", meeting, Label(smaller),
                       Label(larger));
  }

  RulingContext& hearing_;
  const Game& game_;
  MatchState& state_;
};

void CheckSteering(RulingContext& context, CounterId counter, EntryId to) {
  const CounterState& now = context.state.counters[counter];
  if (now.bound_for == to) return;
  const std::string label = PublicFace(context.game, context.state, counter).label;
  if (march::MustContinue(context.game, context.state, counter)) {
    context.Fault(
        Rule::kGuardMustContinue,
        fmt::format("{} is an advanced guard, and must go on to {} unless that is blocked.", label,
                    context.Name(*now.bound_for)),
        counter);
  }
  if (!march::RouteFor(context.game, context.state, counter, to)) {
    context.Fault(Rule::kNoRoute,
                  fmt::format("No route of its side leads {} to {} from where it is.", label,
                              context.Name(to)),
                  counter);
  }
}

void Steer(RulingContext& context, CounterId counter, EntryId to) {
  CounterState& now = context.state.counters[counter];
  const std::optional<RouteId> route = march::RouteFor(context.game, context.state, counter, to);
  if (now.bound_for == to || !route) return;
  now.route = route;
  now.bound_for = to;
  now.diversion.clear();
}

// Until an enemy has come, the soonest that one can is the next turn.
void CountTurnsUnopposed(const Game& game, MatchState& state) {
  for (const CounterId id : game.march.counters.Ids()) {
    const CounterState& counter = state.counters[id];
    if (!counter.arrived_turn) continue;
    const int enemy =
        state.first_arrival[Opponent(game.march.counters[id].side)].value_or(state.march_turns + 1);
    for (const UnitId unit : counter.units) {
      std::optional<Arrival>& arrival = state.units[unit].arrival;
      if (arrival && arrival->by_march)
        arrival->unopposed = std::max(0, enemy - *counter.arrived_turn);
    }
  }
}

std::string MarchInWords(const RulingContext& context,
                         const IdVector<Counter, CounterState>& before, bool had_contact) {
  std::vector<std::string> moves;
  for (const CounterId id : march::MarchingOrder(context.game)) {
    const CounterState& now = context.state.counters[id];
    if (!march::IsMarching(before[id])) continue;
    const bool moved = now.hex != before[id].hex;
    std::string_view how = moved ? "to " : "stays on ";
    if (now.status != CounterStatus::kOnRoad) how = "";
    if (now.status == CounterStatus::kBox) how = "in the ";
    moves.push_back(fmt::format("{} {}{}", PublicFace(context.game, context.state, id).label, how,
                                PlaceOf(context.game, now)));
  }
  return fmt::format("March turn {}: {}{}.", context.state.march_turns,
                     moves.empty() ? "no counter is on the road" : ListInWords(moves),
                     context.state.contact && !had_contact ? "; the sides are in contact" : "");
}

void CheckStartHex(RulingContext& context, SideId side, HexId hex) {
  const MarchBoard& board = context.game.march;
  std::vector<CounterId> here = board.counters.Ids();
  std::erase_if(here, [&](CounterId id) {
    return board.counters[id].side != side || board.counters[id].start != hex;
  });
  if (here.empty()) return;
  std::erase_if(here, [&](CounterId id) { return !board.counters[id].guard; });
  const std::string& name = board.hexes[hex].name;
  if (here.size() != 1) {
    context.Fault(Rule::kAdvancedGuard,
                  fmt::format("{} has {} advanced guards on {}, and needs exactly one.",
                              context.Name(side), here.size(), name),
                  hex);
    return;
  }
  const Counter& guard = board.counters[here.front()];
  if (!guard.destination) {
    context.Fault(Rule::kAdvancedGuard,
                  guard.name + " is an advanced guard, and needs a destination.", here.front());
  } else if (context.state.counters[here.front()].bound_for != guard.destination) {
    context.Fault(Rule::kAdvancedGuard,
                  fmt::format("No route from {} takes {} to {}.", name, guard.name,
                              context.Name(*guard.destination)),
                  here.front());
  }
}

}  // namespace

void CheckCounters(RulingContext& context) {
  const MarchBoard& board = context.game.march;
  for (const SideId side : context.game.sides.Ids()) {
    int real = 0;
    int dummies = 0;
    for (const Counter& counter : board.counters) {
      if (counter.side == side) ++(counter.dummy ? dummies : real);
    }
    if (dummies > real / 4) {
      context.Fault(
          Rule::kTooManyDummies,
          fmt::format("{} has {}, but may have only {}: one for every four real ones.",
                      context.Name(side), CountInWords(dummies, "dummy counter"), real / 4));
    }
    for (const HexId hex : board.hexes.Ids()) CheckStartHex(context, side, hex);
  }
}

void Judge(RulingContext& context, const action::March& orders) {
  MatchState& state = context.state;
  if (state.counters.empty()) {
    throw InputError("the game has no march: give it counters, or leave this action out");
  }
  if (state.round > 0 && state.marched_in_round == state.round) {
    context.Fault(Rule::kMarchedTwice, "The counters have already marched in this round.");
  }
  for (const auto& [counter, to] : orders.steer) CheckSteering(context, counter, to);
  if (context.SummariseIfIllegal("The march turn")) return;

  const IdVector<Counter, CounterState> before = state.counters;
  const bool had_contact = state.contact;
  ++state.march_turns;
  state.marched_in_round = state.round;
  for (const auto& [counter, to] : orders.steer) Steer(context, counter, to);
  for (CounterState& counter : state.counters) counter.misses_turn = false;
  MarchTurn turn(context);
  for (const CounterId id : march::MarchingOrder(context.game)) {
    turn.March(id, orders, before[id].misses_turn);
  }
  CountTurnsUnopposed(context.game, state);
  context.ruling.summary = MarchInWords(context, before, had_contact);
}

}  // namespace umpire::play
