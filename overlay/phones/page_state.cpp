#include "overlay/phones/page_state.h"

#include <ranges>

#include "overlay/phones/json.h"
#include "record/words.h"
#include "rules/game/march/layout.h"
#include "rules/game/play/contest.h"
#include "rules/game/queries/command.h"
#include "rules/table/measure.h"
#include "session/permissions.h"
#include "session/view/captions.h"

namespace umpire::overlay::phones {
namespace {

using session::Situation;

class GameWriter {
 public:
  GameWriter(const Situation& now, session::Viewer viewer)
      : now_(now),
        game_(now.game),
        state_(now.state),
        player_(viewer.player),
        side_(player_ ? SideOf(game_, state_, *player_) : std::nullopt) {}

  [[nodiscard]] Json Whole() const {
    constexpr std::size_t kRulingsSent = 20;
    const std::string score = session::ScoreCaption(now_);
    Json json{{"title", game_.title},
              {"width", game_.table.width.value},
              {"depth", game_.table.depth.value},
              {"seen", now_.LastStep()},
              {"turn", session::TurnCaption(now_) + (score.empty() ? "" : " · " + score)},
              {"yourTurn", player_ && state_.baton == player_ && state_.phase != Phase::kEnded},
              {"you", player_ ? Json(game_.players[*player_].name) : Json()},
              {"edge", side_ ? static_cast<int>(game_.sides[*side_].edge) : 0},
              {"scenery", Scenery()},
              {"units", Units()},
              {"offers", Offers()},
              {"contests", Contests()},
              {"march", March()},
              {"rulings", Json::array()},
              {"fouls", Json::array()}};
    for (const StepNumber step :
         now_.steps | std::views::reverse | std::views::take(kRulingsSent)) {
      json["rulings"].push_back(RulingOf(step, step == now_.Latest()));
    }
    if (now_.steps.empty()) json["rulings"].push_back(RulingOf(0, false));
    for (const StepNumber step :
         now_.open_fouls | std::views::reverse | std::views::take(kRulingsSent)) {
      json["fouls"].push_back(RulingOf(step, true));
    }
    return json;
  }

 private:
  [[nodiscard]] Json Scenery() const {
    Json list = Json::array();
    const auto add = [&](const std::string& name, const Outline& points, bool is_line,
                         session::Rgb colour) {
      list.push_back({{"name", name},
                      {"points", PointsJson(points)},
                      {"line", is_line},
                      {"colour", CssColour(colour)}});
    };
    for (const Feature& feature : game_.terrain)
      add(feature.name, feature.points, feature.is_line, session::ColourOf(feature));
    for (const Neutral& neutral : game_.neutrals) {
      if (!neutral.sector.empty())
        add(neutral.name, neutral.sector, false, session::palette::kNeutral);
    }
    for (const EntryPoint& entry : game_.entry_points) {
      if (entry.at) add(entry.name, {*entry.at}, true, session::palette::kNeutral);
    }
    for (const sets::TableMark& mark : now_.marks)
      add(mark.label, mark.points, mark.IsLine(), session::ColourOf(game_, mark));
    for (sets::TableMark mark : RingsOfLatestMove()) {
      if (mark.base) continue;
      mark.points.push_back(mark.points.front());
      const session::Rgb colour = session::ColourOf(game_, mark);
      add("", mark.points, true, colour);
      const TablePoint middle{game_.table.width / 2, game_.table.depth / 2};
      add(mark.label,
          {std::ranges::min(mark.points, {}, [&](TablePoint at) { return Distance(at, middle); })},
          true, colour);
    }
    return list;
  }

  [[nodiscard]] std::vector<sets::TableMark> RingsOfLatestMove() const {
    const Ruling& latest = now_.RulingAt(now_.Latest());
    if (!game_.rules.set || !now_.may_premeasure || !latest.length ||
        !state_.units[*latest.unit].move)
      return {};
    return sets::MarksForMove(game_, state_, *latest.unit, state_.units[*latest.unit].move->from);
  }

  [[nodiscard]] Json Outlines(UnitId unit, const std::vector<Pose>& poses) const {
    const std::vector<std::size_t> bases = BasesLeft(game_, state_, unit);
    Json list = Json::array();
    for (std::size_t i = 0; i < poses.size() && poses.size() == bases.size(); ++i) {
      Outline outline = OutlineOf(game_.units[unit].bases[bases[i]], poses[i]);
      // A round base needs far fewer corners on a phone.
      std::erase_if(outline, [stride = outline.size() / 16 + 1, count = std::size_t{0}](
                                 TablePoint) mutable { return count++ % stride != 0; });
      list.push_back(PointsJson(outline));
    }
    return list;
  }

