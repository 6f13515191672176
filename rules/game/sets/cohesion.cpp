#include "rules/game/sets/cohesion.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "rules/table/shapes.h"

namespace umpire::sets {
namespace {

using BasePair = std::pair<std::size_t, std::size_t>;
using GapTable = std::vector<std::vector<double>>;

// A minimum spanning tree, by Prim's method: no way to join them all has a shorter longest link.
void AddJoiningLinks(const GapTable& gaps, std::set<BasePair>& links) {
  std::vector<std::size_t> nearest(gaps.size(), 0), outside(gaps.size() - 1);
  std::iota(outside.begin(), outside.end(), 1);
  while (!outside.empty()) {
    const std::size_t next =
        std::ranges::min(outside, {}, [&](std::size_t i) { return gaps[i][nearest[i]]; });
    links.emplace(std::minmax(next, nearest[next]));
    std::erase(outside, next);
    for (const std::size_t i : outside) {
      if (gaps[i][next] < gaps[i][nearest[i]]) nearest[i] = next;
    }
  }
}

void AddLinksToMates(const GapTable& gaps, std::size_t mates, std::set<BasePair>& links) {
  for (std::size_t base = 0; base < gaps.size(); ++base) {
    std::vector<std::size_t> others(gaps.size());
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, base);
    std::ranges::stable_sort(others, {}, [&](std::size_t i) { return gaps[base][i]; });
    for (std::size_t i = 0; i < std::min(mates, others.size()); ++i)
      links.emplace(std::minmax(base, others[i]));
  }
}

}  // namespace

std::vector<Link> LinksOf(const Stance& stance) {
  const Cohesion& cohesion = stance.game.rules.set->cohesion;
  const std::size_t count = stance.poses.size();
  if (count < 2 || (!cohesion.link && !cohesion.span)) return {};
  const std::vector<geometry::Shape> shapes =
      geometry::ShapesOf(stance.game.units[stance.unit].bases, stance.poses);
  GapTable gaps(count, std::vector<double>(count));
  BasePair widest{0, 1};
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a + 1; b < count; ++b) {
      gaps[a][b] = gaps[b][a] = SignedSeparation(shapes[a], shapes[b]).distance;
      if (gaps[a][b] > gaps[widest.first][widest.second]) widest = {a, b};
    }
  }
  std::vector<Link> links;
  const auto add = [&](BasePair pair, const GameLength& length, bool is_span) {
    const geometry::Nearest nearest = NearestPoints(shapes[pair.first], shapes[pair.second]);
    const Millimetres limit = length.For(stance.BaseAt(pair.first));
    links.push_back({{geometry::ToPoint(nearest.from), geometry::ToPoint(nearest.to)},
                     Millimetres{nearest.distance} - limit,
                     limit,
                     is_span,
                     stance.poses[pair.first].base,
                     stance.poses[pair.second].base});
  };
  if (cohesion.link) {
    std::set<BasePair> pairs;
    if (cohesion.one_group) AddJoiningLinks(gaps, pairs);
    AddLinksToMates(gaps, std::prev(cohesion.mates.upper_bound(count))->second, pairs);
    for (const BasePair& pair : pairs) add(pair, *cohesion.link, false);
  }
  if (cohesion.span) add(widest, *cohesion.span, true);
  return links;
}

void CheckCohesion(const Stance& stance, Measuring measuring, std::vector<Excess>& all) {
  for (const Link& link : LinksOf(stance)) {
    KeepWorst(all,
              {Rule::kOutOfCohesion, link.by, link.limit, std::nullopt, link.span,
               fmt::format("must close up by {{by}}: bases {} and {} are over {{limit}} apart",
                           link.first + 1, link.second + 1),
               std::ranges::any_of(stance.poses, &PlacedBase::assumed)},
              measuring);
  }
}

}  // namespace umpire::sets
