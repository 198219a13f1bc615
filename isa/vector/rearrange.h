// Instructions that move elements in a fixed pattern.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/operands.h"

namespace ascsim {

// Each element of src fills one block of dst.
struct BlockBroadcast {
  ASCSIM_INSTRUCTION();

  DataType type;
  uint32_t repeats;
  VectorOperand dst;
  Operand src;
};

// Each block of dst is what would lie beside that block of src, if it were extended by repeating or mirroring.
struct BlockPadding {
  ASCSIM_INSTRUCTION();

  DataType type;
  uint8_t mode;  // 0 repeats the edge, 1 mirrors, and 2 mirrors without the edge.
  bool onRight;
  Lanes lanes;
  VectorOperand dst, src;
};

// Of dense row-major matrices, one after another.
struct MatrixTranspose {
  ASCSIM_INSTRUCTION();

  DataType type;
  bool isOneFractal;  // The 16 x 16 instruction, which may work in place.
  uint32_t matrices, rows, columns;
  Operand dst, src, scratch;
  uint32_t scratchBytes;
};

// TransDataTo5HD: the rows are 16 blocks anywhere in UB, and so are the columns.
struct BlockTranspose {
  ASCSIM_INSTRUCTION();

  static constexpr uint32_t kBlocks = 16;

  DataType type;
  bool dstHighHalf, srcHighHalf;
  uint8_t repeats;
  uint16_t dstStride, srcStride;
  bool listsInUb;  // Then dst[0] and src[0] are the offsets of two lists of uint64 addresses.
  uint32_t dst[kBlocks], src[kBlocks];
};

// Two arrays of `count` on each side. Interleaving takes from them in turn, and fills the first and then the second.
struct Interleaving {
  ASCSIM_INSTRUCTION();

  DataType type;
  bool undoes;
  int32_t count;
  Operand dst[2], src[2];
  bool sourcesAreOne = false;  // src[1] follows src[0], and needs no alignment.
};

}  // namespace ascsim
