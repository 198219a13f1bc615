#include "isa/cube/fill.h"

#include <cstring>

#include "isa/cube/fractal.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim::cube {
namespace {

const Opcode kFill("Fill", "dma");

Shape ShapeOf(const Fill& fill, Arch arch) {
  // The 310P fills one fractal a repeat, with no gaps.
  if (arch == Arch::V2002) return {uint64_t{fill.repeatTimes} * kFractalBytes};
  const uint64_t block = SpaceOf(fill.dst.address) == Space::L1 ? kBlockBytes : kFractalBytes;
  return {fill.blockNum * block, {fill.repeatTimes, static_cast<int64_t>((fill.blockNum + fill.dstGap) * block)}};
}

}  // namespace

void FillWith(DataType type, uint64_t value, void* dst, uint64_t bytes) {
  for (uint32_t bits = BitsOf(type); bits < 64; bits *= 2)
    value = (value & ((uint64_t{1} << bits) - 1)) | value << bits;
  auto* to = static_cast<std::byte*>(dst);
  for (; bytes >= sizeof value; bytes -= sizeof value, to += sizeof value) std::memcpy(to, &value, sizeof value);
  std::memcpy(to, &value, bytes);
}

void Fill::Describe(Plan& plan) const {
  const Space space = SpaceOf(dst.address);
  const Shape shape = ShapeOf(*this, plan.arch);
  plan.Transfer(kFill, type, space, space, shape.TotalBytes(), shape.Runs());
  const bool inL0 = space == Space::L0A || space == Space::L0B;
  if ((!inL0 || plan.arch == Arch::V3510) && !plan.RequireSpace("dst", dst, Space::L1)) return;
  plan.RequireAligned("dst", dst, inL0 ? kFractalBytes : kBlockBytes);
  plan.RequireRange("repeatTimes", repeatTimes, 0, INT16_MAX);
  plan.RequireRange("blockNum", blockNum, 0, INT16_MAX);
  plan.RequireRange("dstGap", dstGap, 0, INT16_MAX);
  plan.Write("dst", dst, shape);
}

void Fill::Execute(Machine& machine) const {
  Footprint{dst.address, ShapeOf(*this, machine.arch)}.ForEachRun(
      [&](Interval run) { FillWith(type, value, machine.At(run.begin), run.Size()); });
}

const Family Fill::kFamily = SelfContainedFamilyOf<Fill>();

}  // namespace ascsim::cube
