// The DMA instruction behind DataCopy and DataCopyPad: blocks of bytes at regular distances, between any two memories.
#pragma once

#include <cstdint>

#include "isa/atomic_mode.h"
#include "isa/instruction.h"

namespace ascsim {

// One level of repetition. Pitches are in bytes, from start to start.
struct CopyLoop {
  uint32_t count = 1;
  int64_t dstPitch = 0;
  int64_t srcPitch = 0;
};

// What a padded copy into local memory puts around each block. It fills on to the next 32 B boundary.
struct CopyPadding {
  uint32_t leftBytes = 0;
  uint32_t rightBytes = 0;
  uint64_t value = 0;
  bool repeatsFirstElement = false;  // In place of `value`.
};

enum class CopyForm : uint8_t {
  Aligned,  // Whole 32 B blocks. What `blockBytes` has beyond them is dropped, with a warning.
  Padded,   // Any number of elements. In local memory each block starts on a 32 B boundary.
  Compact,  // Likewise, but in local memory the blocks touch, and only the last is padded.
};

struct BlockCopy {
  ASCSIM_INSTRUCTION();

  Operand dst;
  Operand src;
  uint64_t blockBytes = 0;
  CopyLoop blocks;
  CopyLoop loops[2];  // Around the blocks, inner first.
  CopyPadding padding;
  DataType type = DataType::U8;
  CopyForm form = CopyForm::Aligned;
  AtomicMode atomic;  // Counts only if `dst` is in GM.
  bool bypassesL2 = false;
  bool blocksMayOverlap = false;  // The kernel gave pitches, and not gaps.
};

}  // namespace ascsim
