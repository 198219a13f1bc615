// Small helpers for device code.
#pragma once

#include "kernel_operator.h"
#include "rounding.h"

// Under the vendor's compiler a region is nothing.
#if __has_include(<ascsim/region.h>)
#include <ascsim/region.h>
#else
#define ASCSIM_REGION(name)
#endif

// A set and its wait. As a macro it leaves each pair on a source line of its own in reports. Queues take event ids
// from 0 up, so this one is free in kernels that have few of them.
#define SYNC(event)                                          \
  do {                                                       \
    AscendC::SetFlag<AscendC::HardEvent::event>(EVENT_ID5);  \
    AscendC::WaitFlag<AscendC::HardEvent::event>(EVENT_ID5); \
  } while (false)

namespace kernels {

constexpr uint32_t kBlockBytes = 32;
constexpr uint32_t kHalvesPerBlock = 16;
constexpr uint32_t kFloatsPerBlock = 8;
constexpr uint32_t kFloatsPerRepeat = 64;

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> GlobalAt(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <class T>
__aicore__ inline AscendC::LocalTensor<T> Reserve(AscendC::TPipe& pipe, uint32_t count) {
  AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, RoundUp(count * sizeof(T), kBlockBytes));
  return buffer.Get<T>();
}

}  // namespace kernels
