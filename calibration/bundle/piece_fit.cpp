#include "calibration/bundle/piece_fit.h"

#include <cmath>
#include <numeric>

namespace umpire::calibration {
namespace {

constexpr int kPerReading = 6;
constexpr double kNoCauchy = 1000;

cv::Vec3d EyeOf(const Camera& camera) {
  return {camera.eye.x.value, camera.eye.y.value, camera.height.value};
}

// A shadow or a figure may spoil a marker's shape by far more than its noise.
double ShapeCauchyScale(const MarkerDetection& view) { return view.visible < 0.97 ? 2.5 : 5; }

}  // namespace

std::optional<PieceFit::Rays> PieceFit::RaysTo(const PieceReading& reading, const Camera& camera) {
  Rays rays;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const auto at = Locate(camera, i == 0 ? reading.view.centre : reading.view.edges.at(i - 1));
    if (!at) return std::nullopt;
    rays.at(i) = cv::Vec3d(at->x.value, at->y.value, 0) - EyeOf(camera);
  }
  return rays;
}

// The picture is cast onto the piece's own plane, where it should be a square at the marker's
// place.
cv::Vec6d PieceFit::Residuals(std::size_t reading, const RigCamera& camera, const Rays& rays,
                              const PieceState& state) const {
  const auto& [index, view, at] = piece_->readings[reading];
  const double east = std::sin(state[2]), north = std::cos(state[2]);
  const cv::Vec3d up = cv::normalize(cv::Vec3d(-state[4], -state[5], 1));
  const cv::Vec3d forward =
      cv::normalize(cv::Vec3d(east, north, east * state[4] + north * state[5]));
  const cv::Vec3d right = forward.cross(up);
  const cv::Vec3d to_marker = cv::Vec3d(state[0], state[1], state[3]) + right * at.right.value +
                              forward * at.forward.value + up * piece_->height.value -
                              EyeOf(camera.camera);
  std::array<cv::Vec2d, 5> cast;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const cv::Vec3d off = rays.at(i) * (to_marker.dot(up) / rays.at(i).dot(up)) - to_marker;
    cast.at(i) = {off.dot(right), off.dot(forward)};
  }
  const cv::Vec2d along = cast[1] - cast[3],
                  across(cast[4][1] - cast[2][1], cast[2][0] - cast[4][0]);
  const cv::Vec2d mean = (along + across) / 2, odd = (along - across) / 2 / cv::norm(mean);
  const Millimetres size =
      piece_->size * (piece_->is_base ? camera.base_print_scale : camera.print_scale);
  const double sigma = std::hypot(camera.shape_noise * ShapeSigma(view), piece_->smudge_sigma) /
                       shape_weights_[reading];
  const double turn_sigma = std::hypot(ToRadians(view.facing_sigma) * OcclusionWidening(view),
                                       piece_->glue_sigma / 30_mm, piece_->smudge_sigma / 2);
  const Foreshortening slant = ForeshorteningOf(view);
  const double bias = piece_->is_base ? camera.slant_bias : 0;
  return {cast[0][0] / place_sigmas_[reading].value,
          cast[0][1] / place_sigmas_[reading].value,
          std::atan2(mean[0], mean[1]) / turn_sigma,
          std::log(cv::norm(mean) / size.value) / (kSizeNoise * sigma),
          (odd[1] - bias * slant.stretch) / sigma,
          (odd[0] - bias * slant.shear) / sigma};
}

cv::Mat1d PieceFit::AllResiduals(const Rig& rig, std::span<const Rays> rays,
                                 const PieceState& state) const {
  std::vector<double> all;
  const auto add = [&](const auto& some) {
    all.insert(all.end(), std::begin(some.val), std::end(some.val));
  };
  for (std::size_t i = 0; i < rays.size(); ++i)
    add(Residuals(i, rig.cameras[piece_->readings[i].camera], rays[i], state));
  add(whitening_ * (cv::Vec3d(state[3], state[4], state[5]) - prior_.mean));
  if (const auto& anchor = piece_->anchor; anchor && anchor->place_sigma) {
    const TableVector off = TablePoint{{state[0]}, {state[1]}} - anchor->stated.pose.at;
    const Millimetres sigma = std::max(*anchor->place_sigma, 0.03_mm);
    add(cv::Vec2d(off.x / sigma, off.y / sigma));
  }
  return cv::Mat1d(all, true);
}

void PieceFit::Linearise(const Rig& rig, std::span<const Rays> rays) {
  constexpr double kStep = 1e-6;
  std::ranges::fill(shape_weights_, 1);
  chi_squared_ = 0;
  miss_ = {};
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const cv::Vec6d plain = Residuals(i, rig.cameras[piece_->readings[i].camera], rays[i], state_);
    const double shape = plain[3] * plain[3] + plain[4] * plain[4] + plain[5] * plain[5];
    const double scale = std::pow(
        piece_->smudge_sigma > 0 ? kNoCauchy : ShapeCauchyScale(piece_->readings[i].view), 2);
    shape_weights_[i] = 1 / std::sqrt(1 + shape / scale);
    chi_squared_ += scale * std::log1p(shape / scale) - shape / (1 + shape / scale);
    miss_ = Length({miss_, place_sigmas_[i] * std::hypot(plain[0], plain[1])});
  }
  residuals_ = AllResiduals(rig, rays, state_);
  chi_squared_ += residuals_.dot(residuals_);
  jacobian_ = cv::Mat1d(residuals_.rows, PieceState::channels);
  for (int term = 0; term < jacobian_.cols; ++term) {
    PieceState moved = state_;
    moved[term] += kStep;
    jacobian_.col(term) = (AllResiduals(rig, rays, moved) - residuals_) / kStep;
  }
  const cv::Matx66d information = cv::Mat(jacobian_.t() * jacobian_);
  covariance_ = information.inv(cv::DECOMP_CHOLESKY);
  log_evidence_ = -(chi_squared_ +
                    std::log(cv::determinant(information) * cv::determinant(prior_.covariance))) /
                  2;
}

