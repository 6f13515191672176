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

  void MeasurePairs(double share) {
    const PathPoint now = Mix(from_, to_, std::min(share, 1 - kInstant));
    const PathPoint next = Mix(from_, to_, std::min(share + kInstant, 1.0));
    pairs_.clear();
    bases_.clear();
    for (const geometry::MovingBase& moving : motion_.GetMovingUnit().MovingBases()) {
      const Shape& base = bases_.emplace_back(moving.At(now.at, now.turned));
      const Shape moved = moving.At(next.at, next.turned);
      for (const Shape& other : stop_limit_.enemy->Pieces()) {
        const auto [gap, direction] = SignedSeparation(base, other);
        const double loss = moving.bend == 0 ? Dot(moved.centre - base.centre, direction)
                                             : gap - SignedSeparation(moved, other).distance;
        pairs_.push_back({gap, loss / kInstant});
      }
    }
  }

  Sample SampleAt(double share) {
    constexpr double kStill = 1e-4;
    MeasurePairs(share);
    double gap = kInfinity;
    for (const Pair pair : pairs_) gap = std::min(gap, pair.gap);
    const bool near = gap <= ring_;
    bool closing = false;
    double step = steady_;
    for (const Pair pair : pairs_) {
      if (pair.closing <= kStill) continue;
      closing = closing || pair.gap <= gap + kLengthEpsilon / 10;
      // Outside, when it may reach the limit. Inside, when it may become the nearest pair.
      step = std::min(step, near ? std::max(pair.gap - gap, 0.5) / (pair.closing + speed_)
                                 : (pair.gap - ring_) / pair.closing + kSharp / speed_);
    }
    if (!near) return {.step = std::max(step, (gap - ring_) / speed_)};
    if (!closing) return {.step = step};
    return {.must_stop = SeesEnemy(stop_limit_, bases_), .step = stop_limit_.sight_step / speed_};
  }

  bool ClosesAfter(double share) const {
    const double moment = Moment(share);
    const double gap =
        std::min(stop_limit_.enemy->GapTo(motion_.ShapesAt(moment)), stop_limit_.limit);
    const double too_near = gap - stop_limit_.slack - kLengthEpsilon;
    return too_near >= 0 && FirstWithin(motion_, *stop_limit_.enemy, too_near, moment).has_value();
  }

  const Motion& motion_;
  const PathPoint &from_, &to_;
  const CriticalDistanceLimit& stop_limit_;
  double ring_;
  double speed_;       // No point of the unit goes further than this over the leg.
  double steady_ = 1;  // A share over which it turns too little to change the rates.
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
  for (const Shape& base : bases) {
    for (const Shape& other : stop_limit.enemy->Pieces()) {
      if (stop_limit.sight.Sees(base.centre, other)) return true;
    }
  }
  return false;
}

std::optional<double> FirstRequiredStop(const Motion& motion,
                                        const CriticalDistanceLimit& stop_limit, double until) {
  if (!FirstWithin(motion, *stop_limit.enemy, stop_limit.limit - stop_limit.slack - kLengthEpsilon))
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
