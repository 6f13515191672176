#include "calibration/solver/least_squares.h"

#include <ceres/covariance.h>
#include <ceres/dynamic_numeric_diff_cost_function.h>
#include <ceres/iteration_callback.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>
#include <glog/logging.h>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace umpire::calibration {
namespace {

// Ceres sees one parameter block: the free parameters, each divided by its scale.
class CeresProblem : private ceres::IterationCallback {
 public:
  explicit CeresProblem(const LeastSquaresProblem& source)
      : scales_(source.scales), parameters_(scales_.size()) {
#ifndef CERCES_INTERNAL_MINIGLOG_GLOG_LOGGING_H_  // A Ceres that is built without glog is silenced
                                                  // then.
    // A fit that fails is an answer here, and no reason to write to standard error.
    static std::once_flag silenced;
    std::call_once(silenced, [] { FLAGS_minloglevel = google::GLOG_FATAL; });
#endif
    for (std::size_t i = 0; i < scales_.size(); ++i) {
      if (scales_[i] != 0) free_.push_back(i);
    }
    scaled_.resize(free_.size());
    for (const ResidualBlock& block : source.blocks) {
      auto* cost = new ceres::DynamicNumericDiffCostFunction<Functor, ceres::FORWARD>(
          new Functor{*this, block});
      cost->AddParameterBlock(static_cast<int>(free_.size()));
      cost->SetNumResiduals(block.size);
      problem_.AddResidualBlock(
          cost, block.cauchy_scale ? new ceres::CauchyLoss(*block.cauchy_scale) : nullptr,
          scaled_.data());
    }
  }

  std::optional<LeastSquaresSolution> Solve() {
    ceres::Solver::Options options;
    options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = 100;
    options.function_tolerance = 3e-5;
    // Most fits start near their solution, where damping only slows them.
    options.initial_trust_region_radius = 1e7;
    options.update_state_every_iteration = true;
    options.callbacks.push_back(this);
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem_, &summary);
    if (!summary.IsSolutionUsable()) return best_so_far_;
    return LeastSquaresSolution{Unpack(scaled_.data()), 2 * summary.final_cost};
  }

  std::optional<cv::Mat1d> Covariance() {
    ceres::Covariance::Options options;
    options.algorithm_type = ceres::DENSE_SVD;
    ceres::Covariance covariance(options);
    const std::vector<const double*> blocks{scaled_.data()};
    std::vector<double> entries(free_.size() * free_.size());
    if (!covariance.Compute(blocks, &problem_) ||
        !covariance.GetCovarianceMatrix(blocks, entries.data())) {
      return std::nullopt;
    }
    const int count = static_cast<int>(scales_.size());
    cv::Mat1d whole(count, count, 0.0);
    auto entry = entries.begin();
    for (const std::size_t row : free_) {
      for (const std::size_t column : free_) {
        whole(static_cast<int>(row), static_cast<int>(column)) =
            *entry++ * scales_[row] * scales_[column];
      }
    }
    return whole;
  }

 private:
  struct Functor {
    CeresProblem& owner;
    const ResidualBlock& block;

    bool operator()(const double* const* scaled, double* residuals) const {
      const std::span out(residuals, block.size);
      return block.evaluate(owner.Unpack(scaled[0]), out) &&
             std::ranges::all_of(out, [](double residual) { return std::isfinite(residual); });
    }
  };

  // A bad fit can run up to where its model ends, and has no Jacobian. Ceres then discards every
  // step, though how far it got is still the answer.
  ceres::CallbackReturnType operator()(const ceres::IterationSummary& step) override {
    if (step.step_is_successful)
      best_so_far_ = LeastSquaresSolution{Unpack(scaled_.data()), 2 * step.cost};
    return ceres::SOLVER_CONTINUE;
  }

  const std::vector<double>& Unpack(const double* scaled) {
    for (const std::size_t i : free_) parameters_[i] = *scaled++ * scales_[i];
    return parameters_;
  }

  std::vector<double> scales_, parameters_, scaled_;
  std::vector<std::size_t> free_;
  std::optional<LeastSquaresSolution> best_so_far_;
  ceres::Problem problem_;  // Owns the cost and loss functions.
};

}  // namespace

std::optional<LeastSquaresSolution> Solve(const LeastSquaresProblem& problem) {
  return CeresProblem(problem).Solve();
}

std::optional<cv::Mat1d> CovarianceAtStart(const LeastSquaresProblem& problem) {
  return CeresProblem(problem).Covariance();
}

}  // namespace umpire::calibration
