#include "vision/tracking/event_reporter.h"

#include <fmt/core.h>

#include <algorithm>

namespace umpire::vision {
namespace {

// An arm may lie by a unit all evening, and the move of its other bases must still be told.
constexpr Seconds kLongestWaitForHands{4};

Seconds LatestArrival(PieceGroup group) {
  Seconds latest{-1e9};
  for (const PieceTrack& piece : group) {
    if (piece.HasArrived()) latest = std::max(latest, *piece.ArrivedAt());
  }
  return latest;
}

// A base whose tab is hidden at the end of a move has gone with the rest, if something stands where
// it then should.
void FollowHiddenBases(const FrameContext& context, PieceGroup group) {
  const auto leader = std::ranges::find_if(
      group, [](const PieceTrack& piece) { return piece.HasArrived() && piece.RestPose(); });
  if (leader == group.end()) return;
  const Located led = *leader->Place();
  for (PieceTrack& piece : group) {
    if (!piece.IsUnaccountedFor()) continue;
    const Pose pose = Follow(*piece.RestPose(), *leader->RestPose(), led.pose);
    const Footprint there(piece.Kind(), pose, led.seen.height, context.fitted.camera);
    if (!IsHandNear(context, there) && !AppearanceModel::IsPlainGround(context, there))
      piece.Assume(context, pose);
  }
}

bool IsBeingHandled(const FrameContext& context, PieceGroup group) {
  const bool waits_for_hands = context.Now() < LatestArrival(group) + kLongestWaitForHands;
  return std::ranges::any_of(group, [&](const PieceTrack& piece) {
    if (piece.HasArrived()) return false;
    if (piece.Whereabouts() == Presence::kInHand) return true;
    const std::optional<Footprint> footprint = piece.RestFootprint(context.fitted.camera);
    return waits_for_hands && footprint && IsHandNear(context, *footprint);
  });
}

event::UnitRested UnitAsItStands(PieceGroup group) {
  event::UnitRested rested{.unit = group.front().Kind().ref->unit};
  for (const PieceTrack& piece : group) {
    const std::optional<Located> place = piece.Place();
    if (!place) continue;
    if (rested.bases.empty()) rested.via = piece.Via();
    rested.bases.push_back({piece.Kind().ref->base, place->pose, place->plus_minus});
  }
  return rested;
}

}  // namespace

std::vector<PieceGroup> GroupsOf(std::vector<PieceTrack>& pieces) {
  std::vector<PieceGroup> groups;
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last = std::find_if(first + 1, pieces.end(), [&](const PieceTrack& piece) {
      return !first->Kind().ref || !piece.Kind().ref ||
             piece.Kind().ref->unit != first->Kind().ref->unit;
    });
    groups.emplace_back(first, last);
    first = last;
  }
  return groups;
}

std::string NameOfPiece(const TableModel& model, const PieceKind& kind) {
  if (!kind.ref) {
    const MarkerId marker = kind.base.markers.front().id;
    const auto token = std::ranges::find(model.tokens, marker, &Token::marker);
    return token != model.tokens.end() ? token->name
                                       : fmt::format("The card with marker {}", marker.value);
  }
  const TableUnit& unit = model.units[kind.ref->unit];
  return unit.bases.size() == 1 ? unit.name
                                : fmt::format("Base {} of {}", kind.ref->base + 1, unit.name);
}

void ReportArrival(const FrameContext& context, PieceGroup group, bool hurry, Notices& notices,
                   std::vector<TableEvent>& events) {
  if (std::ranges::none_of(group, &PieceTrack::HasArrived)) return;
  FollowHiddenBases(context, group);
  if (!hurry && IsBeingHandled(context, group)) return;
  if (const PieceTrack& first = group.front(); first.Kind().ref) {
    events.push_back({LatestArrival(group), UnitAsItStands(group)});
  } else {
    const Located place = *first.Place();
    events.push_back({LatestArrival(group), event::TokenRested{first.Kind().base.markers.front().id,
                                                               place.pose.at, place.plus_minus}});
  }
  for (PieceTrack& piece : group) {
    if (piece.ArrivedAloft()) {
      notices.Add(
          NameOfPiece(context.model, piece.Kind()) +
          " seems to stand above the table, so its place is less sure. If it is on a hill, give "
          "the hill and its height in the game file.");
    }
    if (piece.HasArrived()) piece.CommitArrival(context);
  }
}

void ReportDepartures(const FrameContext& context, PieceGroup group, Notices& notices,
                      std::vector<TableEvent>& events) {
  std::vector<std::size_t> bases;
  Seconds first_lift = context.Now();
  for (PieceTrack& piece : group) {
    if (!piece.IsOverdue(context.Now())) continue;
    const PieceKind& kind = piece.Kind();
    if (!kind.ref) {
      events.push_back({*piece.LiftedAt(), event::TokenTakenOff{kind.base.markers.front().id}});
    } else if (const auto at = piece.FindLikeness(context)) {
      notices.Add(
          NameOfPiece(context.model, kind) +
          " seems to have been put down where its marker cannot be read. Its move is judged "
          "once the camera can see the tab.");
      const calibration::Camera& camera = context.fitted.camera;
      const double nearer = 1 - GroundHeight(context.model.terrain, *at) / camera.height;
      piece.Assume(context, {camera.eye + (*at - camera.eye) * nearer, piece.RestPose()->facing});
      continue;
    } else {
      bases.push_back(kind.ref->base);
      first_lift = std::min(first_lift, *piece.LiftedAt());
    }
    piece.CommitDeparture();
  }
  if (!bases.empty())
    events.push_back({first_lift, event::BasesTakenOff{group.front().Kind().ref->unit, bases}});
}

}  // namespace umpire::vision
