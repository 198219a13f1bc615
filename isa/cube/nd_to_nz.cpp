#include "isa/cube/nd_to_nz.h"

#include <cstring>

#include "isa/cube/transpose.h"
#include "isa/machine.h"
#include "isa/plan.h"

namespace ascsim::cube {
namespace {

const Opcode kNdToNz("DataCopy (ND to NZ)", "dma.to_nz");
const Opcode kDnToNz("DataCopy (DN to NZ)", "dma.to_nz");

constexpr int64_t kSmallC0 = 4;
constexpr int64_t kMaxRows = 16384;

// The instruction's sizes in bytes.
struct Geometry {
  explicit Geometry(const NdToNz& copy)
      : element(static_cast<int64_t>(BytesOf(copy.type))),
        rowBytes(copy.columns * element),
        block(copy.smallC0 ? kSmallC0 * element : kBlockBytes),
        blocks(static_cast<uint32_t>(CeilDiv(rowBytes, block))),
        srcStride(static_cast<int64_t>(copy.srcStride * element)),
        srcMatrixStride(static_cast<int64_t>(copy.srcMatrixStride * element)),
        dstRowStride(copy.smallC0 ? block : copy.dstRowStride * block),
        dstBlockStride(copy.dstBlockStride * block),
        dstMatrixStride(copy.dstMatrixStride * element) {}

  int64_t element, rowBytes, block;
  uint32_t blocks;
  int64_t srcStride, srcMatrixStride, dstRowStride, dstBlockStride, dstMatrixStride;
};

void CheckRanges(const NdToNz& copy, const Geometry& sizes, Plan& plan) {
  const bool wide = plan.arch == Arch::V3510;
  const int64_t maxStride = wide ? (int64_t{1} << 40) - 1 : UINT16_MAX;
  plan.RequireRange(copy.columnMajor ? "dnNum" : "ndNum", copy.matrices, 0, 4095);
  plan.RequireRange("nValue", copy.rows, 0, kMaxRows);
  plan.RequireRange("dValue", copy.columns, 0, copy.smallC0 ? kSmallC0 : wide ? (1 << 21) - 1 : UINT16_MAX);
  // A stride that is never taken may have any value.
  if ((copy.columnMajor ? copy.columns : copy.rows) > 1) {
    plan.RequireRange("srcDValue", static_cast<int64_t>(copy.srcStride), 1, maxStride);
  }
  if (copy.matrices > 1) {
    plan.RequireRange(copy.columnMajor ? "srcDnMatrixStride" : "srcNdMatrixStride",
                      static_cast<int64_t>(copy.srcMatrixStride), 0, maxStride);
  }
  if (copy.smallC0) return;
  if (sizes.blocks > 1) plan.RequireRange("dstNzC0Stride", copy.dstBlockStride, 1, kMaxRows);
  if (copy.rows > 1) plan.RequireRange("dstNzNStride", copy.dstRowStride, 1, kMaxRows);
}

void CopyRowMajor(const Geometry& sizes, int64_t rows, std::byte* dst, const std::byte* src) {
  // A few rows at a time, so that both sides use whole cache lines, and the next rows are on their way.
  constexpr int64_t kRowsAtOnce = 8;
  const int64_t whole = sizes.rowBytes / kBlockBytes;
  const auto rest = static_cast<size_t>(sizes.rowBytes % kBlockBytes);
  for (int64_t first = 0; first < rows; first += kRowsAtOnce) {
    const int64_t last = std::min(rows, first + kRowsAtOnce);
    for (int64_t block = 0; block < sizes.blocks; ++block) {
      for (int64_t row = first; row < last; ++row) {
        std::byte* to = dst + block * sizes.dstBlockStride + row * sizes.dstRowStride;
        const std::byte* from = src + row * sizes.srcStride + block * kBlockBytes;
        __builtin_prefetch(from + kRowsAtOnce * sizes.srcStride);
        if (block < whole) {
          std::memcpy(to, from, kBlockBytes);
        } else {
          std::memcpy(to, from, rest);
        }
      }
    }
  }
}

void CopyColumnMajor(const Geometry& sizes, int64_t rows, int64_t columns, std::byte* dst, const std::byte* src) {
  const int64_t perBlock = sizes.block / sizes.element;
  for (int64_t block = 0; block < sizes.blocks; ++block) {
    Transpose(static_cast<uint32_t>(8 * sizes.element), dst + block * sizes.dstBlockStride, sizes.dstRowStride,
              src + block * perBlock * sizes.srcStride, sizes.srcStride, std::min(perBlock, columns - block * perBlock),
              rows);
  }
}

}  // namespace

void NdToNz::Describe(Plan& plan) const {
  const Geometry sizes(*this);
  const Shape read = {static_cast<uint64_t>(columnMajor ? rows * sizes.element : sizes.rowBytes),
                      {columnMajor ? columns : rows, sizes.srcStride},
                      {matrices, sizes.srcMatrixStride}};
  plan.Transfer(columnMajor ? kDnToNz : kNdToNz, type, SpaceOf(src.address), SpaceOf(dst.address), read.TotalBytes(),
                read.FewestRuns());
  plan.work.bypassesL2 = bypassesL2;
  if (read.IsEmpty()) return;
  if ((columnMajor || smallC0) && plan.arch != Arch::V3510) {
    return plan.Unsupported("DataCopy with {} needs a 950", columnMajor ? "Dn2NzParams" : "enableSmallC0");
  }
  if (BitsOf(type) > 32 && columnMajor) {
    return plan.Report(FindingKind::BadParameter, "DN to NZ cannot move {} elements", NameOf(type));
  }
  CheckRanges(*this, sizes, plan);
  plan.RequireAligned("dst", dst, kBlockBytes);
  if (SpaceOf(src.address) != Space::Gm) plan.RequireAligned("src", src, kBlockBytes);

  const Repeat eachMatrix = {matrices, sizes.dstMatrixStride};
  plan.Read("src", src, read);
  plan.Write("dst", dst,
             smallC0
                 ? Shape{RoundUp(rows * sizes.block, kBlockBytes), eachMatrix}
                 : Shape{kBlockBytes, {rows, sizes.dstRowStride}, {sizes.blocks, sizes.dstBlockStride}, eachMatrix});
}

void NdToNz::Execute(Machine& machine) const {
  if (rows == 0 || columns == 0) return;
  const Geometry sizes(*this);
  for (int64_t matrix = 0; matrix < matrices; ++matrix) {
    std::byte* to = machine.At(dst + matrix * sizes.dstMatrixStride);
    const std::byte* from = machine.At(src + matrix * sizes.srcMatrixStride);
    if (smallC0) {
      std::memset(to, 0, RoundUp(rows * sizes.block, kBlockBytes));
    } else if (sizes.rowBytes % kBlockBytes != 0) {
      std::byte* lastBlocks = to + (sizes.blocks - 1) * sizes.dstBlockStride;
      for (int64_t row = 0; row < rows; ++row) std::memset(lastBlocks + row * sizes.dstRowStride, 0, kBlockBytes);
    }
    if (columnMajor) {
      CopyColumnMajor(sizes, rows, columns, to, from);
    } else {
      CopyRowMajor(sizes, rows, to, from);
    }
  }
}

const Family NdToNz::kFamily = SelfContainedFamilyOf<NdToNz>();

}  // namespace ascsim::cube
