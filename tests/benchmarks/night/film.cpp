#include "tests/benchmarks/night/film.h"

#include <cmath>
#include <map>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "tests/benchmarks/night/pixel_passes.h"
#include "vision/sources/frame_pixels.h"

namespace umpire::night {
namespace {

using test::operator+=;

const cv::Size kPicture(960, 640);
constexpr int kMargin = 24;

double ScaleOf(std::size_t plane) { return plane == 0 ? 1 : 0.5; }

double LevelIn(std::size_t plane, cv::Vec3d colour) {
  return plane == 0 ? colour.dot({0.114, 0.587, 0.299}) : colour[static_cast<int>(plane) - 1];
}

cv::Point2d InPlane(std::size_t plane, cv::Point2d pixel) {
  const cv::Point2d corner(0.5, 0.5);
  return (pixel + corner) * ScaleOf(plane) - corner;
}

// 4:2:0 planes, as a decoder gives them.
class PlanarPixels : public vision::FramePixels {
 public:
  explicit PlanarPixels(vision::StoredPlanes planes)
      : FramePixels(planes.luma.size(), {}), planes_(std::move(planes)) {}

  [[nodiscard]] vision::StoredPlanes Planes() const override { return planes_; }

  [[nodiscard]] cv::Mat StoredColour(cv::Size size) const override {
    std::vector<cv::Mat> channels;
    for (const cv::Mat& plane : {planes_.luma, planes_.red, planes_.blue}) {
      cv::resize(plane, channels.emplace_back(), size, 0, 0, cv::INTER_AREA);
    }
    cv::Mat colour;
    cv::merge(channels, colour);
    cv::cvtColor(colour, colour, cv::COLOR_YCrCb2BGR);
    return colour;
  }

