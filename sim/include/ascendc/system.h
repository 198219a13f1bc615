// What a kernel can ask about where it runs.
#pragma once

#include <cstdint>

#include "ascendc/constants.h"
#include "ascsim/runtime.h"

namespace AscendC {

inline constexpr int32_t MIX = 0;
inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;

}  // namespace AscendC

// Each pass has a value of its own, so it must not be one inline variable.
#if defined(ASCSIM_HAS_CUBE) == defined(ASCSIM_HAS_VECTOR)
constexpr int32_t g_coreType = AscendC::MIX;
#elif defined(ASCSIM_HAS_CUBE)
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif

#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_AIV ASCEND_IS_AIV

namespace ascsim::rt {

// The system counter, which runs at a rate of its own.
int64_t SystemCounter();

}  // namespace ascsim::rt

inline int64_t get_block_idx() { return ascsim::ThisCore().block; }
inline int64_t get_block_num() { return ascsim::ThisCore().blocks; }
inline int64_t get_subblockid() { return ascsim::ThisCore().subBlock; }
inline int64_t get_subblockdim() { return ascsim::ThisCore().subBlocks; }

namespace ascsim {

// A variable that the vendor's compiler builds in. It is no macro, because kernels give locals the same names.
template <int64_t (*kRead)()>
struct BuiltInVariable {
  operator int64_t() const { return kRead(); }
};

}  // namespace ascsim

inline constexpr ascsim::BuiltInVariable<get_block_idx> block_idx;
inline constexpr ascsim::BuiltInVariable<get_block_num> block_num;

namespace AscendC {

inline int64_t GetBlockNum() { return get_block_num(); }
inline int64_t GetSubBlockIdx() { return get_subblockid(); }
inline int64_t GetSubBlockNum() { return get_subblockdim(); }
inline int64_t GetTaskRatio() { return get_subblockdim(); }
inline int64_t GetTaskRation() { return get_subblockdim(); }
inline int64_t GetBlockIdx() { return get_block_idx() * get_subblockdim() + get_subblockid(); }

constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
constexpr uint32_t GetUBSizeInBytes() { return ASCSIM_ARCH == 3510 ? TOTAL_UB_SIZE : 0; }
constexpr uint32_t GetRuntimeUBSize() { return GetUBSizeInBytes(); }
inline void* GetSsbufBaseAddr() { return reinterpret_cast<void*>(ascsim::LocalAddress(ascsim::Space::Mailbox, 0)); }
inline void GetArchVersion(uint32_t& version) {
  version = ASCSIM_ARCH == 2002 ? 0x200 : ASCSIM_ARCH == 2201 ? 0x220 : 0x310;
}
inline int64_t GetSystemCycle() { return ascsim::rt::SystemCounter(); }
// An address in the host's code. It tells places apart, and means nothing on a chip.
[[gnu::noinline]] inline int64_t GetProgramCounter() { return reinterpret_cast<int64_t>(__builtin_return_address(0)); }

// Resets the control registers that an earlier kernel may have left set.
inline void InitSocState() {
  ascsim::CoreState& core = ascsim::ThisCore();
  constexpr uint64_t kKeptBit = uint64_t{1} << 48;
  const uint64_t kept = core.vector.ctrl & kKeptBit;
  core.vector = {};
  core.vector.ctrl = (core.vector.ctrl & ~kKeptBit) | kept;
  core.transfer = {};
  core.cube = {};
}

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

template <EngineType kEngine, auto kFunction, class... Args>
void Async(Args... args) {
  if constexpr (g_coreType == static_cast<int32_t>(kEngine)) kFunction(args...);
}

}  // namespace AscendC
