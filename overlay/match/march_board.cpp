#include "overlay/match/march_board.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"
#include "rules/game/march/counters.h"
#include "session/view/captions.h"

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

// Its die in the last march turn, if it rolled one.
std::optional<Die> LastDieOf(const Situation& now, CounterId counter) {
  for (const StepNumber step : std::views::reverse(now.steps)) {
    const Ruling& ruling = now.RulingAt(step);
    if (ruling.action != action::March::kName || ruling.verdict == Verdict::kIllegal) continue;
    const auto used = std::ranges::find(ruling.dice, counter, &DieUsed::counter);
    return used != ruling.dice.end() ? std::optional(used->die) : std::nullopt;
  }
  return std::nullopt;
}

// As large as fits in a hex of this radius, and with no box round it.
void WriteInHex(const TableCanvas& canvas, ImVec2 centre, float radius, std::string_view text,
                Colour ink) {
  const WithFont font(Font::kSmall);
  NeedGlyphs(text);
  const float scale =
      std::min({1.F, radius * 1.5F / SizeOf(text).x, radius * 0.85F / ImGui::GetFontSize()});
  const ImVec2 low = centre - SizeOf(text) * (scale / 2);
  canvas.List().AddText(ImGui::GetFont(), ImGui::GetFontSize() * scale, low, ink, text.data(),
                        text.data() + text.size());
  Annotate(AnnotationKind::kText, text, low, low + SizeOf(text) * scale);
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
  const float radius = Px(1) * static_cast<float>(kHexRadius / canvas_.LengthOf(1));
  for (const HexId id : game.march.hexes.Ids()) {
    const Hex& hex = game.march.hexes[id];
    const TablePoint centre = CentreOf(layout_->hexes[id]);
    const auto start = std::ranges::find(game.march.routes, id,
                                         [](const Route& route) { return route.hexes.front(); });
    if (start != game.march.routes.end()) {
      canvas_.Stroke(HexOutline(centre, 0.92), {ColourOf(game, start->side), 2});
    }
    const ImVec2 at = canvas_.ToScreen(centre);
    if (hex.hazard == Hazard::kNone) {
      canvas_.Fill(HexOutline(centre, 0.74), colour::kRaised);
      WriteInHex(canvas_, at, radius, hex.name, colour::kText);
    } else {
      canvas_.Fill(HexOutline(centre, 0.86), colour::kAccent);
      const ImVec2 apart(0, radius * 0.34F);
      WriteInHex(canvas_, at - apart, radius * 0.9F, hex.name, colour::kBackground);
      WriteInHex(canvas_, at + apart, radius, kHazards.at(static_cast<std::size_t>(hex.hazard)),
                 colour::kBackground);
    }
  }
  for (const EntryId id : game.entry_points.Ids()) {
    if (!layout_->entries[id]) continue;
    const TablePoint centre = CentreOf(*layout_->entries[id]);
    canvas_.Fill(HexOutline(centre, 0.95), colour::kGround);
    canvas_.Stroke(HexOutline(centre, 0.95), {colour::kText, 2});
    // The name stands beside its hex, towards the middle of the board unless hexes lie that way.
    const TableVector in = extent_ * 0.5 - (centre - TablePoint{});
    ImVec2 way =
        Abs(in.x) > Abs(in.y) ? ImVec2(in.x > 0_mm ? 1 : -1, 0) : ImVec2(0, in.y > 0_mm ? -1 : 1);
    const TablePoint beside = centre + TableVector{kHexRadius * way.x, -kHexRadius * way.y} * 2;
    const auto is_in_the_way = [&](HexPlace hex) {
      return Distance(CentreOf(hex), beside) < kHexRadius * 1.1;
    };
    if (std::ranges::any_of(layout_->hexes, is_in_the_way)) way = way * -1;
    canvas_.Label(centre, game.entry_points[id].name,
                  {.pivot = ImVec2(0.5F, 0.5F) - way * 0.5F, .shift = way * radius});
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
  Paragraph(session::MarchAdvice(context.now), colour::kAccent);
  for (const SideId side : context.view.march_orders_given)
    Hint(game.sides[side].name + " has given its orders by phone.");
  const MatchState& state = context.state;
  const bool in_setup = state.phase == Phase::kSetup;
  if (!context.InReplay()) {
    if (in_setup && state.contact && Button("Start the battle", {.primary = true, .width = -1})) {
      context.Do(action::Start{});
    }
    const bool is_due = in_setup
                            ? !state.contact
                            : state.round > state.marched_in_round && !context.now.to_march.empty();
    if (!in_setup && !is_due &&
        Button("Back to the table", {.primary = true, .key = "B", .width = -1})) {
      context.work.march_board = false;
    }
    const bool by_key = context.work.popup == Popup::kNone && Pressed(' ');
    if (Button("Roll and march", {.primary = is_due, .key = "Space"}) || by_key) {
      context.Do(action::March{});
    }
    SameLineIfRoom(ButtonWidth("Steer or type dice"));
    if (Button("Steer or type dice")) context.Edit({action::March{}});
  }
  Hint(fmt::format(
      "Turns marched: {}. Ending on × misses a turn; on +3 or –3, go that many hexes on or back.",
      state.march_turns));
  ImGui::BeginChild("Counters");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {Px(8), Px(3)});
  for (const CounterId id : game.march.counters.Ids()) {
    const CounterFace& face = context.now.counters[id].face;
    if (const std::optional<Die> die = LastDieOf(context.now, id)) {
      const ImVec2 at =
          ImGui::GetCursorScreenPos() + ImVec2(ImGui::GetContentRegionAvail().x - Px(14), Px(10));
      DrawDie(*ImGui::GetWindowDrawList(), at, Px(20), die->face);
      Annotate(AnnotationKind::kText, fmt::format("{} rolled {}", face.label, die->face), at, at);
    }
    Emblem(game, game.march.counters[id].side);
    Text(face.label, colour::kText, Font::kStrong);
    Hint(WhereaboutsOf(game, context.state.counters[id], face));
    ImGui::Spacing();
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace umpire::overlay