 private:
  vision::StoredPlanes planes_;
};

}  // namespace

Film::Film(const Script& script, const Hardships& hardships)
    : script_(script),
      hardships_(hardships),
      model_(ModelOf(script.truth.GetGame())),
      camera_(test::CameraOver(model_.table, kPicture.width, kPicture.height, *model_.camera_height,
                               5_deg)),
      look_{.blur = {hardships.Has("webcam") ? 0.8 : 0.55}, .noise = 0},
      pieces_(script.pieces.size()),
      painted_(script.pieces.size()),
      noise_(kPicture + cv::Size(64, 64)) {
  calibration::Lens& lens = camera_.lens;
  lens.fx = lens.fy = {lens.fx.value * 0.96};
  lens.width += 2 * kMargin;
  lens.height += 2 * kMargin;
  lens.centre = {lens.centre.u + kMargin, lens.centre.v + kMargin};
  colour_.create(lens.height, lens.width, CV_8UC3);
  for (std::size_t i = 0; i < still_.size(); ++i) {
    still_[i].create(i == 0 ? colour_.size() : colour_.size() / 2);
    sun_[i] = cv::Mat1b::zeros(still_[i].size());
  }
  LayMat();
  Repaint({{}, colour_.size()});
  Fill(sun_, hardships.WindowPanes());
  for (std::size_t i = 0; i < sun_.size(); ++i)
    cv::GaussianBlur(sun_[i], sun_[i], {}, 3 * ScaleOf(i));
  cv::RNG(1).fill(noise_, cv::RNG::NORMAL, 0, hardships.Has("webcam") ? 4.5 : 1.5);
}

Film::Layer Film::LayerOf(test::Flats flats) const {
  const cv::Rect area = test::AreaOf(camera_, flats, look_);
  return {std::move(flats), area};
}

cv::Point2d Film::PixelOf(TablePoint point, Millimetres height) const {
  const calibration::PixelPoint pixel = calibration::Project(camera_, point, height).value();
  return {pixel.u, pixel.v};
}

void Film::LayMat() {
  const std::map<std::string, test::Paint> mats{{"green", {70, 125, 85}},
                                                {"grey", {128, 128, 128}},
                                                {"sand", {118, 152, 182}},
                                                {"snow", {222, 218, 214}},
                                                {"black", {44, 42, 42}}};
  const test::Paint& mat = mats.at(hardships_.Mat());
  test::Flats table = test::TableFlats(model_);
  table.front().paint = mat;
  for (const test::Flat& flat : table) ground_.push_back(LayerOf({flat}));
  cv::RNG random(1);
  for (int patch = 0; patch < 500; ++patch) {
    const Pose pose{{{random.uniform(30.0, 1070.0)}, {random.uniform(30.0, 670.0)}},
                    {random.uniform(0.0, 90.0)}};
    ground_.push_back(
        LayerOf(test::Slab(pose, 40_mm, 22_mm, 0_mm, mat * random.uniform(0.93, 1.07))));
  }
}

test::Flats Film::FlatsOf(const Piece& piece, const Held& held) const {
  if (!piece.base)
    return test::TokenFlats(model_, model_.tokens.front().marker, held.pose.at, held.lift);
  const Base& base = model_.units[piece.base->unit].bases[piece.base->base];
  test::Flats flats = test::BaseFlats(model_, base, held.pose, held.lift);
  const test::Paint coat = piece.base->unit.index < model_.units.size() / 2
                               ? test::Paint{150, 70, 40}
                               : test::Paint{40, 40, 160};
  for (const Millimetres right : {-10_mm, 10_mm}) {
    for (int slice = 1; slice <= 5; ++slice) {
      flats += test::Slab({ToTable(held.pose, {right, 4_mm}), held.pose.facing}, 13_mm, 13_mm,
                          held.lift + base.height + piece.figure_height * (slice / 5.0),
                          coat * (0.5 + slice / 10.0));
    }
  }
  return flats;
}

void Film::Repaint(cv::Rect area) {
  area = cv::Rect(area.tl() / 2 * 2 - cv::Point(2, 2), area.br() / 2 * 2 + cv::Point(2, 2)) &
         cv::Rect({}, colour_.size());
  test::Flats flats;
  for (const std::vector<Layer>* layers : {&ground_, &pieces_}) {
    for (const Layer& layer : *layers) {
      if (!(layer.area & area).empty()) flats += layer.flats;
    }
  }
  test::Repaint(colour_, area, camera_, flats, look_);
  cv::cvtColor(colour_(area), still_[0](area), cv::COLOR_BGR2GRAY);
  cv::Mat half;
  cv::resize(colour_(area), half, area.size() / 2, 0, 0, cv::INTER_AREA);
  for (int i = 0; i < 3; ++i)
    cv::extractChannel(half, still_[i + 1](cv::Rect(area.tl() / 2, half.size())), i);
}

void Film::MovePieces(Seconds time) {
  const std::vector<std::optional<Held>> places = script_.PiecesAt(time);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] == std::exchange(painted_[i], places[i])) continue;
    const cv::Rect left = pieces_[i].area;
    pieces_[i] = places[i] ? LayerOf(FlatsOf(script_.pieces[i], *places[i])) : Layer{};
    const cv::Rect reached = pieces_[i].area;
    const bool overlap = !(left & reached).empty();
    for (const cv::Rect area : {overlap ? left | reached : left, overlap ? cv::Rect() : reached}) {
      if (!area.empty()) Repaint(area);
    }
  }
}

void Film::Fill(Planes& planes, const test::Flats& flats) const {
  constexpr int kFractionBits = 4;
  for (const test::Flat& flat : flats) {
    std::array<std::vector<cv::Point>, 4> corners;
    for (const TablePoint point : flat.outline) {
      const cv::Point2d pixel = PixelOf(point, flat.height);
      for (std::size_t i = 0; i < planes.size(); ++i)
        corners[i].emplace_back(InPlane(i, pixel) * (1 << kFractionBits));
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
      cv::fillConvexPoly(planes[i], corners[i], LevelIn(i, flat.paint), cv::LINE_8, kFractionBits);
    }
  }
}

