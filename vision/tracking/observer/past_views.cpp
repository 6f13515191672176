#include "vision/tracking/observer/past_views.h"

#include <algorithm>
#include <ranges>

#include "vision/tracking/observer/appearance_model.h"

namespace umpire::vision {
namespace {

constexpr Seconds kBetweenPastViews{1.5};
constexpr std::size_t kMostPastViews = 10;
constexpr Seconds kOnlyAMoment{3};

}  // namespace

void PastViews::Offer(Seconds time, const IlluminationField& light) {
  if (!views_.empty() && time < views_.back().time + kBetweenPastViews) return;
  views_.push_back({time, light.balanced});
  if (views_.size() <= kMostPastViews) return;
  // The one whose going leaves the least gap for its age.
  const auto gap_for_age = [&](int i) {
    return (views_[i + 1].time - views_[i - 1].time) / (time - views_[i].time);
  };
  const int last = static_cast<int>(views_.size()) - 1;
  views_.erase(views_.begin() + std::ranges::min(std::views::iota(1, last), {}, gap_for_age));
}

ArrivalTimes PastViews::DateArrival(const FrameContext& context, const Footprint& piece) const {
  const IlluminationField& light = context.background.Light();
  const auto view_of = [&](const CellImage& colours) {
    return BalancedGridImage{context.grid, colours, light.texture_noise, light.clipped_at,
                             OcclusionBy::kColour};
  };
  const std::vector<Footprint> neighbours = context.NeighboursOf(piece);
  const AppearanceModel appearance(view_of(light.balanced), piece, neighbours);
  const Seconds start = context.background.Start();
  std::optional<Seconds> touched_at = context.TouchedAt(piece);
  Seconds since = touched_at.value_or(start);
  Seconds next_view = context.Now();
  for (const PastView& past : std::views::reverse(views_)) {
    const PlaceAppearance sight = appearance.Compare(view_of(past.colours), neighbours,
                                                     context.options.background.illumination);
    if (past.time >= since && sight == PlaceAppearance::kBare) {
      // The hand that brought it was not seen, as skin on sand may not be.
      touched_at.reset();
      since = next_view;
      break;
    }
    next_view = past.time;
    if (past.time > since) continue;
    if (sight != PlaceAppearance::kUnreadable && sight != PlaceAppearance::kOccluded) break;
    since = past.time;
  }
  const bool has_just_come = since > start && context.Now() < since + kOnlyAMoment;
  return {touched_at, has_just_come ? std::nullopt : std::optional(since)};
}

}  // namespace umpire::vision
