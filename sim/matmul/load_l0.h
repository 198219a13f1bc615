// The instructions that move a base block from L1 to L0A or L0B.
#pragma once

#include "sim/matmul/stream.h"

namespace ascsim::matmul {

// `outer` and `k` are the sizes that Mmad will be given.
void LoadOperand(Operand dst, const View& src, const Format& format, int64_t outer, int64_t k);
void LoadScales(Operand operand, const View& scales, int64_t outer, int64_t k);
void LoadSparseOperand(Operand dst, const View& values, const View& indices, int64_t outer, int64_t k);

}  // namespace ascsim::matmul
