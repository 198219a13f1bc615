// The full bits through which Mmad and Fixpipe hand 512 B blocks of L0C to each other.
#pragma once

#include <optional>
#include <vector>

#include "isa/plan.h"
#include "models/clock.h"

namespace ascsim {

class UnitFlags {
 public:
  // What the blocks of an instruction were last used for by the other side.
  struct Handover {
    Epoch mmads = 0;
    Epoch fixpipes = 0;
    Cycle done = 0;
    Cause cause;
  };

  // An Mmad needs its blocks empty, and a Fixpipe needs them full.
  std::optional<Handover> TryTake(const Plan& plan, Pipe pipe);
  void Flip(const Plan& plan, Pipe pipe, Epoch epoch, Cycle done, const Cause& cause);
  void Reset();

  // The Mmad that filled a block which is still full.
  std::optional<PlaceId> LeftFull() const;
  void Clear() { blocks_.clear(); }

 private:
  struct Block {
    bool isFull = false;
    Handover last;
  };
  template <class Visit>
  void ForEachBlock(const Plan& plan, Visit visit);

  std::vector<Block> blocks_;
};

}  // namespace ascsim
