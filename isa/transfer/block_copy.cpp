#include "isa/transfer/block_copy.h"

#include "isa/transfer/store.h"

namespace ascsim {
namespace {

const Opcode kCopy("DataCopy", "dma");
const Opcode kPaddedCopy("DataCopyPad", "dma");

constexpr int64_t kMaxBlocks = 4095;
constexpr int64_t kMaxPaddedBlockBytes = (1 << 21) - 1;

uint64_t MovedBytes(const BlockCopy& copy) {
  return copy.form == CopyForm::Aligned ? copy.blockBytes / kBlockBytes * kBlockBytes : copy.blockBytes;
}

bool Pads(const BlockCopy& copy) { return copy.form != CopyForm::Aligned && SpaceOf(copy.dst.address) != Space::Gm; }

Shape ShapeOf(const BlockCopy& copy, uint64_t bytes, int64_t CopyLoop::* pitch) {
  return {bytes,
          {copy.blocks.count, copy.blocks.*pitch},
          {copy.loops[0].count, copy.loops[0].*pitch},
          {copy.loops[1].count, copy.loops[1].*pitch}};
}

Shape DestinationShape(const BlockCopy& copy) {
  Shape shape = ShapeOf(copy, MovedBytes(copy), &CopyLoop::dstPitch);
  if (!Pads(copy) || shape.IsEmpty()) return shape;
  if (copy.form == CopyForm::Compact) {
    shape.bytes *= shape.inner.count;
    shape.inner = {};
  }
  shape.bytes = RoundUp(copy.padding.leftBytes + shape.bytes + copy.padding.rightBytes, kBlockBytes);
  return shape;
}

void CheckAligned(const BlockCopy& copy, Plan& plan) {
  if (MovedBytes(copy) == copy.blockBytes) return;
  plan.Report(FindingKind::TruncatedCopy, "{} B are asked for, but only {} B are copied: DataCopy rounds down to 32 B",
              copy.blockBytes, MovedBytes(copy));
  plan.Suggest(plan.arch == Arch::V2002 ? "Round the count up to a multiple of 32 B."
                                        : "Use DataCopyPad, or round the count up to a multiple of 32 B.");
}

void CheckGap(Plan& plan, const char* name, Operand operand, int64_t gap, int64_t lowestInGm) {
  if (SpaceOf(operand.address) == Space::Gm) {
    plan.RequireRange(name, gap, lowestInGm, (int64_t{1} << 40) - 1);
  } else {
    plan.RequireRange(name, gap / kBlockBytes, 0, plan.arch == Arch::V3510 ? UINT16_MAX : UINT32_MAX);
  }
}

void CheckPadded(const BlockCopy& copy, Plan& plan) {
  if (plan.arch == Arch::V2002) {
    plan.Unsupported("this chip has no DataCopyPad: copy whole 32 B blocks with DataCopy");
    return;
  }
  const auto bytes = static_cast<int64_t>(copy.blockBytes);
  plan.RequireRange("blockLen", bytes, 0, kMaxPaddedBlockBytes);
  plan.RequireRange("leftPadding in bytes", copy.padding.leftBytes, 0, kBlockBytes);
  plan.RequireRange("rightPadding in bytes", copy.padding.rightBytes, 0, kBlockBytes);
  if (copy.blockBytes % BytesOf(copy.type) != 0) {
    plan.Report(FindingKind::BadParameter, "blockLen is {} B, which is not a whole number of {} elements", bytes,
                NameOf(copy.type));
    plan.Suggest("Give blockLen in bytes: the number of elements times sizeof(T).");
  }
  if (copy.blocks.count > 1 && copy.blocksMayOverlap) {
    const auto most = [](Operand side) { return (int64_t{1} << (SpaceOf(side.address) == Space::Gm ? 40 : 21)) - 1; };
    plan.RequireRange("the stride of src", copy.blocks.srcPitch, 0, most(copy.src));
    plan.RequireRange("the stride of dst", copy.blocks.dstPitch, 0, most(copy.dst));
  } else if (copy.blocks.count > 1) {
    CheckGap(plan, "srcStride", copy.src, copy.blocks.srcPitch - bytes, -bytes);
    CheckGap(plan, "dstStride", copy.dst, copy.blocks.dstPitch - bytes, 0);
  }
}

void CheckAlignment(const BlockCopy& copy, Plan& plan, const char* role, Operand operand, int64_t CopyLoop::* pitch) {
  if (SpaceOf(operand.address) == Space::Gm) {
    if (copy.form == CopyForm::Aligned) plan.RequireAligned(role, operand, static_cast<uint32_t>(BytesOf(copy.type)));
    return;
  }
  plan.RequireAligned(role, operand, kBlockBytes);
  const CopyLoop blocks = copy.form == CopyForm::Compact ? CopyLoop{} : copy.blocks;
  for (const CopyLoop& loop : {blocks, copy.loops[0], copy.loops[1]}) {
    if (loop.count > 1 && loop.*pitch % kBlockBytes != 0) {
      plan.Report(FindingKind::Misaligned, "a stride of {} is {} B, which is not a multiple of 32 B", role,
                  loop.*pitch);
    }
  }
}

// The pattern is as wide as an element, and starts at `to`.
void Fill(std::byte* to, uint64_t bytes, const void* pattern, uint64_t patternBytes) {
  for (uint64_t i = 0; i < bytes; ++i) to[i] = static_cast<const std::byte*>(pattern)[i & (patternBytes - 1)];
}

// Pads around `bytes` of data, which lie `leftBytes` after `start`.
void Pad(const BlockCopy& copy, std::byte* start, uint64_t bytes) {
  const CopyPadding& padding = copy.padding;
  const uint64_t elementBytes = BytesOf(copy.type);
  const uint64_t end = padding.leftBytes + bytes;
  Fill(start, padding.leftBytes, &padding.value, elementBytes);
  Fill(start + end, RoundUp(end + padding.rightBytes, kBlockBytes) - end,
       padding.repeatsFirstElement ? static_cast<const void*>(start) : &padding.value, elementBytes);
}

void CopyBlocks(const BlockCopy& copy, Machine& machine, Address dst, Address src) {
  const uint64_t bytes = MovedBytes(copy);
  const bool pads = Pads(copy);
  for (int64_t block = 0; block < copy.blocks.count; ++block) {
    const Address to = dst + block * copy.blocks.dstPitch;
    Store(machine, to + copy.padding.leftBytes, machine.At(src + block * copy.blocks.srcPitch), bytes, copy.atomic);
    if (pads && copy.form == CopyForm::Padded) Pad(copy, machine.At(to), bytes);
  }
  if (pads && copy.form == CopyForm::Compact) Pad(copy, machine.At(dst), bytes * copy.blocks.count);
}

}  // namespace

void BlockCopy::Describe(Plan& plan) const {
  const Space from = SpaceOf(src.address);
  const Space to = SpaceOf(dst.address);
  const Shape read = ShapeOf(*this, MovedBytes(*this), &CopyLoop::srcPitch);
  plan.Transfer(form == CopyForm::Aligned ? kCopy : kPaddedCopy, type, from, to, read.TotalBytes(), read.Runs());
  plan.work.bypassesL2 = bypassesL2;

  plan.RequireRange("blockCount", blocks.count, 0, kMaxBlocks);
  if (form == CopyForm::Aligned) {
    CheckAligned(*this, plan);
  } else {
    CheckPadded(*this, plan);
  }
  if (read.IsEmpty()) return;
  CheckAlignment(*this, plan, "dst", dst, &CopyLoop::dstPitch);
  CheckAlignment(*this, plan, "src", src, &CopyLoop::srcPitch);
  plan.Read("src", src, read);
  PlanStore(plan, "dst", dst, DestinationShape(*this), atomic);
}

void BlockCopy::Execute(Machine& machine) const {
  if (MovedBytes(*this) == 0 || blocks.count == 0) return;
  for (int64_t outer = 0; outer < loops[1].count; ++outer) {
    for (int64_t inner = 0; inner < loops[0].count; ++inner) {
      CopyBlocks(*this, machine, dst.address + outer * loops[1].dstPitch + inner * loops[0].dstPitch,
                 src.address + outer * loops[1].srcPitch + inner * loops[0].srcPitch);
    }
  }
}

const Family BlockCopy::kFamily = SelfContainedFamilyOf<BlockCopy>();

}  // namespace ascsim
