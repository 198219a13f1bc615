// The C names of the timing calls.
#pragma once

#include <ctime>

#include "kernel_operator.h"

inline void asc_time_stamp(uint32_t label) { AscendC::PrintTimeStamp(label); }
inline void asc_prof_start() { AscendC::MetricsProfStart(); }
inline void asc_prof_stop() { AscendC::MetricsProfStop(); }

template <pipe_t kPipe = PIPE_S>
void asc_mark_stamp(uint16_t index) {
  AscendC::MarkStamp<kPipe>(index);
}

template <pipe_t kPipe, uint16_t kIndex>
void asc_mark_stamp() {
  AscendC::MarkStamp<kPipe>(kIndex);
}

// In a kernel, clock() counts the device's cycles. The name is the C library's, so the symbol is redirected.
#ifdef __NPU_ARCH__
extern "C" clock_t clock() noexcept __asm__("ascsimDeviceClock");
#endif
