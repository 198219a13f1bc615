// Which parts of GM the shared L2 holds, and which of them are dirty. It keeps no data.
//
// It is fully associative, and evicts what was used least recently. To cost one table entry for each line touched, it
// keeps no order among lines: those used at about the same time form a generation, which is evicted as a whole.
#pragma once

#include <deque>

#include "isa/footprint.h"
#include "models/chip_spec.h"
#include "models/mapping.h"

namespace ascsim {

// What accesses made the L2 do, in bytes.
struct L2Traffic {
  uint64_t served = 0;     // To or from the core, in whole sectors.
  uint64_t fetched = 0;    // Read from HBM.
  uint64_t readAhead = 0;  // The part of that which a miss on another sector of its line has already asked for.
  double writtenBack = 0;
};

class L2Cache {
 public:
  explicit L2Cache(const MemorySpec& spec);

  // An access that bypasses the cache still finds what is there, but brings nothing in.
  void Use(Interval bytes, AccessMode mode, bool bypasses, L2Traffic& traffic);
  void Forget(Interval bytes);

 private:
  using Sectors = uint8_t;  // A bit for each of a line's.
  struct Line {
    uint32_t generation;
    Sectors valid;
    Sectors dirty;
    uint16_t padding = 0;  // So that two compare as one word each.
  };
  struct Generation {  // In sectors.
    uint32_t held = 0;
    uint32_t dirty = 0;
  };

  // These work on `count` lines that are alike.
  Line Take(Line line, uint32_t count);
  Line Put(Sectors valid, Sectors dirty, uint32_t count);
  uint32_t CountAlike(const Line* lines, uint64_t most, uint32_t absent) const;
  double MakeRoom(uint32_t sectors);

  const unsigned lineShift_;
  const unsigned sectorShift_;
  const uint32_t generationSectors_;
  Mapping<Line> lines_;
  std::deque<Generation> generations_{1};
  uint32_t oldest_ = 1;    // The number of the first of them. Lines of earlier ones are gone.
  int64_t room_;           // Sectors that are free, or that an evicted generation has left.
  double dirtyShare_ = 0;  // How much of that room must be written back as it is taken.
};

}  // namespace ascsim
