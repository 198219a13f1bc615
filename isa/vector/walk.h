// The one place where masks, repeats and strides become addresses: for footprints, for checks and for execution.
#pragma once

#include "isa/vector/lane_mask.h"
#include "isa/vector/support.h"

namespace ascsim {

// Where each lane of one operand lies. Steps are in bytes.
struct Stream {
  Operand at;
  uint32_t bits = 0;  // Of one lane; 0 if the operand is absent or a scalar.
  uint32_t blockLanes = 0;
  uint32_t blockStep = 0;
  uint32_t repeatStep = 0;
  bool isOneRun = false;  // The active lanes of all repeats lie side by side.

  explicit operator bool() const { return bits != 0; }
  uint64_t Bytes(uint64_t lanes) const { return CeilDiv(lanes * bits, 8); }
  bool IsDenseOver(uint64_t lanes) const { return blockStep == Bytes(blockLanes) || lanes <= blockLanes; }
  Address Start(uint64_t repeat) const { return at.address + repeat * repeatStep; }
  Address BlockOf(uint64_t repeat, uint32_t lane) const {
    return Start(repeat) + uint64_t{lane >> std::countr_zero(blockLanes)} * blockStep;
  }
};

// Adds a run to a row of evenly spaced runs of its length. False if it does not fit in.
inline bool ExtendPattern(Footprint& pattern, Address address, uint64_t bytes) {
  Repeat& runs = pattern.shape.inner;
  if (bytes != pattern.shape.bytes) return false;
  if (runs.count == 1) runs.stride = static_cast<int64_t>(address - pattern.address);
  if (address != pattern.address + runs.count * runs.stride) return false;
  ++runs.count;
  return true;
}

// Room for one repeat of an operand.
struct alignas(64) Staging {
  std::byte bytes[kRepeatBytes];
};

enum class Overlap : uint8_t {
  InPlace,       // In a repeat, the two are the same lanes or disjoint. No repeat reads what an earlier one wrote.
  Reshaped,      // Only the second rule: the lanes do not correspond, and a repeat reads before it writes.
  Accumulating,  // Only the first.
};

// Most calls are short runs, which the inline parts handle in registers. For that they hand copies to the rest.
class Walk {
 public:
  // A repeat has as many lanes as the widest type fits into 256 B.
  [[gnu::always_inline]] Walk(const Lanes& lanes, uint32_t widestBits)
      : Walk(lanes, Width{kRepeatBytes * 8 >> std::countr_zero(widestBits)}) {}

  // For a call whose operands are all dense.
  Walk OfDenseOperands() const {
    Walk walk = *this;
    walk.declaresStreams_ = repeats_ > 1;
    return walk;
  }

  uint32_t LanesPerRepeat() const { return width_; }
  uint64_t Repeats() const { return repeats_; }
  uint64_t ActiveLanes() const { return count_; }
  LaneMask MaskOf(uint64_t repeat) const {
    if (!counted_) return {{mask_[0], mask_[1]}, width_};
    return LaneMask::First(static_cast<uint32_t>(std::min<uint64_t>(width_, count_ - repeat * width_)));
  }
  // The walk over results when each `group` of lanes gives one. Without `all`, only groups with an active lane do.
  Walk Grouped(uint32_t group, bool all) const;
  // Takes in every lane of each block that has an active one.
  Walk WholeBlocks() const;

  [[gnu::always_inline]] Stream StreamOf(const VectorOperand& operand, uint32_t bits) const {
    if (!operand.IsVector()) return {};
    Stream stream{operand.at,        bits,    kBlockBytes * 8 >> std::countr_zero(bits), kBlockBytes,
                  width_ * bits / 8, counted_};
    if (operand.kind == VectorOperand::Kind::Strided) {
      stream.blockStep = operand.blockStride * kBlockBytes;
      stream.repeatStep = operand.repeatStride * kBlockBytes;
      stream = Stepped(stream);
    }
    return stream;
  }
  // The lanes of a repeat side by side, whatever their width.
  Stream Packed(Operand at, uint32_t bits, uint32_t repeatStep) const {
    const uint32_t blockLanes = std::min(width_, 64U);
    return Stepped({at, bits, blockLanes, blockLanes * bits / 8, repeatStep});
  }
  Stream Packed(Operand at, uint32_t bits) const { return Packed(at, bits, width_ * bits / 8); }

