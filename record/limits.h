// The most that Umpire reads. Each is far above real use; the manual lists them.
#pragma once

#include <cstddef>

#include "rules/vocabulary/units.h"

namespace umpire::record::limit {

constexpr std::size_t kKilobyte = 1024;
constexpr std::size_t kMegabyte = 1024 * kKilobyte;

constexpr std::size_t kFileBytes = 4 * kMegabyte;       // A game file, an actions file or a list.
constexpr std::size_t kRosterBytes = 16 * kMegabyte;    // Unpacked.
constexpr std::size_t kRosterTags = 400'000;            // Elements and attributes together.
constexpr std::size_t kGridBytes = 32 * kMegabyte;      // The cells of a workbook, in memory.
constexpr std::size_t kPictureBytes = 128 * kMegabyte;  // Or any other one thing in a match.
constexpr std::size_t kItemBytes = 128 * kKilobyte;  // One list item in brackets, or one comment.
constexpr std::size_t kNesting = 32;
constexpr std::size_t kValues = 400'000;  // With every alias counted as what it stands for.
constexpr std::size_t kFaults = 100;      // Reading stops after so many.

constexpr std::size_t kNameBytes = 300;
constexpr std::size_t kTextBytes = 10'000;
constexpr std::size_t kActions = 100'000;
constexpr std::size_t kCameras = 8;
constexpr std::size_t kUnits = 2000;
constexpr int kControl = 1000;
constexpr std::size_t kBases = 200;             // In one unit.
constexpr std::size_t kListBases = 20'000;      // In a whole army list.
constexpr std::size_t kOutlineVertices = 1000;  // In one outline or path.
constexpr std::size_t kFeatures = 500;          // Of terrain.
constexpr std::size_t kListItems = 200;  // In any other list: players, entry points, routes...
constexpr int kRounds = 10'000;
constexpr Points kArmyPoints{1e9};
constexpr Millimetres kLength{100'000};

}  // namespace umpire::record::limit
