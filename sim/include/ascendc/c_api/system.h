// What a kernel can ask about its core, the caches, and the atomic mode of copies.
#pragma once

#include "ascendc/c_api/sync.h"
#include "ascendc/copy_intrinsics.h"
#include "ascendc/simt/atomic.h"
#include "ascendc/system.h"

inline void asc_init() { AscendC::InitSocState(); }

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
inline int64_t asc_get_system_cycle() { return AscendC::GetSystemCycle(); }
inline void asc_get_arch_ver(uint32_t& version) { AscendC::GetArchVersion(version); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline void asc_set_ctrl(uint64_t config) { set_ctrl(config); }
inline int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }
inline void asc_set_ffts_base_addr(uint64_t address) { set_ffts_base_addr(address); }

// Calls take only the offset from such an address. It lies in UB for the sake of scalar loads and stores.
inline uint64_t asc_get_phy_buf_addr(uint64_t offset) { return ascsim::LocalAddress(ascsim::Space::Ub, offset); }
inline uint64_t get_imm(uint64_t offset) { return asc_get_phy_buf_addr(offset); }

namespace ascsim {

// On the chip the base is 0, so a whole address may be added to it as well as an offset.
struct BaseOfSum {
  uint64_t offset;

  uint64_t operator+(uint64_t more) const {
    return more >= kWindowBase ? more + offset : asc_get_phy_buf_addr(offset) + more;
  }
};

}  // namespace ascsim

// The compiler's rewriter chooses this form where the call starts a sum.
template <class Base>
Base asc_get_phy_buf_addr(uint64_t offset) {
  return {offset};
}

ASCSIM_NOT_SIMULATED(asc_get_core_id, "physical cores have no numbers here; use asc_get_block_idx")
ASCSIM_NOT_SIMULATED(asc_get_status, "no overflow flags are kept")
ASCSIM_NOT_SIMULATED(asc_get_overflow_status, "no overflow flags are kept")
ASCSIM_NOT_SIMULATED(asc_get_program_counter, "kernels run as host code")
ASCSIM_NOT_SIMULATED(asc_get_phy_stack_base, "kernels run as host code")
ASCSIM_NOT_SIMULATED(asc_get_sys_virtual_base, "there is no address translation")
ASCSIM_NOT_SIMULATED(asc_get_smmu_tag_version, "there is no address translation")

inline void asc_ub_dcci_single(const volatile void* address) { dcci(address, SINGLE_CACHE_LINE, CACHELINE_UB); }
inline void asc_dcci_entire_ub() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_UB); }
inline void asc_dcci_entire_out() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT); }
inline void asc_dcci_entire_all() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL); }
inline void asc_dcci_entire_atomic() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC); }
ASCSIM_NOT_SIMULATED(asc_dci, "stores cannot be dropped from the cache; use asc_dcci_entire_out")

// The time that a prefetch of data saves is not modelled.
inline void asc_datacache_preload(const uint64_t* /*address*/, int64_t /*offset*/) {}
inline void asc_icache_preload(const void* /*address*/, int64_t length) { icache_preload(length); }
inline int64_t asc_get_icache_preload_status() { return AscendC::GetICachePreloadStatus(); }

#define ASCSIM_ATOMIC_MODES(suffix, T)                                      \
  inline void asc_set_atomic_add_##suffix() { AscendC::SetAtomicAdd<T>(); } \
  inline void asc_set_atomic_max_##suffix() { AscendC::SetAtomicMax<T>(); } \
  inline void asc_set_atomic_min_##suffix() { AscendC::SetAtomicMin<T>(); }
ASCSIM_ATOMIC_MODES(float, float)
ASCSIM_ATOMIC_MODES(float16, half)
ASCSIM_ATOMIC_MODES(bfloat, bfloat16_t)
ASCSIM_ATOMIC_MODES(int, int32_t)
ASCSIM_ATOMIC_MODES(int16, int16_t)
ASCSIM_ATOMIC_MODES(int8, int8_t)
#undef ASCSIM_ATOMIC_MODES
inline void asc_set_atomic_none() { set_atomic_none(); }

union asc_store_atomic_config {
  uint64_t config = 0;
  struct {
    uint64_t atomic_type : 3;
    uint64_t atomic_op : 2;
  };
};

// The mode can only be off.
inline void asc_set_store_atomic_config_v1(uint16_t type, uint16_t op) {
  if (type != 0 || op != 0) ascsim::rt::Unsupported("atomic stores through the data cache are not simulated");
}
inline void asc_set_store_atomic_config_v2(uint16_t type, uint16_t op) { asc_set_store_atomic_config_v1(type, op); }
inline void asc_get_store_atomic_config(asc_store_atomic_config& config) { config.config = 0; }
