#include "overlay/match/table/move_tool.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "overlay/match/ruling_headline.h"
#include "overlay/match/table/pieces_layer.h"
#include "overlay/match/table/ruling_layer.h"
#include "overlay/match/ui_commands.h"
#include "overlay/toolkit/keys.h"
#include "rules/game/play/turn.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

bool IsUnjudged(const MatchContext& context, const Carry& carry) {
  return carry.unjudged || !context.view.judging || context.state.phase == Phase::kSetup;
}

// Places that the unit falls onto when it is near: where it began, and where it should stop.
std::vector<UnitPoses> SnapTargets(const MatchContext& context, UnitId unit) {
  std::vector<UnitPoses> targets;
  const Ruling* last = context.now.LastPlacing(unit);
  if (last != nullptr && std::ranges::count(context.now.faults, last->step) > 0) {
    if (RemedyIsNewPlace(*last)) targets.push_back(PosesAt(context.now, unit, last->remedy->poses));
  }
  targets.push_back(MoveOrigin(context.state, unit));
  return targets;
}

UnitPoses CarriedPoses(const MatchContext& context, const TableCanvas& canvas, TablePoint mouse) {
  const Carry& carry = *context.work.carry;
  UnitPoses poses = context.state.units[carry.unit].poses;
  if (poses.empty()) {
    if (BasesLeft(context.game, context.state, carry.unit).empty()) return {};
    const Placement placement{.at = mouse,
                              .facing = Bearing(HomeFacing(context, carry.unit) + carry.turned)};
    return ResolvePlacement(context.game, context.state, carry.unit, placement);
  }
  const std::size_t leader = std::min(carry.only_base.value_or(0), poses.size() - 1);
  const Pose from = poses[leader].pose;
  const Pose to{mouse + carry.grip, Bearing(from.facing + carry.turned)};
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (!carry.only_base || i == leader)
      poses[i] = {poses[i].base, MoveRigidlyWith(poses[i].pose, from, to)};
  }
  if (carry.only_base || carry.turned != 0_deg || !carry.followers.empty() ||
      IsUnjudged(context, carry))
    return poses;
  for (const UnitPoses& target : SnapTargets(context, carry.unit)) {
    if (!target.empty() && Distance(target.front().pose.at, to.at) < canvas.LengthOf(5)) {
      return target;
    }
  }
  return poses;
}

// Where another unit of the group comes to, when the one in hand is at `lead`.
UnitPoses FollowerPoses(const MatchContext& context, UnitId follower, Pose lead) {
  const Pose was = context.state.units[context.work.carry->unit].poses.front().pose;
  UnitPoses poses = context.state.units[follower].poses;
  for (PlacedBase& placed : poses) placed.pose = MoveRigidlyWith(placed.pose, was, lead);
  return poses;
}

Action ActionOf(const MatchContext& context, UnitId unit, const UnitPoses& poses) {
  const Carry& carry = *context.work.carry;
  Placement placement{.at = poses.front().pose.at, .facing = poses.front().pose.facing};
  if (poses.size() > 1) placement = {.bases = PosesOf(poses)};
  if (IsUnjudged(context, carry)) return action::Place{unit, placement};
  if (MoveOrigin(context.state, unit).empty()) return action::Deploy{unit, placement};
  action::Move move{unit, placement};
  if (carry.waypoints.empty()) return move;
  const TableVector aside = context.state.units[unit].poses.front().pose.at -
                            context.state.units[carry.unit].poses.front().pose.at;
  move.via = carry.waypoints;
  for (TablePoint& waypoint : *move.via) waypoint = waypoint + aside;
  return move;
}

Degrees TurnAskedFor(const TableCanvas& canvas) {
  const ImGuiIO& io = ImGui::GetIO();
  double clicks = canvas.Held() ? -io.MouseWheel : 0;
  if (Pressed('e')) ++clicks;
  if (Pressed('q')) --clicks;
  return (io.KeyShift ? 1_deg : 15_deg) * clicks;
}

void PreviewMove(const MatchContext& context, const TableCanvas& canvas, const Action& action,
                 const UnitPoses& poses) {
  const Carry& carry = *context.work.carry;
  const TablePoint at = poses.front().pose.at;
  const UnitPoses origin = MoveOrigin(context.state, carry.unit);
  std::vector<TablePoint> path;
  if (std::holds_alternative<action::Move>(action)) {
    path = carry.waypoints;
    path.insert(path.begin(), origin.front().pose.at);
    path.push_back(at);
  }
  Colour ink = ColourOf(context.game, context.now.AllegianceOf(carry.unit));
  if (!IsUnjudged(context, carry)) {
    context.inquiry.preview = action;
    if (context.view.preview && context.view.preview->ruling) {
      const std::optional<Ruling>& ruling = context.view.preview->ruling;
      ink = ColourOf(BadgeOf(*ruling));
      if (FindRule(*ruling, Rule::kDetour) != nullptr) path = ruling->path;
      std::string words(WordFor(BadgeOf(*ruling)));
      if (ruling->length) words += " · " + FormatLength(*ruling->length, context.game.display);
      if (!ruling->findings.empty())
        words += fmt::format(" · {}", NameOf(ruling->findings[0].rule));
      std::ranges::replace(words, '-', ' ');
      canvas.Label(at, words,
                   {.ink = colour::kBackground,
                    .fill = ink,
                    .font = Font::kStrong,
                    .pivot = {0, 1},
                    .shift = {Px(22), -Px(16)}});
    }
  }
  canvas.Path(path, {ink, 2, true});
  for (const TablePoint waypoint : carry.waypoints) canvas.Dot(waypoint, 3, ink);
  DrawBases(canvas, context.game, carry.unit, poses, {ink, 2.5F}, Faded(ink, 0.35F));
}

