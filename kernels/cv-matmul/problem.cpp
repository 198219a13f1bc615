#include "problem.h"

#include <algorithm>
#include <cmath>

#include "../common/inputs.h"

namespace kernels::matmul {
namespace {

constexpr size_t kDepthPerScale = 32;

// Seeded elements lie within this of zero.
double RangeOf(Input input) {
  switch (input) {
    case Input::Int8: return 127;
    case Input::Fp8E4M3:
    case Input::Fp8E5M2:
    case Input::Fp4E2M1: return 6;
    default: return 1.75;
  }
}

// One group of an operand as doubles, with its scales applied: [side, K], however it is stored.
std::vector<double> Widen(const Array& data, const Array& scales, size_t group, size_t side, size_t depth,
                          bool rowsAreK) {
  const bool isMx = !scales.IsEmpty() && scales.format == &kE8M0;
  std::vector<double> values(side * depth);
  for (size_t i = 0; i < side; ++i) {
    const size_t row = group * side + i;
    for (size_t k = 0; k < depth; ++k) {
      double value = data.Get(rowsAreK ? (group * depth + k) * side + i : row * depth + k);
      if (!scales.IsEmpty()) value *= scales.Get(isMx ? row * scales.shape.back() + k / kDepthPerScale : row);
      values[i * depth + k] = value;
    }
  }
  return values;
}

double Dot(const double* a, const double* b, size_t count) {
  // Several partial sums keep the host's adders busy.
  constexpr size_t kSums = 8;
  double sums[kSums] = {};
  size_t i = 0;
  for (; i + kSums <= count; i += kSums) {
    for (size_t j = 0; j < kSums; ++j) sums[j] += a[i + j] * b[i + j];
  }
  double total = 0;
  for (; i < count; ++i) total += a[i] * b[i];
  for (const double sum : sums) total += sum;
  return total;
}

double Activate(const Plan& plan, const std::vector<double>& row, size_t column) {
  if (plan.Has(kSwiglu)) return row[2 * column] / (1 + std::exp(-row[2 * column])) * row[2 * column + 1];
  const double x = row[column];
  if (plan.Has(kGelu)) return 0.5 * x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
  return plan.Has(kRelu) ? std::max(x, 0.0) : x;
}

}  // namespace

Problem MakeProblem(const Options& options, const Plan& plan) {
  options.Exclude("load", {"seed"});
  Inputs inputs(options);
  const Tiling& tiling = plan.tiling;
  const size_t m = tiling.m;
  const size_t n = tiling.n;
  const size_t k = tiling.k;
  const auto perGroup = [&](Shape shape) {
    if (options.Has("groups")) shape.insert(shape.begin(), tiling.groups);
    return shape;
  };

  // Some input carries `shrink`, which brings the sums near 1, where activations bend.
  const double range = RangeOf(tiling.input);
  const double shrink = 3 / (range * range * std::sqrt(k));
  const bool isInt8 = tiling.input == Input::Int8;
  const Shape bShape = perGroup(tiling.transposeB ? Shape{n, k} : Shape{k, n});
  Problem problem;
  problem.a = inputs.Take("a", plan.InputFormat(), tiling.transposeA ? Shape{k, m} : Shape{m, k}, -range, range);
  if (tiling.dequantiseB) {
    problem.b = inputs.Take("b", kInt8, bShape, -128, 127);
    problem.bScale = inputs.Take("b_scale", kFloat16, perGroup({n}), shrink / 128, shrink / 64);
  } else {
    const double bRange = isInt8 || plan.IsMx() ? range : range * shrink;
    problem.b = inputs.Take("b", plan.InputFormat(), bShape, -bRange, bRange);
  }
  if (plan.IsMx()) {
    const size_t scales = DivideUp(k, kDepthPerScale);
    problem.aScale = inputs.Take("a_scale", kE8M0, {m, scales}, 0.25, 2);
    problem.bScale = inputs.Take("b_scale", kE8M0, perGroup({n, scales}), shrink / 4, shrink * 2);
  }
  const double columnUnit = isInt8 ? shrink : 1;
  const double rowUnit = plan.Has(kColumnScale) ? 1 : columnUnit;
  if (plan.Has(kRowScale)) problem.rowScale = inputs.Take("row_scale", kFloat32, {m}, rowUnit / 2, rowUnit * 2);
  if (plan.Has(kColumnScale)) {
    problem.columnScale = inputs.Take("column_scale", kFloat32, perGroup({n}), columnUnit / 2, columnUnit * 2);
  }
  if (plan.Has(kBias)) problem.bias = inputs.Take("bias", kFloat32, perGroup({n}), -1, 1);
  if (plan.Has(kResidual)) problem.residual = inputs.Take("residual", kFloat32, {m, plan.OutputColumns()}, -1, 1);
  return problem;
}

std::vector<double> ComputeReference(const Problem& problem, const Plan& plan) {
  const Tiling& tiling = plan.tiling;
  const size_t n = tiling.n;
  const size_t k = tiling.k;
  const std::vector<double> a = Widen(problem.a, problem.aScale, 0, tiling.m, k, tiling.transposeA);
  std::vector<double> c;
  std::vector<double> sums(n);
  size_t row = 0;
  for (size_t group = 0; group < tiling.groups; ++group) {
    const std::vector<double> b = Widen(problem.b, problem.bScale, group, n, k, !tiling.transposeB);
    for (; row < plan.groupEnds[group]; ++row) {
      for (size_t column = 0; column < n; ++column) {
        sums[column] = Dot(&a[row * k], &b[column * k], k);
        if (plan.Has(kRowScale)) sums[column] *= problem.rowScale.Get(row);
        if (plan.Has(kColumnScale)) sums[column] *= problem.columnScale.Get(group * n + column);
        if (plan.Has(kBias)) sums[column] += problem.bias.Get(group * n + column);
      }
      for (size_t column = 0; column < plan.OutputColumns(); ++column) {
        double value = Activate(plan, sums, column);
        if (plan.Has(kResidual)) value += problem.residual.Get(c.size());
        c.push_back(plan.Has(kQuantise) ? std::clamp(value * tiling.quantiseScale, -128.0, 127.0) : value);
      }
    }
  }
  return c;
}

}  // namespace kernels::matmul
