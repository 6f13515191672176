#include "rules/movement/sweep.h"

namespace umpire::geometry {
namespace {

// One base over one straight leg. Places on it are shares, from 0 to 1. Unless the base turns, its
// gap to a convex piece is a convex function of the share.
class BaseOnLeg {
 public:
  BaseOnLeg(const MovingBase& base, const PathPoint& from, const PathPoint& to)
      : limb_(base),
        from_(from),
        to_(to),
        first_(base.CentreAt(from.at, from.turned, from.wheel)),
        last_(base.CentreAt(to.at, to.turned, to.wheel)),
        bend_(base.bend * (to.turned - from.turned) * (to.turned - from.turned)) {}

  [[nodiscard]] Shape At(double share) const {
    if (share == 0) return limb_.At(from_.at, from_.turned, from_.wheel);
    if (share == 1) return limb_.At(to_.at, to_.turned, to_.wheel);
    const PathPoint path_point = Mix(from_, to_, share);
    return limb_.At(path_point.at, path_point.turned);
  }
  [[nodiscard]] double Moment(double share) const {
    return share < 1 ? Mix(from_, to_, share).moment : to_.moment;
  }
  [[nodiscard]] double Share(double moment) const {
    return std::clamp((moment - from_.moment) / (to_.moment - from_.moment), 0.0, 1.0);
  }
  [[nodiscard]] double GapAt(double share, const Shape& piece) const {
    return SignedSeparation(At(share), piece).distance;
  }

  // Calls `visit` with each piece that it may come within `gap` of, until that returns true.
  template <typename Visit>
  bool AnyPieceNear(const Obstacle& obstacle, const double& gap, const Visit& visit) const {
    const auto may_come_within = [&](const Shape& piece) {
      const Vec apart =
          piece.centre - Mix(first_, last_, NearestShare(first_, last_, piece.centre));
      const double range = limb_.shape.reach + piece.reach + bend_ / 8 + gap + kLengthEpsilon;
      return range > 0 && Dot(apart, apart) <= range * range;
    };
    return obstacle.AnyPiece(may_come_within, visit);
  }

  // The number of equal spans, in each of which it turns so little that the gap has one valley.
  [[nodiscard]] int Spans() const {
    if (bend_ == 0) return 1;
    const double angle = std::max(std::abs(limb_.turn), std::abs(limb_.unit_turn));
    return 1 + static_cast<int>(angle * std::abs(to_.turned - from_.turned) / 0.035);
  }

  // Searches from `share` to `end`, forwards or backwards.
  [[nodiscard]] std::optional<double> FirstWithin(const Shape& piece, double gap, double share,
                                                  double end) const {
    // A turning base may overstep by this much, or one that skims the limit would crawl.
    const double overstep = bend_ > 0 ? 0.01 : 0;
    const auto within = [&](double at) { return GapAt(at, piece) <= gap; };
    for (double before = share;;) {
      const Separation now = SignedSeparation(At(share), piece);
      if (now.distance <= gap + kLengthEpsilon / 10) {
        return overstep > 0 && before != share ? BisectLastFalse(before, share, 14, within) : share;
      }
      if (share == end) return std::nullopt;
      const double room = now.distance - gap + overstep;
      const double left = std::abs(end - share);
      const double window = bend_ > 0 ? std::min(left, std::sqrt(4 * room / bend_)) : left;
      const double ahead = window < left ? share + std::copysign(window, end - share) : end;
      // The gap along one fixed direction is a floor under the true one, and sags no more than
      // bend * window^2 / 8 below the line between its two ends.
      const double spare = room - bend_ * window * window / 8;
      const double loss = now.distance - GapAlong(At(ahead), piece, now.direction);
      if (loss < spare - kLengthEpsilon && ahead == end && overstep == 0) return std::nullopt;
      before = share;
      share = loss <= spare ? ahead : share + (ahead - share) * (spare / loss);
      if (share == before) return share;
    }
  }

  void AddIntervals(const Shape& piece, double gap, std::vector<Interval>& intervals) const {
    const double span = 1.0 / Spans();
    std::optional<double> first = FirstWithin(piece, gap, 0, 1);
    while (first) {
      double inside = *first;
      double next = std::min(1.0, inside + span);
      while (inside < 1 && GapAt(next, piece) <= gap) {
        inside = next;
        next = std::min(1.0, inside + span);
      }
      const double last = FirstWithin(piece, gap, next, inside).value_or(inside);
      intervals.push_back({Moment(*first), Moment(last)});
      first = next < 1 ? FirstWithin(piece, gap, next, 1) : std::nullopt;
    }
  }

  void Approaches(const Shape& piece, double from, Approach& best) const {
    constexpr double kInstant = 1e-6;
    const auto gap_at = [&](double share) { return GapAt(share, piece); };
    const auto offer = [&](double share, double gap) {
      if (gap < best.gap - kLengthEpsilon / 10) best = {gap, Moment(share)};
    };
    const int spans = Spans();
    const auto place = [&](int i) { return from + (1 - from) * std::clamp(i, 0, spans) / spans; };
    double before = kInfinity;
    double here = gap_at(from);
    for (int i = 0; i <= spans; ++i) {
      const double after = i < spans ? gap_at(place(i + 1)) : kInfinity;
      offer(place(i), here);
      const bool rises_from_start = i == 0 && gap_at(from + kInstant) > here;
      const bool falls_to_end = i == spans && here < before && gap_at(1 - kInstant) > here;
      if (here < before && here <= after && !rises_from_start && !falls_to_end) {
        const double valley = GoldenSectionMinimum(place(i - 1), place(i + 1), 32, gap_at);
        offer(valley, gap_at(valley));
      }
      before = here;
      here = after;
    }
  }