void FollowMouse(const MatchContext& context, const TableCanvas& canvas) {
  Carry& carry = *context.work.carry;
  carry.turned += TurnAskedFor(canvas);
  const std::optional<TablePoint> mouse = canvas.Mouse();
  const UnitPoses poses = mouse ? CarriedPoses(context, canvas, *mouse) : UnitPoses{};
  if (poses.empty()) {
    if (carry.dragged && !canvas.Held()) context.work.carry.reset();
    return;
  }
  if (canvas.RightClicked() || Pressed('w')) carry.waypoints.push_back(poses.front().pose.at);
  if (Pressed(Key::kBackspace) && !carry.waypoints.empty()) carry.waypoints.pop_back();
  const Action action = ActionOf(context, carry.unit, poses);
  PreviewMove(context, canvas, action, poses);
  std::vector<Action> actions{action};
  for (const UnitId follower : carry.followers) {
    const UnitPoses following = FollowerPoses(context, follower, poses.front().pose);
    if (following.empty()) continue;
    DrawBases(canvas, context.game, follower, following, {colour::kAccent, 2},
              Faded(colour::kAccent, 0.25F));
    actions.push_back(ActionOf(context, follower, following));
  }
  if (!(carry.dragged ? canvas.Released() : canvas.Clicked())) return;
  if (poses != context.state.units[carry.unit].poses) {
    for (const Action& each : actions) context.Do(each);
  }
  context.work.group.clear();
  context.work.carry.reset();
  context.work.unit.reset();
}

}  // namespace

void MoveTool::Use(const MatchContext& context, TableCanvas& canvas) {
  if (context.work.carry) return FollowMouse(context, canvas);
  if (canvas.Clicked() && ImGui::GetIO().KeyCtrl) box_from_ = canvas.Mouse();
  box_from_ ? PickGroup(context, canvas) : SelectOrGrab(context, canvas);
}

// A click adds a unit or takes it out, and a drag adds all whose first base is in its box.
void MoveTool::PickGroup(const MatchContext& context, const TableCanvas& canvas) {
  const TablePoint from = *box_from_, to = canvas.Mouse().value_or(from);
  const Outline box{from, {to.x, from.y}, to, {from.x, to.y}};
  canvas.Stroke(box, {colour::kAccent, 1.5F, true});
  if (canvas.Held()) return;
  box_from_.reset();
  std::vector<UnitId>& group = context.work.group;
  const auto add = [&](UnitId unit) {
    const bool stands = !context.state.units[unit].poses.empty();
    if (stands && MayMoveOnScreen(context, unit) && std::ranges::count(group, unit) == 0) {
      group.push_back(unit);
    }
  };
  if (const std::optional<UnitId> selected = std::exchange(context.work.unit, {})) add(*selected);
  if (Distance(from, to) < canvas.LengthOf(4)) {
    const std::optional<UnitId> unit = context.now.UnitNear(to, canvas.LengthOf(6));
    if (unit && std::erase(group, *unit) == 0) add(*unit);
    return;
  }
  for (const UnitId unit : context.state.units.Ids()) {
    const UnitPoses& poses = context.state.units[unit].poses;
    if (!poses.empty() && Encloses(box, poses.front().pose.at)) add(unit);
  }
}

void MoveTool::SelectOrGrab(const MatchContext& context, TableCanvas& canvas) {
  const std::optional<TablePoint> mouse = canvas.Mouse();
  if (!canvas.Held()) grasped_.reset();
  if (!mouse) return;
  if (canvas.Clicked()) {
    const std::optional<UnitId> unit = context.now.UnitNear(*mouse, canvas.LengthOf(6));
    context.work.unit = unit;
    context.work.step.reset();
    std::vector<UnitId>& group = context.work.group;
    if (std::ranges::count(group, unit) == 0) group.clear();
    if (!unit || !MayMoveOnScreen(context, *unit)) return;
    const UnitPoses& poses = context.state.units[*unit].poses;
    grasped_ = {.unit = *unit, .dragged = true, .followers = group};
    std::erase(grasped_->followers, *unit);
    if (ImGui::GetIO().KeyShift && poses.size() > 1 && group.empty()) {
      const auto away = [&](const PlacedBase& placed) { return Distance(placed.pose.at, *mouse); };
      grasped_->only_base = std::ranges::min_element(poses, {}, away) - poses.begin();
    }
    grasped_->grip = poses[grasped_->only_base.value_or(0)].pose.at - *mouse;
  } else if (grasped_) {
    grasped_->turned += TurnAskedFor(canvas);
    if (grasped_->turned != 0_deg || ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(3))) {
      context.work.carry = std::exchange(grasped_, std::nullopt);
    }
  } else if (canvas.Held()) {
    canvas.PanWithMouse();
  }
}

std::string CarryHint(const MatchContext& context) {
  const Carry& carry = *context.work.carry;
  return fmt::format("{} to {} it. Q and E turn it.{} Esc gives up.",
                     carry.dragged ? "Let go" : "Click",
                     IsUnjudged(context, carry) ? "place" : "move",
                     IsUnjudged(context, carry) ? "" : " W sets a waypoint.");
}

}  // namespace umpire::overlay
