#include "rules/interpreter/token_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/game/queries/command.h"
#include "rules/history/history.h"
#include "rules/interpreter/baton.h"
#include "rules/interpreter/late_sighting.h"
#include "rules/interpreter/seen_poses.h"
#include "rules/vocabulary/lengths.h"

namespace umpire {
namespace {

// A card that is brushed by a sleeve has not been put down anew.
constexpr Millimetres kTokenNudge{20};

// Players often clear the token away before they take off what it hit.
constexpr Seconds kImpactLingers{15};

}  // namespace

void TokenReader::Rested(const event::TokenRested& token, Seconds time,
                         std::optional<Seconds> there_since, bool judging) {
  const Game& game = sink_.GetHistory().GetGame();
  for (const EntryId entry : game.entry_points.Ids()) {
    if (game.entry_points[entry].marker == token.marker) {
      ReadCard(entry, token.at);
      return;
    }
  }
  for (const ObjectiveId id : game.objectives.Ids()) {
    if (game.objectives[id].marker != token.marker) continue;
    // Once play has begun it stays where it was, however it is knocked.
    if (game.objectives[id].at && sink_.GetHistory().State().phase != Phase::kSetup) return;
    Game amended = game;
    amended.objectives[id].at = token.at;
    return sink_.AmendGame(std::move(amended));
  }
  const auto before = lying_.find(token.marker);
  if (before != lying_.end() && Distance(before->second.at, token.at) < kTokenNudge) return;
  TakenOff(token.marker, time);
  lying_[token.marker] = token;

  if (token.marker == game.tokens.baton) {
    if (first_view_) ReadBaton(token, time, there_since);
    return;
  }
  const auto kind = std::ranges::find(game.tokens.impacts, token.marker, &ImpactToken::marker);
  const bool is_new = first_view_ && there_since.value_or(time) > *first_view_;
  if (kind != game.tokens.impacts.end() && judging) ReadImpact(*kind, token, time, is_new);
}

void TokenReader::TakenOff(MarkerId marker, Seconds time) {
  lying_.erase(marker);
  for (Shot& shot : shots_) {
    if (shot.impact.token.marker == marker && !shot.lifted) shot.lifted = time;
  }
  std::erase_if(shots_, [&](const Shot& shot) {
    return shot.lifted && *shot.lifted + 2 * kImpactLingers < time;
  });
}

void TokenReader::ReadFirstView(Seconds time) {
  first_view_ = time;
  const History& history = sink_.GetHistory();
  const auto marker = history.GetGame().tokens.baton;
  if (!marker || !lying_.contains(*marker)) return;
  const event::TokenRested baton = lying_.at(*marker);
  // In a resumed match, a baton that has not moved since it was last seen says nothing new.
  if (history.State().phase == Phase::kSetup ||
      PlayerAtSeat(history.GetGame(), baton.at) != SeatLastPassedTo()) {
    ReadBaton(baton, time, std::nullopt);
  }
}

std::vector<Impact> TokenReader::ImpactsAt(Seconds time) const {
  std::vector<Impact> impacts;
  for (const Shot& shot : shots_) {
    if (!shot.lifted || time <= *shot.lifted + kImpactLingers) impacts.push_back(shot.impact);
  }
  return impacts;
}

std::map<MarkerId, TablePoint> TokenReader::Lying() const {
  std::map<MarkerId, TablePoint> places;
  for (const auto& [marker, token] : lying_) places[marker] = token.at;
  return places;
}

void TokenReader::ReadCard(EntryId entry, TablePoint card) {
  const History& history = sink_.GetHistory();
  const Game& game = history.GetGame();
  const EntryPoint& known = game.entry_points[entry];
  const TablePoint at = OntoNearestEdge(game.table, card);
  if (!known.at || history.State().phase == Phase::kSetup) {
    Game amended = game;
    amended.entry_points[entry].at = at;
    sink_.AmendGame(std::move(amended));
  } else if (Distance(*known.at, at) > kTokenNudge) {
    sink_.Mention(fmt::format(
        "The card of {} has moved. The entry point stays at {}, where it was when the game began.",
        known.name, FormatPoint(*known.at, game.display)));
  }
}

void TokenReader::ReadBaton(const event::TokenRested& baton, Seconds time,
                            std::optional<Seconds> there_since) {
  const History& history = sink_.GetHistory();
  const auto player = PlayerAtSeat(history.GetGame(), baton.at);
  if (!player) return;
  if (history.State().phase == Phase::kSetup) {
    sink_.TakeSeen(action::Start{}, time, baton.plus_minus);
    const auto holder = history.State().baton;
    if (holder && holder != player) {
      const auto& players = history.GetGame().players;
      sink_.Mention(
          fmt::format("The baton is at the seat of {}, but {} moves first. Give it to {}, or set "
                      "rules.first_player in the game file.",
                      players[*player].name, players[*holder].name, players[*holder].name));
    }
  } else if (history.State().baton && history.State().baton != player) {
    const action::Pass pass{.to = player};
    const auto next = there_since ? FirstStepSince(history, *there_since, {}) : std::nullopt;
    sink_.TakeSeen(next ? WithBenefitOfDoubt(history, {*next, pass}, pass) : Action(pass), time,
                   baton.plus_minus);
  }
}

void TokenReader::ReadImpact(const ImpactToken& kind, const event::TokenRested& token, Seconds time,
                             bool is_new) {
  const History& history = sink_.GetHistory();
  const Table& table = history.GetGame().table;
  const auto [x, y] = token.at;
  const bool on_table = x >= 0_mm && y >= 0_mm && x <= table.width && y <= table.depth;
  if (history.State().phase == Phase::kSetup || !on_table || IsParked(table, token.at)) return;
  shots_.push_back({.impact = {kind, token.at}});
  if (is_new) {
    sink_.TakeSeen(action::Fire{.by = kind.side, .at = token.at, .radius = kind.radius}, time,
                   token.plus_minus);
  }
}

std::optional<PlayerId> TokenReader::SeatLastPassedTo() const {
  const History& history = sink_.GetHistory();
  std::optional<PlayerId> seat = FirstPlayer(history.GetGame());
  for (const StepNumber step : history.PlayOrder()) {
    const auto* pass = std::get_if<action::Pass>(history.ActionAt(step));
    if (pass != nullptr && pass->to && history.StepAt(step).origin == Origin::kCamera) {
      seat = pass->to;
    }
  }
  return seat;
}

}  // namespace umpire
