#include "isa/vector/walk.h"

#include <cstring>
#include <vector>

namespace ascsim {
namespace {

// Calls visit(first lane, its block's bits of the mask) for each block with an active lane.
template <class Visit>
void ForEachBlock(const Stream& stream, const LaneMask& mask, Visit visit) {
  for (uint32_t lane = 0; lane < mask.Extent(); lane += stream.blockLanes) {
    if (const uint64_t active = mask.Slice(lane, stream.blockLanes)) visit(lane, active);
  }
}

// Calls visit(first lane, address, bytes) for each run of active lanes.
template <class Visit>
void ForEachRun(const Stream& stream, uint64_t repeat, const LaneMask& mask, Visit visit) {
  if (mask.IsPrefix() && stream.IsDenseOver(mask.Extent())) {
    return visit(0, stream.Start(repeat), stream.Bytes(mask.Extent()));
  }
  ForEachBlock(stream, mask, [&](uint32_t lane, uint64_t active) {
    ForEachRunOfBits(active, [&](uint32_t first, uint32_t length) {
      visit(lane + first, stream.BlockOf(repeat, lane) + stream.Bytes(first), stream.Bytes(length));
    });
  });
}

// The bytes of a block that hold its active lanes, for lanes smaller than a byte.
uint64_t BytesHolding(uint64_t lanes, uint32_t bits) {
  uint64_t bytes = 0;
  for (; lanes != 0; lanes &= lanes - 1) bytes |= uint64_t{1} << std::countr_zero(lanes) * bits / 8;
  return bytes;
}

// Covers the set bits with few shapes: evenly spaced runs of one length make one.
template <class Visit>
void ForEachPattern(uint64_t units, uint32_t unitBytes, Visit visit) {
  Footprint pattern;
  ForEachRunOfBits(units, [&](uint64_t first, uint64_t length) {
    if (ExtendPattern(pattern, first * unitBytes, length * unitBytes)) return;
    if (!pattern.shape.IsEmpty()) visit(pattern.address, pattern.shape);
    pattern = {first * unitBytes, {length * unitBytes}};
  });
  visit(pattern.address, pattern.shape);
}

template <class Visit>
void ForEachShapeOf(const Stream& stream, const LaneMask& mask, uint64_t firstRepeat, uint64_t repeats, Visit visit) {
  const Repeat outer{static_cast<uint32_t>(repeats), stream.repeatStep};
  if (mask.IsPrefix() && stream.IsDenseOver(mask.Extent())) {
    return visit(stream.Start(firstRepeat), Shape{stream.Bytes(mask.Extent()), outer});
  }
  for (uint32_t lane = 0, end = 0; lane < mask.Extent(); lane = end) {
    const uint64_t active = mask.Slice(lane, stream.blockLanes);
    uint32_t blocks = 0;
    for (; end < mask.Extent() && mask.Slice(end, stream.blockLanes) == active; end += stream.blockLanes) ++blocks;
    if (active == 0) continue;
    const uint64_t units = stream.bits < 8 ? BytesHolding(active, stream.bits) : active;
    ForEachPattern(units, static_cast<uint32_t>(stream.Bytes(1)), [&](uint64_t offset, Shape shape) {
      shape.middle = {blocks, stream.blockStep};
      shape.outer = outer;
      visit(stream.BlockOf(firstRepeat, lane) + offset, shape);
    });
  }
}

bool SplitsAByte(const LaneMask& mask) {
  const auto unpaired = [&](uint32_t first) {
    return (mask.Slice(first, 64) ^ mask.Slice(first, 64) >> 1) & ~uint64_t{0} / 3;
  };
  return (unpaired(0) | unpaired(64) | unpaired(128) | unpaired(192)) != 0;
}

// From the start of a repeat to the end of its last active lane, or block if the blocks coincide.
uint64_t RowBytes(const Stream& stream, const LaneMask& mask) {
  if (stream.IsDenseOver(mask.Extent())) return stream.Bytes(mask.Extent());
  return stream.BlockOf(0, mask.Extent() - 1) + stream.Bytes(stream.blockLanes) - stream.at.address;
}

// Which bytes of a stretch of UB have been written.
class WrittenBytes {
 public:
  explicit WrittenBytes(Interval range) : range_(range), written_(range.Size()) {}

  void Mark(Address address, uint64_t bytes) {
    const Interval part = range_.Intersect({address, address + bytes});
    if (!part.IsEmpty()) std::memset(&written_[part.begin - range_.begin], 1, part.Size());
  }
  bool Any(Address address, uint64_t bytes) const {
    const Interval part = range_.Intersect({address, address + bytes});
    return !part.IsEmpty() && std::memchr(&written_[part.begin - range_.begin], 1, part.Size()) != nullptr;
  }

