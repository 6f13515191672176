#include "record/ruling_json.h"

#include <nlohmann/json.hpp>

#include "rules/game/march/counters.h"
#include "rules/history/history.h"

namespace umpire::record {
namespace {

using Json = nlohmann::ordered_json;

// Hundredths are finer than anything that is measured. Adding zero turns -0 into 0.
template <typename Unit>
double Rounded(Quantity<Unit> quantity) {
  return std::round(quantity.value * 100) / 100 + 0.0;
}

std::string OneLine(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

class JsonWriter {
 public:
  JsonWriter(const Game& game, const MatchState& state) : game_(game), state_(state) {}

  [[nodiscard]] Json Write(const Ruling& ruling) const {
    Json json = Json::object();
    json["step"] = ruling.step;
    json["action"] = ruling.action;
    Set(json, "time_s", ruling.time);
    Set(json, "unit", ruling.unit);
    if (ruling.pose) json.update(Write(*ruling.pose));
    if (ruling.poses.size() > 1) Set(json, "bases", ruling.poses);
    Set(json, "path", ruling.path);
    Set(json, "length_mm", ruling.length);
    if (!ruling.kind.empty()) json["kind"] = ruling.kind;
    if (ruling.needs) json["needs"] = *ruling.needs;
    Set(json, "plus_minus_mm", ruling.plus_minus);
    Set(json, "dice", ruling.dice);
    if (ruling.succeeded) json["succeeded"] = *ruling.succeeded;
    if (ruling.target) json["target"] = *ruling.target;
    json["verdict"] = NameOf(ruling.verdict);
    if (BadgeOf(ruling) == Badge::kRecorded) json["recorded"] = true;
    if (ruling.overruled) {
      json["overruled"]["was"] = NameOf(ruling.overruled->was);
      json["overruled"]["reason"] = ruling.overruled->reason;
    }
    json["text"] = ruling.summary;
    if (ruling.remedy) {
      json["remedy"]["text"] = ruling.remedy->text;
      if (!ruling.remedy->poses.empty()) json["remedy"].update(Write(ruling.remedy->poses.front()));
    }
    json["findings"] = Write(ruling.findings);
    json["notes"] = Write(ruling.notes);
    return json;
  }

  [[nodiscard]] Json Write(const MatchState& state) const {
    Json json = Json::object();
    json["round"] = state.round;
    json["phase"] = NameOf(state.phase);
    json["baton"] = state.baton ? Json(game_.players[*state.baton].name) : Json();
    json["move_cap"] = state.move_cap ? Json(*state.move_cap) : Json();
    for (const SideId side : game_.sides.Ids()) {
      json["owed"][game_.sides[side].name] = Write(state.owed[side]);
    }
    std::vector<UnitId> hidden;
    std::vector<UnitId> removed;
    for (const UnitId unit : game_.units.Ids()) {
      if (state.units[unit].status == UnitStatus::kRemoved) {
        removed.push_back(unit);
      } else if (state.units[unit].hidden) {
        hidden.push_back(unit);
      }
    }
    json["hidden"] = Write(hidden);
    json["removed"] = Write(removed);
    json["neutral_entry_round"] =
        state.neutral_entry_round ? Json(*state.neutral_entry_round) : Json();
    json["neutrals"] = Json::object();
    for (const NeutralId id : game_.neutrals.Ids()) {
      const std::optional<SideId> side = state.neutrals[id].side;
      json["neutrals"][game_.neutrals[id].name] = side ? Json(game_.sides[*side].name) : Json();
    }
    json["contact"] = state.contact;
    json["counters"] = Json::object();
    for (const CounterId id : game_.march.counters.Ids()) {
      json["counters"][game_.march.counters[id].name] = PlaceOf(game_, state.counters[id]);
    }
    if (game_.rules.set) AddSetState(state, json);
    return json;
  }

 private:
  void AddSetState(const MatchState& state, Json& json) const {
    json["set_phase"] = state.baton ? Json(game_.rules.set->phases.at(state.set_phase)) : Json();
    json["objectives"] = Json::object();
    for (const ObjectiveId id : game_.objectives.Ids()) {
      const std::optional<SideId> holder = state.objectives[id];
      json["objectives"][game_.objectives[id].name] =
          holder ? Json(game_.sides[*holder].name) : Json();
    }
    for (const SideId side : game_.sides.Ids()) {
      Json& rounds = json["score"][game_.sides[side].name] = Json::array();
      for (const IdVector<Side, int>& round : state.scores) rounds.push_back(round[side]);
    }
  }

  template <typename Value>
  void Set(Json& json, const char* field, const std::optional<Value>& value) const {
    if (value) json[field] = Write(*value);
  }
  template <typename Item>
  void Set(Json& json, const char* field, const std::vector<Item>& items) const {
    if (!items.empty()) json[field] = Write(items);
  }
  template <typename Item>
  [[nodiscard]] Json Write(const std::vector<Item>& items) const {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(Write(item));
    return list;
  }

  static Json Write(Millimetres length) { return Rounded(length); }
  static Json Write(Seconds time) { return std::round(time.value * 1000) / 1000; }
  static Json Write(Degrees facing) { return Rounded(Bearing({Rounded(facing)})); }
  static Json Write(TablePoint point) { return Json::array({Rounded(point.x), Rounded(point.y)}); }
  static Json Write(ContestGround ground) { return NameOf(ground); }
  static Json Write(Points points) {
    const double value = Rounded(points);
    return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
  }
  static Json Write(Pose pose) {
    Json json = Json::object();
    json["at"] = Write(pose.at);
    json["facing"] = Write(pose.facing);
    return json;
  }
  [[nodiscard]] Json Write(const DieUsed& used) const {
    Json json = Json::object();
    json["for"] = used.purpose;
    if (used.counter) json["label"] = PublicFace(game_, state_, *used.counter).label;
    json["die"] = used.die.face;
    json["by_program"] = used.die.by_program;
    return json;
  }
  [[nodiscard]] Json Write(UnitId unit) const { return game_.units[unit].name; }

  [[nodiscard]] Json Write(const Finding& finding) const {
    Json json = Json::object();
    json["rule"] = NameOf(finding.rule);
    if (finding.with) json["with"] = SubjectName(game_, *finding.with);
    Set(json, "by_mm", finding.by);
    Set(json, "limit_mm", finding.limit);
    Set(json, "stop_at", finding.stop_at);
    if (finding.nearest) {
      json["from"] = Write(finding.nearest->from);
      json["to"] = Write(finding.nearest->to);
    }
    if (finding.safe_at) {
      json["safe_at"] = Write(finding.safe_at->at);
      json["safe_facing"] = Write(finding.safe_at->facing);
    }
    Set(json, "path", finding.path);
    Set(json, "length_mm", finding.length);
    Set(json, "by", finding.contesters);
    Set(json, "grounds", finding.grounds);
    if (!finding.units.empty() || finding.rule == Rule::kNeutralAtRisk) {
      json["units"] = Write(finding.units);
    }
    if (finding.in_doubt) json["in_doubt"] = true;
    json["text"] = finding.text;
    return json;
  }

  const Game& game_;
  const MatchState& state_;
};

}  // namespace

std::string LatestRulingJson(const History& history, const std::vector<StepNumber>& changed) {
  const JsonWriter writer(history.GetGame(), history.State());
  Json json = writer.Write(history.OriginalRulingAt(history.LastStep()));
  for (const StepNumber step : changed)
    json["revised"].push_back(writer.Write(history.RulingAt(step)));
  json["state"] = writer.Write(history.State());
  return OneLine(json);
}

std::string RulingJson(const Game& game, const MatchState& state, const Ruling& ruling) {
  return OneLine(JsonWriter(game, state).Write(ruling));
}

std::string StateJson(const Game& game, const MatchState& state) {
  return OneLine(JsonWriter(game, state).Write(state));
}

}  // namespace umpire::record
