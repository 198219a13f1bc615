// Names that the vendor's headers have and its documents lack, on which its own operators rely. Their meaning is
// inferred from that use. Only kernels launched from a manifest see them, since other programs may have their own.
#pragma once

#include "kernel_operator.h"

using float16_t = half;
using float32_t = float;

// Outside AscendC, where some operators define their own.
namespace {
constexpr uint32_t TWO = 2, THREE = 3, FOUR = 4, EIGHT = 8, SIXTEEN = 16;
}

// The element type with that DT_ code. The generated source has one of these for each dtype.
template <int kCode>
struct TypeFromId {
  using type = void;
};

#define PRELOAD(length) ::AscendC::ICachePreLoad(length)
#define ASSERT_MSG(...) ascendc_assert(__VA_ARGS__)

namespace AscendC {

inline constexpr uint16_t SYNC_AIC_FLAG = ascsim::kAllCubesFlag;
inline constexpr uint16_t SYNC_AIV_FLAG = ascsim::kVectorsArrivedFlag;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = ascsim::kVectorsMayGoFlag;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = ascsim::kAllVectorsFlag;

inline constexpr uint64_t FULL_MASK = ~uint64_t{0};
inline constexpr int32_t HALF_FACTOR = 2;
inline constexpr uint32_t F32_NEG_INF = 0xFF800000;

// Operators name these in using-declarations and never call them.
void InitDump() = delete;
void ReduceLastND() = delete;
#if ASCSIM_ARCH == 3510
namespace Reg {
void GetRound() = delete;
}
#endif

}  // namespace AscendC
