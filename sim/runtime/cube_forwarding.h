// What a vector core does with TSCM, which is its cube core's L1. The Matmul client, which has the channel to
// that core, defines these.
#pragma once

#include "isa/cube/nd_to_nz.h"
#include "isa/transfer/block_copy.h"

namespace ascsim::matmul {

// A vector core's copy from GM to L1 is made by its cube core, if that serves it. Otherwise it is skipped.
void ForwardToCube(const Family& family, const void* instruction);
// The 910B has no path from UB to L1, so such a copy passes through GM. False for any other, or if no cube core serves.
bool ForwardThroughGm(const BlockCopy& copy);
bool ForwardThroughGm(const cube::NdToNz& copy);

// Each vector core works out its places in L1 alone, so both must ask for the same sizes.
void NoteTscmQueue(uint64_t bytes);

}  // namespace ascsim::matmul
