#pragma once

#include "isa/data_type.h"
#include "isa/instruction.h"

namespace ascsim::cube {

// How float operands are rounded before they are multiplied.
enum class Hf32 : uint8_t { Off, TiesToEven, TiesToZero };

// C (m x n, in L0C) = A (m x k, in L0A) times B (k x n, in L0B) plus a start value.
struct Mmad {
  enum class Start : uint8_t {
    Zero,
    Sums,     // A matrix like C, at `start`. Usually that is C itself.
    BiasRow,  // One row of the bias table, at `start`, for every row of C.
  };
  enum class Kind : uint8_t {
    Dense,
    Scaled,  // Every 32 elements along K share an MX scale.
    Sparse,  // B holds two of every four rows.
  };

  ASCSIM_INSTRUCTION();
  // Whether it is long enough to have written its first sums before the next Mmad reads them.
  bool AccumulatesInOrder() const;

  Operand c, a, b, start;
  DataType cType, aType, bType;
  uint32_t m, n, k;
  Start startsFrom;
  Kind kind;
  Hf32 hf32;
  uint8_t unitFlag;
  bool gemv;         // With one row, A is a plain vector.
  bool alignsKTo16;  // The rows of a float A on the 910B have an even number of fractals.
};

}  // namespace ascsim::cube
