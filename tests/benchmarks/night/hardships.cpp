#include "tests/benchmarks/night/hardships.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace umpire::night {
namespace {

using test::operator+=;

test::Flats Band(TablePoint from, TablePoint to, Millimetres width, Millimetres height,
                 test::Paint paint) {
  const TableVector along = to - from;
  return test::Slab({from + along * 0.5, FromRadians(std::atan2(along.x.value, along.y.value))},
                    width, Length(along), height, paint);
}

// A spell's points serve as its random numbers too. This is from -1 to 1 in each direction.
cv::Vec2d KickOf(TablePoint point) { return {point.x / 550_mm - 1, point.y / 350_mm - 1}; }

}  // namespace

Conditions RandomConditions(std::uint64_t seed) {
  cv::RNG random(seed * 104729 + 3);
  random.next();
  Conditions conditions{.mat = std::string(kMatNames[seed % kMatNames.size()])};
  constexpr int kMounts = 3;  // The last hardships, of which a camera has one at most.
  for (std::size_t i = 0; i + kMounts < kHardshipNames.size(); ++i) {
    if (random.uniform(0.0, 1.0) < (i == 0 ? 0.7 : 0.35))
      conditions.hardships.emplace(kHardshipNames[i]);
  }
  if (const int mount = random.uniform(1, 2 * kMounts); mount <= kMounts) {
    conditions.hardships.emplace(kHardshipNames[kHardshipNames.size() - mount]);
  }
  return conditions;
}

