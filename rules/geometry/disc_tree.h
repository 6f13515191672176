// A bounding-volume hierarchy, so that a query looks at only the few things of a list that are
// near.
#pragma once

#include <cstddef>
#include <vector>

#include "rules/geometry/shape.h"

namespace umpire::geometry {

// Each disc holds a run of consecutive things, as neighbours in a rank or along an outline are.
class DiscTree {
 public:
  void Add(const Shape& thing);

  // Calls `visit` with the number of each thing, in order, until it returns true. It passes over
  // every run whose disc `may_matter` turns down.
  template <typename MayMatter, typename Visit>
  bool Any(const MayMatter& may_matter, const Visit& visit) const {
    return AnyBelow(levels_.size(), 0, may_matter, visit);
  }

 private:
  static constexpr std::size_t kBranches = 6;

  template <typename MayMatter, typename Visit>
  bool AnyBelow(std::size_t level, std::size_t run, const MayMatter& may_matter,
                const Visit& visit) const {
    const std::size_t end = std::min((run + 1) * kBranches, CountAt(level));
    for (std::size_t i = run * kBranches; i < end; ++i) {
      if (level == 0
              ? visit(i)
              : may_matter(levels_[level - 1][i].disc) && AnyBelow(level - 1, i, may_matter, visit))
        return true;
    }
    return false;
  }
  [[nodiscard]] std::size_t CountAt(std::size_t level) const {
    return level == 0 ? count_ : levels_[level - 1].size();
  }

  struct Run {
    Box box;
    Shape disc;

    void Add(const Box& more);
  };
  std::size_t count_ = 0;
  std::vector<std::vector<Run>> levels_;  // From the shortest runs up.
  Box whole_;
};

}  // namespace umpire::geometry
