#include "overlay/match/march_board.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"
#include "rules/game/march/counters.h"

namespace umpire::overlay {
namespace {

constexpr Millimetres kHexRadius = 50_mm;

Outline HexOutline(TablePoint centre, double share) {
  Outline corners;
  for (int i = 0; i < 6; ++i) {
    corners.push_back(ToTable({centre, 60_deg * i}, {0_mm, kHexRadius * share}));
  }
  return corners;
}

TableVector HexOffset(HexPlace place) {
  return {kHexRadius * std::sqrt(3.) * (place.q + place.r / 2.), kHexRadius * 1.5 * place.r};
}

std::string WhereaboutsOf(const Game& game, const CounterState& counter, const CounterFace& face) {
  const auto entry = [&](EntryId id) { return game.entry_points[id].name; };
  std::string words(PlaceOf(game, counter));
  if (counter.status == CounterStatus::kBox) words = "in the box";
  if (counter.status == CounterStatus::kOnRoad) words = "on " + words;
  if (counter.status == CounterStatus::kArrived && counter.bound_for) {
    words += " at " + entry(*counter.bound_for);
  } else if (face.destination) {
    words += " · advanced guard for " + entry(*face.destination);
  }
  if (counter.misses_turn) words += " · misses a turn";
  if (!face.contents.empty()) words += " · " + face.contents;
  return words;
}

// A disc or a triangle in the side's colour, with the last word of its label: its number.
void DrawCounter(const MatchContext& context, const TableCanvas& canvas, CounterId id,
                 ImVec2 centre, float radius) {
  const SideId side = context.game.march.counters[id].side;
  const std::string& label = context.now.counters[id].face.label;
  const std::string number = label.substr(label.rfind(' ') + 1);
  ImDrawList& list = canvas.List();
  if (context.state.counters[id].status == CounterStatus::kEngaged) {
    list.AddCircle(centre, radius * 1.3F, colour::kIllegal, 0, Px(3));
  }
  DrawEmblem(list, centre, side.index == 0 ? radius : radius * 1.1F, context.game, side);
  const WithFont font(radius > Px(13) ? Font::kStrong : Font::kSmall);
  const ImVec2 lower(0, side.index == 0 ? 0 : radius * 0.3F);
  DrawText(list, centre + lower - SizeOf(number) * 0.5F, colour::kBackground, number);
}

}  // namespace

TablePoint MarchBoardView::CentreOf(HexPlace place) const {
  return TablePoint{} + (HexOffset(place) - origin_);
}

void MarchBoardView::LayOut(const Game& game) {
  layout_ = LayOutBoard(game);
  std::vector<TableVector> offsets{};
  for (const HexPlace place : layout_->hexes) offsets.push_back(HexOffset(place));
  for (const std::optional<HexPlace>& place : layout_->entries) {
    if (place) offsets.push_back(HexOffset(*place));
  }
  if (offsets.empty()) offsets.emplace_back();
  const auto [west, east] = std::ranges::minmax(offsets, {}, &TableVector::x);
  const auto [south, north] = std::ranges::minmax(offsets, {}, &TableVector::y);
  const TableVector margin{kHexRadius * 2, kHexRadius * 1.8};
  origin_ = TableVector{west.x, south.y} - margin;
  extent_ = TableVector{east.x, north.y} + margin - origin_;
}

void MarchBoardView::DrawRoads(const Game& game) const {
  for (const Route& route : game.march.routes) {
    std::vector<TablePoint> road;
    road.reserve(route.hexes.size() + 1);
    for (const HexId hex : route.hexes) road.push_back(CentreOf(layout_->hexes[hex]));
    if (const auto& end = layout_->entries[route.to]) road.push_back(CentreOf(*end));
    // The two sides' roads run side by side where they share hexes.
    const Millimetres aside = canvas_.LengthOf(route.side.index == 0 ? 1.5F : -1.5F);
    for (TablePoint& point : road) point = point + TableVector{aside, aside * 0.4};
    canvas_.Path(road, {ColourOf(game, route.side), 1.5F});
  }
}

void MarchBoardView::DrawHexes(const Game& game) const {
  constexpr std::array kHazards{"", "×", "+3", "–3"};
  for (const HexId id : game.march.hexes.Ids()) {
    const Outline hex = HexOutline(CentreOf(layout_->hexes[id]), 0.95);
    canvas_.Fill(hex, colour::kRaised);
    canvas_.Stroke(hex, {colour::kLine, 1});
  }
  DrawRoads(game);
  for (const HexId id : game.march.hexes.Ids()) {
    const Hex& hex = game.march.hexes[id];
    const TablePoint centre = CentreOf(layout_->hexes[id]);
    const auto start = std::ranges::find(game.march.routes, id,
                                         [](const Route& route) { return route.hexes.front(); });
    if (start != game.march.routes.end()) {
      canvas_.Stroke(HexOutline(centre, 0.92), {ColourOf(game, start->side), 2});
    }
    if (hex.hazard != Hazard::kNone) {
      canvas_.Fill(HexOutline(centre, 0.8), colour::kAccent);
      const std::string_view sign = kHazards.at(static_cast<std::size_t>(hex.hazard));
      const WithFont font(Font::kSmall);
      DrawText(canvas_.List(), canvas_.ToScreen(centre) - SizeOf(sign) * 0.5F, colour::kBackground,
               sign);
    } else if (start != game.march.routes.end() || kHexRadius > canvas_.LengthOf(30)) {
      canvas_.Label(centre, hex.name, {.ink = colour::kMuted, .fill = colour::kRaised});
    }
  }
  for (const EntryId id : game.entry_points.Ids()) {
    if (!layout_->entries[id]) continue;
    const TablePoint centre = CentreOf(*layout_->entries[id]);
    canvas_.Fill(HexOutline(centre, 0.95), colour::kGround);
    canvas_.Stroke(HexOutline(centre, 0.95), {colour::kText, 2});
    // The name runs towards the middle of the board, and so keeps off the road.
    const auto across =
        static_cast<float>(std::clamp(4 * (centre.x / extent_.x) - 1.5, 0.15, 0.85));
    canvas_.Label(centre, game.entry_points[id].name,
                  {.fill = Faded(colour::kBackground, 0.9F), .pivot = {across, 0.5F}});
  }
}

void MarchBoardView::DrawCounters(const MatchContext& context) const {
  const MarchBoard& march = context.game.march;
  const float hex = Px(1) * static_cast<float>(kHexRadius / canvas_.LengthOf(1));
  // Those in a box, or at an entry point, stand in a small row on the outer side of its hex.
  std::map<HexPlace, std::vector<CounterId>> rows;
  for (const CounterId id : march.counters.Ids()) {
    const CounterState& counter = context.state.counters[id];
    if (counter.hex) {
      DrawCounter(context, canvas_, id, canvas_.ToScreen(CentreOf(layout_->hexes[*counter.hex])),
                  std::max(hex * 0.66F, Px(10)));
    } else if (counter.status == CounterStatus::kBox) {
      rows[layout_->hexes[march.counters[id].start]].push_back(id);
    } else if (counter.status == CounterStatus::kArrived && counter.bound_for) {
      if (const auto& place = layout_->entries[*counter.bound_for]) rows[*place].push_back(id);
    }
  }
  for (const auto& [place, counters] : rows) {
    const TablePoint centre = CentreOf(place);
    const float radius = Px(10), pitch = radius * 2.4F;
    ImVec2 at = canvas_.ToScreen(centre) +
                ImVec2(-pitch * static_cast<float>(counters.size() - 1) / 2,
                       (hex + radius * 1.3F) * (centre.y > extent_.y / 2 ? -1.F : 1.F));
    for (const CounterId id : counters) {
      DrawCounter(context, canvas_, id, at, radius);
      at.x += pitch;
    }
  }
}

void MarchBoardView::Draw(const MatchContext& context, ImVec2 size) {
  if (!layout_) LayOut(context.game);
  canvas_.Begin(extent_.x, extent_.y, size);
  if (canvas_.Held()) canvas_.PanWithMouse();
  DrawHexes(context.game);
  DrawCounters(context);
  canvas_.End();
}

void DrawCounterList(const MatchContext& context) {
  const Game& game = context.game;
  Heading("Approach march");
  Hint(fmt::format("Turns marched: {}. {}", context.state.march_turns,
                   context.state.contact ? "There is contact." : "No contact yet."));
  Hint("Ending on × misses a turn. On +3 or –3, go that many hexes forward or back.");
  if (!context.InReplay()) {
    const bool by_key = context.work.popup == Popup::kNone && Pressed(' ');
    if (Button("Roll and march", {.primary = true, .key = "Space"}) || by_key) {
      context.Do(action::March{});
    }
    ImGui::SameLine();
    if (Button("Steer or type dice")) context.Edit({action::March{}});
  }
  ImGui::BeginChild("Counters");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(8), Px(3)});
  for (const CounterId id : game.march.counters.Ids()) {
    const CounterFace& face = context.now.counters[id].face;
    Emblem(game, game.march.counters[id].side);
    Text(face.label, colour::kText, Font::kStrong);
    Hint(WhereaboutsOf(game, context.state.counters[id], face));
    ImGui::Spacing();
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace umpire::overlay
