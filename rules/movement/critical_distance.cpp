#include "rules/movement/critical_distance.h"

#include "rules/movement/sweep.h"

namespace umpire::movement {
namespace {

using geometry::kInfinity;
using geometry::kLengthEpsilon;
using geometry::Motion;
using geometry::PathPoint;
using geometry::Shape;

// Walks one leg of a motion, in steps as long as the gaps and their rates of change allow.
class CriticalDistanceScan {
 public:
  CriticalDistanceScan(const Motion& motion, std::size_t leg,
                       const CriticalDistanceLimit& stop_limit)
      : motion_(motion),
        from_(motion.PathPoints()[leg - 1]),
        to_(motion.PathPoints()[leg]),
        stop_limit_(stop_limit),
        ring_(stop_limit.limit + std::max(0.0, -stop_limit.slack)),
        speed_(Norm(to_.at - from_.at) +
               motion.GetMovingUnit().MaxTurnDisplacement() * std::abs(to_.turned - from_.turned)) {
    for (const geometry::MovingBase& base : motion.GetMovingUnit().MovingBases()) {
      if (base.bend == 0) continue;
      const double angle = std::max(std::abs(base.turn), std::abs(base.unit_turn));
      steady_ =
          std::min(steady_, 0.02 / (angle * std::abs(to_.turned - from_.turned) + kLengthEpsilon));
    }
  }

  std::optional<double> FirstRequiredStop(double until) {
    if (speed_ < kLengthEpsilon) return std::nullopt;
    bool excused = false;  // It should have stopped, but closes too little to matter.
    for (double before = 0, share = 0; Moment(before) < until;) {
      const Sample look = SampleAt(share);
      if (look.must_stop && !excused) {
        const auto must_stop = [&](double at) { return SampleAt(at).must_stop; };
        double stop = std::max(before, share - 2 * kSharp / speed_);
        if (stop > before && must_stop(stop))
          stop = geometry::BisectLastFalse(before, stop, 10, must_stop);
        if (ClosesAfter(stop)) return Moment(stop);
      }
      excused = look.must_stop;
      if (share >= 1) break;
      before = share;
      share = std::min(1.0, share + std::max(look.step, kShortest));
    }
    return std::nullopt;
  }

 private:
  static constexpr double kSharp = 0.001;    // Millimetres: a stop is found to about this.
  static constexpr double kShortest = 1e-9;  // A share that is sure to make progress.
  static constexpr double kInstant = 1e-6;   // A share over which rates are taken.

  struct Sample {
    bool must_stop = false;
    double step = 0;  // The share that it may go before it needs to look again.
  };

  // The gap between one base of each unit, and how fast it shrinks.
  struct Pair {
    double gap, closing;
  };

  [[nodiscard]] double Moment(double share) const { return Mix(from_, to_, share).moment; }

  // Of many pairs it takes only those that are nearly the nearest, and gives the gap that the rest
  // are beyond.
  double MeasurePairs(double share) {
    constexpr std::size_t kFewPairs = 16;
    constexpr double kNearlyNearest = 4;
    const PathPoint next = Mix(from_, to_, std::min(share + kInstant, 1.0));
    const geometry::Vec wheel = motion_.GetMovingUnit().WheelAt(next.turned);
    const geometry::Obstacle& enemy = *stop_limit_.enemy;
    const double horizon = bases_.size() * enemy.Pieces().size() > kFewPairs
                               ? enemy.GapTo(bases_) + kNearlyNearest
                               : kInfinity;
    pairs_.clear();
    for (std::size_t i = 0; i < bases_.size(); ++i) {
      const geometry::MovingBase& moving = motion_.GetMovingUnit().MovingBases()[i];
      const Shape& base = bases_[i];
      const auto measure = [&](const Shape& other) {
        if (GapAlong(base, other, Normalized(other.centre - base.centre)) > horizon) return false;
        const Shape moved = moving.At(next.at, next.turned, wheel);
        const auto [gap, direction] = SignedSeparation(base, other);
        const double loss = moving.bend == 0 ? Dot(moved.centre - base.centre, direction)
                                             : gap - SignedSeparation(moved, other).distance;
        pairs_.push_back({gap, loss / kInstant});
        return false;
      };
      enemy.AnyPiece([&](const Shape& near) { return MayBeWithin(base, near, horizon); }, measure);
    }
    return horizon;
  }

