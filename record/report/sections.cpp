#include "record/report/sections.h"

#include <fmt/core.h>

#include <algorithm>

#include "record/actions/vocabulary.h"
#include "record/report/maps.h"
#include "record/words.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/words.h"

namespace umpire::record {
namespace {

std::string RoundName(int round) { return round == 0 ? "Set-up" : fmt::format("Round {}", round); }
std::string ClockOf(const Ruling& ruling) { return ruling.time ? FormatClock(*ruling.time) : ""; }

std::string RoundStepAndTime(const PlayedStep& played) {
  const Ruling& ruling = *played.ruling;
  return fmt::format("{} · step {}{}{}", RoundName(played.round), ruling.step,
                     ruling.time ? " · " : "", ClockOf(ruling));
}

Html VerdictBadge(const Ruling& ruling) {
  return {R"(<span class="badge {}">{}{}</span>)",
          {NameOf(ruling.verdict), ruling.overruled ? "ruled " : "", NameOf(ruling.verdict)}};
}

std::string DiceRolled(const Ruling& ruling) {
  std::string text;
  for (const DieUsed& used : ruling.dice) {
    text += fmt::format("{}{}: {}{}", text.empty() ? "Dice for " : ", ", used.purpose,
                        used.die.face, used.die.by_program ? " (rolled by Umpire)" : "");
  }
  return text.empty() ? text : text + ".";
}

Html StepRow(const Ruling& ruling) {
  Html row("<tr><td class=\"n\">{}<td class=\"n\">{}<td>{}",
           {ruling.step, ClockOf(ruling), ruling.summary});
  if (IsDisputed(ruling))
    row.Add(R"( <a href="#step-{}">{}</a>)", {ruling.step, VerdictBadge(ruling)});
  std::string aside = DiceRolled(ruling);
  for (const Finding& note : ruling.notes) aside += " " + note.text;
  if (!aside.empty()) row.Add(R"(<div class="soft">{}</div>)", {aside});
  row.Add("\n");
  return row;
}

// The map shows where units were placed, and who moves next shows in the moves.
bool IsWorthTelling(const PlayedStep& played) {
  const Ruling& ruling = *played.ruling;
  if (IsDisputed(ruling) || !ruling.notes.empty()) return true;
  if (std::holds_alternative<action::Place>(*played.action)) return played.round > 0;
  if (FindRule(*played.ruling, Rule::kObjective) != nullptr) return true;
  return !std::holds_alternative<action::Pass>(*played.action) &&
         !std::holds_alternative<action::Next>(*played.action);
}

Html StepsOfRound(const RoundOfPlay& round) {
  Html html;
  Html rows;
  Phase phase = Phase::kSetup;
  const auto end_phase = [&] {
    if (rows.IsEmpty()) return;
    if (phase != Phase::kSetup && phase != Phase::kTurn) {
      html.Add("<h4>{} {}</h4>", {NameOf(phase), IsMovement(phase)        ? "movement"
                                                 : phase == Phase::kEnded ? ""
                                                                          : "phase"});
    }
    html.Add("<table class=\"steps\">{}</table>\n", {rows});
    rows = {};
  };
  for (const PlayedStep& played : round.steps) {
    if (played.phase != phase) end_phase();
    phase = played.phase;
    if (IsWorthTelling(played)) rows += StepRow(*played.ruling);
  }
  end_phase();
  return html;
}

Html ArgumentCard(const PlayedStep& played, const std::string& by, const char* colour,
                  const std::string& text, const action::Chance& chance) {
  const Ruling& ruling = *played.ruling;
  Html outcome = VerdictBadge(ruling);
  if (ruling.succeeded) {
    const char* word = *ruling.succeeded ? "succeeded" : "failed";
    outcome = {R"(<span class="badge {}">{}</span>)", {word, word}};
  }
  std::string how =
      fmt::format("Rated {}. {}", kStrengthWords[chance.strength], DiceRolled(ruling));
  std::ranges::replace(how, '_', ' ');
  return {
      "<article class=\"card army {}\"><p class=\"over\">{}</p><h3>{}</h3>{}"
      "<p>{} <span class=\"soft\">{}</span></p></article>\n",
      {colour, RoundStepAndTime(played), by,
       text.empty() ? Html("<p>{}</p>", {ruling.summary})
                    : Html("<blockquote>{}</blockquote>", {text}),
       outcome, chance.succeeds ? "By the umpire's word." : how}};
}

Html CallCard(const Game& game, const PlayedStep& played, const Html& close_up) {
  const Ruling& ruling = *played.ruling;
  Html details;
  for (const Finding& finding : ruling.findings) {
    details.Add(
        R"(<li>{} <span class="soft">Rule {}{}.</span>)",
        {finding.text, SectionOf(finding.rule), finding.in_doubt ? ", too close to call" : ""});
  }
  for (const Finding& note : ruling.notes) details.Add(R"(<li class="soft">{})", {note.text});
  const bool has_headline = ruling.findings.size() > 1 && ruling.remedy;
  details = {"{}<ul>{}</ul>",
             {has_headline ? Html("<p><b>{}</b></p>", {ruling.remedy->text}) : Html(), details}};
  if (ruling.plus_minus && *ruling.plus_minus > 0_mm) {
    details.Add(R"(<p class="soft">Measured to within {}.</p>)",
                {FormatLength(*ruling.plus_minus, game.display)});
  }
  if (const auto& overruled = ruling.overruled) {
    details.Add("<p>First judged {}; the umpire ruled it {}{}{}</p>",
                {NameOf(overruled->was), NameOf(ruling.verdict),
                 overruled->reason.empty() ? "." : ": ", overruled->reason});
  }
  return {
      "<article class=\"card call\" id=\"step-{}\">{}<div><p>{} <span class=\"over\">{}</span></p>"
      "<h3>{}</h3>{}</div></article>\n",
      {ruling.step, close_up, VerdictBadge(ruling), RoundStepAndTime(played), ruling.summary,
       details}};
}

}  // namespace

Html RoundsSection(const ReportSource& source) {
  Html html = MapKey();
  for (const RoundOfPlay& round : source.play.rounds) {
    html.Add(
        "<h3 id=\"round-{}\">{}</h3>\n{}{}",
        {round.number, RoundName(round.number), RoundMap(source.game, round), StepsOfRound(round)});
  }
  return html;
}

Html ArgumentsSection(const ReportSource& source) {
  const Game& game = source.game;
  Html cards;
  for (const PlayedStep& played : source.play.steps) {
    if (const auto* argue = std::get_if<action::Argue>(played.action)) {
      const Player& player = game.players[argue->player];
      cards += ArgumentCard(played, player.name, ColourOf(game, player.owner), argue->text,
                            argue->chance);
    } else if (const auto* trouble = std::get_if<action::Trouble>(played.action)) {
      cards += ArgumentCard(played, "Trouble", "", trouble->text, trouble->chance);
    }
  }
  return cards.IsEmpty() ? cards : Html(R"(<div class="cards">{}</div>)", {cards});
}

Html DisputesSection(const ReportSource& source) {
  Html cards;
  if (const Ruling& on_game = source.history.RulingAt(0); IsDisputed(on_game)) {
    cards += CallCard(source.game, {.ruling = &on_game}, {});
  }
  for (const PlayedStep& played : source.play.steps) {
    if (!IsDisputed(*played.ruling)) continue;
    const StepNumber step = played.ruling->step;
    cards += CallCard(source.game, played,
                      CloseUp(source.game, source.history.CorrectedStateAfter(step), played,
                              source.match.Picture(step)));
  }
  return cards;
}

Html PenaltiesSection(const ReportSource& source) {
  Html rows;
  Html unpaid;
  for (const SideId side : source.game.sides.Ids()) {
    const std::string& name = source.game.sides[side].name;
    for (const PlayedStep& played : source.play.steps) {
      const Points change = played.owed_after[side] - played.owed_before[side];
      if (change == Points{}) continue;
      rows.Add("<tr><td>{}<td>{}<td>{}<td class=\"n\">{}{}<td class=\"n\">{}\n",
               {name, RoundStepAndTime(played), played.ruling->summary,
                change > Points{} ? "+" : "−", Abs(change).value, played.owed_after[side].value});
    }
    if (const Points owed = source.history.State().owed[side]; owed > Points{}) {
      unpaid.Add("<p><b>{} still owes {}.</b></p>", {name, CountInWords(owed.value, "point")});
    }
  }
  if (rows.IsEmpty()) return {};
  return {
      "<p class=\"soft\">A side that harms a neutral owes twice the points of its casualties, and "
      "pays by retiring its own units.</p><table><tr><th>Side<th>When<th>What happened"
      "<th class=\"n\">Points<th class=\"n\">Owed\n{}</table>{}",
      {rows, unpaid.IsEmpty() ? Html("<p>Every penalty was paid.</p>", {}) : unpaid}};
}

Html CorrectionsSection(const ReportSource& source) {
  const History& history = source.history;
  Html rows;
  for (StepNumber step = 1; step <= history.LastStep(); ++step) {
    if (std::holds_alternative<Action>(history.StepAt(step).command)) continue;
    const Ruling& ruling = history.OriginalRulingAt(step);
    Html aside;
    if (ruling.target && std::holds_alternative<correction::Insert>(history.StepAt(step).command)) {
      aside.Add("Put in before step {}.", {*ruling.target});
    } else if (ruling.target && *ruling.target < step) {
      aside.Add("Step {} first read: {}",
                {*ruling.target, history.OriginalRulingAt(*ruling.target).summary});
    }
    rows.Add("<tr><td class=\"n\">{}<td class=\"n\">{}<td>{}<div class=\"soft\">{}</div>\n",
             {step, ClockOf(ruling), ruling.summary, aside});
  }
  return rows.IsEmpty() ? rows : Html(R"(<table class="steps">{}</table>)", {rows});
}

Html EvidenceSection(const ReportSource& source) {
  Html figures;
  for (const Evidence& evidence : source.match.KeptEvidence()) {
    figures.Add(
        "<figure class=\"card\"><img src=\"{}\" alt=\"{}\"><figcaption><p class=\"over\">{} · "
        "after step {}</p>{}</figcaption></figure>\n",
        {Html::PictureUrl(evidence.picture), evidence.caption, FormatClock(evidence.time),
         evidence.after_step, evidence.caption});
  }
  Html rows;
  for (const Bookmark& bookmark : source.match.Bookmarks()) {
    rows.Add("<tr><td class=\"n\">{}<td>{}\n", {FormatClock(bookmark.time), bookmark.note});
  }
  Html html;
  if (!figures.IsEmpty()) html.Add(R"(<div class="cards">{}</div>)", {figures});
  if (!rows.IsEmpty()) html.Add(R"(<h4>Bookmarks</h4><table class="steps">{}</table>)", {rows});
  return html;
}

}  // namespace umpire::record
