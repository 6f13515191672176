#include "vision/tracking/reporter.h"

#include <fmt/core.h>

#include <algorithm>

namespace umpire::vision {
namespace {

// An arm may lie by a unit all evening, and the move of its other bases must still be told.
constexpr Seconds kLongestWaitForHands{4};

Seconds LatestArrival(PieceGroup group) {
  Seconds latest{-1e9};
  for (const Piece& piece : group) {
    if (piece.HasArrived()) latest = std::max(latest, *piece.ArrivedAt());
  }
  return latest;
}

// A base whose tab is hidden at the end of a move has gone with the rest, if something stands where
// it then should.
void FollowHiddenBases(const Glance& glance, PieceGroup group) {
  const auto leader = std::ranges::find_if(
      group, [](const Piece& piece) { return piece.HasArrived() && piece.RestPose(); });
  if (leader == group.end()) return;
  const Located led = *leader->Place();
  for (Piece& piece : group) {
    if (!piece.IsUnaccountedFor()) continue;
    const Pose pose = Follow(*piece.RestPose(), *leader->RestPose(), led.pose);
    const Footprint there(piece.Kind(), pose, led.seen.height, glance.fitted.camera);
    if (!IsHandNear(glance, there) && !Portrait::IsPlainGround(glance, there))
      piece.Assume(glance, pose);
  }
}

bool IsBeingHandled(const Glance& glance, PieceGroup group) {
  const bool waits_for_hands = glance.Now() < LatestArrival(group) + kLongestWaitForHands;
  return std::ranges::any_of(group, [&](const Piece& piece) {
    if (piece.HasArrived()) return false;
    if (piece.Whereabouts() == Presence::kInHand) return true;
    const std::optional<Footprint> footprint = piece.RestFootprint(glance.fitted.camera);
    return waits_for_hands && footprint && IsHandNear(glance, *footprint);
  });
}

event::UnitRested UnitAsItStands(PieceGroup group) {
  event::UnitRested rested{.unit = group.front().Kind().ref->unit};
  for (const Piece& piece : group) {
    const std::optional<Located> place = piece.Place();
    if (!place) continue;
    if (rested.bases.empty()) rested.via = piece.Via();
    rested.bases.push_back({piece.Kind().ref->base, place->pose, place->plus_minus});
  }
  return rested;
}

}  // namespace

std::vector<PieceGroup> GroupsOf(std::vector<Piece>& pieces) {
  std::vector<PieceGroup> groups;
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last = std::find_if(first + 1, pieces.end(), [&](const Piece& piece) {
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

void ReportArrival(const Glance& glance, PieceGroup group, bool hurry, Notices& notices,
                   std::vector<TableEvent>& events) {
  if (std::ranges::none_of(group, &Piece::HasArrived)) return;
  FollowHiddenBases(glance, group);
  if (!hurry && IsBeingHandled(glance, group)) return;
  if (const Piece& first = group.front(); first.Kind().ref) {
    events.push_back({LatestArrival(group), UnitAsItStands(group)});
  } else {
    const Located place = *first.Place();
    events.push_back({LatestArrival(group), event::TokenRested{first.Kind().base.markers.front().id,
                                                               place.pose.at, place.plus_minus}});
  }
  for (Piece& piece : group) {
    if (piece.ArrivedAloft()) {
      notices.Add(
          NameOfPiece(glance.model, piece.Kind()) +
          " seems to stand above the table, so its place is less sure. If it is on a hill, give "
          "the hill and its height in the game file.");
    }
    if (piece.HasArrived()) piece.CommitArrival(glance);
  }
}

void ReportDepartures(const Glance& glance, PieceGroup group, Notices& notices,
                      std::vector<TableEvent>& events) {
  std::vector<std::size_t> bases;
  Seconds first_lift = glance.Now();
  for (Piece& piece : group) {
    if (!piece.IsOverdue(glance.Now())) continue;
    const PieceKind& kind = piece.Kind();
    if (!kind.ref) {
      events.push_back({*piece.LiftedAt(), event::TokenTakenOff{kind.base.markers.front().id}});
    } else if (const auto at = piece.FindLikeness(glance)) {
      notices.Add(
          NameOfPiece(glance.model, kind) +
          " seems to have been put down where its marker cannot be read. Its move is judged "
          "once the camera can see the tab.");
      const calibration::Camera& camera = glance.fitted.camera;
      const double nearer = 1 - GroundHeight(glance.model.terrain, *at) / camera.height;
      piece.Assume(glance, {camera.eye + (*at - camera.eye) * nearer, piece.RestPose()->facing});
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