 private:
  const MovingBase& limb_;
  const PathPoint &from_, &to_;
  Vec first_, last_;
  double bend_;
};

void MergeIntervals(std::vector<Interval>& intervals) {
  std::sort(intervals.begin(), intervals.end(),
            [](Interval a, Interval b) { return a.from < b.from; });
  std::vector<Interval> joined;
  for (const Interval interval : intervals) {
    if (!joined.empty() && interval.from <= joined.back().until + 1e-9) {
      joined.back().until = std::max(joined.back().until, interval.until);
    } else {
      joined.push_back(interval);
    }
  }
  intervals = std::move(joined);
}

std::vector<Interval> IntervalsOfBase(const Motion& motion, const MovingBase& base,
                                      const Obstacle& obstacle, double gap) {
  gap = std::max(gap, -0.95 * Inradius(base.shape));
  std::vector<Interval> intervals;
  const std::vector<PathPoint>& path_points = motion.PathPoints();
  for (std::size_t leg = 1; leg < path_points.size(); ++leg) {
    const BaseOnLeg stride(base, path_points[leg - 1], path_points[leg]);
    stride.AnyPieceNear(obstacle, gap, [&](const Shape& piece) {
      stride.AddIntervals(piece, gap, intervals);
      return false;
    });
  }
  MergeIntervals(intervals);
  // Between those intervals its centre crosses no edge, so one look tells which side it is on.
  const std::size_t count = intervals.size();
  for (std::size_t i = 0; i <= count; ++i) {
    const Interval lull{i > 0 ? intervals[i - 1].until : 0, i < count ? intervals[i].from : 1};
    const PathPoint path_point = motion.PointAt((lull.from + lull.until) / 2);
    if (obstacle.Encloses(base.At(path_point.at, path_point.turned).centre))
      intervals.push_back(lull);
  }
  return intervals;
}

// With `any`, it gives the first that it comes upon.
std::optional<double> MomentWithin(const Motion& motion, const Obstacle& obstacle, double gap,
                                   Interval during, bool any) {
  if (!motion.Bounds().Grown(std::max(gap, 0.0) + kLengthEpsilon).Meets(obstacle.Bounds()))
    return {};
  const std::vector<PathPoint>& path_points = motion.PathPoints();
  std::optional<double> first;
  for (std::size_t leg = 1; leg < path_points.size() && !first; ++leg) {
    if (path_points[leg].moment < during.from || path_points[leg - 1].moment > during.until)
      continue;
    for (const MovingBase& base : motion.GetMovingUnit().MovingBases()) {
      const BaseOnLeg stride(base, path_points[leg - 1], path_points[leg]);
      const auto settles = [&](const Shape& piece) {
        const auto share = stride.FirstWithin(piece, gap, stride.Share(during.from),
                                              stride.Share(first.value_or(during.until)));
        if (share) first = stride.Moment(*share);
        return first && (any || *first <= during.from);
      };
      if (stride.AnyPieceNear(obstacle, gap, settles)) return first;
    }
  }
  return first;
}

}  // namespace

std::optional<double> FirstWithin(const Motion& motion, const Obstacle& obstacle, double gap,
                                  double from, double until) {
  return MomentWithin(motion, obstacle, gap, {from, until}, false);
}

bool ComesWithin(const Motion& motion, const Obstacle& obstacle, double gap, double from,
                 double until) {
  return MomentWithin(motion, obstacle, gap, {from, until}, true).has_value();
}

std::vector<Interval> IntervalsWithin(const Motion& motion, const Obstacle& obstacle, double gap) {
  std::vector<Interval> intervals;
  if (!motion.Bounds().Grown(std::max(gap, 0.0) + kLengthEpsilon).Meets(obstacle.Bounds()))
    return intervals;
  for (const MovingBase& base : motion.GetMovingUnit().MovingBases()) {
    for (const Interval interval : IntervalsOfBase(motion, base, obstacle, gap))
      intervals.push_back(interval);
  }
  MergeIntervals(intervals);
  return intervals;
}

double StartOfInterval(const Motion& motion, const Obstacle& obstacle, double gap, double moment) {
  for (const Interval interval : IntervalsWithin(motion, obstacle, gap)) {
    if (interval.from <= moment && moment <= interval.until + 1e-9) return interval.from;
  }
  return moment;
}

Approach ClosestApproach(const Motion& motion, const Obstacle& obstacle, double from) {
  // The gap at the end is seldom far from the least, and lets most pairs be passed over.
  Approach best{std::max(0.0, obstacle.GapTo(motion.ShapesAt(1))) + 0.01, 1};
  const std::vector<PathPoint>& path_points = motion.PathPoints();
  for (std::size_t leg = 1; leg < path_points.size(); ++leg) {
    if (path_points[leg].moment < from) continue;
    for (const MovingBase& base : motion.GetMovingUnit().MovingBases()) {
      const BaseOnLeg stride(base, path_points[leg - 1], path_points[leg]);
      stride.AnyPieceNear(obstacle, best.gap, [&](const Shape& piece) {
        if (stride.FirstWithin(piece, best.gap + 0.02, stride.Share(from), 1))
          stride.Approaches(piece, stride.Share(from), best);
        return false;
      });
    }
  }
  return best;
}

}  // namespace umpire::geometry