  [[nodiscard]] Json Units() const {
    Json list = Json::array();
    for (const UnitId id : game_.units.Ids()) {
      const UnitState& unit = state_.units[id];
      if (unit.poses.empty()) continue;
      list.push_back({{"id", id.index},
                      {"name", game_.units[id].name},
                      {"colour", CssColour(session::ColourOf(game_, now_.AllegianceOf(id)))},
                      {"emblem", unit.side ? unit.side->index : 2},
                      {"hidden", unit.hidden},
                      {"bases", Outlines(id, PosesOf(unit.poses))}});
    }
    return list;
  }

  [[nodiscard]] Json RulingOf(StepNumber step, bool with_marks) const {
    const Ruling& ruling = now_.RulingAt(step);
    const bool is_fault = ruling.verdict != Verdict::kLegal;
    const Action* action = now_.ActionAt(step);
    std::string detail = is_fault ? ruling.summary : "";
    for (const Finding& note : ruling.notes) detail += (detail.empty() ? "" : " ") + note.text;
    Json json{{"step", step},
              {"badge", WordFor(BadgeOf(ruling))},
              {"headline", session::HeadlineOf(ruling)},
              {"detail", detail},
              {"mayAllow",
               is_fault && player_ && ruling.unit && state_.units[*ruling.unit].side != side_},
              {"die", player_ && action != nullptr && session::WithOwnDie(ruling, *action, 1)
                          ? ruling.dice.front().die.face
                          : 0},
              {"marks", nullptr}};
    if (with_marks && ruling.unit && now_.LastPlacing(*ruling.unit) == &ruling) {
      json["marks"] = {
          {"began", Outlines(*ruling.unit, ruling.began)},
          {"ended", Outlines(*ruling.unit, ruling.poses)},
          {"path", PointsJson(ruling.path)},
          {"remedy", is_fault && ruling.remedy ? Outlines(*ruling.unit, ruling.remedy->poses)
                                               : Json::array()}};
    }
    return json;
  }

  [[nodiscard]] Json Offers() const {
    Json list = Json::array();
    const auto offer = [&](const char* tap, const char* label) {
      list.push_back({{"tap", tap}, {"label", label}});
    };
    if (!player_ || state_.phase == Phase::kEnded) return list;
    if (state_.phase == Phase::kSetup) {
      if (state_.counters.empty() || state_.contact) offer("start", "Start the battle");
      return list;
    }
    if (state_.neutral_entry_round && state_.neutral_entry_round <= state_.round &&
        !state_.alignment_rolled) {
      offer("align", "The die for the neutrals' sides");
    }
    if (state_.baton.value_or(*player_) != *player_) return list;
    if (state_.phase == Phase::kArgument && std::ranges::count(state_.argued, *player_) == 0)
      offer("argue", "Make an Argument");
    if (!state_.baton || game_.rules.set) offer("next", "Next phase");
    if (state_.baton)
      offer("pass", PassWouldEndSegment(state_) ? "Pass, and end the segment" : "Pass the baton");
    return list;
  }

  [[nodiscard]] Json Contests() const {
    Json list = Json::array();
    for (const UnitId unit : game_.units.Ids()) {
      if (!side_ || state_.units[unit].side == side_ || !state_.units[unit].move) continue;
      const std::optional<ContestEligibility> chance = WhoMayContest(game_, state_, unit);
      if (!chance || chance->by.empty() || chance->path.size() < 2) continue;
      Json by = Json::array();
      for (const UnitId own : chance->by)
        by.push_back({{"id", own.index}, {"name", game_.units[own].name}});
      list.push_back({{"unit", unit.index},
                      {"name", game_.units[unit].name},
                      {"by", by},
                      {"path", PointsJson(chance->path)},
                      {"needsUmpire", chance->grounds.empty()}});
    }
    return list;
  }

