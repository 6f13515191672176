#include "vision/survey/joined_views.h"

#include <algorithm>

namespace umpire::vision {
namespace {

using calibration::PieceInViews;

// An anchor that any view found out of its place may lie anywhere.
std::vector<PieceInViews> AnchorsIn(std::span<const CameraView> views) {
  std::vector<PieceInViews> anchors;
  for (std::size_t camera = 0; camera < views.size(); ++camera) {
    for (const calibration::AnchorEvidence& seen : views[camera].evidence.anchors) {
      auto known = std::ranges::find(anchors, seen.stated.marker, [](const PieceInViews& one) {
        return one.anchor->stated.marker;
      });
      if (known == anchors.end()) {
        known = anchors.insert(
            known,
            {.size = seen.stated.size, .height = calibration::kCardThickness, .anchor = seen});
      }
      known->readings.push_back({camera, seen.view});
      std::optional<Millimetres>& sigma = known->anchor->place_sigma;
      sigma = sigma && seen.place_sigma ? std::max(sigma, seen.place_sigma) : std::nullopt;
    }
  }
  return anchors;
}

std::vector<std::size_t> Dissenters(std::size_t views, std::span<const PieceInViews> pieces,
                                    const std::vector<bool>& disputed) {
  std::vector<std::size_t> dissenters;
  std::vector<int> against(views), agreed(views);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].anchor || !IsShared(pieces[i])) continue;
    for (const calibration::PieceReading& reading : pieces[i].readings)
      ++(disputed[i] ? against : agreed)[reading.camera];
  }
  for (std::size_t view = 0; view < views; ++view) {
    if (against[view] >= 3 && against[view] > agreed[view]) dissenters.push_back(view);
  }
  return dissenters;
}

}  // namespace

std::map<MarkerId, PieceInViews> PiecesIn(const TableModel& model,
                                          std::span<const CameraView> views) {
  std::map<MarkerId, PieceInViews> pieces;
  for (std::size_t camera = 0; camera < views.size(); ++camera) {
    for (const auto& [view, level, is_at_a_brink] : views[camera].shapes) {
      const Base* base = BaseWithMarker(model, view.marker);
      PieceInViews& piece = pieces[base != nullptr ? base->markers.front().id : view.marker];
      piece.is_at_a_brink =
          piece.is_at_a_brink || is_at_a_brink || (!piece.readings.empty() && level != piece.level);
      piece.level = level;
      piece.size = model.token_size;
      piece.height = calibration::kCardThickness;
      piece.readings.push_back({camera, view});
      if (base == nullptr) continue;
      piece.is_base = true;
      piece.size = base->marker_size.value_or(model.marker_size);
      piece.height = std::max(piece.height, base->height);
      piece.readings.back().at = std::ranges::find(base->markers, view.marker, &BaseMarker::id)->at;
      if (view.marker != piece.readings.front().view.marker)
        piece.glue_sigma = std::max(0.1_mm, base->tab_error.value_or(0_mm));
    }
  }
  return pieces;
}

PoseEstimate EstimateOf(const TableModel& model, MarkerId piece, const PieceInViews& seen,
                        const calibration::Footing& footing) {
  calibration::PlaceErrors errors = footing.errors;
  const TablePoint marker_at = ToTable(footing.pose, seen.readings.front().at);
  const Millimetres own =
      calibration::CircleBound(errors.own(0, 0), errors.own(0, 1), errors.own(1, 1));
  if (const Base* base = BaseWithMarker(model, piece))
    errors.AddCrookedTab(marker_at - footing.pose.at, base->tab_error.value_or(0_mm));
  return {.pose = footing.pose,
          .plus_minus = PlaceBound(errors),
          .own_plus_minus = own,
          .seen = {.marker = seen.readings.front().view.marker,
                   .pose = {marker_at, footing.pose.facing},
                   .height = footing.ground.Height() + seen.height,
                   .size = seen.size,
                   .facing_sigma = FromRadians(std::sqrt(errors.own(2, 2))),
                   .height_sigma = footing.ground.HeightSigma(),
                   .lift = footing.ground.Height() - seen.level,
                   .lift_sigma = footing.ground.HeightSigma()},
          .errors = errors};
}

std::optional<JoinedViews> JoinViews(const TableModel& model, std::span<const CameraView> views,
                                     const calibration::Relief& known) {
  std::vector<calibration::CameraToAdjust> cameras;
  for (const CameraView& view : views) cameras.push_back({view.fitted, view.evidence});
  std::vector<MarkerId> ids;
  std::vector<PieceInViews> pieces;
  for (auto& [id, piece] : PiecesIn(model, views)) {
    ids.push_back(id);
    pieces.push_back(std::move(piece));
  }
  std::ranges::move(AnchorsIn(views), std::back_inserter(pieces));
  std::optional<calibration::Bundle> bundle = AdjustBundle(cameras, pieces, known);
  if (!bundle) return std::nullopt;

  JoinedViews joined{.rig = bundle->rig,
                     .cameras = bundle->cameras,
                     .dissenters = Dissenters(views.size(), pieces, bundle->disputed),
                     .relief = bundle->relief};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto footing =
        bundle->disputed[i] ? std::nullopt : FindFooting(pieces[i], bundle->rig, bundle->relief);
    if (footing) joined.places[ids[i]] = EstimateOf(model, ids[i], pieces[i], *footing);
    if (footing && IsShared(pieces[i])) joined.shared.insert(ids[i]);
    if (!footing && IsShared(pieces[i])) joined.disputed.push_back(ids[i]);
  }
  return joined;
}

const Base* BaseWithMarker(const TableModel& model, MarkerId marker) {
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) {
      if (std::ranges::count(base.markers, marker, &BaseMarker::id) > 0) return &base;
    }
  }
  return nullptr;
}

}  // namespace umpire::vision
