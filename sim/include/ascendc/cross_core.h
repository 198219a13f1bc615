// Synchronisation between cores through hardware flags.
#pragma once

#include <cstdint>

#include "ascendc/sync.h"
#include "ascendc/system.h"

// The address of the hardware's flag unit. The simulated one is always connected.
inline void set_ffts_base_addr(uint64_t address) { ascsim::ThisCore().resources.flagUnitAddress = address; }
inline int64_t get_ffts_base_addr() { return static_cast<int64_t>(ascsim::ThisCore().resources.flagUnitAddress); }

// `message` holds the mode in bits 4 and 5, and the id in bits 8 to 11.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t message) {
  ascsim::rt::CrossCoreSet(message >> 4 & 0x3, ascsim::OnePipe(pipe), message >> 8 & 0xF);
}
inline void wait_flag_dev(uint32_t id) { ascsim::rt::CrossCoreWait(0, ascsim::Pipe::S, id); }
inline void wait_flag_dev(pipe_t pipe, uint32_t id) { ascsim::rt::CrossCoreWait(0, ascsim::OnePipe(pipe), id); }
inline void set_intra_block(pipe_t pipe, uint32_t id) { ascsim::rt::CrossCoreSet(4, ascsim::OnePipe(pipe), id); }
inline void wait_intra_block(pipe_t pipe, uint32_t id) { ascsim::rt::CrossCoreWait(4, ascsim::OnePipe(pipe), id); }

namespace AscendC {

inline void SetSyncBaseAddr(uint64_t address) { set_ffts_base_addr(address); }

template <uint8_t kMode, pipe_t kPipe>
void CrossCoreSetFlag(uint16_t id) {
  ascsim::rt::CrossCoreSet(kMode, ascsim::OnePipe(kPipe), id);
}

template <uint8_t kMode = 0, pipe_t kPipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id) {
  // Before the 950 a wait stops the whole core, whatever pipe it names.
  ascsim::rt::CrossCoreWait(kMode, ascsim::OnePipe(ASCSIM_ARCH == 3510 ? kPipe : PIPE_S), id);
}

// Between a cube core and both of its vector cores.
template <pipe_t kPipe>
void NotifyEvent(uint16_t id) {
  CrossCoreSetFlag<2, kPipe>(id);
}

template <pipe_t kPipe = PIPE_S>
void WaitEvent(uint16_t id) {
  CrossCoreWaitFlag<2, kPipe>(id);
}

struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

}  // namespace AscendC

namespace ascsim {

// The flag ids that SyncAll takes for itself.
inline constexpr uint16_t kAllCubesFlag = 11;
inline constexpr uint16_t kVectorsArrivedFlag = 12;
inline constexpr uint16_t kVectorsMayGoFlag = 13;
inline constexpr uint16_t kAllVectorsFlag = 14;

inline void SyncVectorCores(AscendC::SyncAllConfig config) {
  if (config.triggerPipe == PIPE_ALL) rt::BarrierAll();
  if ASCEND_IS_NOT_AIC {
    rt::CrossCoreSet(0, config.triggerPipe == PIPE_ALL ? Pipe::Mte3 : PipeOf(config.triggerPipe), kAllVectorsFlag);
    rt::CrossCoreWait(0, config.waitPipe == PIPE_ALL ? Pipe::S : PipeOf(config.waitPipe), kAllVectorsFlag);
  }
}

// Each cube core gathers its vector cores, meets the other cube cores, and lets its vector cores go.
inline void SyncAllCores() {
  // In mode 4 the cube core has one flag for each vector core, 16 ids apart.
  const bool eachApart = ASCSIM_ARCH == 3510 && ThisCore().kernelType == KernelType::Mix1To2;
  const uint32_t mode = eachApart ? 4 : 2;
  rt::BarrierAll();
  if ASCEND_IS_AIC {
    rt::CrossCoreWait(mode, Pipe::S, kVectorsArrivedFlag);
    if (eachApart) rt::CrossCoreWait(mode, Pipe::S, kVectorsArrivedFlag + 16);
    rt::CrossCoreSet(0, Pipe::Fix, kAllCubesFlag);
    rt::CrossCoreWait(0, Pipe::S, kAllCubesFlag);
    rt::CrossCoreSet(mode, Pipe::Fix, kVectorsMayGoFlag);
    if (eachApart) rt::CrossCoreSet(mode, Pipe::Fix, kVectorsMayGoFlag + 16);
  } else {
    rt::CrossCoreSet(mode, Pipe::Mte3, kVectorsArrivedFlag);
    rt::CrossCoreWait(mode, Pipe::S, kVectorsMayGoFlag);
  }
}

}  // namespace ascsim

namespace AscendC {

template <bool kVectorCoresOnly = true, const SyncAllConfig& kConfig = DEFAULT_SYNC_ALL_CONFIG>
void SyncAll() {
  if constexpr (kVectorCoresOnly) {
    ascsim::SyncVectorCores(kConfig);
  } else {
    ascsim::SyncAllCores();
  }
}

// These let the kernels that are fused into a SuperKernel overlap. On the chip, too, they do nothing in any other.
template <pipe_t kVectorPipe = PIPE_MTE3, pipe_t kCubePipe = PIPE_FIX, bool kForce = false>
void SetNextTaskStart() {}
template <bool kForce = false>
void WaitPreTaskEnd() {}

}  // namespace AscendC
