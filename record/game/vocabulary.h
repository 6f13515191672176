// The words of the game file, which its reader and its writer share.
#pragma once

#include "record/yaml/value.h"
#include "rules/game/model/game.h"

namespace umpire::record {

constexpr yaml::EnumWords<DisplayUnit, 3> kDisplayWords{{"mm", "cm", "in"}};
constexpr yaml::EnumWords<Edge, 4> kEdgeWords{{"south", "east", "north", "west"}};
constexpr yaml::EnumWords<Going, 4> kGoingWords{
    {"good", "difficult", "very_difficult", "impassable"}};
constexpr yaml::EnumWords<MeasureMoves, 2> kMeasureWords{{"centre", "furthest_point"}};
constexpr yaml::EnumWords<Sequence, 2> kSequenceWords{{"baton", "free"}};
constexpr yaml::EnumWords<NeutralAlignment, 2> kAlignmentWords{{"dice", "diplomacy"}};
constexpr yaml::EnumWords<ForgottenBaton, 2> kForgottenBatonWords{{"ask", "assume"}};
constexpr yaml::EnumWords<Arrangement, 3> kArrangementWords{{"line", "column", "square"}};
constexpr yaml::EnumWords<Mount, 4> kMountWords{{"sabot", "tab_behind", "tab_beside", "flat"}};
constexpr yaml::EnumWords<TerrainKind, kTerrainKinds> kTerrainWords{
    {"wood", "hill", "town", "river", "road", "wall", "hedge", "marsh", "bridge"}};
constexpr yaml::EnumWords<Hazard, 4> kHazardWords{{"none", "miss_a_turn", "forward_3", "back_3"}};

// In a feature's `going`, it stands for every type that is not named.
constexpr std::string_view kOtherTypes = "others";

}  // namespace umpire::record
