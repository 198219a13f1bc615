#include "models/unit_flags.h"

namespace ascsim {

template <class Visit>
void UnitFlags::ForEachBlock(const Plan& plan, Visit visit) {
  // Both sides work on whole fractals, even where they use only a few rows, so the two bits of one go together.
  constexpr uint32_t kUnitBytes = 1024;
  for (const Access& access : plan.accesses) {
    if (access.Where() != Space::L0C) continue;
    blocks_.resize(std::max<size_t>(blocks_.size(), CeilDiv(OffsetOf(access.footprint.Hull().end), kUnitBytes)));
    access.footprint.ForEachRun([&](Interval run) {
      for (size_t i = OffsetOf(run.begin) / kUnitBytes; i * kUnitBytes < OffsetOf(run.end); ++i) visit(blocks_[i]);
    });
  }
}

std::optional<UnitFlags::Handover> UnitFlags::TryTake(const Plan& plan, Pipe pipe) {
  const bool needsFull = pipe != Pipe::M;
  bool available = true;
  Handover latest;
  ForEachBlock(plan, [&](const Block& block) {
    available = available && block.isFull == needsFull;
    latest.mmads = std::max(latest.mmads, block.last.mmads);
    latest.fixpipes = std::max(latest.fixpipes, block.last.fixpipes);
    if (block.last.done > latest.done) {
      latest.done = block.last.done;
      latest.cause = block.last.cause;
    }
  });
  return available ? std::optional(latest) : std::nullopt;
}

void UnitFlags::Flip(const Plan& plan, Pipe pipe, Epoch epoch, Cycle done, const Cause& cause) {
  ForEachBlock(plan, [&](Block& block) {
    block.isFull = pipe == Pipe::M;
    (block.isFull ? block.last.mmads : block.last.fixpipes) = epoch;
    block.last.done = done;
    block.last.cause = cause;
  });
}

void UnitFlags::Reset() {
  for (Block& block : blocks_) block.isFull = false;
}

std::optional<PlaceId> UnitFlags::LeftFull() const {
  const auto full = std::ranges::find(blocks_, true, &Block::isFull);
  return full == blocks_.end() ? std::nullopt : std::optional(full->last.cause.place);
}

}  // namespace ascsim
