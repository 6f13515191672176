#include "vision/markers/pattern_model.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "vision/vector_code.h"

namespace umpire::vision {
namespace {

constexpr int kBlock = PixelPatch::kBlock;
using Lanes = std::array<float, kBlock>;

// A compiler keeps this in a register, or in two narrower ones, where an array would be in memory.
constexpr int kFloats = 8;
using Floats
    [[gnu::vector_size(kFloats * sizeof(float)), gnu::aligned(alignof(float)), gnu::may_alias]] =
        float;

inline const Floats& FloatsAt(const float* first) {
  return *reinterpret_cast<const Floats*>(first);
}

// Sixteen sums, side by side.
struct TwoVectors {
  Floats low{}, high{};

  void AddProducts(float a, const float* b) {
    low += a * FloatsAt(b);
    high += a * FloatsAt(b + kFloats);
  }
  void AddProducts(const TwoVectors& a, const float* b) {
    low += a.low * FloatsAt(b);
    high += a.high * FloatsAt(b + kFloats);
  }
  void Store(float* to) const {
    *reinterpret_cast<Floats*>(to) = low;
    *reinterpret_cast<Floats*>(to + kFloats) = high;
  }
};

// A long sum, kept as many short ones so that a vector can add to them all at once.
struct VectorSum {
  Floats lanes;

  // Of one block.
  void AddProducts(const float* a, const float* b) {
    static_assert(kBlock == 4 * kFloats);
    const auto at = [](const float* block, int i) -> const Floats& {
      return FloatsAt(block + std::ptrdiff_t{kFloats} * i);
    };
    lanes += at(a, 0) * at(b, 0) + at(a, 1) * at(b, 1) + at(a, 2) * at(b, 2) + at(a, 3) * at(b, 3);
  }

  [[nodiscard]] float Total() const {
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
  }
};

// A pattern is a sum of quadrants, one for each corner in it; and a blurred quadrant is the
// product of two blurred steps. Edges are numbered from the left or top of the black square.
struct QuadrantRow {
  int count = 0;
  std::array<int, kMostCells + 1> column_edges;
  std::array<float, kMostCells + 1> weights;
};
using Quadrants = std::array<QuadrantRow, kMostCells + 1>;

Quadrants QuadrantsOf(const calibration::MarkerCells& cells) {
  Quadrants quadrants;
  std::array<int, kMostCells + 1> steps_above{};
  for (int row = 0; row <= cells.side; ++row) {
    QuadrantRow& own = quadrants[row];
    int left = 1;
    for (int column = 0; column <= cells.side; ++column) {
      const int white = cells.IsWhite(row, column) ? 1 : 0;
      const int step = white - std::exchange(left, white);
      const int weight = step - std::exchange(steps_above[column], step);
      own.column_edges[own.count] = column;
      own.weights[own.count] = static_cast<float>(weight);
      own.count += weight != 0 ? 1 : 0;
    }
  }
  return quadrants;
}

inline float Within(float value, float low, float high) {
  const float raised = value > low ? value : low;
  return raised < high ? raised : high;
}

// The bell curve is (1 - t²)³, which is close to a Gaussian whose sigma is a third, and needs no
// table. This is its integral, for t from -1 to 1.
inline float SoftStep(float t) {
  const float t2 = t * t;
  return 0.5F + t * (1.09375F + t2 * (-1.09375F + t2 * (0.65625F - t2 * 0.15625F)));
}

constexpr float kBellHeight = 1.09375F;

// The blurred steps along one axis. `slope` and `widening` are their derivatives by place and by
// the logarithm of blur, but for constant factors.
struct Steps {
  alignas(64) std::array<Lanes, kMostCells + 1> value, slope, widening;
  alignas(64) Lanes before, after;  // The ground beyond the margin, on either side.
};

template <bool Derivatives>
inline void FillSteps(const Lanes& at, int side, float sharpness, Steps& steps) {
  const float half = static_cast<float>(side) / 2;
  // Limits that are not constants are one instruction each.
  const float reach = 1 / sharpness;
  for (int edge = 0; edge <= side; ++edge) {
    const float place = static_cast<float>(edge) - half;
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const float t = Within(at[i] - place, -reach, reach) * sharpness;
      const float rest = 1 - t * t;
      const float bell = rest * rest * rest;
      steps.value[edge][i] = SoftStep(t);
      if constexpr (!Derivatives) continue;
      steps.slope[edge][i] = bell;
      steps.widening[edge][i] = bell * t;
    }
  }
#pragma omp simd
  for (int i = 0; i < kBlock; ++i) {
    const float beyond = SoftStep(Within(std::abs(at[i]) - half - 1, -reach, reach) * sharpness);
    steps.before[i] = at[i] < 0 ? beyond : 0;
    steps.after[i] = at[i] < 0 ? 0 : beyond;
  }
}

// The model, worked out for one block of a patch's pixels at a time.
class BlockModel {
 public:
  BlockModel(const PixelPatch& patch, const calibration::MarkerCells& cells,
             const PatternParameters& appearance, float margin)
      : patch_(patch),
        side_(cells.side),
        margin_(margin),
        quadrants_(QuadrantsOf(cells)),
        warp_(appearance.cells_from_mapping),
        terms_(appearance.terms) {}