  // A stream whose steps have been changed must pass through here.
  Stream Stepped(Stream stream) const {
    stream.isOneRun =
        counted_ && stream.IsDenseOver(count_) && (repeats_ <= 1 || stream.repeatStep == stream.Bytes(width_));
    return stream;
  }

  // Starts the plan. False if the type, mask or count is not valid, or if there is nothing to do.
  [[gnu::always_inline]] bool Begin(Plan& plan, const Opcode& opcode, const Support& support, DataType type) const {
    plan.OnVector(opcode, type, repeats_);
    if (!RequireType(plan, support, type)) return false;
    if (count_ > kMaxUbBytes || (!counted_ && width_ > 128)) [[unlikely]]
      return Walk(*this).RefuseExtent(plan);
    plan.work.operations = ActiveLanes();
    plan.work.slots = repeats_ * width_;
    plan.work.repeats = repeats_;
    plan.work.setsCount = setsCount_;
    return repeats_ != 0;
  }

  // Checks the operand's place, and adds its exact footprint and its bank pattern.
  [[gnu::always_inline]] void Declare(Plan& plan, const char* role, const Stream& stream, AccessMode mode,
                                      uint32_t alignment = kBlockBytes) const {
    if (!stream || !RequireInUb(plan, role, stream.at, alignment)) return;
    if (stream.isOneRun && stream.bits != 4) [[likely]] {
      plan.AddRun(role, stream.at, stream.Bytes(count_), mode);
    } else {
      Walk(*this).DeclareShapes(plan, role, stream, mode);
    }
    if (declaresStreams_ && stream.blockStep % kBlockBytes == 0 && stream.blockLanes * stream.bits == kBlockBytes * 8) {
      plan.work.streams[plan.work.streamCount++] = {
          OffsetOf(stream.at.address), static_cast<uint16_t>(stream.blockStep / kBlockBytes),
          static_cast<uint16_t>(stream.repeatStep / kBlockBytes),
          static_cast<uint8_t>(CeilDiv(WidestExtent() * stream.bits, kBlockBytes * 8)), mode != AccessMode::Read};
    }
  }
  // The same for a source that may be a scalar, with the rule on how it may overlap the destination.
  [[gnu::always_inline]] void DeclareSource(Plan& plan, const char* role, const VectorOperand& operand, uint32_t bits,
                                            const Stream& dst, Overlap rule = Overlap::InPlace) const {
    if (operand.kind == VectorOperand::Kind::Element)
      DeclareRun(plan, role, operand.at, bits / 8, AccessMode::Read, bits / 8);
    if (!operand.IsVector()) return;
    const Stream src = StreamOf(operand, bits);
    Declare(plan, role, src, AccessMode::Read);
    if (!dst) return;
    if (src.isOneRun && dst.isOneRun) [[likely]] {
      const bool inPlace = dst.at.address == src.at.address && dst.bits <= src.bits;
      if (inPlace || !HullOf(dst).Overlaps(HullOf(src))) [[likely]]
        return;
    }
    const Walk copy = *this;
    copy.CheckOverlap(plan, role, src, copy, dst, bits == dst.bits ? rule : Overlap::Reshaped);
  }
  void CheckOverlap(Plan& plan, const char* role, Stream src, const Walk& dstWalk, Stream dst, Overlap rule) const;
  // Declares a read whose place is known only during execution. False if it is out of bounds.
  bool Touch(Machine& machine, const char* role, const Stream& stream) const;

  // No byte outside this is touched.
  [[gnu::always_inline]] Interval HullOf(const Stream& stream) const {
    if (stream.isOneRun) return {stream.at.address, stream.at.address + stream.Bytes(count_)};
    return {stream.at.address, stream.BlockOf(repeats_ - 1, width_ - 1) + stream.Bytes(stream.blockLanes)};
  }

