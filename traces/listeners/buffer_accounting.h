// The bytes that instructions read from and write to each named piece of local memory.
#pragma once

#include <map>
#include <vector>

#include "traces/listeners/locator.h"

namespace ascsim {

class BufferAccounting {
 public:
  explicit BufferAccounting(Locator& locator) : locator_(locator) {}

  void Begin(const LaunchInfo& launch);
  void Add(const BufferEvent& event);
  void Add(const InstructionEvent& event) {
    if (event.plan != nullptr) AddAccesses(event);
  }
  void Finish(LaunchRecord& launch);

 private:
  struct Buffer {
    Interval bytes;
    size_t row;
  };
  void AddAccesses(const InstructionEvent& event);
  Buffer BufferAt(CoreId core, Address address) const;
  size_t RowFor(const BufferRow& description);

  Locator& locator_;
  std::vector<CoreInfo> infos_;
  std::vector<std::vector<Buffer>> cores_;  // Sorted and disjoint: a declaration replaces those that it overlaps.
  std::vector<BufferRow> rows_;
  std::map<std::tuple<std::string, std::string, Position>, size_t> rowsByName_;
  std::array<size_t, kLocalSpaceCount> unnamedRows_ = {};

  // An operand of one place nearly always falls in the buffer that it fell in last time.
  static constexpr size_t kRecentCount = 64;
  std::array<Buffer, kRecentCount> recent_ = {};
  size_t recentCore_ = SIZE_MAX;
};

}  // namespace ascsim