  // WriteJacobian needs the derivatives.
  template <bool Derivatives>
  void Evaluate(std::size_t start) {
    Place(start);
    FillSteps<Derivatives>(x_, side_, Sharpness(patch_.step_x), across_);
    FillSteps<Derivatives>(y_, side_, Sharpness(patch_.step_y), down_);
    AddQuadrants<Derivatives>();
    Light(start);
  }

  // Writes the Jacobian's columns and then the residuals, all times the root of the weight. Without
  // `All`, those from kBeyondLeft on are left as they were.
  template <bool All>
  void WriteJacobian(float outlier, float* columns, std::size_t stride, Lanes& roots) const {
    const float per_half = 2 / static_cast<float>(side_);
    const float tone = terms_[unknown::kTone];
    const float per_outlier = 1 / outlier;
    const float by_x = kBellHeight * Sharpness(patch_.step_x),
                by_y = kBellHeight * Sharpness(patch_.step_y);
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const auto put = [&](int column, float value) { columns[column * stride + i] = value; };
      const float far = residual_[i] * per_outlier;
      const float root = use_[i] / (1 + far * far);
      const float lit = root * shade_[i];
      const float rate = lit * (1 + tone * (1 - 2 * m_[i]));
      const float dx = rate * by_x * m_x_[i];
      const float dy = rate * by_y * m_y_[i];
      const float x = x_[i];
      const float y = y_[i];
      const float level = root * level_[i];
      const float p = x * per_half;
      const float q = y * per_half;
      roots[i] = root;
      put(unknown::kShiftX, dx);
      put(unknown::kShiftY, dy);
      put(unknown::kTurn, dy * x - dx * y);
      put(unknown::kScale, dx * x + dy * y);
      put(unknown::kBlack, lit);
      put(unknown::kGain, lit * paper_[i]);
      put(unknown::kBlur, rate * -kBellHeight * m_blur_[i]);
      put(unknown::kShadeX, level * p);
      put(unknown::kShadeY, level * q);
      put(unknown::kTone, lit * m_[i] * (1 - m_[i]));
      put(unknown::kCount, root * residual_[i]);
      if constexpr (!All) continue;
      put(unknown::kBeyondLeft, lit * across_.before[i]);
      put(unknown::kBeyondRight, lit * across_.after[i]);
      put(unknown::kBeyondTop, lit * down_.before[i]);
      put(unknown::kBeyondBottom, lit * down_.after[i]);
      put(unknown::kShadeXX, level * p * p);
      put(unknown::kShadeXY, level * p * q);
      put(unknown::kShadeYY, level * q * q);
      put(unknown::kStretch, dx * x - dy * y);
      put(unknown::kShear, dx * y + dy * x);
      put(unknown::kKeystoneX, (dx * x + dy * y) * x);
      put(unknown::kKeystoneY, (dx * x + dy * y) * y);
    }
  }