 private:
  Interval range_;
  std::vector<uint8_t> written_;
};

}  // namespace

bool Walk::RefuseExtent(Plan& plan) const {
  if (count_ <= kMaxUbBytes) {
    plan.Unsupported("{} takes 8-bit types only with a count: the mask has 128 lanes", plan.work.opcode->name);
  } else if (countedSince_ != 0) {
    plan.Report(FindingKind::OutOfBounds,
                "the mask is in counter mode, so its value {:#x} is taken as a count of elements", count_);
    plan.Suggest("call SetMaskNorm() when the code that needs counter mode is done");
    plan.problems.back().earlier = countedSince_;
  } else {
    plan.Report(FindingKind::BadParameter, "the element count is {}, which no buffer can hold",
                static_cast<int64_t>(count_));
  }
  return false;
}

Walk Walk::Grouped(uint32_t group, bool all) const {
  const Width groups{width_ / group};
  if (all) return {Lanes::Count(static_cast<int64_t>(repeats_ * groups.lanes)), groups};
  if (counted_) return {Lanes::Count(static_cast<int64_t>(CeilDiv(count_, group))), groups};
  Lanes lanes{{0, 0}, static_cast<uint32_t>(repeats_)};
  const LaneMask mask = MaskOf(0);
  for (uint32_t i = 0; i < groups.lanes; ++i) lanes.mask[0] |= uint64_t{mask.Slice(i * group, group) != 0} << i;
  return {lanes, groups};
}

Walk Walk::WholeBlocks() const {
  const uint32_t blockLanes = width_ / kBlocksPerRepeat;
  if (counted_) return {Lanes::Count(static_cast<int64_t>(RoundUp(count_, blockLanes))), Width{width_}};
  Lanes lanes{{0, 0}, static_cast<uint32_t>(repeats_)};
  for (uint32_t lane = 0; lane < width_; lane += blockLanes) {
    if (MaskOf(0).Slice(lane, blockLanes) != 0) lanes.mask[lane / 64] |= LowBits(blockLanes) << lane % 64;
  }
  return {lanes, Width{width_}};
}

template <class Visit>
void Walk::ForEachShape(const Stream& stream, Visit visit) const {
  const uint64_t alike = counted_ ? count_ / width_ : repeats_;
  if (alike > 0) ForEachShapeOf(stream, MaskOf(0), 0, alike, visit);
  if (alike < repeats_) ForEachShapeOf(stream, MaskOf(alike), alike, 1, visit);
}

void Walk::DeclareShapes(Plan& plan, const char* role, Stream stream, AccessMode mode) const {
  if (stream.bits == 4 && SplitsAByte(MaskOf(repeats_ - 1))) {
    return plan.Report(FindingKind::BadParameter, "{} has 4-bit elements, so the mask or count must take them in pairs",
                       role);
  }
  if (mode != AccessMode::Read && stream.blockStep == 0 && MaskOf(0).Extent() > stream.blockLanes) {
    return plan.Report(FindingKind::BadParameter, "the block stride of {} is 0, which gives undefined results", role);
  }
  ForEachShape(stream,
               [&](Address address, const Shape& shape) { plan.Add(role, {address, stream.at.limit}, shape, mode); });
}

bool Walk::Touch(Machine& machine, const char* role, const Stream& stream) const {
  bool inside = true;
  ForEachShape(stream, [&](Address address, const Shape& shape) {
    inside = inside && machine.Touch({{address, shape.Coalesced()}, stream.at.limit, role, AccessMode::Read});
  });
  return inside;
}

void Walk::CheckOverlap(Plan& plan, const char* role, Stream src, const Walk& dstWalk, Stream dst, Overlap rule) const {
  const Interval common = HullOf(src).Intersect(dstWalk.HullOf(dst));
  // What reaches that far is reported as out of bounds.
  if (common.IsEmpty() || common.Size() > kMaxUbBytes) return;
  const bool sameBlocks = src.blockStep == dst.blockStep || MaskOf(0).Extent() <= src.blockLanes;
  const bool sameLanes = sameBlocks && src.at.address == dst.at.address && src.repeatStep == dst.repeatStep;
  // Rows of a matrix: in place, or with the two operands in different columns.
  const uint64_t srcWidth = RowBytes(src, MaskOf(0)), dstWidth = RowBytes(dst, dstWalk.MaskOf(0)), row = src.repeatStep;
  if (sameLanes && src.bits == dst.bits && row >= srcWidth) return;
  if (row != 0 && row == dst.repeatStep) {
    const uint64_t column = (src.at.address % row + row - dst.at.address % row) % row;
    if (column >= dstWidth && column + srcWidth <= row) return;
  }

  WrittenBytes written(common);
  for (uint64_t repeat = 0; repeat < repeats_; ++repeat) {
    const auto readsWritten = [&] {
      bool any = false;
      ForEachRun(src, repeat, MaskOf(repeat),
                 [&](uint32_t, Address at, uint64_t bytes) { any |= written.Any(at, bytes); });
      return any;
    };
    if (rule == Overlap::Accumulating) written = WrittenBytes(common);
    if (repeat > 0 && readsWritten()) {
      plan.Report(FindingKind::BadParameter, "repeat {} reads bytes of {} that an earlier repeat writes as dst", repeat,
                  role);
      return plan.Suggest("write to a separate buffer, or split the call and put a barrier between the parts");
    }
    ForEachRun(dst, repeat, dstWalk.MaskOf(repeat),
               [&](uint32_t, Address at, uint64_t bytes) { written.Mark(at, bytes); });
    const bool inPlace = sameBlocks && src.Start(repeat) == dst.Start(repeat);
    if (rule != Overlap::Reshaped && !inPlace && readsWritten()) {
      plan.Report(FindingKind::BadParameter, "dst at {} partly overlaps {} at {} in repeat {}",
                  FormatAddress(dst.Start(repeat)), role, FormatAddress(src.Start(repeat)), repeat);
      return plan.Suggest("within a repeat, a source must be the destination itself or lie apart from it");
    }
  }
}

const std::byte* Walk::Fetch(Machine& machine, const Stream& stream, uint64_t repeat, const LaneMask& mask,
                             Staging& staging) {
  if (!stream) return nullptr;
  if (stream.IsDenseOver(mask.Extent())) return machine.At(stream.Start(repeat));
  const std::byte* block = machine.At(stream.Start(repeat));
  for (uint64_t at = 0; at < stream.Bytes(mask.Extent()); at += kBlockBytes, block += stream.blockStep) {
    std::memcpy(staging.bytes + at, block, kBlockBytes);
  }
  return staging.bytes;
}

void Walk::Commit(Machine& machine, const Stream& stream, uint64_t repeat, const LaneMask& mask, const void* lanes) {
  if (!mask.IsPrefix() && stream.bits >= 8 && stream.IsDenseOver(mask.Extent())) {
    std::byte* at = machine.At(stream.Start(repeat));
    return SelectElements(at, mask.Bytes(), lanes, at, mask.Extent(), stream.bits / 8);
  }
  ForEachRun(stream, repeat, mask, [&](uint32_t lane, Address address, uint64_t bytes) {
    std::memmove(machine.At(address), static_cast<const std::byte*>(lanes) + stream.Bytes(lane), bytes);
  });
}

void Walk::MapRepeats(Machine& machine, Stream dst, AccessMode mode, Stream src0, Stream src1, const void* context,
                      void (*compute)(const void* context, const Span& span)) const {
  Staging staged[3];
  LaneMask mask = MaskOf(0);
  const bool sameWidths = (!src0 || src0.bits == dst.bits) && (!src1 || src1.bits == dst.bits);
  for (uint64_t repeat = 0; repeat < repeats_; ++repeat) {
    if (repeat + 1 == repeats_) mask = MaskOf(repeat);
    const bool direct = sameWidths && mask.IsPrefix() && dst.IsDenseOver(mask.Extent());
    std::byte* out = direct ? machine.At(dst.Start(repeat)) : staged[0].bytes;
    if (!direct && mode == AccessMode::Update) {
      std::memmove(out, Fetch(machine, dst, repeat, mask, staged[0]), dst.Bytes(mask.Extent()));
    }
    compute(context, {out, Fetch(machine, src0, repeat, mask, staged[1]), Fetch(machine, src1, repeat, mask, staged[2]),
                      mask.Extent(), repeat * width_});
    if (!direct) Commit(machine, dst, repeat, mask, out);
  }
}

bool Rows::Begin(Plan& plan, const Opcode& opcode, const Support& support, DataType type) const {
  const bool valid = WalkOfOne(BitsOf(type)).Begin(plan, opcode, support, type);
  plan.work.units *= count;
  plan.work.operations *= count;
  plan.work.slots *= count;
  return valid && count != 0 &&
         plan.RequireRange("the element count over all repeats", static_cast<int64_t>(lanes * count), 0, kMaxUbBytes);
}

Stream Rows::StreamOf(const VectorOperand& operand, uint32_t bits, uint32_t row) const {
  Stream stream = WalkOfOne(bits).StreamOf(operand, bits);
  stream.at.address = stream.Start(row);
  stream.repeatStep = kBlocksPerRepeat * stream.blockStep;
  return WalkOfOne(bits).Stepped(stream);
}

void Rows::Declare(Plan& plan, const char* role, const VectorOperand& operand, uint32_t bits, AccessMode mode) const {
  const size_t first = plan.accesses.size();
  WalkOfOne(bits).Declare(plan, role, StreamOf(operand, bits, 0), mode);
  // A counted row has whole blocks and repeats, so its shapes leave the outer dimension free.
  for (size_t i = first; i < plan.accesses.size(); ++i) {
    Shape& shape = plan.accesses[i].footprint.shape;
    shape.outer = {count, operand.repeatStride * int64_t{kBlockBytes}};
    shape = shape.Coalesced();
  }
}

}  // namespace ascsim
