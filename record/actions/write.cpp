#include "record/actions/write.h"

#include <algorithm>

#include "record/actions/vocabulary.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::record {
namespace {

using yaml::OutputNode;

OutputNode DieOut(Die die) {
  if (!die.by_program) return OutputNode::Number(die.face);
  OutputNode rolled = OutputNode::Map();
  rolled.Set("rolled", OutputNode::Number(die.face));
  return rolled;
}

OutputNode BaseNumbers(const std::vector<std::size_t>& bases) {
  OutputNode list = OutputNode::List();
  for (const std::size_t base : bases) list.Add(OutputNode::Number(static_cast<double>(base + 1)));
  return list;
}

// Fills in the map of one action's or correction's values.
class CommandWriter {
 public:
  // `{word: {values}}`.
  template <typename Kind>
  static OutputNode Write(const Game& game, const Kind& command) {
    CommandWriter writer(game);
    writer.Fill(command);
    OutputNode item = OutputNode::Map();
    item.SetEvenIfEmpty(Kind::kName, std::move(writer.out_));
    return item;
  }
  static OutputNode Write(const Game& game, const Action& action) {
    return std::visit([&](const auto& chosen) { return Write(game, chosen); }, action);
  }

 private:
  explicit CommandWriter(const Game& game) : game_(game) {}

  void Set(std::string_view key, UnitId id) { out_.SetText(key, game_.units[id].name); }
  void Set(std::string_view key, SideId id) { out_.SetText(key, game_.sides[id].name); }
  void Set(std::string_view key, PlayerId id) { out_.SetText(key, game_.players[id].name); }
  void Set(std::string_view key, EntryId id) { out_.SetText(key, game_.entry_points[id].name); }
  void Set(std::string_view key, TablePoint point) { out_.Set(key, OutputNode::Point(point)); }
  void Set(std::string_view key, Die die) { out_.Set(key, DieOut(die)); }
  void Set(std::string_view key, int number) { out_.Set(key, OutputNode::Number(number)); }
  void Set(std::string_view key, StepNumber step) {
    out_.Set(key, OutputNode::Number(static_cast<double>(step)));
  }
  void Set(std::string_view key, Degrees facing) {
    out_.Set(key, OutputNode::Number(facing.value));
  }
  void Set(std::string_view key, Millimetres length) {
    if (length != 0_mm) out_.Set(key, OutputNode::Length(length));
  }
  template <typename Value>
  void Set(std::string_view key, const std::optional<Value>& value) {
    if (value) Set(key, *value);
  }
  // Only `units` is required, and so is written even when it is empty.
  void Set(std::string_view key, const std::vector<UnitId>& units) {
    OutputNode list = OutputNode::List();
    for (const UnitId unit : units) list.Add(OutputNode::Text(game_.units[unit].name));
    if (key == "units" || !units.empty()) out_.SetEvenIfEmpty(key, list);
  }

  template <typename PlacingAction>
  void FillPlacement(const PlacingAction& placing, std::string_view where) {
    const Placement& placement = placing.placement;
    Set("unit", placing.unit);
    if (placement.bases.empty()) Set(where, placement.at);
    Set("facing", placement.facing);
    OutputNode bases = OutputNode::List();
    for (std::size_t i = 0; i < placement.bases.size(); ++i) {
      const Pose& pose = placement.bases[i];
      OutputNode base = OutputNode::Map();
      base.Set("at", OutputNode::Point(pose.at));
      if (std::ranges::count(placement.unturned, i) == 0)
        base.Set("facing", OutputNode::Number(pose.facing.value));
      bases.Add(base);
    }
    out_.Set("bases", bases);
    out_.Set("assumed", BaseNumbers(placement.assumed));
    Set("plus_minus_mm", placing.plus_minus);
  }

  void Fill(const action::Chance& chance) {
    out_.SetText("strength", kStrengthWords[chance.strength]);
    Set("die", chance.die);
    if (chance.succeeds) out_.SetFlag("succeeds", *chance.succeeds, !*chance.succeeds);
  }

