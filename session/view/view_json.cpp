#include "session/view/view_json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "record/actions_file.h"
#include "record/game_file.h"
#include "record/ruling_lines.h"
#include "rules/interpreter/answers.h"

namespace umpire::session {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Write>
Json ListOf(const Items& items, Write write) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(write(item));
  return list;
}

template <typename Maybe, typename Write>
Json NullOr(const Maybe& maybe, Write write) {
  return maybe ? Json(write(*maybe)) : Json();
}

template <typename Enum, typename... Words>
Json WordAt(Enum value, Words... words) {
  return std::array<const char*, sizeof...(Words)>{words...}.at(static_cast<std::size_t>(value));
}

template <typename Kind>
auto NameIn(const IdVector<Kind>& all) {
  return [&all](Id<Kind> id) { return all[id].name; };
}

Json PointJson(TablePoint point) { return {point.x.value, point.y.value}; }
Json LineJson(const Outline& points) { return ListOf(points, PointJson); }
Json StepJson(StepNumber step) { return step; }

Json RegionJson(const Region& region) {
  return ListOf(region, [](const Patch& patch) {
    return Json{{"outline", LineJson(patch.outline)}, {"holes", ListOf(patch.holes, LineJson)}};
  });
}

Json UnitJson(const Situation& now, UnitId id) {
  const UnitState& unit = now.state.units[id];
  const auto base = [&](const PlacedBase& placed) {
    return Json{{"base", placed.base + 1},
                {"at", PointJson(placed.pose.at)},
                {"facing", placed.pose.facing.value},
                {"assumed", placed.assumed}};
  };
  return {{"name", now.game.units[id].name},
          {"allegiance", NameOf(now.game, now.AllegianceOf(id))},
          {"commander", NullOr(unit.commander, NameIn(now.game.players))},
          {"status", WordAt(unit.status, "reserve", "arrived", "on_table", "removed")},
          {"has_moved", unit.has_moved},
          {"fortified", unit.fortified},
          {"bases", ListOf(unit.poses, base)}};
}

Json CounterJson(const Situation& now, CounterId id) {
  const CounterView& counter = now.counters[id];
  const CounterState& state = now.state.counters[id];
  return {{"label", counter.face.label},
          {"name", now.game.march.counters[id].name},
          {"declared", counter.face.contents},
          {"units", ListOf(state.units, NameIn(now.game.units))},
          {"bound_for", NullOr(state.bound_for, NameIn(now.game.entry_points))},
          {"steering", ListOf(counter.steering, NameIn(now.game.entry_points))},
          {"misses_turn", state.misses_turn}};
}

Json SituationJson(const Situation& now) {
  const auto logged = [&](const LoggedStep& step) {
    Json json = Json::parse(record::RulingJson(now.game, now.state, step.ruling));
    json["stands"] = step.stands;
    if (step.action) json["as_typed"] = record::StepToText({*step.action}, now.game);
    return json;
  };
  return {{"game_file", record::GameToYaml(now.game)},
          {"state", Json::parse(record::StateJson(now.game, now.state))},
          {"units", ListOf(now.game.units.Ids(), [&](UnitId id) { return UnitJson(now, id); })},
          {"counters", ListOf(now.counters.Ids(), [&](auto id) { return CounterJson(now, id); })},
          {"to_march", ListOf(now.to_march, NameIn(now.game.march.counters))},
          {"log", ListOf(now.log, logged)},
          {"steps", now.steps},
          {"upcoming", NullOr(now.upcoming, StepJson)},
          {"round_begins", now.round_begins},
          {"faults", now.faults},
          {"open_fouls", now.open_fouls},
          {"reminders", now.reminders},
          {"may_undo", now.may_undo},
          {"may_premeasure", now.may_premeasure}};
}

Json QuestionJson(const Question& question) {
  return {{"step", question.step},
          {"kind", NameOf(question.kind)},
          {"text", question.text},
          {"answers", ListOf(question.answers, [](const Answer& answer) { return answer.label; })},
          {"excused", question.excused}};
}

