// The vendor's way to run a kernel on the CPU. Here it is an ordinary launch, with every check and with timing.
#pragma once

#include <cstddef>

#include "acl/acl.h"
#include "kernel_operator.h"

enum class KernelMode { MIX_MODE = 0, AIC_MODE, AIV_MODE };

namespace AscendC {

using ::KernelMode;

// Such programs have no call that selects a device. The host may use this memory directly.
inline void* GmAlloc(size_t bytes) {
  aclrtSetDevice(0);
  void* memory = nullptr;
  aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  return memory;
}

inline void GmFree(void* memory) { aclrtFree(memory); }

// A kernel runs on the cores that it declares or needs, as it does on the chip.
inline void SetKernelMode(KernelMode /*mode*/) {}

}  // namespace AscendC

#define ICPU_RUN_KF(kernel, blocks, ...) (::ascsim::ConfigureLaunch(blocks) ? void() : kernel(__VA_ARGS__))
#define ICPU_SET_TILING_KEY(key) \
  static_assert(false, "ascsim compiles for one tiling key: launch the operator from a manifest that names it")
