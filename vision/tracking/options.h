// The tracker's thresholds. They were set on rendered and painted games, and one film of real
// hands.
#pragma once

#include "rules/vocabulary/units.h"

namespace umpire::vision {

// What a change of light can do to a colour. Gains are of coded values, which go as about the
// square root of the light itself.
struct IlluminationOptions {
  float deepest_shadow = 0.42F;
  float brightest_sun = 2.1F;
  // How far the gain of red or blue may be from that of brightness, as a share of it: at least, and
  // more for each e-fold of brightness.
  float least_colour_cast = 0.06F;
  float colour_cast_per_gain = 0.2F;
  float most_tint = 0.055F;  // How far the mean of those two gains may be from it.
};

struct BackgroundOptions {
  IlluminationOptions illumination;
  // A cell has changed by this many times the picture's noise, within these grey levels.
  float noise_multiple = 5, least_change = 9, most_change = 25;
  Seconds settles_after{0.25};
  // No arm is still for so long. It is a book or a box, and part of the background from then on.
  Seconds becomes_scenery_after{90};
  Millimetres thinnest_wrist{38};
  Millimetres smallest_hand{70};
};

struct ObserverOptions {
  BackgroundOptions background;
  Millimetres hand_reach{50};      // A hand this near a piece may be holding it.
  Millimetres hand_near{120};      // Or this near, if its fingers are the colour of the cloth.
  Millimetres hand_stride{160};    // The furthest that one hand goes between two frames.
  Millimetres toppling_reach{70};  // How far from its place a base may fall.
  Seconds reread_every{5};         // For a marker with no motion near it.
  Seconds search_all_every{20};    // While any piece is missing.
  Seconds lost_is_told_after{1};
  bool is_one_of_several = false;  // Cameras. Its events are then for a ViewJoiner.
};

struct BeliefOptions {
  // A piece has left its place by this much, or by more than the doubt in its readings.
  Millimetres least_shift{0.7};
  Degrees least_turn{1.5};
  // It is at rest when it keeps within this.
  Millimetres most_tremor{0.4};
  Millimetres most_tremor_aloft{1.2};
  Degrees most_tremor_turn{1};
  Seconds steady_for{0.25};
  Seconds free_of_hands_for{0.13};
  Seconds steady_despite_hands{20};       // Nobody holds a piece so still for so long.
  Seconds token_steady_despite_hands{3};  // A baton may be passed on again within seconds.
  Seconds steady_near_a_hand{1.5};
  Seconds steady_despite_height{2};
  Seconds steady_without_a_hand{1.5};  // A slight shift that no hand made may be only blur.

  Seconds bare_for{5};
  Seconds bare_then_covered_for{12};
  Seconds longest_carry{45};
  Seconds ask_if_toppled_after{10};
  Seconds ask_if_hidden_after{60};
};

struct TrackerOptions {
  // The least time between the frames that are looked at.
  Seconds between_frames{0.19};
  Seconds between_frames_in_play{0.095};    // While a hand is at a piece, or one is settling.
  Seconds between_frames_in_pursuit{0.06};  // While a piece slides, or has just been let go.
  ObserverOptions observer;
  BeliefOptions belief;
};

}  // namespace umpire::vision
