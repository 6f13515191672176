// A desktop with a small game open on its map, and the match that it keeps.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "record/match.h"
#include "rules/history/history.h"
#include "tests/support/desktop.h"

namespace umpire::test {

constexpr const char* kFordGame = R"(title: The ford
table: {size: [1200, 800]}
rules: {critical_distance: 200}
neutrals:
  - {name: Eastmark, sector: [[1000, 300], [1200, 300], [1200, 500], [1000, 500]]}
  - {name: Westmark, road: West road}
entry_points:
  - {name: South road, at: [500, 0], side: Blue}
  - {name: West road, at: [0, 400]}
terrain:
  - {name: Wood, outline: [[120, 250], [300, 230], [320, 420], [140, 440]], going: difficult, blocks_sight: true}
  - {name: Wall, line: [[760, 330], [900, 330]], barrier: true}
units:
  - {name: Foot, side: Blue, points: 4, base: {size: [60, 40]}}
  - {name: Horse, side: Blue, points: 2, bases: [{diameter: 40}, {diameter: 40}]}
  - {name: Reserve, side: Blue, base: {size: [60, 40]}}
  - {name: Guard, side: Red, range: 150, base: {size: [60, 40]}}
  - {name: Scouts, side: Red, hidden: true, base: {size: [40, 40]}}
  - {name: Militia, side: Eastmark, points: 2, base: {size: [60, 40]}}
)";

constexpr const char* kFordOpening = R"(
- {time: 0, place: {unit: Foot, at: [500, 150], facing: 0}}
- {time: 0, place: {unit: Horse, at: [800, 150], facing: 0}}
- {time: 0, place: {unit: Guard, at: [500, 650], facing: 180}}
- {time: 0, place: {unit: Scouts, at: [250, 650], facing: 180}}
- {time: 0, place: {unit: Militia, at: [1100, 400], facing: 270}}
- {time: 0, start: {}}
)";

class WindowTest : public testing::Test {
 protected:
  // Makes a match of the game and actions, and opens it with `command`: play or replay.
  void Open(const std::string& command, const std::string& game, const std::string& actions,
            std::vector<std::string> options = {},
            const std::vector<std::string>& environment = {});

  [[nodiscard]] std::filesystem::path MatchFile() const { return desk_.Home() / "game.match"; }
  [[nodiscard]] record::Match Kept() const { return record::Match::OpenReadOnly(MatchFile()); }

  // Does something in the window that takes one step, and returns that step's ruling from the file.
  Ruling Step(const std::function<void()>& act);
  Ruling StepByKey(const std::string& key);
  Ruling StepByClick(const std::string& label);
  Ruling StepByDrag(TablePoint from, TablePoint to);

  // The last step in the file, as an actions file would have it.
  [[nodiscard]] std::string LastStepText() const;

  Desktop desk_;
};

}  // namespace umpire::test
