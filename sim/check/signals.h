// What a loop that polls GM acquires from the writes that it sees.
#pragma once

#include <map>

#include "sim/check/record.h"

namespace ascsim {

class Signals {
 public:
  struct Acquired {
    ChipClock clock;
    Cycle time = 0;
  };

  void Publish(const Accessor& writer, const Access& access, Cycle time);
  Acquired Acquire(const Footprint& footprint) const;
  void Clear() { signals_.clear(); }

 private:
  struct Signal : Acquired {
    Address end = 0;
  };
  std::map<Address, Signal> signals_;
};

}  // namespace ascsim
