#include "record/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "record/report/armies.h"
#include "record/report/sections.h"
#include "record/report/style.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

struct ReportSection {
  const char* id;
  const char* heading;
  Html (*write)(const ReportSource&);
  const char* if_empty;  // Null leaves an empty section out.
};

constexpr ReportSection kReportSections[] = {
    {"armies", "The armies", ArmiesSection, nullptr},
    {"rounds", "Round by round", RoundsSection, nullptr},
    {"arguments", "Arguments", ArgumentsSection, "No Arguments were recorded."},
    {"calls", "Disputed calls", DisputesSection, "No call was disputed."},
    {"penalties", "Penalties", PenaltiesSection, "Neither side earned a penalty."},
    {"corrections", "Corrections", CorrectionsSection, nullptr},
    {"kept", "Measurements and bookmarks", EvidenceSection, nullptr}};

Html HeadlineFigures(const ReportSource& source) {
  std::size_t moves = 0;
  std::size_t disputed = 0;
  std::optional<Seconds> last_time;
  for (const PlayedStep& played : source.play.steps) {
    moves += std::holds_alternative<action::Move>(*played.action) ? 1 : 0;
    disputed += IsDisputed(*played.ruling) ? 1 : 0;
    last_time = std::max(last_time, played.ruling->time);
  }
  const auto& units = source.history.State().units;
  Html figures;
  const auto add = [&](std::size_t count, const char* one, const char* many) {
    figures.Add("<div><b>{}</b>{}</div>", {count, count == 1 ? one : many});
  };
  add(source.play.rounds.back().number, "round", "rounds");
  add(moves, "move", "moves");
  add(disputed, "disputed call", "disputed calls");
  add(std::ranges::count(units, UnitStatus::kRemoved, &UnitState::status), "unit gone",
      "units gone");
  const MatchState& state = source.history.State();
  if (!state.scores.empty())
    figures.Add(
        "<div><b>{} to {}</b>for objectives</div>",
        {std::to_string(ScoreOf(state, SideId{0})), std::to_string(ScoreOf(state, SideId{1}))});
  if (last_time) figures.Add("<div><b>{}</b>on the clock</div>", {FormatClock(*last_time)});
  return figures;
}

// "31 December 2026".
std::string DateInWords(const std::string& iso) {
  constexpr std::array kMonths{"January",   "February", "March",    "April",
                               "May",       "June",     "July",     "August",
                               "September", "October",  "November", "December"};
  unsigned year = 0, month = 0, day = 0;
  if (std::sscanf(iso.c_str(), "%4u-%2u-%2u", &year, &month, &day) != 3 || month - 1 > 11)
    return "";
  return fmt::format("{} {} {}", day, kMonths.at(month - 1), year);
}

// Who won is the players' word. The losses are counted.
Html ResultOfGame(const ReportSource& source) {
  const Game& game = source.game;
  const MatchState& state = source.history.State();
  std::string result = "The game has not been ended.";
  for (const PlayedStep& played : source.play.steps) {
    const auto* end = std::get_if<action::End>(played.action);
    if (end == nullptr || played.ruling->verdict == Verdict::kIllegal) continue;
    result = fmt::format("{} in round {}.", end->drawn ? "Drawn" : "Ended, with no winner named,",
                         state.round);
    if (end->winner) {
      result = fmt::format("{} won in round {}.", game.sides[*end->winner].name, state.round);
    }
  }
  IdVector<Side, Points> lost(game.sides.size());
  for (const UnitId id : game.units.Ids()) {
    const UnitState& unit = state.units[id];
    const double share = unit.status == UnitStatus::kRemoved
                             ? 1
                             : static_cast<double>(unit.lost_bases.size()) /
                                   static_cast<double>(game.units[id].bases.size());
    if (unit.side) lost[*unit.side] += game.units[id].points * share;
  }
  return {R"(<p class="result"><b>{}</b> Points lost: {} {}, {} {}.</p>)",
          {result, game.sides.front().name, lost.front().value, game.sides.back().name,
           lost.back().value}};
}

Html PageHeader(const ReportSource& source, const std::string& title) {
  const Game& game = source.game;
  const std::string date = DateInWords(source.match.DateBegun());
  return {
      R"(<p class="over">Battle report{}</p><h1>{}</h1>
<p class="versus"><b class="{}">{}</b> against <b class="{}">{}</b></p>{}
<p class="soft">On a table of {} by {}, with {}.</p>
<div class="figures">{}</div>)",
      {date.empty() ? "" : " · " + date, title, ColourOf(game, SideId{0}), game.sides.front().name,
       ColourOf(game, SideId{1}), game.sides.back().name, ResultOfGame(source),
       FormatLength(game.table.width, game.display), FormatLength(game.table.depth, game.display),
       RulesInWords(game),

       HeadlineFigures(source)}};
}

}  // namespace

std::string BattleReport(const Match& match) {
  const History history = match.LoadHistory();
  const ReportSource source{match, history, history.GetGame(), GroupByRound(history)};
  const std::string title =
      source.game.title.empty() ? match.File().stem().string() : source.game.title;
  Html links;
  Html sections;
  for (const auto& [id, heading, write, if_empty] : kReportSections) {
    Html body = write(source);
    if (body.IsEmpty() && (if_empty == nullptr || source.game.rules.set)) continue;
    if (body.IsEmpty()) body.Add(R"(<p class="soft">{}</p>)", {if_empty});
    links.Add(R"(<a href="#{}">{}</a>)", {id, heading});
    sections.Add("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", {id, heading, body});
  }
  const Html page(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{}: battle report</title>
{}</head>
<body><header>{}<nav>{}</nav></header>
<main>{}</main>
<footer>Kept by Umpire. Steps are numbered as in the match's log. North is up on every map.</footer>
</body></html>
)",
                  {title, Html(kReportStyle, {}), PageHeader(source, title), links, sections});
  return page.Markup();
}

bool IsBattleReport(std::string_view start) {
  return start.starts_with("<!DOCTYPE html>") &&
         start.find(": battle report</title>") != std::string_view::npos;
}

}  // namespace umpire::record
