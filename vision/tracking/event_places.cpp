#include "vision/tracking/event_places.h"

#include "rules/vocabulary/overloaded.h"
#include "vision/survey/landmarks.h"

namespace umpire::vision {

std::vector<MarkerId> PiecesOf(const TableModel& model, const TableEvent& event) {
  std::vector<MarkerId> pieces;
  std::visit(
      Overloaded{[&](const event::UnitRested& rested) {
                   for (const SeenBase& seen : rested.bases)
                     pieces.push_back(PieceOf(model, {rested.unit, seen.base}));
                 },
                 [&](const event::BasesTakenOff& taken) {
                   for (const std::size_t base : taken.bases)
                     pieces.push_back(PieceOf(model, {taken.unit, base}));
                 },
                 [&](const event::TokenRested& token) { pieces = {token.marker}; },
                 [&](const event::TokenTakenOff& token) { pieces = {token.marker}; },
                 [&](const event::BaseUnreadable& one) { pieces = {PieceOf(model, one.base)}; },
                 [&](const event::BaseReadable& one) { pieces = {PieceOf(model, one.base)}; },
                 [](event::FirstViewRead) {}},
      event.what);
  return pieces;
}

std::map<MarkerId, BoundedPose> PlacesOf(const TableModel& model, const TableEvent& event) {
  std::map<MarkerId, BoundedPose> places;
  if (const auto* token = std::get_if<event::TokenRested>(&event.what))
    places[token->marker] = {{token->at}, token->plus_minus};
  if (const auto* rested = std::get_if<event::UnitRested>(&event.what)) {
    for (const SeenBase& seen : rested->bases)
      places[PieceOf(model, {rested->unit, seen.base})] = {seen.pose, seen.plus_minus};
  }
  return places;
}

void SetPlaces(const TableModel& model, const std::map<MarkerId, BoundedPose>& places,
               TableEvent& event) {
  if (auto* token = std::get_if<event::TokenRested>(&event.what);
      token != nullptr && places.contains(token->marker)) {
    token->at = places.at(token->marker).pose.at;
    token->plus_minus = places.at(token->marker).plus_minus;
  }
  auto* rested = std::get_if<event::UnitRested>(&event.what);
  if (rested == nullptr) return;
  for (SeenBase& seen : rested->bases) {
    const auto place = places.find(PieceOf(model, {rested->unit, seen.base}));
    if (place == places.end()) continue;
    if (Distance(seen.pose.at, place->second.pose.at) > 3_mm) rested->via.reset();
    seen = {seen.base, place->second.pose, place->second.plus_minus};
  }
}

void UpdateLandmarks(const TableModel& model, const TableEvent& event,
                     std::vector<Anchor>& landmarks) {
  for (const MarkerId piece : PiecesOf(model, event)) {
    std::erase_if(landmarks, [&](const Anchor& one) { return one.marker == piece; });
  }
  const auto* rested = std::get_if<event::UnitRested>(&event.what);
  if (rested == nullptr) return;
  for (const SeenBase& seen : rested->bases) {
    const Base& base = model.units[rested->unit].bases[seen.base];
    if (GroundHeight(model.terrain, seen.pose.at) + base.height > kHighestLandmark) continue;
    landmarks.push_back({base.markers.front().id,
                         {ToTable(seen.pose, base.markers.front().at), seen.pose.facing},
                         base.marker_size.value_or(model.marker_size)});
  }
}

}  // namespace umpire::vision