  [[nodiscard]] Json CounterOf(CounterId id) const {
    const Counter& listed = game_.march.counters[id];
    const CounterState& counter = state_.counters[id];
    const bool is_own = listed.side == side_;
    std::string holds = now_.counters[id].face.contents;
    if (is_own) holds = listed.dummy ? "dummy" : UnitNames(game_, counter.units);
    Json roads = Json::array();
    for (const EntryId entry : now_.counters[id].steering) {
      roads.push_back({{"id", entry.index}, {"name", game_.entry_points[entry].name}});
    }
    return {{"id", id.index},
            {"label", now_.counters[id].face.label},
            {"own", is_own},
            {"holds", holds},
            {"colour", CssColour(session::ColourOf(game_, listed.side))},
            {"emblem", listed.side.index},
            {"place", PlaceOf(game_, counter)},
            {"rolls", std::ranges::count(now_.to_march, id) > 0},
            {"roads", roads},
            {"boundFor", counter.bound_for ? Json(counter.bound_for->index) : Json()}};
  }

  [[nodiscard]] Json March() const {
    if (game_.march.counters.empty()) return nullptr;
    const bool is_due = state_.phase == Phase::kSetup ||
                        (state_.phase != Phase::kEnded && state_.round > state_.marched_in_round);
    Json json{{"advice", session::MarchAdvice(now_)},
              {"due", side_ && is_due && !now_.to_march.empty()},
              {"opens", !state_.contact},
              {"counters", Json::array()},
              {"hexes", Json::array()}};
    for (const CounterId id : game_.march.counters.Ids()) json["counters"].push_back(CounterOf(id));
    const BoardLayout layout = LayOutBoard(game_);
    const auto add = [&](const std::string& name, HexPlace place, const char* sign) {
      json["hexes"].push_back({{"name", name}, {"q", place.q}, {"r", place.r}, {"sign", sign}});
    };
    constexpr std::array kSigns{"", "×", "+3", "–3"};
    for (const HexId id : game_.march.hexes.Ids()) {
      add(game_.march.hexes[id].name, layout.hexes[id],
          kSigns.at(static_cast<std::size_t>(game_.march.hexes[id].hazard)));
    }
    for (const EntryId id : game_.entry_points.Ids()) {
      if (layout.entries[id]) add(game_.entry_points[id].name, *layout.entries[id], "entry");
    }
    return json;
  }

  const Situation& now_;
  const Game& game_;
  const MatchState& state_;
  std::optional<PlayerId> player_;
  std::optional<SideId> side_;
};

}  // namespace

std::string GameJson(const Situation& now, session::Viewer viewer) {
  return JsonText(GameWriter(now, viewer).Whole());
}

std::string StatusJson(const session::View& view, const PageNews& news) {
  const Situation& now = *view.situation;
  const std::optional<PlayerId> player = view.viewer.player;
  const std::optional<SideId> side = player ? SideOf(now.game, now.state, *player) : std::nullopt;
  Json json{{"trouble", view.source_status},
            {"inPlay", view.kind != session::SessionKind::kReplay},
            {"ordersGiven", std::ranges::count(view.march_orders_given, side) > 0},
            {"notice", {{"id", news.notice_id}, {"text", news.notice}}},
            {"speech", {{"id", news.speech_id}, {"text", news.speech}}}};
  for (const char* list : {"seats", "questions", "excused", "lifted", "steps"})
    json[list] = Json::array();
  for (const PlayerId id : now.game.players.Ids()) {
    json["seats"].push_back({{"id", id.index},
                             {"name", now.game.players[id].name},
                             {"side", NameOf(now.game, now.game.players[id].owner)},
                             {"taken", std::ranges::count(news.seats_taken, id) > 0}});
  }
  for (const Question& question : view.questions) {
    Json answers = Json::array();
    for (const Answer& answer : question.answers) answers.push_back(answer.label);
    json["questions"].push_back({{"step", question.step},
                                 {"kind", static_cast<int>(question.kind)},
                                 {"text", question.text},
                                 {"answers", answers}});
    for (const StepNumber step : question.excused) json["excused"].push_back(step);
  }
  for (const auto& [base, presence] : view.presence) {
    if (presence == Presence::kInHand) json["lifted"].push_back(base.unit.index);
  }
  for (const session::Moment& moment : view.timeline) json["steps"].push_back(moment.step);
  return JsonText(json);
}

std::string RulerJson(const session::RulerView& ruler) {
  if (!ruler.gap)
    throw InputError(
        "This game forbids measuring before a move. Measure from a unit that has moved.");
  return JsonText(
      {{"between", ruler.ends[0].name + " to " + ruler.ends[1].name},
       {"figure", ruler.gap->figure},
       {"verdict", ruler.gap->verdict.empty()
                       ? ""
                       : "Critical Distance: " + record::LowerCase(ruler.gap->verdict) + "."},
       {"line", PointsJson({ruler.gap->span.from, ruler.gap->span.to})}});
}

}  // namespace umpire::overlay::phones