double Hardships::Spell::Strength(Seconds time, Seconds ease) const {
  const double share = std::clamp(std::min(time - begins, ends - time) / ease, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

// Every hardship is drawn up, and the unwanted dropped, so that leaving one out changes no other.
Hardships::Hardships(const Script& script, Conditions conditions, std::uint64_t seed)
    : script_(script), conditions_(std::move(conditions)), random_(seed * 15485863 + 5) {
  const auto anywhere = [&](Seconds) { return std::vector{Anywhere()}; };
  books_ =
      Schedule(40_s, 150_s, 260_mm, [&](Seconds time) { return std::vector{OnSomeUnit(time)}; });
  tapes_ = Schedule(4_s, 120_s, 100_mm, [&](Seconds time) {
    const TablePoint from = OnSomeUnit(time), to = OnSomeUnit(time);
    return std::vector{from, from + (to - from) * 0.25, from + (to - from) * 0.5,
                       from + (to - from) * 0.75, to};
  });
  dice_ = Schedule(15_s, 70_s, 110_mm, [&](Seconds) { return Scatter(Anywhere()); });
  for (const Gesture& gesture : script_.gestures) {
    if (!gesture.piece || gesture.left_at) continue;
    // Dice fall just as a piece is taken off, where its owner might have put it.
    const TablePoint beside = gesture.FingersAt(gesture.lifted).pose.at + TableVector{110_mm, 0_mm};
    dice_.push_back({gesture.Ends(), gesture.Ends() + 7_s, Scatter(beside)});
  }
  leans_ = Schedule(9_s, 200_s, 230_mm, [&](Seconds) {
    const bool is_south = random_.uniform(0, 2) == 0;
    const Pose edge{{Anywhere().x, is_south ? 0_mm : 700_mm}, is_south ? 0_deg : 180_deg};
    return std::vector{edge.at, ToTable(edge, {0_mm, 200_mm}), ToTable(edge, {-180_mm, 30_mm}),
                       ToTable(edge, {180_mm, 30_mm})};
  });
  sunshine_ = Schedule(60_s, 60_s, 0_mm, anywhere);
  hunts_ = Schedule(1.5_s, 90_s, 0_mm, anywhere);
  footsteps_ = Schedule(6_s, 30_s, 0_mm, anywhere);
  knocks_ = Schedule(0.1_s, 900_s, 0_mm, anywhere);
  for (const auto& [name, spells] : {std::pair{"clutter", &books_},
                                     {"clutter", &tapes_},
                                     {"clutter", &dice_},
                                     {"leaning", &leans_},
                                     {"sunlight", &sunshine_},
                                     {"focus", &hunts_},
                                     {"sway", &footsteps_},
                                     {"knocks", &knocks_}}) {
    if (!Has(name)) spells->clear();
  }
  window_ = {TablePoint{550_mm, 350_mm} + (Anywhere() - TablePoint{550_mm, 350_mm}) * 0.4, 25_deg};
  for (int i = 0; i < 9; ++i) {
    rates_.val[i] = Has("trembling") ? random_.uniform(2.0, 16.0) : random_.uniform(0.15, 0.7);
    phases_.val[i] = random_.uniform(0.0, 7.0);
  }
}

TablePoint Hardships::Anywhere() {
  return {{random_.uniform(150.0, 950.0)}, {random_.uniform(120.0, 580.0)}};
}

TablePoint Hardships::OnSomeUnit(Seconds time) {
  const std::vector<std::optional<Held>> pieces = script_.PiecesAt(time);
  const std::optional<Held>& piece = pieces[random_.uniform(1, static_cast<int>(pieces.size()))];
  return piece ? piece->pose.at : Anywhere();
}

std::vector<TablePoint> Hardships::Scatter(TablePoint around) {
  std::vector<TablePoint> points(8);
  for (TablePoint& point : points)
    point = around + TableVector{{random_.gaussian(45)}, {random_.gaussian(45)}};
  return points;
}

bool Hardships::IsClearOfPlay(const Spell& spell, Millimetres clear) const {
  for (const Gesture& gesture : script_.gestures) {
    if (!gesture.piece || gesture.Ends() + 7_s < spell.begins ||
        gesture.Begins() > spell.ends + 2_s)
      continue;
    for (const Seconds time : {gesture.lifted, gesture.laid}) {
      const TablePoint played = gesture.FingersAt(time).pose.at;
      if (std::ranges::any_of(spell.points,
                              [&](TablePoint point) { return Distance(point, played) < clear; }))
        return false;
    }
  }
  return true;
}

std::vector<Hardships::Spell> Hardships::Schedule(
    Seconds length, Seconds pause, Millimetres clear,
    const std::function<std::vector<TablePoint>(Seconds)>& shape) {
  std::vector<Spell> spells;
  for (Seconds time = pause * random_.uniform(0.1, 1.0); time < script_.length;
       time += pause * random_.uniform(0.3, 1.7)) {
    for (int attempt = 0; attempt < 20; ++attempt) {
      Spell spell{time, time + length, shape(time)};
      if (!IsClearOfPlay(spell, clear)) continue;
      spells.push_back(std::move(spell));
      time += length;
      break;
    }
  }
  return spells;
}

test::Flats Hardships::WindowPanes() const {
  test::Flats panes;
  for (const Millimetres right : {-120_mm, 120_mm}) {
    for (const Millimetres forward : {-140_mm, 140_mm}) {
      panes += test::Slab({ToTable(window_, {right, forward}), window_.facing}, 225_mm, 265_mm,
                          0_mm, {255, 255, 255});
    }
  }
  return panes;
}

void Hardships::AddClutter(Seconds time, test::Flats& things) const {
  for (const Spell& spell : dice_) {
    if (time < spell.begins || time > spell.ends) continue;
    const double rolling = std::max(0.0, 1 - (time - spell.begins) / 0.7_s);
    for (std::size_t i = 0; i < spell.points.size(); ++i) {
      const Pose die{spell.points[i] + TableVector{200_mm, 120_mm} * rolling,
                     23_deg * static_cast<double>(i) + 500_deg * rolling};
      things += test::Slab(die, 16_mm, 16_mm, 16_mm, {225, 228, 228});
      for (const Millimetres pip : {-4_mm, 4_mm}) {
        things += test::Slab({ToTable(die, {pip, pip})}, 3_mm, 3_mm, 16_mm, {25, 25, 25});
      }
    }
  }
  for (const Spell& spell : tapes_) {
    if (const double out = spell.Strength(time, 0.7_s); out > 0) {
      const TablePoint from =
          spell.points.front() + TableVector{3_mm, 3_mm} * std::sin(3 * time.value);
      things += Band(from, from + (spell.points.back() - from) * out, 19_mm, 30_mm, {40, 205, 230});
    }
  }
  for (const Spell& spell : books_) {
    if (const double in = spell.Strength(time, 0.8_s); in > 0) {
      const TablePoint at = spell.points[0];
      const Pose book{at + TableVector{at.x < 550_mm ? -800_mm : 800_mm, 0_mm} * (1 - in),
                      37_deg * spell.begins.value};
      things += test::Slab(book, 210_mm, 297_mm, 35_mm, {70, 105, 92});
      things += test::Slab({ToTable(book, {0_mm, 100_mm}), book.facing}, 150_mm, 36_mm, 35_mm,
                           {205, 215, 220});
    }
  }
}

Shake Hardships::ShakeAt(Seconds time) const {
  Shake shake;
  if (Has("steadied") || Has("trembling")) {
    cv::Vec3d waves;
    for (int i = 0; i < 9; ++i)
      waves[i / 3] += std::sin(rates_.val[i] * time.value + phases_.val[i]);
    waves *= Has("trembling") ? 0.8 * (1.2 + std::sin(1.4 * time.value)) : 1;
    shake = {{waves[0], waves[1]}, 0.03_deg * waves[2]};
  }
  for (const Spell& step : footsteps_) {
    if (time < step.begins || time > step.ends) continue;
    const double since = (time - step.begins).value;
    shake.shift += KickOf(step.points[0]) * (2 * std::exp(-since / 1.5) * std::sin(14 * since));
  }
  if (Has("sway")) shake.shift += cv::Vec2d(1, 3) * (time / script_.length);
  if (const auto next = std::ranges::upper_bound(knocks_, time, {}, &Spell::begins);
      next != knocks_.begin()) {
    const cv::Vec2d kick = KickOf(std::prev(next)->points[0]);
    shake.shift += kick * 8;
    shake.turn += 0.1_deg * kick[0];
  }
  if (const auto next = std::ranges::upper_bound(hunts_, time, {}, &Spell::begins);
      next != hunts_.begin()) {
    const Spell& hunt = *std::prev(next);
    shake.zoom += 0.002 * KickOf(hunt.points[0])[0] + 0.008 * hunt.Strength(time, 0.6_s);
  }
  return shake;
}

// The camera opens up, a moment late, for every dark sleeve, and its white balance wanders.
cv::Vec3d Hardships::AutomaticGain(Seconds time) const {
  double gain = 1;
  for (const Gesture& gesture : script_.gestures) {
    gain += 0.08 * Spell{gesture.Begins() + 0.3_s, gesture.Ends() + 0.8_s}.Strength(time, 0.8_s);
  }
  for (const Spell& lean : leans_) gain += 0.25 * lean.Strength(time - 0.5_s, 1.5_s);
  const double drift = 0.06 * std::sin(time / 9_s);
  return cv::Vec3d(1 + drift, 1, 1 - drift) * gain;
}

Disturbance Hardships::At(Seconds time) const {
  Disturbance now{.flicker = Has("flicker") ? 0.05 : 0, .shake = ShakeAt(time)};
  AddClutter(time, now.things);
  for (const Spell& lean : leans_) {
    if (const double in = lean.Strength(time, 1.2_s); in > 0) {
      const TableVector shift =
          (lean.points[1] - lean.points[0]) * (2.5 * (in - 1)) +
          TableVector{5_mm * std::sin(1.3 * time.value), 5_mm * std::sin(0.9 * time.value)};
      now.things +=
          Band(lean.points[2] + shift, lean.points[3] + shift, 260_mm, 150_mm, {52, 70, 58});
      now.things += test::Blob(lean.points[1] + shift, 190_mm, 200_mm, {38, 46, 62});
    }
  }
  for (const Spell& spell : sunshine_) now.sun += spell.Strength(time, 2.5_s);
  for (const Spell& hunt : hunts_) now.blur += 2.8 * hunt.Strength(time, 0.6_s);
  if (Has("automatic")) now.gain = AutomaticGain(time);
  if (Has("webcam")) now.gain *= 0.75;
  return now;
}

}  // namespace umpire::night
