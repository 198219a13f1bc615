// The Fixpipe that takes a tile out of L0C.
#pragma once

#include "sim/matmul/geometry.h"

namespace ascsim::matmul {

DataType SumTypeOf(const Kind& kind);

struct Sums {
  Operand data;
  int64_t rows;        // In each column of fractals.
  Operand parameters;  // Of the quantisation, if each column has its own.
  uint8_t unitFlag;
};

// Under a splitting policy, only the target's half is stored.
void StoreSums(const Job& job, const Tile& tile, const Sums& sums, const Target& target);

}  // namespace ascsim::matmul
