// Sorting by falling score, with equal scores left in their order. The 310P sorts region proposals: eight elements,
// of which the fifth is the score. Later chips sort pairs of 8 bytes: a score, and a uint32 index in the upper half.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/operands.h"

namespace ascsim {

inline constexpr uint32_t kProposalFields = 8;
inline constexpr uint32_t kScoreField = 4;
inline constexpr uint32_t kProposalsPerRepeat = 16;
inline constexpr uint32_t kPairsPerRepeat = 32;
inline constexpr uint32_t kPairBytes = 8;

// Sorts each repeat by itself. Pairs are made from `src` and `indices`; proposals are all in `src`.
struct GroupSort {
  ASCSIM_INSTRUCTION();

  DataType type;
  bool ofProposals;
  int32_t repeats;
  Operand dst, src, indices;
};

// Leaves in the registers how many it took from each list.
struct SortedMerge {
  ASCSIM_INSTRUCTION();

  static constexpr uint32_t kLists = 4;

  DataType type;
  bool ofProposals;
  bool stopsAtFirstEnd;
  uint16_t validLists;  // A bit for each.
  uint16_t repeats;
  uint16_t lengths[kLists];
  Operand dst, src[kLists];
};

// Between a dense array and one field of each record.
struct FieldMove {
  ASCSIM_INSTRUCTION();

  DataType type;  // Of the records.
  bool ofProposals;
  bool toRecords;
  int32_t repeats;
  int32_t field;  // In elements of `type`.
  uint32_t fieldBytes;
  Operand records, array;
};

}  // namespace ascsim
