#include "rules/game/play/casualties.h"

#include "rules/game/play/oddities.h"
#include "rules/game/queries/opposition.h"
#include "rules/movement/surroundings.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::play {
namespace {

// Each base is an equal share of the unit's points.
Points WorthNow(const Game& game, const MatchState& state, UnitId unit) {
  if (state.units[unit].status == UnitStatus::kRemoved) return {};
  return game.units[unit].points * static_cast<double>(BasesLeft(game, state, unit).size()) /
         static_cast<double>(game.units[unit].bases.size());
}

void DropBase(UnitPoses& poses, std::size_t base) {
  std::erase_if(poses, [&](const PlacedBase& placed) { return placed.base == base; });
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

void LoseBases(RulingContext& context, UnitId id, const std::vector<std::size_t>& bases) {
  UnitState& unit = context.state.units[id];
  const std::size_t count = context.game.units[id].bases.size();
  for (const std::size_t base : bases) {
    if (base >= count) {
      throw InputError(fmt::format("{} has no base {}: give a number from 1 to {}",
                                   context.Name(id), base + 1, count));
    }
    const auto place = std::ranges::lower_bound(unit.lost_bases, base);
    if (place != unit.lost_bases.end() && *place == base) continue;
    // The last base goes with the unit, so that a removed unit always has one to come back on.
    if (unit.lost_bases.size() + 1 == count) {
      RemoveUnit(context.state, id);
      continue;
    }
    unit.lost_bases.insert(place, base);
    DropBase(unit.poses, base);
    DropBase(unit.segment_start, base);
    DropBase(unit.move, base);
    DropBase(unit.previous, base);
  }
}

std::string LossInWords(const RulingContext& context, const action::Casualty& casualty) {
  const std::string& name = context.Name(casualty.unit);
  if (casualty.points) return CountInWords(casualty.points->value, "point") + " of " + name;
  if (context.state.units[casualty.unit].status == UnitStatus::kRemoved) return name;
  return CountInWords(casualty.bases.size(), "base") + " of " + name;
}

// Gives what was lost.
Points Inflict(RulingContext& context, const action::Casualty& casualty) {
  if (casualty.points && !(casualty.points->value >= 0 && casualty.points->value < 1e9)) {
    throw InputError(fmt::format("a casualty of {} points makes no sense: give 0 or more",
                                 casualty.points->value));
  }
  const Points before = WorthNow(context.game, context.state, casualty.unit);
  LoseBases(context, casualty.unit, casualty.bases);
  if (!casualty.points && casualty.bases.empty()) RemoveUnit(context.state, casualty.unit);
  return casualty.points.value_or(before - WorthNow(context.game, context.state, casualty.unit));
}

SideId FiringSide(const RulingContext& context, const action::Fire& fire) {
  if (const auto* side = std::get_if<SideId>(&fire.by)) return *side;
  const UnitId unit = std::get<UnitId>(fire.by);
  if (const std::optional<SideId> side = context.state.units[unit].side) return *side;
  throw InputError(context.Name(unit) +
                   " is neutral, and cannot fire until it has joined: name the side that fired");
}

void NoteNeutralsAtRisk(RulingContext& context, const action::Fire& fire) {
  const Game& game = context.game;
  const geometry::Shape burst = geometry::DiscShape(geometry::ToVec(fire.at), fire.radius.value);
  for (const NeutralId neutral : game.neutrals.Ids()) {
    if (context.state.neutrals[neutral].side) continue;
    std::vector<UnitId> under;
    for (const UnitId unit : game.units.Ids()) {
      if (game.units[unit].owner == Owner{neutral} &&
          ObstacleOf(game, context.state, unit).GapTo(burst) <= geometry::kLengthEpsilon) {
        under.push_back(unit);
      }
    }
    geometry::Obstacle sector;
    sector.AddRing(geometry::ToChain(game.neutrals[neutral].sector));
    if (under.empty() && sector.GapTo(burst) > geometry::kLengthEpsilon) continue;
    context
        .Note(Rule::kNeutralAtRisk,
              fmt::format("This fire reaches {} of neutral {}: any loss there costs double.",
                          under.empty() ? "the sector" : UnitNames(game, under),
                          context.Name(neutral)),
              neutral)
        .units = under;
  }
}

}  // namespace

void RemoveUnit(MatchState& state, UnitId id) {
  UnitState& unit = state.units[id];
  unit.status = UnitStatus::kRemoved;
  unit.poses.clear();
  unit.segment_start.clear();
  unit.move.reset();
  unit.previous.reset();
  for (CounterState& counter : state.counters) {
    if (counter.status != CounterStatus::kArrived && counter.status != CounterStatus::kEliminated) {
      std::erase(counter.units, id);
    }
  }
}

void FaultRemovedUnit(RulingContext& context, UnitId unit) {
  context.Fault(Rule::kRemovedUnit,
                fmt::format("{} was {}, and may not come back.", context.Name(unit),
                            context.state.units[unit].retired ? "retired" : "destroyed"));
}

std::string DebtInWords(const Game& game, const MatchState& state, SideId side) {
  return fmt::format("{} owes {} for firing on neutrals, and must retire units to pay.",
                     game.sides[side].name, CountInWords(state.owed[side].value, "point"));
}

void Judge(RulingContext& context, const action::Fire& fire) {
  RequireSane(fire.at);
  RequireSane(fire.radius, "the radius");
  const SideId side = FiringSide(context, fire);
  NoteNeutralsAtRisk(context, fire);
  NoteFireBeyondRange(context, fire);
  std::vector<std::string> losses;
  std::map<UnitId, Points> neutral_losses;
  for (const action::Casualty& casualty : fire.casualties) {
    const UnitState& unit = context.state.units[casualty.unit];
    if (unit.status == UnitStatus::kRemoved) continue;
    const Points lost = Inflict(context, casualty);
    losses.push_back(LossInWords(context, casualty));
    if (!unit.side) neutral_losses[casualty.unit] += lost;
  }
  for (const auto& [unit, lost] : neutral_losses) {
    Finding& finding = context.Fault(
        Rule::kNeutralFire,
        fmt::format("{} is neutral, so {} must retire {} of its own.", context.Name(unit),
                    context.Name(side), CountInWords(2 * lost.value, "point")),
        unit);
    if (fire.firer_assumed) CastDoubt(finding, "if it was the side that fired");
    if (context.imposed != Verdict::kLegal) context.state.owed[side] += 2 * lost;
  }
  if (fire.firer_assumed) {
    context.unsure = true;
    context.Note(Rule::kFirerAssumed,
                 fmt::format("No impact token lay near, so {} is only assumed to have fired.",
                             context.Name(side)));
  }
  context.ruling.summary = fmt::format(
      "{} fires at {}{}.", std::visit([&](auto id) { return context.Name(id); }, fire.by),
      FormatPoint(fire.at, context.game.display),
      losses.empty() ? "" : ", and destroys " + ListInWords(losses));
}

void Judge(RulingContext& context, const action::Retire& retire) {
  MatchState& state = context.state;
  const std::vector<UnitId> units = Distinct(retire.units);
  const std::string& side = context.Name(retire.side);
  for (const UnitId unit : units) {
    if (state.units[unit].side != retire.side) {
      context.Fault(Rule::kCannotRetire,
                    fmt::format("{} does not belong to {}.", context.Name(unit), side), unit);
    } else if (state.units[unit].status == UnitStatus::kRemoved) {
      context.Fault(Rule::kCannotRetire, context.Name(unit) + " is already gone.", unit);
    }
  }
  if (context.SummariseIfIllegal("The retirement")) return;
  Points& owed = state.owed[retire.side];
  for (const UnitId unit : units) {
    if (state.units[unit].status == UnitStatus::kRemoved) continue;
    owed -= WorthNow(context.game, state, unit);
    RemoveUnit(state, unit);
    state.units[unit].retired = true;
  }
  // Shares of a unit's points need not add up exactly.
  if (owed < Points{1e-6}) owed = {};
  if (retire.assumed) {
    context.Note(
        Rule::kRetireAssumed,
        fmt::format("{} owed a penalty, so this is taken as payment and not as a loss.", side));
  }
  context.ruling.summary =
      fmt::format("{} retires {}, and owes {}.", side, UnitNames(context.game, units),
                  owed > Points{0} ? CountInWords(owed.value, "point") + " more" : "nothing");
}

void Judge(RulingContext& context, const action::Remove& remove) {
  const std::vector<UnitId> units = Distinct(remove.units);
  if (!remove.bases.empty() && units.size() != 1) {
    throw InputError("bases are removed from one unit at a time: name just one");
  }
  if (context.SummariseIfIllegal("The removal")) return;
  std::vector<std::string> losses;
  for (const UnitId unit : units) {
    const action::Casualty casualty{.unit = unit, .bases = remove.bases};
    Inflict(context, casualty);
    losses.push_back(LossInWords(context, casualty));
  }
  const bool one = units.size() == 1 &&
                   (remove.bases.size() < 2 || losses.front() == context.Name(units.front()));
  context.ruling.summary = fmt::format(
      "{} {} removed.", losses.empty() ? "No units" : ListInWords(losses), one ? "is" : "are");
}

}  // namespace umpire::play
