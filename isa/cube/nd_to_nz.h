#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// Cuts the rows of matrices into 32 B blocks, and lays these out in columns. The last block of a row is filled with
// zeros. Fields have the units of Nd2NzParams; two 4-bit elements count as one.
struct NdToNz {
  ASCSIM_INSTRUCTION();
  Operand dst, src;
  DataType type;
  uint32_t matrices, rows, columns;
  uint64_t srcMatrixStride, srcStride;
  uint32_t dstBlockStride, dstRowStride, dstMatrixStride;
  bool columnMajor;  // The source is DN: `srcStride` separates its columns.
  bool smallC0;      // Rows have four elements, with no gap between them.
  bool bypassesL2;
};

}  // namespace ascsim::cube