  // The lanes of a repeat up to the last active one, side by side: in place or in `staging`. Null for no stream.
  // A stream with gaps must have whole blocks.
  static const std::byte* Fetch(Machine& machine, const Stream& stream, uint64_t repeat, const LaneMask& mask,
                                Staging& staging);
  // Stores the active lanes.
  static void Commit(Machine& machine, const Stream& stream, uint64_t repeat, const LaneMask& mask, const void* lanes);

  struct Span {
    std::byte* dst;
    const std::byte* src0;
    const std::byte* src1;
    size_t lanes;
    uint64_t first;  // Counted from the first lane of the first repeat.
  };
  // Calls compute(span) on contiguous lanes until all are done. A span is at most a repeat, unless `atOnce` allows
  // more. It may include inactive lanes, whose results are dropped.
  template <class Compute>
  [[gnu::always_inline]] void Map(Machine& machine, const Stream& dst, AccessMode mode, const Stream& src0,
                                  const Stream& src1, bool atOnce, Compute compute) const {
    if (atOnce && dst.isOneRun && (!src0 || src0.isOneRun) && (!src1 || src1.isOneRun)) [[likely]] {
      if (count_ == 0) return;
      [[clang::always_inline]] return compute(Span{machine.At(dst.at), src0 ? machine.At(src0.at) : nullptr,
                                                   src1 ? machine.At(src1.at) : nullptr, count_, 0});
    }
    const Compute copy = compute;
    Walk(*this).MapRepeats(machine, dst, mode, src0, src1, &copy, [](const void* context, const Span& span) {
      (*static_cast<const Compute*>(context))(span);
    });
  }

 private:
  struct Width {
    uint32_t lanes;
  };
  [[gnu::always_inline]] Walk(const Lanes& lanes, Width width)
      : mask_{lanes.mask[0], lanes.mask[1]},
        width_(width.lanes),
        countedSince_(lanes.countedSince),
        setsCount_(lanes.counted && lanes.countedSince == 0) {
    if (lanes.counted) [[likely]] {
      count_ = lanes.mask[0];
      repeats_ = (count_ + width_ - 1) >> std::countr_zero(width_);
      return;
    }
    const LaneMask mask(lanes.mask, width_);

    repeats_ = mask.Active() == 0 ? 0 : lanes.repeats;
    count_ = repeats_ * mask.Active();
    counted_ = repeats_ == 0 || (width_ <= 128 && mask.IsPrefix() && (repeats_ == 1 || mask.Active() == width_));
    countedSince_ = 0;
  }

  uint64_t WidestExtent() const { return counted_ ? std::min<uint64_t>(count_, width_) : MaskOf(0).Extent(); }
  [[gnu::cold]] bool RefuseExtent(Plan& plan) const;
  template <class Visit>
  void ForEachShape(const Stream& stream, Visit visit) const;
  void DeclareShapes(Plan& plan, const char* role, Stream stream, AccessMode mode) const;
  void MapRepeats(Machine& machine, Stream dst, AccessMode mode, Stream src0, Stream src1, const void* context,
                  void (*compute)(const void* context, const Span& span)) const;

  uint64_t mask_[2];
  uint32_t width_;
  PlaceId countedSince_;
  bool setsCount_;
  bool declaresStreams_ = true;
  bool counted_ = true;  // The active lanes are the first count_, whichever way they were given.

  uint64_t count_;
  uint64_t repeats_;
};

// Copy and GatherMask can count lanes in each repeat, which may then be longer than 256 B.
struct Rows {
  uint64_t lanes;
  uint32_t count;

  Walk WalkOfOne(uint32_t bits) const { return {Lanes::Count(static_cast<int64_t>(lanes)), bits}; }
  bool Begin(Plan& plan, const Opcode& opcode, const Support& support, DataType type) const;
  // Row `row` of an operand, as a stream of that walk.
  Stream StreamOf(const VectorOperand& operand, uint32_t bits, uint32_t row) const;
  void Declare(Plan& plan, const char* role, const VectorOperand& operand, uint32_t bits, AccessMode mode) const;
};

}  // namespace ascsim