std::optional<PieceFit> PieceFit::Of(const PieceInViews& piece, const Rig& rig,
                                     const GroundGuess& prior,
                                     const std::optional<PieceState>& start) {
  constexpr int kMostSteps = 12;
  PieceFit fit;
  fit.piece_ = &piece;
  fit.prior_ = prior;
  fit.whitening_ = static_cast<cv::Matx33d>(SquareRootOf(cv::Mat1d(prior.covariance))).inv();
  fit.shape_weights_.resize(piece.readings.size());
  std::vector<Rays> rays;
  for (const PieceReading& reading : piece.readings) {
    const auto cast = RaysTo(reading, rig.cameras[reading.camera].camera);
    if (!cast) return std::nullopt;
    rays.push_back(*cast);
    const Millimetres own =
        piece.size * (reading.view.place_sigma * OcclusionWidening(reading.view));
    fit.place_sigmas_.push_back(
        {std::hypot(own.value, rig.roughness.value, piece.glue_sigma.value)});
  }
  const PieceReading& first = piece.readings.front();
  const auto flat =
      BackProjectMarker(rig.cameras[first.camera].camera, first.view, piece.level + piece.height);
  if (!flat) return std::nullopt;
  const TablePoint centre = ToTable(flat->pose, {-first.at.right, -first.at.forward});
  fit.state_ = start.value_or(PieceState(centre.x.value, centre.y.value,
                                         ToRadians(flat->pose.facing), piece.level.value, 0, 0));
  for (int step = 0;; ++step) {
    fit.Linearise(rig, rays);
    const cv::Vec6d gradient = cv::Mat(fit.jacobian_.t() * fit.residuals_);
    const PieceState change = fit.covariance_ * gradient;
    if (step == kMostSteps || change.dot(gradient) < 0.01) break;
    // Seen square on, a tilt hardly shows, and a full step would overshoot.
    fit.state_ -= change * std::min(1., 0.15 / std::max(std::hypot(change[4], change[5]), 1e-9));
  }
  return std::isfinite(fit.log_evidence_) ? std::optional(fit) : std::nullopt;
}

GroundGuess PieceFit::Ground() const {
  return {{state_[3], state_[4], state_[5]}, covariance_.get_minor<3, 3>(3, 3)};
}

cv::Mat1d PieceFit::SharedErrors(const Rig& rig) const {
  constexpr double kStep = 1e-6;
  cv::Mat1d by_terms(residuals_.rows, rig.spread.rows, 0.);
  for (int i = 0; i < std::ssize(piece_->readings); ++i) {
    const PieceReading& reading = piece_->readings[i];
    for (int term = 0; term < kRigTerms; ++term) {
      std::array<double, kRigTerms> change{};
      change.at(term) = kStep;
      const RigCamera changed = Perturbed(rig.cameras[reading.camera], change);
      const auto rays = RaysTo(reading, changed.camera);
      if (!rays) continue;
      const cv::Vec6d moved = Residuals(i, changed, *rays, state_);
      for (int row = 0; row < kPerReading; ++row) {
        by_terms(kPerReading * i + row, kRigTerms * static_cast<int>(reading.camera) + term) =
            (moved[row] - residuals_(kPerReading * i + row)) / kStep;
      }
    }
  }
  return cv::Mat1d(-cv::Mat(covariance_).rowRange(0, 3) * jacobian_.t() * by_terms * rig.spread);
}

// Variable projection: the piece is eliminated by keeping only the left null space of its Jacobian.
ResidualBlock PieceFit::ResidualsOfCameras(const Rig& rig) const {
  const cv::SVD parts(jacobian_, cv::SVD::FULL_UV);
  const cv::Mat1d projection(parts.u.colRange(jacobian_.cols, jacobian_.rows).t());
  const auto evaluate = [fit = *this, cameras = rig.cameras, projection](
                            std::span<const double> terms, std::span<double> out) {
    std::vector<double> all(fit.residuals_.begin(), fit.residuals_.end());
    for (std::size_t i = 0; i < fit.piece_->readings.size(); ++i) {
      const PieceReading& reading = fit.piece_->readings[i];
      const RigCamera changed =
          Perturbed(cameras[reading.camera], terms.subspan(kRigTerms * reading.camera));
      const auto rays = RaysTo(reading, changed.camera);
      if (!rays) return false;
      std::ranges::copy(fit.Residuals(i, changed, *rays, fit.state_).val, &all[kPerReading * i]);
    }
    for (int row = 0; row < projection.rows; ++row)
      out[row] = std::inner_product(all.begin(), all.end(), projection[row], 0.);
    return true;
  };
  return {projection.rows, evaluate};
}

}  // namespace umpire::calibration