  // Adds to each cell's least-squares sums for the change in that cell alone.
  void AddToCells(CellGrid<VectorSum>& pull, CellGrid<VectorSum>& mass) const {
    alignas(64) std::array<Lanes, kMostCellsWithMargin> squares;
    alignas(64) std::array<Lanes, kMostCellsWithMargin> columns;
    for (int i = 0; i < side_ + 2; ++i) {
      CellShare(across_, i - 1, columns[i]);
      for (int k = 0; k < kBlock; ++k) squares[i][k] = columns[i][k] * columns[i][k];
    }
    alignas(64) Lanes unshaded;
    for (int i = 0; i < kBlock; ++i) unshaded[i] = use_[i] * residual_[i] / shade_[i];
    for (int row = -1; row <= side_; ++row) {
      alignas(64) Lanes share;
      alignas(64) Lanes pulls;
      CellShare(down_, row, share);
#pragma omp simd
      for (int i = 0; i < kBlock; ++i) {
        pulls[i] = share[i] * unshaded[i];
        share[i] *= share[i] * use_[i];
      }
      for (int column = -1; column <= side_; ++column) {
        pull(row, column).AddProducts(pulls.data(), columns[column + 1].data());
        mass(row, column).AddProducts(share.data(), squares[column + 1].data());
      }
    }
  }

  // Censored regression: a burnt-out pixel is no evidence against a model that is brighter still.
  void DropBurntOut(std::size_t start) {
    const float* values = &patch_.value[start];
    const float ceiling = *patch_.ceiling;
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const float if_burnt = residual_[i] < 0 ? 0 : use_[i];
      use_[i] = values[i] >= ceiling ? if_burnt : use_[i];
    }
  }

  // The same sums as AddToCells, for the change that the camera would show if a cell were flipped.
  void AddToBurntCells(std::size_t start, const calibration::MarkerCells& cells,
                       CellGrid<VectorSum>& pull, CellGrid<VectorSum>& mass) const {
    const float per_gain = 1 / terms_[unknown::kGain];
    const float ceiling = *patch_.ceiling * per_gain;
    const float* values = &patch_.value[start];
    alignas(64) std::array<Lanes, kMostCellsWithMargin> columns;
    for (int i = 0; i < side_ + 2; ++i) CellShare(across_, i - 1, columns[i]);
    for (int row = -1; row <= side_; ++row) {
      alignas(64) Lanes share;
      CellShare(down_, row, share);
      for (int column = -1; column <= side_; ++column) {
        const float flip = cells.IsWhite(row, column) ? -1 : 1;
        alignas(64) Lanes change;
        alignas(64) Lanes used_change;
        alignas(64) Lanes residual;
#pragma omp simd
        for (int i = 0; i < kBlock; ++i) {
          const float shown = Within(shade_[i] * level_[i], -1, ceiling);
          const float flipped = shade_[i] * (level_[i] + flip * share[i] * columns[column + 1][i]);
          change[i] = flip * (Within(flipped, -1, ceiling) - shown);
          used_change[i] = use_[i] * change[i];
          residual[i] = Within(values[i] * per_gain, -1, ceiling) - shown;
        }
        pull(row, column).AddProducts(used_change.data(), residual.data());
        mass(row, column).AddProducts(used_change.data(), change.data());
      }
    }
  }

 private:
  [[nodiscard]] float Sharpness(float cells_per_pixel) const {
    return 1 / (3 * terms_[unknown::kBlur] * cells_per_pixel);
  }

  void CellShare(const Steps& steps, int cell, Lanes& share) const {
    for (int i = 0; i < kBlock; ++i) {
      share[i] = (cell < 0 ? 1 - steps.before[i] : steps.value[cell][i]) -
                 (cell == side_ ? steps.after[i] : steps.value[cell + 1][i]);
    }
  }

  void Place(std::size_t start) {
    const float* xs = &patch_.x[start];
    const float* ys = &patch_.y[start];
    const float* mask = &patch_.mask[start];
    const float limit = static_cast<float>(side_) / 2 + margin_;
    const cv::Matx33f w = warp_;
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const float shrink = 1 / (w.val[6] * xs[i] + w.val[7] * ys[i] + w.val[8]);
      x_[i] = (w.val[0] * xs[i] + w.val[1] * ys[i] + w.val[2]) * shrink;
      y_[i] = (w.val[3] * xs[i] + w.val[4] * ys[i] + w.val[5]) * shrink;
      const float out = std::abs(x_[i]) > std::abs(y_[i]) ? std::abs(x_[i]) : std::abs(y_[i]);
      use_[i] = mask[i] * Within((limit - out) * 5 + 0.5F, 0, 1);
    }
  }

  // A row's quadrants share its blurred step, so they are summed first.
  template <bool Derivatives>
  void AddQuadrants() {
    for (int first = 0; first < kBlock; first += 2 * kFloats) {
      TwoVectors m, m_x, m_y, m_blur;
      for (int row = 0; row <= side_; ++row) {
        TwoVectors value, slope, widening;
        const QuadrantRow& own = quadrants_[row];
        for (int k = 0; k < own.count; ++k) {
          const int column = own.column_edges[k];
          value.AddProducts(own.weights[k], &across_.value[column][first]);
          if constexpr (!Derivatives) continue;
          slope.AddProducts(own.weights[k], &across_.slope[column][first]);
          widening.AddProducts(own.weights[k], &across_.widening[column][first]);
        }
        m.AddProducts(value, &down_.value[row][first]);
        if constexpr (!Derivatives) continue;
        m_x.AddProducts(slope, &down_.value[row][first]);
        m_y.AddProducts(value, &down_.slope[row][first]);
        m_blur.AddProducts(widening, &down_.value[row][first]);
        m_blur.AddProducts(value, &down_.widening[row][first]);
      }
      m.Store(&m_[first]);
      m_x.Store(&m_x_[first]);
      m_y.Store(&m_y_[first]);
      m_blur.Store(&m_blur_[first]);
    }
    for (float& paper : m_) paper += 1;
  }

  void Light(std::size_t start) {
    using namespace unknown;  // NOLINT(google-build-using-namespace): a dozen of them follow.
    const float* values = &patch_.value[start];
    const auto t = terms_;
    const float per_half = 2 / static_cast<float>(side_);
    const float per_gain = 1 / t[kGain];
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const float p = x_[i] * per_half;
      const float q = y_[i] * per_half;
      shade_[i] = Within(1 + p * (t[kShadeX] + p * t[kShadeXX] + q * t[kShadeXY]) +
                             q * (t[kShadeY] + q * t[kShadeYY]),
                         0.3F, 3);
      paper_[i] = m_[i] + t[kTone] * m_[i] * (1 - m_[i]) + t[kBeyondLeft] * across_.before[i] +
                  t[kBeyondRight] * across_.after[i] + t[kBeyondTop] * down_.before[i] +
                  t[kBeyondBottom] * down_.after[i];
      level_[i] = t[kBlack] * per_gain + paper_[i];
      residual_[i] = values[i] * per_gain - shade_[i] * level_[i];
    }
  }

  const PixelPatch& patch_;
  int side_;
  float margin_;
  Quadrants quadrants_;
  cv::Matx33f warp_;
  std::array<float, unknown::kCount> terms_;
  Steps across_, down_;
  alignas(64) Lanes x_, y_, use_, m_, m_x_, m_y_, m_blur_, shade_, paper_, level_, residual_;
};

