// What the body of a vector function records. An operation has at most one result, and names its sources by the
// operations that made them, so a register variable is only a number. One API call may record several operations.
#pragma once

#include <cstdint>

#include "isa/data_type.h"

namespace ascsim::reg {

inline constexpr uint32_t kVectorBytes = 256;
inline constexpr uint32_t kMaskBytes = kVectorBytes / 8;

// Where Space::Registers holds AR, the count of bytes that stores of squeezed registers have written.
inline constexpr Address kArRegister = LocalAddress(Space::Registers, 1016);

// The content of a vector or mask register: the position of its operation from 1, or a pattern.
enum class Value : uint32_t { None = 0, Unwritten = 0x7FFF'FFFF };

// A mask has one bit for each byte of a vector, and a lane obeys the bit of its first byte.
// This one has `count` bits set, `step` apart.
inline constexpr uint32_t kPatternTag = 1U << 31;
constexpr Value Pattern(uint32_t step, uint32_t count) { return static_cast<Value>(kPatternTag | step << 16 | count); }
inline constexpr Value kAllLanes = Pattern(1, kVectorBytes);
inline constexpr Value kZeros = Pattern(1, 0);  // Also a vector of zeros.

enum class Code : uint8_t {
  // Vector results. Lanes that are masked off become 0, or with kMerging keep `old`.
  Element,    // `mode` is an ElementOp. With `part` set, subnormals are kept.
  Select,     // mask ? a : b
  Convert,    // Contiguous elements of `from` to `type`; the mask is in lanes of the wider. `mode` is a Rounding.
  Truncate,   // `mode` is a Rounding.
  Shuffle,    // `mode` is a Shuffle, `amount` its factor.
  Reduce,     // Each `amount` elements of `from` to one. `mode` is an ElementOp. With kPair, b follows a.
  Arange,     // The scalar plus `amount` plus the lane, which counts down if `mode` is set.
  Squeeze,    // The active lanes, moved to the front.
  Unsqueeze,  // How many active lanes precede each lane.
  Permute,    // a[b]
  Histogram,  // old + counts of a's bytes in half `part` of their range; cumulative if `mode` is set.
  AddCarry,   // a + b + the mask `old`; with `mode` set, b is inverted.
  // Mask results.
  CarryOut,     // Of AddCarry.
  Compare,      // `mode` is a Comparison.
  MaskLogic,    // `mode` is an ElementOp.
  MaskSelect,   // As Select, on bits.
  MaskShuffle,  // As Shuffle, on bits.
  Reinterpret,  // A mask as the first bytes of a vector, or the reverse.
  // Accesses to UB, whose address must be a multiple of `part`.
  Load,           // `amount` bytes.
  LoadBlocks,     // Blocks `amount` apart.
  Gather,         // b holds indices of type `from`, in elements. With `mode` set, its second half counts.
  GatherBlocks,   // b holds byte offsets.
  ScalarLoad,     // `amount` bytes, which the body has read already.
  Store,          // The active lanes in the first `amount` bytes.
  StoreBlocks,    // As LoadBlocks.
  Scatter,        // As Gather.
  StoreSqueezed,  // What a Squeeze kept, AR bytes further on. With `mode` set, AR advances.
  ScalarStore,    // `amount` bytes of the scalar.
  // No data moves.
  Prime,    // Fills the register of unaligned loads.
  Flush,    // Empties the register of unaligned stores.
  Barrier,  // `mode` and `part` are the AccessClasses that come before and after it.
  ClearAr,
};

// Rearrangements of the elements of a, followed by b. `part` picks one of `factor` variants.
// Groups have two elements, or four bytes.
enum class Shuffle : uint8_t {
  Broadcast,  // Element `part` everywhere.
  Tile,       // Block `part` everywhere.
  Repeat,     // Each element of a slice `factor` times.
  Stretch,    // Each element of a slice, followed by zeros.
  Place,      // Each element in turn at one position of a group, among zeros.
  Pick,       // One position of each group; then zeros.
  Zip,        // Half of a and half of b in turns.
};

enum AccessClasses : uint8_t { kVectorLoads = 1, kVectorStores = 2, kScalarLoads = 4, kScalarStores = 8 };

enum Flags : uint8_t {
  kNoFlags = 0,
  kScalar = 1,      // The scalar stands for b, or for a if there is no b.
  kMerging = 2,     // Lanes that are masked off keep `old`.
  kScalesOld = 4,   // MulAdd is old * a + b, not a * b + old.
  kImplied = 8,     // Part of a neighbouring instruction: it takes no time and is not counted.
  kPair = 16,       // Stands for work on a two-register value.
  kSaturates = 32,  // Convert.
  kRefined = 64,    // Element: a sequence of instructions that is more precise than the single one.
  kStreams = 128,   // A store through an unaligned register, whose previous store is `old`.
};

struct Form {
  Code code;
  DataType type = DataType::U8;
  uint8_t mode = 0;
  uint8_t flags = kNoFlags;
  DataType from = DataType::U8;
  uint8_t part = 0;
  uint16_t amount = 0;

  constexpr bool Has(Flags flag) const { return (flags & flag) != 0; }
  constexpr Form With(unsigned more) const {
    return {code, type, mode, static_cast<uint8_t>(flags | more), from, part, amount};
  }
};

struct Sources {
  Value a = Value::None;
  Value b = Value::None;
  Value old = Value::None;  // What the destination variable held before.
  Value mask = kAllLanes;
};

constexpr DataType UnsignedOfWidth(uint32_t bytes) {
  return static_cast<DataType>(Index(DataType::U8) + 2 * static_cast<unsigned>(__builtin_ctz(bytes)));
}

// Two 4-bit elements count as one.
constexpr uint32_t WidthOf(DataType type) { return static_cast<uint32_t>(BytesOf(type)); }

// How many times wider one side of a conversion is than the other.
constexpr uint32_t WidthRatio(DataType one, DataType other) {
  return BitsOf(one) > BitsOf(other) ? BitsOf(one) / BitsOf(other) : BitsOf(other) / BitsOf(one);
}

constexpr Form ShuffleForm(Shuffle shuffle, uint32_t width, uint32_t factor, uint32_t part = 0,
                           Code code = Code::Shuffle) {
  return {code,         UnsignedOfWidth(width),     static_cast<uint8_t>(shuffle), kNoFlags,
          DataType::U8, static_cast<uint8_t>(part), static_cast<uint16_t>(factor)};
}

}  // namespace ascsim::reg