  Sample SampleAt(double share) {
    constexpr double kStill = 1e-4;
    const PathPoint now = Mix(from_, to_, std::min(share, 1 - kInstant));
    bases_ = motion_.GetMovingUnit().ShapesAt(now.at, now.turned);
    const double sight_step = stop_limit_.sight_step / speed_;
    if (under_cover_ && !SeesEnemy(stop_limit_, bases_)) return {.step = sight_step};
    under_cover_ = false;

    const double horizon = MeasurePairs(share);
    double gap = kInfinity;
    for (const Pair pair : pairs_) gap = std::min(gap, pair.gap);
    const bool near = gap <= ring_;
    bool closing = false;
    double step =
        std::min(steady_, near ? (horizon - gap) / (2 * speed_) : (horizon - ring_) / speed_);
    for (const Pair pair : pairs_) {
      if (pair.closing <= kStill) continue;
      closing = closing || pair.gap <= gap + kLengthEpsilon / 10;
      // Outside, when it may reach the limit. Inside, when it may become the nearest pair.
      step = std::min(step, near ? std::max(pair.gap - gap, 0.5) / (pair.closing + speed_)
                                 : (pair.gap - ring_) / pair.closing + kSharp / speed_);
    }
    if (!near) return {.step = std::max(step, (gap - ring_) / speed_)};
    if (!closing) return {.step = step};
    under_cover_ = !SeesEnemy(stop_limit_, bases_);
    return {.must_stop = !under_cover_, .step = sight_step};
  }

  bool ClosesAfter(double share) const {
    const double moment = Moment(share);
    const double gap = stop_limit_.enemy->GapTo(motion_.ShapesAt(moment), stop_limit_.limit);
    const double too_near = gap - stop_limit_.slack - kLengthEpsilon;
    return too_near >= 0 && ComesWithin(motion_, *stop_limit_.enemy, too_near, moment);
  }

  const Motion& motion_;
  const PathPoint &from_, &to_;
  const CriticalDistanceLimit& stop_limit_;
  double ring_;
  double speed_;              // No point of the unit goes further than this over the leg.
  double steady_ = 1;         // A share over which it turns too little to change the rates.
  bool under_cover_ = false;  // At the last look it was near and closing, but saw nothing.
  std::vector<Pair> pairs_;
  std::vector<Shape> bases_;
};

}  // namespace

CriticalDistanceLimit CriticalDistanceLimitOf(const Surroundings& around, const NearUnit& enemy,
                                              geometry::Box within) {
  within.Add(enemy.shape.Bounds());
  // Terrain touched at the start does not block sight. More sight means more stops, so this takes
  // the larger margin of contact.
  return {.enemy = &enemy.shape,
          .sight = around.SightIn(within, around.context.Contact()),
          .limit = around.critical_distance,
          .slack = around.context.Slack(),
          .sight_step = std::max(0.5, around.critical_distance / 2000)};
}

bool SeesEnemy(const CriticalDistanceLimit& stop_limit, const std::vector<Shape>& bases) {
  if (stop_limit.sight.IsOpen()) return true;
  const auto sees = [&](const Shape& base) {
    return stop_limit.sight.Sees(base.centre, *stop_limit.enemy);
  };
  // The flanks are the first to see round anything.
  return sees(bases.back()) || std::any_of(bases.begin(), bases.end() - 1, sees);
}

std::optional<double> FirstRequiredStop(const Motion& motion,
                                        const CriticalDistanceLimit& stop_limit, double until) {
  if (!ComesWithin(motion, *stop_limit.enemy, stop_limit.limit - stop_limit.slack - kLengthEpsilon))
    return std::nullopt;
  for (std::size_t leg = 1; leg < motion.PathPoints().size(); ++leg) {
    if (const auto halt = CriticalDistanceScan(motion, leg, stop_limit).FirstRequiredStop(until))
      return halt;
  }
  return std::nullopt;
}

void CheckCriticalDistance(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const auto others = static_cast<std::ptrdiff_t>(breaches.size());
  for (const NearUnit& enemy : around.units) {
    if (!enemy.dangerous) continue;
    const CriticalDistanceLimit stop_limit =
        CriticalDistanceLimitOf(around, enemy, motion.Bounds());
    const std::optional<double> stop = FirstRequiredStop(motion, stop_limit);
    if (!stop) continue;
    const double limit = std::min(enemy.shape.GapTo(motion.ShapesAt(*stop)), stop_limit.limit);
    const geometry::Approach closest = ClosestApproach(motion, enemy.shape, *stop);
    breaches.push_back({.rule = Rule::kCriticalDistanceStop,
                        .with = enemy.id,
                        .stop = stop,
                        .by = limit - std::max(0.0, closest.gap),
                        .limit = limit,
                        .nearest = SpanOf(enemy.shape.NearestTo(motion.ShapesAt(closest.moment)))});
  }
  std::stable_sort(breaches.begin() + others, breaches.end(),
                   [](const Breach& a, const Breach& b) { return *a.stop < *b.stop; });
}

}  // namespace umpire::movement
