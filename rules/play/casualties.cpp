// Fire, losses, and the penalty for harming a neutral (N4, N5).
#include "rules/input_error.h"
#include "rules/lengths.h"
#include "rules/movement/surroundings.h"
#include "rules/play/hearing.h"

namespace umpire::play {
namespace {

// Each base is an equal share of the unit's points.
Points WorthNow(const Game& game, const MatchState& state, UnitId unit) {
  if (state.units[unit].status == UnitStatus::kRemoved) return {};
  return game.units[unit].points * static_cast<double>(BasesLeft(game, state, unit).size()) /
         static_cast<double>(game.units[unit].bases.size());
}

void DropBase(Stance& stance, std::size_t base) {
  std::erase_if(stance, [&](const PlacedBase& placed) { return placed.base == base; });
}

// The path was that of the first base, which may now be another.
void DropBase(std::optional<MoveRecord>& move, std::size_t base) {
  if (!move) return;
  DropBase(move->from, base);
  DropBase(move->to, base);
  if (move->from.empty()) return;
  const TableVector offset = move->from.front().pose.at - move->path.front();
  for (TablePoint& point : move->path) point = point + offset;
  move->path.back() = move->to.front().pose.at;
}

void LoseBases(Hearing& hearing, UnitId id, const std::vector<std::size_t>& bases) {
  UnitState& unit = hearing.state.units[id];
  const std::size_t count = hearing.game.units[id].bases.size();
  for (const std::size_t base : bases) {
    if (base >= count) {
      throw InputError(fmt::format("{} has no base {}: give a number from 1 to {}",
                                   hearing.Name(id), base + 1, count));
    }
    const auto place = std::ranges::lower_bound(unit.lost_bases, base);
    if (place != unit.lost_bases.end() && *place == base) continue;
    // The last base goes with the unit, so that a removed unit always has one to come back on.
    if (unit.lost_bases.size() + 1 == count) {
      RemoveUnit(hearing.state, id);
      continue;
    }
    unit.lost_bases.insert(place, base);
    DropBase(unit.stance, base);
    DropBase(unit.segment_start, base);
    DropBase(unit.move, base);
    DropBase(unit.previous, base);
  }
}

std::string LossInWords(const Hearing& hearing, const action::Casualty& casualty) {
  const std::string& name = hearing.Name(casualty.unit);
  if (casualty.points) return CountInWords(casualty.points->value, "point") + " of " + name;
  if (hearing.state.units[casualty.unit].status == UnitStatus::kRemoved) return name;
  return CountInWords(static_cast<double>(casualty.bases.size()), "base") + " of " + name;
}

// Gives what was lost.
Points Inflict(Hearing& hearing, const action::Casualty& casualty) {
  if (casualty.points && !(casualty.points->value >= 0 && casualty.points->value < 1e9)) {
    throw InputError(fmt::format("a casualty of {} points makes no sense: give 0 or more",
                                 casualty.points->value));
  }
  const Points before = WorthNow(hearing.game, hearing.state, casualty.unit);
  LoseBases(hearing, casualty.unit, casualty.bases);
  if (!casualty.points && casualty.bases.empty()) RemoveUnit(hearing.state, casualty.unit);
  return casualty.points.value_or(before - WorthNow(hearing.game, hearing.state, casualty.unit));
}

SideId FiringSide(const Hearing& hearing, const action::Fire& fire) {
  if (const auto* side = std::get_if<SideId>(&fire.by)) return *side;
  const UnitId unit = std::get<UnitId>(fire.by);
  if (const std::optional<SideId> side = hearing.state.units[unit].side) return *side;
  throw InputError(hearing.Name(unit) +
                   " is neutral, and cannot fire until it has joined: name the side that fired");
}

void NoteNeutralsAtRisk(Hearing& hearing, const action::Fire& fire) {
  const Game& game = hearing.game;
  const geometry::Shape burst = geometry::DiscShape(geometry::ToVec(fire.at), fire.radius.value);
  for (const NeutralId neutral : game.neutrals.Ids()) {
    if (hearing.state.neutrals[neutral].side) continue;
    std::vector<UnitId> under;
    for (const UnitId unit : game.units.Ids()) {
      if (game.units[unit].owner == Owner{neutral} &&
          movement::ObstacleOf(game, hearing.state, unit).GapTo(burst) <= geometry::kHair) {
        under.push_back(unit);
      }
    }
    geometry::Obstacle sector;
    sector.AddRing(geometry::ToChain(game.neutrals[neutral].sector));
    if (under.empty() && sector.GapTo(burst) > geometry::kHair) continue;
    hearing
        .Note(Rule::kNeutralAtRisk,
              fmt::format("This fire reaches {} of neutral {}: any loss there costs double.",
                          under.empty() ? "the sector" : UnitNames(game, under),
                          hearing.Name(neutral)),
              neutral)
        .units = under;
  }
}

}  // namespace

void RemoveUnit(MatchState& state, UnitId id) {
  UnitState& unit = state.units[id];
  unit.status = UnitStatus::kRemoved;
  unit.stance.clear();
  unit.segment_start.clear();
  unit.move.reset();
  unit.previous.reset();
  for (CounterState& counter : state.counters) {
    if (counter.status != CounterStatus::kArrived && counter.status != CounterStatus::kEliminated) {
      std::erase(counter.units, id);
    }
  }
}

void FaultRemovedUnit(Hearing& hearing, UnitId unit) {
  hearing.Fault(Rule::kRemovedUnit,
                fmt::format("{} was {}, and may not come back.", hearing.Name(unit),
                            hearing.state.units[unit].retired ? "retired" : "destroyed"));
}

std::string DebtInWords(const Game& game, const MatchState& state, SideId side) {
  return fmt::format("{} owes {} for firing on neutrals, and must retire units to pay.",
                     game.sides[side].name, CountInWords(state.owed[side].value, "point"));
}

void Hear(Hearing& hearing, const action::Fire& fire) {
  RequireSane(fire.at);
  RequireSane(fire.radius, "the radius");
  const SideId side = FiringSide(hearing, fire);
  NoteNeutralsAtRisk(hearing, fire);
  std::vector<std::string> losses;
  std::map<UnitId, Points> neutral_losses;
  for (const action::Casualty& casualty : fire.casualties) {
    const UnitState& unit = hearing.state.units[casualty.unit];
    if (unit.status == UnitStatus::kRemoved) continue;
    const Points lost = Inflict(hearing, casualty);
    losses.push_back(LossInWords(hearing, casualty));
    if (!unit.side) neutral_losses[casualty.unit] += lost;
  }
  for (const auto& [unit, lost] : neutral_losses) {
    Finding& finding = hearing.Fault(
        Rule::kNeutralFire,
        fmt::format("{} is neutral, so {} must retire {} of its own.", hearing.Name(unit),
                    hearing.Name(side), CountInWords(2 * lost.value, "point")),
        unit);
    if (fire.firer_assumed) CastDoubt(finding, "if it was the side that fired");
    if (hearing.imposed != Verdict::kLegal) hearing.state.owed[side] += 2 * lost;
  }
  if (fire.firer_assumed) {
    hearing.unsure = true;
    hearing.Note(Rule::kFirerAssumed,
                 fmt::format("No impact token lay near, so {} is only assumed to have fired.",
                             hearing.Name(side)));
  }
  hearing.ruling.summary = fmt::format(
      "{} fires at {}{}.", std::visit([&](auto id) { return hearing.Name(id); }, fire.by),
      FormatPoint(fire.at, hearing.game.display),
      losses.empty() ? "" : ", and destroys " + ListInWords(losses));
}

void Hear(Hearing& hearing, const action::Retire& retire) {
  MatchState& state = hearing.state;
  const std::vector<UnitId> units = Distinct(retire.units);
  const std::string& side = hearing.Name(retire.side);
  for (const UnitId unit : units) {
    if (state.units[unit].side != retire.side) {
      hearing.Fault(Rule::kCannotRetire,
                    fmt::format("{} does not belong to {}.", hearing.Name(unit), side), unit);
    } else if (state.units[unit].status == UnitStatus::kRemoved) {
      hearing.Fault(Rule::kCannotRetire, hearing.Name(unit) + " is already gone.", unit);
    }
  }
  if (hearing.Refuses("The retirement")) return;
  Points& owed = state.owed[retire.side];
  for (const UnitId unit : units) {
    if (state.units[unit].status == UnitStatus::kRemoved) continue;
    owed -= WorthNow(hearing.game, state, unit);
    RemoveUnit(state, unit);
    state.units[unit].retired = true;
  }
  // Shares of a unit's points need not add up exactly.
  if (owed < Points{1e-6}) owed = {};
  if (retire.assumed) {
    hearing.Note(
        Rule::kRetireAssumed,
        fmt::format("{} owed a penalty, so this is taken as payment and not as a loss.", side));
  }
  hearing.ruling.summary =
      fmt::format("{} retires {}, and owes {}.", side, UnitNames(hearing.game, units),
                  owed > Points{0} ? CountInWords(owed.value, "point") + " more" : "nothing");
}

void Hear(Hearing& hearing, const action::Remove& remove) {
  const std::vector<UnitId> units = Distinct(remove.units);
  if (!remove.bases.empty() && units.size() != 1) {
    throw InputError("bases are removed from one unit at a time: name just one");
  }
  if (hearing.Refuses("The removal")) return;
  std::vector<std::string> losses;
  for (const UnitId unit : units) {
    const action::Casualty casualty{.unit = unit, .bases = remove.bases};
    Inflict(hearing, casualty);
    losses.push_back(LossInWords(hearing, casualty));
  }
  const bool one = units.size() == 1 &&
                   (remove.bases.size() < 2 || losses.front() == hearing.Name(units.front()));
  hearing.ruling.summary = fmt::format(
      "{} {} removed.", losses.empty() ? "No units" : ListInWords(losses), one ? "is" : "are");
}

}  // namespace umpire::play
