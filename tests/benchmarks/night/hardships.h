// What a club night does to the picture. None of it moves a piece, or hides one while it is played.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <opencv2/core.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tests/benchmarks/night/script.h"
#include "tests/support/painted_table.h"

namespace umpire::night {

constexpr std::array<std::string_view, 11> kHardshipNames{
    "clutter", "leaning", "sunlight", "flicker",  "automatic", "focus",
    "webcam",  "knocks",  "sway",     "steadied", "trembling"};
constexpr std::array<std::string_view, 5> kMatNames{"green", "grey", "sand", "snow", "black"};

struct Conditions {
  std::string mat;
  std::set<std::string, std::less<>> hardships;
};

[[nodiscard]] Conditions RandomConditions(std::uint64_t seed);

// How the whole picture is displaced, about its centre.
struct Shake {
  cv::Vec2d shift;  // In pixels.
  Degrees turn;
  double zoom = 1;
};

// Everything that differs from a quiet table, at one moment.
struct Disturbance {
  test::Flats things;       // In the order in which they cover each other.
  double sun = 0;           // From 0 to 1.
  cv::Vec3d gain{1, 1, 1};  // Of blue, green and red.
  double flicker = 0;       // The share of the light that rolls up the picture in bands.
  double blur = 0;          // A standard deviation, in pixels.
  Shake shake;
};

class Hardships {
 public:
  // `script` must outlive it.
  Hardships(const Script& script, Conditions conditions, std::uint64_t seed);

  [[nodiscard]] bool Has(std::string_view hardship) const {
    return conditions_.hardships.contains(hardship);
  }
  [[nodiscard]] const std::string& Mat() const { return conditions_.mat; }
  [[nodiscard]] test::Flats WindowPanes() const;  // Where the sun falls.
  [[nodiscard]] Disturbance At(Seconds time) const;

 private:
  struct Spell {
    Seconds begins, ends;
    std::vector<TablePoint> points;
    [[nodiscard]] double Strength(Seconds time, Seconds ease) const;  // From 0 outside it to 1.
  };

  TablePoint Anywhere();
  TablePoint OnSomeUnit(Seconds time);
  std::vector<TablePoint> Scatter(TablePoint around);
  // About `pause` apart. The points that `shape` gives for a time keep `clear` of all play.
  std::vector<Spell> Schedule(Seconds length, Seconds pause, Millimetres clear,
                              const std::function<std::vector<TablePoint>(Seconds)>& shape);
  [[nodiscard]] bool IsClearOfPlay(const Spell& spell, Millimetres clear) const;
  void AddClutter(Seconds time, test::Flats& things) const;
  [[nodiscard]] Shake ShakeAt(Seconds time) const;
  [[nodiscard]] cv::Vec3d AutomaticGain(Seconds time) const;

  const Script& script_;
  Conditions conditions_;
  cv::RNG random_;
  std::vector<Spell> books_, tapes_, dice_, leans_, sunshine_, hunts_, footsteps_, knocks_;
  Pose window_;
  cv::Matx33d rates_, phases_;  // Of the three waves in each of x, y and turn.
};

}  // namespace umpire::night
