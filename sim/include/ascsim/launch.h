// The contract between code that the compiler plugin generates and the runtime. The layouts are shared with it.
#pragma once

#include <cstdint>

#include "isa/site.h"

namespace ascsim {

enum class KernelType : uint32_t { Inferred, Vector, Cube, Mix1To1, Mix1To2, MixVectorOnly, MixCubeOnly };

// What the compiler's flags change about a kernel.
struct KernelFlags {
  static constexpr uint32_t kAutoSync = 1;
  static constexpr uint32_t kNoStackReserve = 2;  // --cce-disable-vf-stack-reserved-ubuf
  static constexpr uint32_t kNoApiReserve = 4;    // --cce-disable-asc-reserved-ubuf
  static constexpr uint32_t kNoFinalFlush = 8;    // --cce-no-dcache-flush
};

// One kernel as compiled for one core type. The 310P's coupled core takes the vector pass.
struct KernelCode {
  void (*entry)(const void* arguments);
  KernelType type;  // As declared, by qualifier or by KERNEL_TASK_TYPE_DEFAULT.
  uint32_t
      usesCore;    // 1 if it reaches rt::IssueOnCube (cube pass), or IssueOnVector or a cross-core flag (vector pass).
  uint32_t flags;  // KernelFlags.
  uint32_t polls;  // 1 if it reaches a site that polls.
};

struct Kernel {
  const char* name;
  const KernelCode* cube;  // Null if that pass was not needed.
  const KernelCode* vector;
  uint32_t arch;  // 2002, 2201 or 3510.
};

struct LaunchConfig {
  uint32_t blocks;
  uint32_t dynamicUbBytes;
  void* stream;
  uint32_t grid[3] = {};  // These two are for a kernel that is all SIMT.
  uint32_t threads[3] = {};
};

struct CoreState;

// Belongs to the core that is running. The runtime swaps it when another core takes over.
struct Live {
  Site* site;          // Stored before every call into ascsim::rt and before every hook below.
  uint64_t scalarOps;  // Each basic block adds the weight of its user-written operations.
  uint64_t yieldAt;    // Each loop calls ascsimYield once scalarOps has reached this.
  PlaceId context;     // Set by ascsimEnterCall; the caller restores it afterwards.
  CoreState* core;
  // From the chip's file: what these add to scalarOps, where a simple operation adds 1.
  uint64_t floatWeight;
  uint64_t divisionWeight;
  uint64_t queueCallWeight;
  uint64_t parameterWeight;
  uint64_t missWeight;  // For a piece of code, or a line of the kernel's arguments.

  static constexpr uint64_t kCodeAtStart = 1;
  uint64_t fetchedCode;  // A bit for each 2 KiB of code that is in the core's instruction cache.
};

}  // namespace ascsim

extern "C" {

extern ascsim::Live ascsimLive;

// Host side: `<<<...>>>` becomes a call of the first, and the body of each kernel a call of the second.
void ascsimConfigureLaunch(const ascsim::LaunchConfig* config);
void ascsimLaunch(const ascsim::Kernel* kernel, const void* arguments);

// Device side. Before a call that was not inlined.
void ascsimEnterCall(ascsim::Site* site);
// Before a raw access inside the device window (isa/hardware.h). They return the host memory to use in its place.
void* ascsimLoad(const void* address, uint64_t bytes);
void* ascsimStore(void* address, uint64_t bytes);
void ascsimYield();
}
