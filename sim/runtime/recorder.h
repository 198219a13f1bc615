// Collects what the body of a vector function records, and issues it when the function returns.
#pragma once

#include <vector>

#include "ascsim/runtime.h"
#include "isa/reg/rehearsal.h"
#include "isa/reg/vector_function.h"

namespace ascsim {

// A core has one, in CoreState::recorder, only while it is inside a vector function.
class Recorder {
 public:
  static void Begin();
  // Returns what it has issued, if anything.
  static std::shared_ptr<reg::Call> End();
  // Ends the run if the core is not inside a vector function.
  static Recorder& Current();

  reg::Value Append(reg::Form form, reg::Sources sources, uint32_t offset, uint64_t scalar);
  // Gives a store of a squeezed register the type and mask of its Squeeze.
  void AdoptSqueeze(reg::Form& form, reg::Sources& sources) const;

  // A load or store through a raw pointer into UB, which the vector unit's own scalar part performs.
  void* AccessScalar(Address address, uint32_t bytes, bool writes);
  // UB, or a register, as it is at this point of the function. Null if it is out of bounds.
  const void* Peek(Address address, uint64_t bytes);
  const void* Peek(reg::Value value);

 private:
  reg::Value AppendSlowly(reg::Form form, reg::Sources sources, uint32_t offset, uint64_t scalar);
  reg::Value Put(const reg::Operation& operation, uint64_t scalar);
  void Grow();
  std::shared_ptr<reg::Call> Issue();
  reg::Operations Recorded() const { return {operations_.data(), count_}; }
  const std::byte* UbBeforeFunction() const;
  const reg::Register& Rehearse(reg::Value observed = reg::Value::None);
  void CaptureScalarStore();

  std::vector<reg::Operation> operations_;  // Only the first `count_` count.
  std::vector<uint64_t> scalars_;
  uint32_t count_ = 0;
  uint32_t room_ = 0;
  uint64_t digest_ = 0;
  uint32_t depth_ = 0;
  reg::Setting setting_;
  Live outside_ = {};

  reg::Rehearsal rehearsal_;
  bool rehearsed_ = false;
  uint32_t scannedForBarriers_ = 0;
  uint32_t scalarStoreBegin_ = 0;  // These operations still lack the value that the body has since stored.
  uint32_t scalarStoreEnd_ = 0;
  std::vector<std::byte> scratch_;
};

}  // namespace ascsim