// The products of one column with four in a row, which share its loads.
inline std::array<float, 4> FourProducts(const float* column, const float* first,
                                         std::size_t stride, std::size_t count) {
  VectorSum a{};
  VectorSum b{};
  VectorSum c{};
  VectorSum d{};
  for (std::size_t i = 0; i < count; i += kBlock) {
    a.AddProducts(column + i, first + i);
    b.AddProducts(column + i, first + stride + i);
    c.AddProducts(column + i, first + 2 * stride + i);
    d.AddProducts(column + i, first + 3 * stride + i);
  }
  return {a.Total(), b.Total(), c.Total(), d.Total()};
}

// Columns are gathered for this many pixels at a time, which keeps them in the nearest cache.
constexpr std::size_t kRun = std::size_t{11} * kBlock;
constexpr int kColumns = unknown::kCount + 3;  // The residuals, and two to make up a four.

inline void AddProducts(const float* columns, std::size_t count, int unknowns,
                        NormalEquations& sums) {
  const auto add_row = [&](int row, int length, std::array<double, unknown::kCount>& to) {
    for (int first = 0; first < length; first += 4) {
      const auto four = FourProducts(columns + row * kRun, columns + first * kRun, kRun, count);
      for (int k = 0; k < std::min(4, length - first); ++k) to[first + k] += four[k];
    }
  };
  for (int row = 0; row < unknowns; ++row) add_row(row, row + 1, sums.normal[row]);
  add_row(unknown::kCount, unknowns, sums.gradient);
  const float* residuals = columns + unknown::kCount * kRun;
  sums.squares += FourProducts(residuals, residuals, 0, count)[0];
}

