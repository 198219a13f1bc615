// Vector clocks for the happens-before relation. Each pipe numbers its instructions from 1; a clock says up to which
// number the instructions of every pipe are known to have ended.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "isa/events.h"

namespace ascsim {

using Epoch = uint32_t;

// Beside the pipes, one slot counts the cross-core waits that S has passed.
inline constexpr unsigned kScalarWaitSlot = kPipeCount;
// A vector core has no M pipe. That slot holds the latest instruction of V whose SIMT threads have passed a fence.
inline constexpr unsigned kFenceSlot = Index(Pipe::M);
inline constexpr unsigned kSlotsPerCore = 8;

// The whole chip's slots. Immutable, so that the many clocks between two cross-core syncs share one.
using ChipClock = std::shared_ptr<const std::vector<Epoch>>;

ChipClock Join(const ChipClock& a, const ChipClock& b);

inline Epoch SlotOf(const ChipClock& clock, CoreId core, unsigned slot) {
  const size_t index = size_t{core} * kSlotsPerCore + slot;
  return clock != nullptr && index < clock->size() ? (*clock)[index] : 0;
}

// A clock held within one core. Syncs inside the core touch only its eight own slots.
struct Clock {
  std::array<Epoch, kSlotsPerCore> own = {};
  ChipClock others;

  Epoch& operator[](Pipe pipe) { return own[Index(pipe)]; }
  Epoch operator[](Pipe pipe) const { return own[Index(pipe)]; }

  [[gnu::always_inline]] void Join(const Clock& clock) {
    const std::array<Epoch, kSlotsPerCore> theirs = clock.own;  // The copy lets the compiler vectorise.
    for (unsigned slot = 0; slot < kSlotsPerCore; ++slot) own[slot] = std::max(own[slot], theirs[slot]);
    if (others != clock.others) [[unlikely]]
      JoinOthers(clock.others);
  }
  [[gnu::cold]] void JoinOthers(const ChipClock& clock);
  [[gnu::cold, gnu::noinline]] void CopyOthers(const ChipClock& clock) { others = clock; }

  ChipClock Export(CoreId self) const;
  void Import(CoreId self, const ChipClock& clock);
};

// What a sync hands to the pipe that waits for it.
struct Token {
  Clock clock;
  Cycle time = 0;
  Cause cause;

  void Join(const Token& other) {
    clock.Join(other.clock);
    if (other.time < time) return;
    time = other.time;
    cause = other.cause;
  }
};

}  // namespace ascsim
