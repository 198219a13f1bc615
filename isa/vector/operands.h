// The parts that most vector instructions share.
#pragma once

#include <cstdint>

#include "isa/data_type.h"
#include "isa/site.h"

namespace ascsim {

inline constexpr uint32_t kRepeatBytes = 256;
inline constexpr uint32_t kBlocksPerRepeat = kRepeatBytes / kBlockBytes;

// Which elements an instruction works on: the same mask in each of `repeats`, or the first mask[0] of a count.
struct Lanes {
  uint64_t mask[2] = {~uint64_t{0}, ~uint64_t{0}};
  uint32_t repeats = 1;
  bool counted = false;
  PlaceId countedSince = 0;  // Where the kernel chose counter mode, if it did so itself.

  static constexpr Lanes Count(int64_t count) { return {{static_cast<uint64_t>(count), 0}, 1, true}; }
  static constexpr Lanes Whole(uint32_t repeats) { return {{~uint64_t{0}, ~uint64_t{0}}, repeats}; }
};

struct VectorOperand {
  enum class Kind : uint8_t {
    Absent,
    Dense,
    Strided,
    Element,    // One element in UB stands for every lane.
    Immediate,  // So does the instruction's `scalar`.
  };

  Operand at;
  Kind kind = Kind::Absent;
  uint16_t blockStride = 1;  // Both in blocks, start to start.
  uint16_t repeatStride = kBlocksPerRepeat;

  static constexpr VectorOperand Dense(Operand at) { return {at, Kind::Dense}; }
  static constexpr VectorOperand Strided(Operand at, uint16_t blockStride, uint16_t repeatStride) {
    return {at, Kind::Strided, blockStride, repeatStride};
  }
  static constexpr VectorOperand Immediate() { return {{}, Kind::Immediate}; }

  constexpr bool IsVector() const { return kind == Kind::Dense || kind == Kind::Strided; }
  constexpr bool IsScalar() const { return kind >= Kind::Element; }
};

// The bits of the CTRL register that govern overflow.
namespace ctrl {

inline constexpr uint64_t kKeepInfinity = uint64_t{1} << 48;
inline constexpr uint64_t kKeepFp8Nan = uint64_t{1} << 50;
inline constexpr uint64_t kSaturateIntegers = uint64_t{1} << 53;
inline constexpr uint64_t kWrapCasts = uint64_t{1} << 59;
inline constexpr uint64_t kOverridesCasts = uint64_t{1} << 60;

inline constexpr uint64_t kAfterReset = kOverridesCasts;
// The host runtime turns saturation off before a kernel starts.
inline constexpr uint64_t kAtLaunch = kAfterReset | kKeepInfinity;

// The 310P has no other mode.
constexpr bool SaturatesFloats(uint64_t ctrl, Arch arch) { return (ctrl & kKeepInfinity) == 0 || arch == Arch::V2002; }

}  // namespace ctrl

// What vector instructions leave at the start of Space::Registers.
struct VectorRegisters {
  uint64_t compareMask[2];
  uint64_t sum;
  uint64_t extreme;
  uint64_t extremeIndex;
  uint64_t keptCount;  // Of GatherMask.
  uint16_t mergedCounts[4];
};

}  // namespace ascsim
