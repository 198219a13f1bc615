// What SIMT code has without any #include. The prelude includes this in a source that uses SIMT.
#pragma once

#if ASCSIM_ARCH != 3510
#error "SIMT needs the Ascend 950: compile with --npu-arch=dav-3510"
#endif

#include "ascendc/simt/math/vector_types.h"
#include "ascsim/simt.h"

struct dim3 {
  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
  // As a template it takes no braces, which would make dim3({x, y}) ambiguous.
  template <class Size, std::enable_if_t<std::is_same_v<Size, uint3>, int> = 0>
  constexpr dim3(Size size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }

  uint32_t x, y, z;
};

// The runtime sets them for the thread that is running.
extern const dim3 threadIdx __asm__("ascsimSimtThreadIdx");
extern const dim3 blockIdx __asm__("ascsimSimtBlockIdx");
extern const dim3 blockDim __asm__("ascsimSimtBlockDim");
extern const dim3 gridDim __asm__("ascsimSimtGridDim");
inline constexpr int32_t warpSize = ascsim::simt::kLanes;

namespace cce {
using ::dim3;
}

namespace ascsim::simt {

// The thread's number in its block.
extern const uint32_t rank __asm__("ascsimSimtRank");

template <class Call>
[[gnu::nodebug]] void EnterThread(const void* call) {
  (*static_cast<const Call*>(call))();
}

// Each thread gets its own copy of an argument, unless the function takes a reference.
template <auto function, class... Args>
void CallThreads([[maybe_unused]] dim3 threads, [[maybe_unused]] Args... args) {
#ifdef ASCSIM_HAS_VECTOR
  const auto call = [args...]() __attribute__((always_inline, nodebug)) { function(const_cast<Args&>(args)...); };
  rt::RunSimtVectorFunction(EnterThread<decltype(call)>, &call, sizeof call, threads.x, threads.y, threads.z,
                            ascsimSimtBoundOf(reinterpret_cast<const void*>(function)));
#endif
}

}  // namespace ascsim::simt

template <auto function, class... Args>
void asc_vf_call(dim3 threads, Args&&... args) {
  ascsim::simt::CallThreads<function>(threads, args...);
}

#ifdef ASCSIM_SIMT_KERNELS
namespace ascsim {

inline bool ConfigureLaunch(dim3 grid, dim3 threads, DynamicUb dynamicUb = nullptr, void* stream = nullptr) {
  const uint64_t plane = uint64_t{grid.x} * grid.y;
  const uint64_t blocks = plane > UINT32_MAX ? plane : plane * grid.z;
  const LaunchConfig config{blocks > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(blocks),
                            dynamicUb.bytes,
                            stream,
                            {grid.x, grid.y, grid.z},
                            {threads.x, threads.y, threads.z}};
  ascsimConfigureLaunch(&config);
  return false;
}

}  // namespace ascsim
#endif
