#include "overlay/setup/table_map.h"

#include <algorithm>
#include <utility>

#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/scenery.h"
#include "overlay/toolkit/widgets.h"
#include "rules/game/play/apply.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/table_edits.h"

namespace umpire::overlay::setup {
namespace {

constexpr float kGrip = 9;

void DrawAnchorPlaces(const TableCanvas& canvas, const Game& game) {
  for (const Anchor& anchor : AnchorsOf(game)) {
    const Millimetres half = anchor.size / 2;
    canvas.Fill(Outline{ToTable(anchor.pose, {-half, -half}), ToTable(anchor.pose, {half, -half}),
                        ToTable(anchor.pose, {half, half}), ToTable(anchor.pose, {-half, half})},
                Faded(colour::kBackground, 0.6F));
    canvas.Label(anchor.pose.at, std::to_string(anchor.marker.value),
                 {.ink = colour::kMuted, .fill = 0});
  }
}

void DrawSeats(const TableCanvas& canvas, const Game& game) {
  for (const Player& player : game.players) {
    if (!player.seat) continue;
    DrawEmblem(canvas.List(), canvas.ToScreen(*player.seat), Px(7), game, player.owner);
    const bool below = player.seat->y > game.table.depth / 2;
    canvas.Label(*player.seat, "Seat: " + player.name,
                 {.ink = ColourOf(game, player.owner),
                  .pivot = {0.5F, below ? 0.F : 1.F},
                  .shift = {0, Px(below ? 12 : -12)}});
  }
}

}  // namespace

void BeginTableMap(TableCanvas& canvas, const Game& game, const session::Picture* picture,
                   std::optional<Millimetres> level) {
  const Table& table = game.table;
  canvas.Begin(table.width, table.depth);
  canvas.DrawGround(game.display);
  const IdVector<Feature> plateau{
      {.points = {{}, {table.width, 0_mm}, {table.width, table.depth}, {0_mm, table.depth}},
       .height = level.value_or(0_mm)}};
  const bool over_picture =
      picture != nullptr && canvas.DrawPicture(*picture, level ? plateau : game.terrain);
  if (!over_picture) DrawAnchorPlaces(canvas, game);
  DrawScenery(canvas, game, over_picture);
  if (game.rules.set) {
    for (const sets::TableMark& mark : sets::StandingMarks(game, InitialState(game)))
      DrawMark(canvas, game, mark);
  }
  DrawSeats(canvas, game);
}

bool IsUnderMouse(const TableCanvas& canvas, TablePoint point) {
  return canvas.Mouse() && Distance(*canvas.Mouse(), point) <= canvas.LengthOf(kGrip);
}

std::optional<std::size_t> SideUnderMouse(const TableCanvas& canvas, const Outline& outline,
                                          bool is_line) {
  for (std::size_t end = 1; end < outline.size() + (is_line ? 0 : 1); ++end) {
    const TablePoint from = outline[end - 1];
    const TableVector side = outline[end % outline.size()] - from;
    const TableVector to_mouse = *canvas.Mouse() - from;
    const Millimetres length = Length(side);
    if (length == 0_mm) continue;
    const Millimetres along = to_mouse.x * (side.x / length) + to_mouse.y * (side.y / length);
    if (IsUnderMouse(canvas, from + side * std::clamp(along / length, 0., 1.))) return end;
  }
  return std::nullopt;
}

void DrawHandle(const TableCanvas& canvas, TablePoint point) {
  const float radius = IsUnderMouse(canvas, point) ? 6 : 4;
  canvas.Dot(point, radius + 1.5F, colour::kBackground);
  canvas.Dot(point, radius, colour::kAccent);
}

void OutlineTool::Begin(bool is_line, std::optional<Millimetres> width) {
  *this = {};
  width_ = width;
  tracing_ = true;
  is_line_ = is_line || width;
}

std::optional<Outline> OutlineTool::DrawControls() {
  Paragraph(
      is_line_
          ? "Draw along it with the button held; or click from one end to the other."
          : "Draw round it with the button held; or click corner by corner, and end on the first.");
  Hint("A right click takes back the last corner. The wheel zooms, and a right drag pans.");
  if (refused_) Banner(Tone::kWarning, "This crosses itself, or has no size. Take back a corner.");
  const bool enough = corners_.size() >= (is_line_ ? 2U : 3U);
  const bool finished =
      Button("Finish", {.primary = true,
                        .disabled_because = enough ? "" : "It needs more corners.",
                        .key = "Enter"});
  ImGui::SameLine();
  if (Button("Cancel", {.key = "Esc"}) || Pressed(Key::kEscape)) *this = {};
  return tracing_ && enough && (finished || Pressed(Key::kEnter)) ? Finish() : std::nullopt;
}

std::optional<Outline> OutlineTool::Trace(const TableCanvas& canvas, const Table& table) {
  table_ = table;
  if (std::optional<Outline> drawn = FollowHand(canvas)) return drawn;
  if (!corners_.empty() && (canvas.RightClicked() || Pressed(Key::kBackspace))) {
    corners_.pop_back();
    refused_ = false;
  }
  const bool on_first = !is_line_ && corners_.size() > 2 && IsUnderMouse(canvas, corners_.front());
  const bool on_last = !corners_.empty() && IsUnderMouse(canvas, corners_.back());
  if (canvas.Clicked() && on_first) return Finish();
  if (canvas.Clicked() && !on_last)
    corners_.push_back(session::SnapToTable(table, *canvas.Mouse()));

  if (!is_line_ && corners_.size() > 2) canvas.Fill(corners_, Faded(colour::kAccent, 0.15F));
  if (corners_.size() > 1) canvas.Path(corners_, {colour::kAccent});
  if (!corners_.empty() && canvas.Mouse() && drawn_.empty()) {
    canvas.Line(corners_.back(), session::SnapToTable(table, *canvas.Mouse()),
                {colour::kAccent, 1.5F, true});
  }
  for (const TablePoint corner : corners_) DrawHandle(canvas, corner);
  return std::nullopt;
}

std::optional<Outline> OutlineTool::Stop() {
  std::optional<Outline> outline = tracing_ ? Finish() : std::nullopt;
  *this = {};
  return outline;
}

std::optional<Outline> OutlineTool::FollowHand(const TableCanvas& canvas) {
  if (canvas.Mouse() && canvas.Held() &&
      (!drawn_.empty() || (canvas.Clicked() && corners_.empty()))) {
    const TablePoint at = session::SnapToTable(table_, *canvas.Mouse());
    if (drawn_.empty() || Distance(at, drawn_.back()) > canvas.LengthOf(3)) drawn_.push_back(at);
    canvas.Path(drawn_, {colour::kAccent});
    return std::nullopt;
  }
  const Outline drawn = std::exchange(drawn_, {});
  const bool is_a_click = std::ranges::all_of(
      drawn, [&](TablePoint at) { return Distance(at, drawn.front()) < canvas.LengthOf(12); });
  if (is_a_click) return std::nullopt;
  corners_ = drawn;
  // A hand overshoots its start, and would make the outline cross itself.
  const auto start = [&](TablePoint at) { return Distance(at, drawn.front()); };
  if (!is_line_) {
    const auto nearest = std::ranges::min_element(corners_.begin() + std::ssize(corners_) / 2,
                                                  corners_.end(), {}, start);
    if (start(*nearest) < canvas.LengthOf(20)) corners_.erase(nearest, corners_.end());
  }
  corners_ = session::Simplified(corners_, is_line_, canvas.LengthOf(3));
  return Finish();
}

std::optional<Outline> OutlineTool::Finish() {
  Outline outline = width_ ? session::Widened(table_, corners_, *width_) : corners_;
  refused_ = !session::IsValidOutline(outline, is_line_ && !width_);
  if (refused_) return std::nullopt;
  tracing_ = false;
  return outline;
}

void OutlineTool::HoldWhole(const TableCanvas& canvas, const Outline& outline) {
  grip_ = outline.front() - *canvas.Mouse();
}

bool OutlineTool::Reshape(const TableCanvas& canvas, const Table& table, Outline& outline,
                          bool is_line) {
  const auto corner =
      std::ranges::find_if(outline, [&](TablePoint each) { return IsUnderMouse(canvas, each); });
  const auto index = static_cast<std::size_t>(corner - outline.begin());
  Outline changed = outline;
  if (!canvas.Held() || held_ >= outline.size()) held_.reset();
  if (!canvas.Held()) grip_.reset();
  const bool dragging = canvas.Mouse() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2));
  if (corner != outline.end() && canvas.RightClicked()) {
    session::EraseAt(changed, index);
  } else if (corner != outline.end() && canvas.Clicked()) {
    held_ = index;
  } else if (canvas.Clicked()) {
    held_ = SideUnderMouse(canvas, outline, is_line);
    if (held_)
      changed.insert(changed.begin() + static_cast<std::ptrdiff_t>(*held_),
                     session::SnapToTable(table, *canvas.Mouse()));
  } else if (held_ && dragging) {
    changed[*held_] = session::SnapToTable(table, *canvas.Mouse());
  } else if (grip_ && dragging) {
    changed = session::ShiftedOnTable(table, outline, *canvas.Mouse() + *grip_ - outline.front());
  }
  if (changed != outline && session::IsValidOutline(changed, is_line)) outline = changed;
  if (changed.size() != outline.size()) held_.reset();

  if (outline.size() > 1 && is_line) canvas.Path(outline, {colour::kAccent});
  if (outline.size() > 2 && !is_line) canvas.Stroke(outline, {colour::kAccent});
  for (const TablePoint each : outline) DrawHandle(canvas, each);
  return held_.has_value();
}

}  // namespace umpire::overlay::setup
