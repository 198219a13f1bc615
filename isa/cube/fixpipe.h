#pragma once

#include "isa/atomic_mode.h"
#include "isa/cube/quant_mode.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// Several matrices in one instruction. It counts for ND and DN results only.
struct FixpipeBatch {
  uint32_t count = 0;
  uint32_t srcStride = 0;  // In rows of 16 sums.
  uint32_t dstStride = 0;  // In elements.
};

// Moves results out of L0C, through ReLU and quantisation, into GM, L1 or UB.
struct Fixpipe {
  enum class Layout : uint8_t { Nz, Nd, Dn };
  enum Split : uint8_t { kWhole, kSplitRows, kSplitColumns };  // Between the UBs of the two vector cores.

  ASCSIM_INSTRUCTION();
  Operand dst, src;
  Operand parameters;  // One word for each column, in L1 or the Fixpipe buffer. Its address is 0 if none was given.
  DataType dstType, srcType;
  Layout layout;
  uint32_t rows, columns;
  uint32_t srcStride;         // Between columns of fractals, in rows of 16 sums.
  uint32_t srcRowStride = 1;  // Likewise between rows.
  uint64_t dstStride;         // In elements: between columns of fractals, rows (ND) or columns (DN).
  FixpipeBatch batch;
  QuantMode_t quantMode;
  uint64_t parameter;  // For all columns.
  uint8_t unitFlag;
  uint8_t split;
  bool relu, channelSplit, saturate, bypassesL2;
  AtomicMode atomic;
};

// Marks all of L0C as empty.
struct ResetUnitFlags {
  ASCSIM_INSTRUCTION();
};

}  // namespace ascsim::cube