NormalEquations LineariseLoop(const PixelPatch& patch, const calibration::MarkerCells& cells,
                              const PatternParameters& appearance, int unknowns, float outlier) {
  BlockModel model(patch, cells, appearance, kMarginFitted);
  NormalEquations sums;
  alignas(64) std::array<float, kColumns * kRun> columns;
  // Products are taken four columns at a time, so up to two past the last are read in vain.
  const int spare = unknowns > unknown::kBeyondLeft ? unknown::kCount + 1 : unknown::kBeyondLeft;
  std::fill_n(columns.begin() + spare * kRun, 2 * kRun, 0.0F);
  alignas(64) Lanes weight{};

  for (std::size_t run = 0; run < patch.x.size(); run += kRun) {
    const std::size_t count = std::min(kRun, patch.x.size() - run);
    for (std::size_t block = 0; block < count; block += kBlock) {
      alignas(64) Lanes roots;
      model.Evaluate<true>(run + block);
      if (patch.ceiling) model.DropBurntOut(run + block);
      if (unknowns > unknown::kBeyondLeft) {
        model.WriteJacobian<true>(outlier, &columns[block], kRun, roots);
      } else {
        model.WriteJacobian<false>(outlier, &columns[block], kRun, roots);
      }
      for (int i = 0; i < kBlock; ++i) weight[i] += roots[i] * roots[i];
    }
    AddProducts(columns.data(), count, unknowns, sums);
  }
  for (const float lane : weight) sums.weight += lane;
  return sums;
}

CellShades ShadesOfCellsLoop(const PixelPatch& patch, const calibration::MarkerCells& cells,
                             const PatternParameters& appearance, double rms_residual) {
  BlockModel model(patch, cells, appearance, kMarginUsed);
  CellGrid<VectorSum> pull;
  CellGrid<VectorSum> mass;
  CellGrid<VectorSum> burnt_pull;
  CellGrid<VectorSum> burnt_mass;
  for (std::size_t start = 0; start < patch.x.size(); start += kBlock) {
    model.Evaluate<false>(start);
    model.AddToCells(pull, mass);
    if (patch.ceiling) model.AddToBurntCells(start, cells, burnt_pull, burnt_mass);
  }
  const float least_mass = 0.1F * mass(cells.side / 2, cells.side / 2).Total();
  // A flipped cell is sure to show if it would change the pixels by several times their scatter.
  // Short of a few more, its whiteness is drawn towards what is printed, as in ridge regression.
  const auto variance = static_cast<float>(std::pow(std::max(rms_residual, 0.01), 2));
  const float sure_mass = 7.5F * 7.5F * variance;
  const float steady_mass = 10 * 10 * variance;
  CellShades shades;
  for (int row = -1; row <= cells.side; ++row) {
    for (int column = -1; column <= cells.side; ++column) {
      const float printed = cells.IsWhite(row, column) ? 1 : 0;
      const float weight = mass(row, column).Total();
      float& whiteness = shades.whiteness(row, column);
      if (!(weight > least_mass)) {
        whiteness = std::numeric_limits<float>::quiet_NaN();
      } else if (patch.ceiling) {
        const float shown = burnt_mass(row, column).Total();
        whiteness = printed + burnt_pull(row, column).Total() / std::max(shown, steady_mass);
        shades.burnt(row, column) = 1 - std::min(1.0F, shown / sure_mass);
      } else {
        whiteness = printed + pull(row, column).Total() / weight;
      }
    }
  }
  return shades;
}

}  // namespace

NormalEquations Linearise(const PixelPatch& patch, const calibration::MarkerCells& cells,
                          const PatternParameters& appearance, int unknowns, float outlier) {
  return Vectorised<LineariseLoop>(patch, cells, appearance, unknowns, outlier);
}

CellShades ShadesOfCells(const PixelPatch& patch, const calibration::MarkerCells& cells,
                         const PatternParameters& appearance, double rms_residual) {
  return Vectorised<ShadesOfCellsLoop>(patch, cells, appearance, rms_residual);
}

}  // namespace umpire::vision
