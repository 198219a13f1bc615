#pragma once

#include "kernel_support.h"

namespace kernels {

// The flags around two buffers that one pipe fills and another uses. It takes ids `firstId` and `firstId + 1` of both
// events, primes the reverse flags when it is made, and drains them when it ends.
template <AscendC::HardEvent kFull, AscendC::HardEvent kFree>
class PingPong {
 public:
  __aicore__ inline explicit PingPong(int32_t firstId = 0) : firstId_(firstId) {
    AscendC::SetFlag<kFree>(firstId_);
    AscendC::SetFlag<kFree>(firstId_ + 1);
  }
  __aicore__ inline ~PingPong() {
    AscendC::WaitFlag<kFree>(firstId_);
    AscendC::WaitFlag<kFree>(firstId_ + 1);
  }

  // Both Begin calls return the buffer's number.
  __aicore__ inline uint32_t BeginFill() {
    AscendC::WaitFlag<kFree>(firstId_ + filling_);
    return filling_;
  }
  __aicore__ inline void EndFill() {
    AscendC::SetFlag<kFull>(firstId_ + filling_);
    filling_ ^= 1;
  }
  __aicore__ inline uint32_t BeginUse() {
    AscendC::WaitFlag<kFull>(firstId_ + using_);
    return using_;
  }
  __aicore__ inline void EndUse() {
    AscendC::SetFlag<kFree>(firstId_ + using_);
    using_ ^= 1;
  }

 private:
  const int32_t firstId_;
  int32_t filling_ = 0;
  int32_t using_ = 0;
};

}  // namespace kernels
