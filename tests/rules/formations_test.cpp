#include <gmock/gmock.h>

#include <numeric>

#include "rules/table/arrangement.h"
#include "rules/table/shapes.h"
#include "rules/vocabulary/lengths.h"

namespace umpire {
namespace {

TEST(Square, FacesOutwardsAndNoBaseOverlapsAnother) {
  for (std::size_t count = 2; count <= 12; ++count) {
    const std::vector<Base> bases(count, {.frontage = 60_mm, .depth = 40_mm});
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    const UnitPoses line =
        InArrangement(Arrangement::kLine, bases, all, {{500_mm, 300_mm}, 30_deg});
    const UnitPoses square = Rearranged(Arrangement::kSquare, bases, line);
    const auto shapes = geometry::ShapesOf(bases, square);
    const TablePoint middle =
        line.front().pose.at + (line.back().pose.at - line.front().pose.at) * 0.5;
    for (std::size_t i = 0; i < count; ++i) {
      EXPECT_LT(ToLocal(square[i].pose, middle).forward, 0_mm) << count;
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_GT(SignedSeparation(shapes[i], shapes[j]).distance, -1e-6) << count;
      }
    }
    EXPECT_LT(
        Distance(Rearranged(Arrangement::kLine, bases, square).back().pose.at, line.back().pose.at),
        1e-6_mm);
  }
}

TEST(Inches, AreShownInEighthsUnlessTheyAreFinerThanATape) {
  for (const auto& [inches, shown] : {std::pair(6.13, "6⅛ in"),
                                      {0.5, "½ in"},
                                      {11.97, "12 in"},
                                      {-1.74, "-1¾ in"},
                                      {0.04, "0.04 in"},
                                      {0., "0 in"}}) {
    EXPECT_EQ(FormatLength(kInch * inches, DisplayUnit::kInches), shown);
  }
}

}  // namespace
}  // namespace umpire