// The fingers hold a piece by its right-hand side, and the forearm rises to the player's edge.
void Film::DrawArm(const Gesture& gesture, Seconds time) {
  const Held fingers = gesture.FingersAt(time);
  const Pose hand{fingers.pose.at, InwardFacing(gesture.from) - 15_deg};
  const Pose wrist{ToTable(hand, {62_mm, -70_mm}), hand.facing};
  const TableVector slant{45_mm, 50_mm};
  for (std::size_t i = 0; i < scene_.size(); ++i) {
    CastShadow(scene_[i], InPlane(i, PixelOf(ToTable(wrist, {0_mm, 60_mm}) + slant, 0_mm)),
               InPlane(i, PixelOf(ToTable(wrist, {0_mm, -200_mm}) + slant, 0_mm)),
               cvRound(110 * ScaleOf(i)));
  }
  const test::Paint skin{122, 147, 198};
  test::Flats arm;
  for (const Millimetres right : {22_mm, 39_mm, 56_mm}) {
    arm += test::Slab({ToTable(hand, {right + 8_mm, -22_mm}), hand.facing - 20_deg}, 15_mm, 75_mm,
                      fingers.lift + 20_mm, skin * 1.05);
  }
  arm += test::Blob(wrist.at, 82_mm, fingers.lift + 45_mm, skin);
  arm += test::Slab({ToTable(wrist, {0_mm, -70_mm}), hand.facing}, 58_mm, 100_mm,
                    fingers.lift + 50_mm, skin * 0.95);
  arm += test::Slab(
      {ToTable(wrist, {0_mm, -560_mm}), hand.facing}, 85_mm, 900_mm, fingers.lift + 60_mm,
      gesture.from == Edge::kSouth ? test::Paint{70, 55, 45} : test::Paint{150, 150, 160});
  Fill(scene_, arm);
}

vision::Frame Film::At(Seconds time) {
  MovePieces(time);
  const Disturbance now = hardships_.At(time);
  for (std::size_t i = 0; i < scene_.size(); ++i) still_[i].copyTo(scene_[i]);
  Fill(scene_, now.things);
  for (const Gesture& gesture : script_.gestures) {
    if (time > gesture.Begins() && time < gesture.Ends()) DrawArm(gesture, time);
  }

  cv::RNG random(std::llround(time.value * 1000) * 2654435761 + 1);
  const cv::Mat_<schar> noise =
      noise_(cv::Rect({random.uniform(0, 64), random.uniform(0, 64)}, kPicture));
  Planes picture;
  for (std::size_t i = 0; i < picture.size(); ++i) {
    const double scale = ScaleOf(i);
    if (now.sun > 0) Brighten(scene_[i], sun_[i], now.sun * LevelIn(i, {0.45, 0.54, 0.6}));
    if (now.blur > 0.3 && i == 0) cv::GaussianBlur(scene_[i], scene_[i], {}, now.blur);
    const cv::Size size = cv::Size2d(kPicture) * scale;
    std::vector<float> gains(size.height, static_cast<float>(LevelIn(i, now.gain)));
    for (int y = 0; now.flicker > 0 && y < size.height; ++y) {
      gains[y] *=
          static_cast<float>(1 + now.flicker * std::sin(21.0 * y / size.height + 5.3 * time.value));
    }
    cv::Matx23d warp = cv::getRotationMatrix2D(cv::Point2f(cv::Point(size)) / 2,
                                               now.shake.turn.value, 1 / now.shake.zoom);
    for (const int axis : {0, 1}) warp(axis, 2) += (kMargin + now.shake.shift[axis]) * scale;
    picture[i] = Expose(scene_[i], warp, size.width, gains, i == 0 ? noise : cv::Mat_<schar>());
  }
  ToColourDifferences(picture[1], picture[2], picture[3]);
  return {time, std::make_shared<const PlanarPixels>(vision::StoredPlanes{
                    .luma = picture[0], .blue = picture[1], .red = picture[3]})};
}

}  // namespace umpire::night
