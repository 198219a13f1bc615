// The operator's inputs, and what it should make of them.
#pragma once

#include "plan.h"

namespace kernels::matmul {

// Arrays that the plan does not use are empty.
struct Problem {
  Array a, b;
  Array aScale, bScale;
  Array rowScale, columnScale, bias, residual;
};

// From the files of --load, or else seeded. It writes them out for --save.
Problem MakeProblem(const Options& options, const Plan& plan);
std::vector<double> ComputeReference(const Problem& problem, const Plan& plan);

}  // namespace kernels::matmul
