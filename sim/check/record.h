// One remembered access, and the happens-before test against a new one.
#pragma once

#include "models/clock.h"

namespace ascsim {

struct Record {
  Epoch epoch;
  uint32_t order;  // Its position in its core's program.
  PlaceId place;
  CoreId core;
  Pipe pipe;
  AccessMode mode : 2;
  bool accumulatesInOrder : 1;
  bool cached : 1;      // A scalar access through the data cache.
  bool polled : 1;      // A write that a polling loop has seen: a signal, which races by design.
  bool afterWrite : 1;  // An earlier write to these bytes is ordered before it.
  bool byThreads : 1;   // Made by SIMT threads.
  bool unfenced : 1;    // Their write to GM, which no fence has followed yet.

  bool Writes() const { return mode != AccessMode::Read; }
  bool SameAgent(const Record& other) const { return core == other.core && pipe == other.pipe; }
  bool operator==(const Record&) const = default;
};

// How the record of an access in a loop changes from one round to the next.
struct Pace {
  Epoch epochs = 0;
  uint32_t orders = 0;

  static Pace Between(const Record& first, const Record& second) {
    return {second.epoch - first.epoch, second.order - first.order};
  }
  Record Advance(Record record, uint64_t rounds) const {
    record.epoch += static_cast<Epoch>(rounds * epochs);
    record.order += static_cast<uint32_t>(rounds * orders);
    return record;
  }
  bool operator==(const Pace&) const = default;
};

// Whether the access had ended, as far as a clock held by core `self` knows.
inline bool Knows(const Clock& clock, CoreId self, const Record& record) {
  const auto covers = [&](unsigned slot) {
    return record.epoch <= (record.core == self ? clock.own[slot] : SlotOf(clock.others, record.core, slot));
  };
  return covers(Index(record.pipe)) || (record.pipe == Pipe::V && !record.unfenced && covers(kFenceSlot));
}

// The access being made.
struct Accessor {
  Record record;
  const Clock* clock;
  uint32_t reorderWindow;
  // Which block runs on which core is not promised, so in GM the core's earlier blocks count as other cores.
  uint32_t blockBegan = 0;

  bool ComesAfter(const Record& earlier) const {
    if (earlier.core != record.core) return Knows(*clock, record.core, earlier);
    if (earlier.order < blockBegan) return false;
    if (Knows(*clock, earlier.core, earlier)) return true;
    if (earlier.pipe != record.pipe) return false;
    return record.pipe == Pipe::S || earlier.epoch == record.epoch || record.epoch - earlier.epoch > reorderWindow ||
           earlier.accumulatesInOrder;
  }
};

}  // namespace ascsim
