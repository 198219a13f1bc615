// The language extensions of Ascend C, as plain C++. The compiler includes this before every source, and sets
// ASCSIM_ARCH in every pass and ASCSIM_HAS_CUBE or ASCSIM_HAS_VECTOR in the device passes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ascsim/launch.h"
#include "isa/hardware.h"

#define __ASCSIM__ 1
#define __CCE__ 1

#if defined(ASCSIM_HAS_CUBE) || defined(ASCSIM_HAS_VECTOR)
#define __NPU_ARCH__ ASCSIM_ARCH
#define __NPU_DEVICE__ 1
#define __CCE_IS_AICORE__ 1
#if ASCSIM_ARCH == 2002
#define __CCE_AICORE__ 200
#define __DAV_M200__ 1
#elif ASCSIM_ARCH == 2201
#define __CCE_AICORE__ 220
#else
#define __CCE_AICORE__ 310
#define __DAV_C310__ 1
#endif
#else
#define __NPU_HOST__ 1
#define __ASC_NPU_HOST__ 1
#endif

// The 310P's coupled core is neither an AIC nor an AIV.
#if defined(ASCSIM_HAS_CUBE) && !defined(ASCSIM_HAS_VECTOR)
#define __DAV_CUBE__ 1
#if ASCSIM_ARCH == 2201
#define __DAV_C220_CUBE__ 1
#else
#define __DAV_C310_CUBE__ 1
#endif
#define ASCEND_IS_AIC constexpr(true)
#define ASCEND_IS_NOT_AIC constexpr(false)
#else
#define ASCEND_IS_AIC constexpr(false)
#define ASCEND_IS_NOT_AIC constexpr(true)
#endif

#if defined(ASCSIM_HAS_VECTOR) && !defined(ASCSIM_HAS_CUBE)
#define __DAV_VEC__ 1
#if ASCSIM_ARCH == 2201
#define __DAV_C220_VEC__ 1
#else
#define __DAV_C310_VEC__ 1
#endif
#define ASCEND_IS_AIV constexpr(true)
#define ASCEND_IS_NOT_AIV constexpr(false)
#else
#define ASCEND_IS_AIV constexpr(false)
#define ASCEND_IS_NOT_AIV constexpr(true)
#endif

// The compiler plugin reads these annotations.
#define __global__ __attribute__((annotate("ascsim.kernel")))
#define ASCSIM_DEVICE __attribute__((annotate("ascsim.device")))
#define __aicore__ ASCSIM_DEVICE
#define __host__ __attribute__((annotate("ascsim.host")))
#define __host_aicore__ __host__ __aicore__
#define __mix__(cubes, vectors) __attribute__((annotate("ascsim.type", ::ascsim::MixedType<cubes, vectors>())))
#define __vector__ __attribute__((annotate("ascsim.type", ::ascsim::KernelType::Vector)))
#define __cube__ __attribute__((annotate("ascsim.type", ::ascsim::KernelType::Cube)))
#define __simd_vf__ __aicore__ __attribute__((annotate("ascsim.vector_function")))
#define __simd_callee__ __aicore__
// An annotation would be lost on an extern variable.
#define __BLOCK_LOCAL__ __attribute__((section("ascsim.per_core")))

// The launch rewriter puts these before an array that is declared in a local memory.
#define ASCSIM_LOCAL_ARRAY(space) __attribute__((annotate("ascsim.local_array", ::ascsim::Space::space)))
#define ASCSIM_DYNAMIC_UB __attribute__((section("ascsim.dynamic_ub")))

#if ASCSIM_ARCH == 3510
#define __simt_vf__ __aicore__ __attribute__((annotate("ascsim.simt_function")))
#define __simt_callee__ __aicore__ __attribute__((annotate("ascsim.simt_callee")))
#else
#define __simt_vf__ __attribute__((unavailable("SIMT needs the Ascend 950: compile with --npu-arch=dav-3510")))
#define __simt_callee__ __simt_vf__
#endif
#define __callee__ __aicore__
#define __launch_bounds__(threads) __attribute__((annotate("ascsim.thread_bound", static_cast<uint32_t>(threads))))
#ifdef ASCSIM_SIMT
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#endif
#define __maxnreg__(registers) __launch_bounds__(::ascsim::ThreadsWith(registers))
#define __align__(bytes) __attribute__((aligned(bytes)))

