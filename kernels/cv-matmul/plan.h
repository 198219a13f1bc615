// From the options and the chip to a tiling, or to an error that says why there is none.
#pragma once

#include "../common/device.h"
#include "../common/options.h"
#include "../common/rounding.h"
#include "tiling.h"

namespace kernels::matmul {

extern const std::vector<Option> kOptions;

struct Plan {
  Tiling tiling{};
  std::vector<uint32_t> groupEnds;

  bool Has(Step step) const { return (tiling.steps & step) != 0; }
  bool IsMx() const { return tiling.input >= Input::Fp8E4M3; }
  uint32_t OutputColumns() const { return Has(kSwiglu) ? tiling.n / 2 : tiling.n; }
  const Format& InputFormat() const;
  const Format& OutputFormat() const;
  size_t WorkspaceBytes() const;
  void Print() const;
};

Plan MakePlan(const Options& options, const Device& device);

}  // namespace kernels::matmul
