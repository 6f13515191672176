// The words of the game file, which its reader and its writer share.
#pragma once

#include "record/yaml/value.h"
#include "rules/game/model/game.h"

namespace umpire::record {

constexpr yaml::Words<DisplayUnit, 3> kDisplayWords{{"mm", "cm", "in"}};
constexpr yaml::Words<Edge, 4> kEdgeWords{{"south", "east", "north", "west"}};
constexpr yaml::Words<Going, 4> kGoingWords{{"good", "difficult", "very_difficult", "impassable"}};
constexpr yaml::Words<MeasureMoves, 2> kMeasureWords{{"centre", "furthest_point"}};
constexpr yaml::Words<Sequence, 2> kSequenceWords{{"baton", "free"}};
constexpr yaml::Words<NeutralAlignment, 2> kAlignmentWords{{"dice", "diplomacy"}};
constexpr yaml::Words<ForgottenBaton, 2> kForgottenBatonWords{{"ask", "assume"}};
constexpr yaml::Words<Arrangement, 2> kArrangementWords{{"line", "column"}};
constexpr yaml::Words<Hazard, 4> kHazardWords{{"none", "miss_a_turn", "forward_3", "back_3"}};

// In a feature's `going`, it stands for every type that is not named.
constexpr std::string_view kOtherTypes = "others";

}  // namespace umpire::record
