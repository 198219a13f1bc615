// What can be known about the values of a vector function before it runs: which masks are constant, and which bytes
// of each value reach memory. A load fetches a whole register, but only those bytes can take part in a fault.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "isa/reg/bits.h"
#include "isa/reg/recording.h"

namespace ascsim::reg {

// Values are numbered as in the recording, with the constant masks after the last operation.
class Dataflow {
 public:
  // `observed` is used in full even if it is never stored.
  explicit Dataflow(Operations operations, Value observed = Value::None);

  size_t ValueCount() const { return facts_.size(); }
  // With patterns, folded masks and shuffles that undo each other replaced by what they stand for.
  Sources SourcesOf(uint32_t position) const;
  Value Resolve(Value value) const;

  bool IsConstant(Value value) const { return Index(value) > operations_.size(); }
  // Of a mask: the bits that may be set, or for a constant those that are.
  const Bits& Possible(Value value) const { return facts_[Index(value)].possible; }
  const Bits& Used(Value value) const { return facts_[Index(value)].used; }
  bool MustRun(uint32_t position) const;
  // The first operation that computes something of use from a register which nothing has written.
  std::optional<uint32_t> FirstUnwrittenRead() const { return firstUnwrittenRead_; }

 private:
  struct Facts {
    Bits possible = Bits::All();
    Bits used;
    Value same = Value::None;
  };

  Value Constant(const Bits& bits);
  Value Adopt(Value value, uint32_t position);
  void FoldMask(uint32_t position);
  bool SkipsRoundTrip(uint32_t position);
  void PassUseBack(uint32_t position);
  void Use(Value value, const Bits& bytes) { facts_[Index(value)].used |= bytes; }

  Operations operations_;
  std::vector<Sources> sources_;
  std::vector<Facts> facts_;
  std::map<Bits, Value> constants_;
  std::map<Value, Value> patterns_;
  std::optional<uint32_t> firstUnwrittenRead_;
};

constexpr Value ResultOf(uint32_t position) { return static_cast<Value>(position + 1); }

}  // namespace ascsim::reg
