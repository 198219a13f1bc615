// The operator's inputs, and what it should make of them.
#pragma once

#include "../common/npy.h"
#include "../common/options.h"

namespace kernels::gdr {

struct Problem {
  Array q, k;     // [T, Nk, Dk]
  Array v;        // [T, Nv, Dv]
  Array beta, g;  // [T, Nv]; g may be empty.
  Array state;    // [B, Nv, Dv, Dk]
  Array lengths;  // [B]
  float scale = 1;

  uint32_t KeyHeads() const { return k.shape[1]; }
  uint32_t ValueHeads() const { return v.shape[1]; }
  uint32_t Dk() const { return k.shape[2]; }
  uint32_t Dv() const { return v.shape[2]; }
  // Where each sequence starts, and where the last one ends.
  std::vector<uint32_t> FirstTokens() const;
};

// From the files of --load, or else seeded.
Problem MakeProblem(const Options& options);
void SaveInputs(const Problem& problem, const NpyFolder& folder);

struct Expected {
  std::vector<double> out;
  std::vector<double> finalState;
};

// Token by token, with no chunks.
Expected ComputeReference(const Problem& problem);

}  // namespace kernels::gdr
