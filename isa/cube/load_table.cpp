#include "isa/cube/load_table.h"

#include <cstring>

#include "isa/machine.h"
#include "isa/numbers/convert.h"
#include "isa/plan.h"

namespace ascsim::cube {
namespace {

const Opcode kLoadTable("DataCopy", "dma");

constexpr uint32_t kTableAlignment = 64;

struct Shapes {
  Shape dst, src;
};

Shapes ShapesOf(const LoadTable& load, Arch arch) {
  const bool bias = SpaceOf(load.dst.address) == Space::BiasTable;
  const int64_t unit = !bias ? load.fixBufferUnit : arch == Arch::V3510 ? 32 : 64;
  const int64_t read = load.lengthInBytes ? load.blockLen / kBlockBytes * kBlockBytes : load.blockLen * unit;
  const int64_t written = read * BitsOf(load.dstType) / BitsOf(load.srcType);
  // The gaps of the Fixpipe buffer run from start to start.
  return {{static_cast<uint64_t>(written), {load.blockCount, (bias ? written : 0) + load.dstGap * unit}},
          {static_cast<uint64_t>(read), {load.blockCount, (bias ? read : 0) + int64_t{load.srcGap} * kBlockBytes}}};
}

}  // namespace

void LoadTable::Describe(Plan& plan) const {
  const Shapes shapes = ShapesOf(*this, plan.arch);
  plan.Transfer(kLoadTable, srcType, SpaceOf(src.address), SpaceOf(dst.address), shapes.src.TotalBytes(), blockCount);
  if (dstType != srcType) {
    const bool widens = srcType == DataType::F16 || (srcType == DataType::Bf16 && plan.arch == Arch::V3510);
    if (!widens || dstType != DataType::F32 || SpaceOf(dst.address) != Space::BiasTable) {
      return plan.Report(FindingKind::BadParameter, "a copy to {} cannot turn {} into {} on this chip",
                         NameOf(SpaceOf(dst.address)), NameOf(srcType), NameOf(dstType));
    }
  }
  plan.RequireSpace("src", src, Space::L1);
  plan.RequireAligned("src", src, kBlockBytes);
  plan.RequireAligned("dst", dst, kTableAlignment);
  plan.RequireRange("blockCount", blockCount, 0, 4095);
  if (lengthInBytes && blockLen % kBlockBytes != 0) {
    plan.Report(FindingKind::TruncatedCopy, "a copy of {} B is rounded down to {} B", blockLen, shapes.src.bytes);
  } else if (!lengthInBytes && shapes.dst.bytes % kTableAlignment != 0) {
    plan.Report(FindingKind::BadParameter, "blockLen is {}, but must be even for 32-bit biases", blockLen);
  }
  plan.Read("src", src, shapes.src);
  plan.Write("dst", dst, shapes.dst);
}

void LoadTable::Execute(Machine& machine) const {
  const Shapes shapes = ShapesOf(*this, machine.arch);
  for (int64_t block = 0; block < blockCount; ++block) {
    std::byte* to = machine.At(dst + block * shapes.dst.inner.stride);
    const std::byte* from = machine.At(src + block * shapes.src.inner.stride);
    if (dstType == srcType) {
      std::memcpy(to, from, shapes.src.bytes);
    } else {
      Convert({dstType, srcType}, to, from, shapes.src.bytes / BytesOf(srcType));
    }
  }
}

const Family LoadTable::kFamily = SelfContainedFamilyOf<LoadTable>();

}  // namespace ascsim::cube
