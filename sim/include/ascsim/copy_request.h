// A DataCopy or DataCopyPad in the API's own terms. The library adds the control registers and issues the instruction.
#pragma once

#include <cstdint>

#include "isa/cube/nd_to_nz.h"
#include "isa/transfer/block_copy.h"

namespace ascsim {

struct CopyRequest {
  DataType type;
  CopyForm form;
  uint32_t blockCount;
  uint64_t blockBytes;
  // From the end of a block to the start of the next: in bytes on the GM side of a padded copy, else in 32 B blocks.
  int64_t srcGap = 0;
  int64_t dstGap = 0;
  uint8_t leftElements = 0;
  uint8_t rightElements = 0;
  bool repeatsFirstElement = false;
  bool gapsArePitches = false;  // In bytes from start to start, as the 950's intrinsics have them.
};

namespace rt {

void CopyBlocks(Operand dst, Operand src, const CopyRequest& request, bool bypassesL2 = false);
// `loops` are in TransferControl.
void SetCopyLoops(CopyLoop* loops, CopyLoop inner, CopyLoop outer);
// GM for data on its way from UB to this place in L1.
Address StagingForTscm(Operand dst, uint64_t bytes);
void CopyWithinCore(const cube::NdToNz& copy);

}  // namespace rt
}  // namespace ascsim