#define __aicpu__ __attribute__((unavailable("ascsim does not simulate the AI CPU")))

#define __forceinline__ inline
#define __no_simd_vf_fusion__
#define __kfc_workspace__ __attribute__((annotate("ascsim.workspace")))
// Launches never overlap, so every one starts as it would in batch mode.
#define __schedmode__(mode)

// An address says by itself which memory it points into.
#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
#define __ssbuf__

#define GM_ADDR __gm__ uint8_t*

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

// Never defined: the plugin reads the argument and removes the call.
extern "C" void ascsimDeclareKernelType(ascsim::KernelType type) noexcept;
#define KERNEL_TASK_TYPE_DEFAULT(type) ascsimDeclareKernelType(::ascsim::TaskType<type>::kValue);

namespace ascsim {

template <int kCubes, int kVectors>
constexpr KernelType MixedType() {
  static_assert((kCubes == 1 && kVectors >= 0 && kVectors <= 2) || (kCubes == 0 && kVectors == 1),
                "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)");
  constexpr KernelType kWithCube[] = {KernelType::MixCubeOnly, KernelType::Mix1To1, KernelType::Mix1To2};
  return kCubes == 0 ? KernelType::MixVectorOnly : kWithCube[kVectors];
}

template <KernelMetaType kType>
struct TaskType {
  // Only the 310P has the extra vector cores. Operators name them for every chip, so elsewhere the type is inferred.
  static_assert(kType <= KERNEL_TYPE_AICORE || (kType == KERNEL_TYPE_MIX_VECTOR_CORE && ASCSIM_ARCH != 2002),
                "ascsim does not simulate this kernel type");
  static constexpr KernelType kAll[KERNEL_TYPE_MAX] = {
      KernelType::Vector,  KernelType::Cube,    KernelType::MixVectorOnly, KernelType::MixCubeOnly,
      KernelType::Mix1To1, KernelType::Mix1To2, KernelType::Inferred};
  static constexpr KernelType kValue = kAll[kType];
};

// How many SIMT threads there is room for, if each has so many registers.
constexpr uint32_t ThreadsWith(uint32_t registers) {
  return registers <= 16 ? 2048 : registers <= 32 ? 1024 : registers <= 64 ? 512 : 256;
}

// What the host pass may find in place of a device function's body.
[[noreturn, gnu::error("host code cannot call an __aicore__ function")]] void DeviceOnly();

// The second launch argument: a size, or the null pointer that older code passes there.
struct DynamicUb {
  template <class Size>
  DynamicUb(Size size) : bytes(static_cast<uint32_t>(size)) {}
  DynamicUb(std::nullptr_t) {}
  template <class Descriptor>
  DynamicUb(Descriptor*) {}

  uint32_t bytes = 0;
};

// `kernel<<<configuration>>>(a, b)` is compiled as
// `ConfigureLaunch(configuration) ? void() : kernel(LaunchArgument() = a, LaunchArgument() = b)`.
#ifndef ASCSIM_SIMT_KERNELS
inline bool ConfigureLaunch(uint32_t blocks, DynamicUb dynamicUb = nullptr, void* stream = nullptr) {
  const LaunchConfig config{blocks, dynamicUb.bytes, stream};
  ascsimConfigureLaunch(&config);
  return false;
}

template <class Grid, class Threads, class Size, class Stream>
bool ConfigureLaunch(Grid, Threads, Size, Stream) {
  static_assert(sizeof(Grid) == 0, "four launch arguments start a SIMT kernel: compile with --enable-simt");
  return false;
}
#endif

// Lets a `void*` stand for any pointer parameter, and passes everything else through.
struct LaunchArgument {
  struct AnyPointer {
    template <class T>
    operator T*() const {
      return static_cast<T*>(pointer);
    }
    void* pointer;
  };

  template <class T>
  T operator=(T value) const {
    return value;
  }
  AnyPointer operator=(void* pointer) const { return {pointer}; }
};

}  // namespace ascsim

#ifdef ASCSIM_SIMT
#include "ascendc/simt/builtins.h"
#endif
