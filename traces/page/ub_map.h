// Which place in the source last touched each part of one core's UB, over time.
#pragma once

#include <array>
#include <vector>

#include "isa/events.h"

namespace ascsim {

class UbMap {
 public:
  static constexpr uint32_t kRowBytes = 128;
  static constexpr size_t kMaxRows = 8192;
  static constexpr size_t kColumns = 512;

  struct Cell {
    PlaceId place : 30;
    uint32_t isUsed : 1;
    uint32_t isWritten : 1;
  };
  using Row = std::array<Cell, kColumns>;

  // `ub` is what the instruction's core calls this UB.
  void Add(const InstructionEvent& event, Space ub);

  const std::vector<Row>& Rows() const { return rows_; }
  Cycle ColumnCycles() const { return Cycle{1} << shift_; }

 private:
  void Widen();
  void Mark(Interval bytes, Cell cell, const InstructionEvent& event);

  std::vector<Row> rows_;
  unsigned shift_ = 0;
};

}  // namespace ascsim
