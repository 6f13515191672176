#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/process.h"

namespace umpire::test {
namespace {

// These hold whether or not this computer has a camera.

TEST(CamerasCommand, SaysHowToPlayWithWhatThereIs) {
  const Finished run = RunUmpire({"cameras"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::HasSubstr("umpire play GAME --camera"));
}

TEST(CamerasCommand, GivesOneJsonLineForEachAndNothingElse) {
  const Finished run = RunUmpire({"cameras", "--json"});
  EXPECT_EQ(run.status, 0);
  std::istringstream lines(run.out);
  for (std::string line; std::getline(lines, line);)
    EXPECT_TRUE(nlohmann::json::parse(line).contains("device"));
}

}  // namespace
}  // namespace umpire::test
