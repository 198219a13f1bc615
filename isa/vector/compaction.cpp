#include "isa/vector/compaction.h"

#include <cstring>

#include "isa/numbers/words.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;

const Opcode kGatherMask("GatherMask", "vector.gather_mask");

// The 310P counts over all repeats, so there the call is one walk. Elsewhere it is one for each repeat.
struct CompactionShape {
  Rows rows;
  bool isOneWalk;
};

CompactionShape ShapeOf(const Compaction& call, Arch arch) {
  if (call.counted && arch == Arch::V2002) return {{call.count, 1}, true};
  return {{call.counted ? call.count : kRepeatBytes * 8 / BitsOf(call.type), call.repeats}, false};
}

Stream BitsOfCompaction(const Compaction& call, const CompactionShape& shape, const Walk& walk, uint32_t row) {
  const uint32_t stride = call.bitsStride * kBlockBytes;
  return shape.isOneWalk ? walk.Packed(call.bits, 1, stride) : walk.Packed(call.bits + int64_t{row} * stride, 1);
}

// Returns how many it kept. `dst` has room for all.
size_t Keep(uint32_t bits, void* dst, const void* src, const uint8_t* flags, uint32_t count) {
  size_t kept = 0;
  WithWordType(bits, [&]<class Word>(Word) {
    for (uint32_t i = 0; i < count; ++i) {
      static_cast<Word*>(dst)[kept] = static_cast<const Word*>(src)[i];
      kept += flags[i / 8] >> i % 8 & 1;
    }
  });
  return kept;
}

}  // namespace

void Compaction::Describe(Plan& plan) const {
  const CompactionShape shape = ShapeOf(*this, plan.arch);
  const uint32_t width = BitsOf(type);
  if (!shape.rows.Begin(plan, kGatherMask, {kWords, kWords, kWords | kInts8}, type)) return;
  if (builtIn && !plan.RequireRange("src1Pattern", pattern, 1, plan.arch == Arch::V2002 ? 6 : 7)) return;
  const Walk walk = shape.rows.WalkOfOne(width);
  if (shape.isOneWalk) {
    walk.DeclareSource(plan, "src0", src, width, {});
    if (!builtIn) walk.Declare(plan, "src1Pattern", BitsOfCompaction(*this, shape, walk, 0), AccessMode::Read);
  } else {
    shape.rows.Declare(plan, "src0", src, width, AccessMode::Read);
    if (!builtIn && RequireInUb(plan, "src1Pattern", bits)) {
      plan.Read("src1Pattern", bits, {CeilDiv(shape.rows.lanes, 8), {repeats, bitsStride * int64_t{kBlockBytes}}});
    }
  }
  plan.touchesMore = RequireInUb(plan, "dst", dst);
}

void Compaction::Execute(Machine& machine) const {
  constexpr uint8_t kPatterns[] = {0, 0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};
  const CompactionShape shape = ShapeOf(*this, machine.arch);
  const uint32_t width = BitsOf(type);
  const Walk walk = shape.rows.WalkOfOne(width);
  uint8_t fixed[LaneMask::kMaxLanes / 8];
  std::ranges::fill(fixed, kPatterns[pattern % std::size(kPatterns)]);
  std::vector<std::byte> kept;
  size_t keptCount = 0;
  for (uint32_t row = 0; row < shape.rows.count && kept.size() <= kMaxUbBytes; ++row) {
    const Stream in = shape.isOneWalk ? walk.StreamOf(src, width) : shape.rows.StreamOf(src, width, row);
    const Stream chosen = BitsOfCompaction(*this, shape, walk, row);
    for (uint64_t repeat = 0; repeat < walk.Repeats(); ++repeat) {
      const LaneMask mask = walk.MaskOf(repeat);
      Staging staging;
      const std::byte* values = Walk::Fetch(machine, in, repeat, mask, staging);
      const uint8_t* flags = builtIn ? fixed : machine.At<uint8_t>(chosen.Start(repeat));
      kept.resize(BytesOf(type, keptCount + mask.Extent()));
      keptCount += Keep(width, kept.data() + BytesOf(type, keptCount), values, flags, mask.Extent());
    }
  }
  RegistersOf(machine).keptCount = keptCount;
  const uint64_t bytes = BytesOf(type, keptCount);
  if (bytes != 0 && machine.Touch({{dst.address, {bytes}}, dst.limit, "dst", AccessMode::Write})) {
    std::memcpy(machine.At(dst), kept.data(), bytes);
  }
}

const Family Compaction::kFamily = SelfContainedFamilyOf<Compaction>();

}  // namespace ascsim
