#include "overlay/phones/gate.h"

#include <gtest/gtest.h>

#include "overlay/phones/limits.h"

namespace umpire::overlay::phones {
namespace {

TEST(Gate, RefusesABurstFromOneAddressUntilItSlowsDown) {
  Gate gate("127.0.0.1", 8080);
  RequestHead head{.method = "GET", .path = gate.Prefix(), .from = "one", .host = "127.0.0.1:8080"};
  for (int request = 0; request < kRequestBurst; ++request) ASSERT_FALSE(gate.Check(head, 0_s));
  EXPECT_EQ(gate.Check(head, 0_s).value_or(Refusal()).status, 429);
  EXPECT_FALSE(gate.Check(head, 0.1_s));
  head.from = "another";
  EXPECT_FALSE(gate.Check(head, 0_s));
}

TEST(Gate, RefusesAPostWithNoOrigin) {
  Gate gate("127.0.0.1", 8080);
  RequestHead head{.method = "POST",
                   .path = gate.Prefix() + "tap",
                   .host = "127.0.0.1:8080",
                   .content_length = "2"};
  EXPECT_EQ(gate.Check(head, 0_s).value_or(Refusal()).status, 403);
  head.origin = "http://127.0.0.1:8080";
  EXPECT_FALSE(gate.Check(head, 0_s));
}

}  // namespace
}  // namespace umpire::overlay::phones
