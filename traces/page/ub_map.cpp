#include "traces/page/ub_map.h"

#include "isa/plan.h"

namespace ascsim {
namespace {

// A write says more about who owns the bytes than a read does.
void Overlay(UbMap::Cell& cell, UbMap::Cell later) {
  if (later.isUsed != 0 && later.isWritten >= cell.isWritten) cell = later;
}

}  // namespace

void UbMap::Widen() {
  ++shift_;
  for (Row& row : rows_) {
    Row wider = {};
    for (size_t i = 0; i < kColumns; ++i) Overlay(wider[i / 2], row[i]);
    row = wider;
  }
}

void UbMap::Mark(Interval bytes, Cell cell, const InstructionEvent& event) {
  const size_t first = OffsetOf(bytes.begin) / kRowBytes;
  const size_t end = std::min(CeilDiv(OffsetOf(bytes.begin) + bytes.Size(), kRowBytes), kMaxRows);
  if (first < end && end > rows_.size()) rows_.resize(end);
  for (size_t row = first; row < end; ++row) {
    for (Cycle column = event.start >> shift_; column <= event.end >> shift_; ++column)
      Overlay(rows_[row][column], cell);
  }
}

void UbMap::Add(const InstructionEvent& event, Space ub) {
  if (event.plan == nullptr) return;
  while (event.end >> shift_ >= kColumns) Widen();
  for (const Access& access : event.plan->accesses) {
    if (access.Where() != ub) continue;
    const Cell cell{event.place, 1, access.Writes() ? 1U : 0U};
    if (access.footprint.shape.Runs() <= kMaxRows) {
      access.footprint.ForEachRun([&](Interval run) { Mark(run, cell, event); });
    } else {
      Mark(access.footprint.Hull(), cell, event);
    }
  }
}

}  // namespace ascsim