Json RulerJson(const RulerView& ruler) {
  const auto gap = [](const RulerGap& measured) {
    return Json{{"gap_mm", measured.length.value},
                {"plus_minus_mm", measured.plus_minus.value},
                {"from", PointJson(measured.span.from)},
                {"to", PointJson(measured.span.to)},
                {"figure", measured.figure},
                {"close", measured.close},
                {"verdict", measured.verdict},
                {"notes", measured.notes}};
  };
  return {{"ends", ListOf(ruler.ends, [](const RulerEnd& end) { return end.name; })},
          {"forbidden", ruler.forbidden},
          {"gap", NullOr(ruler.gap, gap)}};
}

Json GuidesJson(const Game& game, const Guides& guides) {
  const auto limit = [&](const auto& line) {
    return Json{{"side", game.sides[line.first].name}, {"line", LineJson(line.second)}};
  };
  const auto zone = [&](const auto& entry) {
    return Json{{"side", game.sides[entry.first].name},
                {"outline", LineJson(entry.second.outline)},
                {"safe", RegionJson(entry.second.safe)},
                {"threatened", RegionJson(entry.second.threatened)}};
  };
  return {{"unit", NullOr(guides.unit, NameIn(game.units))},
          {"reach", RegionJson(guides.reach)},
          {"limits", ListOf(guides.limits, limit)},
          {"zones", ListOf(guides.zones, zone)}};
}

Json StatusJson(const Game& game, const SessionStatus& status) {
  const auto message = [](const Message& one) {
    return Json{{"id", one.id}, {"is_error", one.is_error}, {"text", one.text}};
  };
  const auto presence = [&](const auto& one) {
    return Json{{"unit", game.units[one.first.unit].name},
                {"base", one.first.base + 1},
                {"is", WordAt(one.second, "in_view", "covered", "in_hand", "off_table")}};
  };
  const auto token = [](const auto& one) {
    return Json{{"marker", one.first.value}, {"at", PointJson(one.second)}};
  };
  const auto moment = [](Moment one) {
    return Json{{"step", one.step}, {"time_s", one.time.value}};
  };
  const auto bookmark = [](const BookmarkView& one) {
    return Json{{"id", one.id}, {"time_s", one.time.value}, {"note", one.note}};
  };
  return {{"kind", WordAt(status.kind, "live", "map", "replay")},
          {"read_only_because", status.read_only_because},
          {"unsaved_rulings", status.unsaved_rulings},
          {"judging", status.judging},
          {"questions", ListOf(status.questions, QuestionJson)},
          {"messages", ListOf(status.messages, message)},
          {"source_status", status.source_status},
          {"presence", ListOf(status.presence, presence)},
          {"tokens", ListOf(status.tokens, token)},
          {"time_s", status.time.value},
          {"duration_s", status.duration.value},
          {"playing", status.playing},
          {"speed", status.speed},
          {"timeline", ListOf(status.timeline, moment)},
          {"round_starts_s", ListOf(status.round_starts, [](Seconds time) { return time.value; })},
          {"bookmarks", ListOf(status.bookmarks, bookmark)}};
}

}  // namespace

std::string ViewToJson(const View& view) {
  const Situation& now = *view.situation;
  const auto ruling = [&](const Ruling& tried) {
    return Json::parse(record::RulingJson(now.game, now.state, tried));
  };
  Json json = StatusJson(now.game, view);
  json["viewer"] = NullOr(view.viewer.player, NameIn(now.game.players));
  json["situation"] = SituationJson(now);
  json["frozen"] = NullOr(view.frozen, SituationJson);
  json["ruler"] = NullOr(view.ruler, RulerJson);
  json["earlier_than"] = NullOr(view.earlier_than, StepJson);
  json["earlier"] = NullOr(view.earlier, SituationJson);
  json["preview"] = NullOr(view.preview, [&](const RulingPreview& preview) {
    return Json{{"ruling", NullOr(preview.ruling, ruling)}, {"refusal", preview.refusal}};
  });
  json["guides"] =
      NullOr(view.guides, [&](const Guides& all) { return GuidesJson(now.game, all); });
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace umpire::session
