// To the rest of the core, a whole vector function is one instruction of the V pipe.
#pragma once

#include <memory>
#include <unordered_map>

#include "isa/instruction.h"
#include "isa/reg/program.h"

namespace ascsim::reg {

struct Call : std::enable_shared_from_this<Call> {
  std::shared_ptr<Program> program;
  std::vector<uint64_t> scalars;
};

struct VectorFunction {
  ASCSIM_INSTRUCTION();
  const Call* call;
};

// The programs of recent calls. A kernel's tiles and cores record the same few again and again.
class ProgramCache {
 public:
  // Equal recordings have equal digests. There is one scalar for each operation.
  std::shared_ptr<Call> Find(Operations operations, const uint64_t* scalars, Setting setting, uint64_t digest);

 private:
  static constexpr size_t kMostOperations = size_t{1} << 19;

  std::unordered_multimap<uint64_t, std::shared_ptr<Call>> latestCalls_;  // Of each program.
  size_t operations_ = 0;
};

}  // namespace ascsim::reg
