// Names of the parts of an AI core, and how one 64-bit address says which memory it points into.
#pragma once

#include <cstdint>

namespace ascsim {

enum class Arch : uint16_t { V2002 = 2002, V2201 = 2201, V3510 = 3510 };

// The 310P couples cube and vector units in one core.
enum class CoreKind : uint8_t { Cube, Vector, Coupled };

enum class Pipe : uint8_t { S, V, M, Mte1, Mte2, Mte3, Fix };
inline constexpr unsigned kPipeCount = 7;

enum class Space : uint8_t {
  Ub,        // From a cube core: the UB of its first vector core.
  SecondUb,  // From a cube core: the UB of its second vector core.
  L1,
  L0A,
  L0B,
  L0C,
  ScaleA,  // MX scales beside L0A.
  ScaleB,
  BiasTable,
  FixBuffer,
  Mailbox,    // The 950's SSBuffer.
  Registers,  // State that instructions leave for later ones, such as the compare mask. Never part of a race.
  Gm,
};
inline constexpr unsigned kLocalSpaceCount = static_cast<unsigned>(Space::Gm);
inline constexpr unsigned kSpaceCount = kLocalSpaceCount + 1;

template <class Enum>
constexpr unsigned Index(Enum value) {
  return static_cast<unsigned>(value);
}

// Device memory fills one window of the address space, so that compiled kernels recognise a raw pointer into it with
// one comparison. GM is really mapped there. Local addresses are not: each core translates them to its own buffers.
// Their low 32 bits are the offset that the chip would use.
using Address = uint64_t;
inline constexpr Address kWindowBase = 0x2000'0000'0000;
inline constexpr Address kWindowBytes = 0x0200'0000'0000;
inline constexpr Address kGmBase = 0x2100'0000'0000;
inline constexpr uint32_t kBlockBytes = 32;

constexpr Address LocalAddress(Space space, uint64_t offset) {
  return kWindowBase + (Address{Index(space)} << 32) + static_cast<uint32_t>(offset);
}
constexpr uint32_t OffsetOf(Address local) { return static_cast<uint32_t>(local); }

// Anything that is not a local address counts as GM, where the bounds check rejects stray pointers.
constexpr Space SpaceOf(Address address) {
  const Address slot = (address - kWindowBase) >> 32;
  return slot < kLocalSpaceCount ? static_cast<Space>(slot) : Space::Gm;
}

// Where a tensor starts, and where its declaration says that it ends.
struct Operand {
  static constexpr Address kUnbounded = ~Address{0};
  Address address = 0;
  Address limit = kUnbounded;

  constexpr Operand operator+(int64_t bytes) const { return {address + static_cast<Address>(bytes), limit}; }
};

constexpr const char* NameOf(Pipe pipe) {
  constexpr const char* kNames[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX"};
  return kNames[Index(pipe)];
}

constexpr const char* NameOf(Space space) {
  constexpr const char* kNames[] = {"UB",     "UB", "L1", "L0A",      "L0B",       "L0C", "L0A_MX",
                                    "L0B_MX", "BT", "FB", "SSBuffer", "registers", "GM"};
  return kNames[Index(space)];
}

// Multiplying by this spreads near numbers over the upper bits, for hashing.
inline constexpr uint64_t kMixer = 0x9E37'79B9'7F4A'7C15;

constexpr uint64_t CeilDiv(uint64_t value, uint64_t divisor) { return (value + divisor - 1) / divisor; }
constexpr uint64_t RoundUp(uint64_t value, uint64_t multiple) { return CeilDiv(value, multiple) * multiple; }

}  // namespace ascsim