  void Fill(const action::Place& place) { FillPlacement(place, "at"); }
  void Fill(const action::Start& start) { Set("neutral_die", start.neutral_die); }
  void Fill(const action::Move& move) {
    FillPlacement(move, "to");
    if (move.via) out_.SetEvenIfEmpty("via", OutputNode::Path(*move.via));
    out_.SetFlag("seen", move.seen);
    out_.SetFlag("phase_unknown", move.phase_unknown);
    if (move.kind) out_.SetText("as", game_.rules.set->kinds.at(*move.kind).name);
    if (move.roll) out_.Set("roll", OutputNode::Number(*move.roll));
  }
  void Fill(const action::Pass& pass) { Set("to", pass.to); }
  void Fill(const action::Next& /*next*/) {}
  void Fill(const action::Contest& contest) {
    Set("unit", contest.unit);
    Set("by", contest.by);
    Set("at", contest.at);
    out_.SetFlag("umpire_agrees", contest.umpire_agrees);
  }
  void Fill(const action::Argue& argue) {
    Set("player", argue.player);
    out_.SetText("text", argue.text);
    Fill(argue.chance);
    Set("reveal", argue.reveal);
    Set("remove", argue.remove);
  }
  void Fill(const action::Trouble& trouble) {
    Set("units", trouble.units);
    out_.SetText("text", trouble.text);
    Fill(trouble.chance);
  }
  void Fill(const action::Nominate& nominate) {
    Set("by", nominate.by);
    Set("to", nominate.to);
    Set("units", nominate.units);
  }
  void Fill(const action::Arrive& arrive) {
    Set("units", arrive.units);
    Set("entry", arrive.entry);
    Set("unopposed", arrive.unopposed);
  }
  void Fill(const action::Deploy& deploy) {
    FillPlacement(deploy, "at");
    Set("entry", deploy.entry);
    out_.SetFlag("fortified", deploy.fortified);
  }
  void Fill(const action::Divert& divert) {
    Set("units", divert.units);
    Set("to", divert.to);
  }
  void Fill(const action::March& march) {
    const IdVector<Counter>& counters = game_.march.counters;
    OutputNode dice = OutputNode::Map();
    for (const auto& [counter, die] : march.dice) dice.Set(counters[counter].name, DieOut(die));
    out_.Set("dice", dice);
    OutputNode steer = OutputNode::Map();
    for (const auto& [counter, entry] : march.steer) {
      steer.SetText(counters[counter].name, game_.entry_points[entry].name);
    }
    out_.Set("steer", steer);
  }
  void Fill(const action::NeutralEntry& entry) {
    Set("die", entry.die);
    Set("round", entry.round);
  }
  void Fill(const action::AlignNeutrals& align) { Set("die", align.die); }
  void Fill(const action::Treaty& treaty) {
    out_.SetText("neutral", game_.neutrals[treaty.neutral].name);
    Set("joins", treaty.joins);
  }
  void Fill(const action::Fire& fire) {
    std::visit(Overloaded{[&](SideId side) { Set("side", side); },
                          [&](UnitId unit) { Set("unit", unit); }},
               fire.by);
    Set("at", fire.at);
    Set("radius", fire.radius);
    OutputNode casualties = OutputNode::List();
    for (const action::Casualty& casualty : fire.casualties) {
      OutputNode item = OutputNode::Map();
      item.SetText("unit", game_.units[casualty.unit].name);
      if (casualty.points) item.Set("points", OutputNode::Number(casualty.points->value));
      item.Set("bases", BaseNumbers(casualty.bases));
      casualties.Add(item);
    }
    out_.Set("casualties", casualties);
    out_.SetFlag("firer_assumed", fire.firer_assumed);
  }
  void Fill(const action::Melee& melee) {
    Set("unit", melee.unit);
    Set("against", melee.against);
  }
  void Fill(const action::Retire& retire) {
    Set("side", retire.side);
    Set("units", retire.units);
    out_.SetFlag("assumed", retire.assumed);
  }
  void Fill(const action::Remove& remove) {
    Set("units", remove.units);
    out_.Set("bases", BaseNumbers(remove.bases));
  }
  void Fill(const action::End& end) {
    Set("winner", end.winner);
    out_.SetFlag("drawn", end.drawn);
  }

  void Fill(const correction::Undo& /*undo*/) {}
  void Fill(const correction::Overrule& overrule) {
    Set("step", overrule.step);
    out_.SetText("verdict", kVerdictWords[overrule.verdict]);
    out_.SetText("reason", overrule.reason);
  }
  void Fill(const correction::Insert& insert) {
    Set("before", insert.before);
    out_.Set("action", Write(game_, insert.action));
  }
  void Fill(const correction::Change& change) {
    Set("step", change.step);
    out_.Set("action", Write(game_, change.action));
  }
  void Fill(const correction::Strike& strike) { Set("step", strike.step); }

  const Game& game_;
  OutputNode out_ = OutputNode::Map();
};

}  // namespace

OutputNode StepToNode(const Step& step, const Game& game) {
  OutputNode item = std::visit(
      [&](const auto& command) { return CommandWriter::Write(game, command); }, step.command);
  if (step.time) item.Set("time", OutputNode::Number(step.time->value));
  if (step.origin != Origin::kTyped) item.SetText("origin", kOriginWords[step.origin]);
  if (step.plus_minus) item.Set("seen_within", OutputNode::Length(*step.plus_minus));
  return item;
}

}  // namespace umpire::record
