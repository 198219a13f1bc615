#include <optional>
#include <span>
#include <vector>

#include "ascendc/shaped_copy_params.h"
#include "ascsim/runtime.h"

namespace ascsim::rt {
namespace {

using AscendC::SliceInfo;

constexpr uint32_t kMaxSliceRank = 8;
constexpr int64_t kFractalSide = 16;

void IssueBlocks(const CopyEnds& ends, int64_t dstOffset, int64_t srcOffset, uint64_t bytes, CopyLoop blocks) {
  ascsim::Issue(BlockCopy{.dst = ends.dst + dstOffset,
                          .src = ends.src + srcOffset,
                          .blockBytes = bytes,
                          .blocks = blocks,
                          .type = ends.type,
                          .atomic = ThisCore().transfer.atomic,
                          .bypassesL2 = ends.bypassesL2});
}

bool InRange(const char* name, uint32_t value, uint32_t lowest, uint32_t highest) {
  if (value >= lowest && value <= highest) return true;
  Report(FindingKind::BadParameter, nullptr, "%s is %u, outside [%u, %u]", name, value, lowest, highest);
  return false;
}

// The pieces of one dimension, in bytes.
struct Pieces {
  uint32_t count;
  int64_t start;
  int64_t pitch;
};

std::optional<std::vector<Pieces>> PiecesOf(std::span<const SliceInfo> slice, DataType type) {
  std::vector<Pieces> dimensions;
  auto step = static_cast<int64_t>(BytesOf(type));
  for (const SliceInfo& info : slice) {
    const int64_t length = dimensions.empty() ? int64_t{info.burstLen} * kBlockBytes / step : 1;
    const int64_t period = length + info.stride;
    const int64_t span = int64_t{info.endIndex} - info.startIndex + 1 + info.stride;
    if (!dimensions.empty() && !InRange("burstLen after the first dimension", info.burstLen, 1, 1)) return {};
    if (length == 0 || span < period || span % period != 0) {
      Report(FindingKind::BadParameter, "Let endIndex be the last index of the last piece.",
             "indices %u to %u are not whole pieces of %ld with gaps of %u", info.startIndex, info.endIndex, length,
             info.stride);
      return {};
    }
    if (dimensions.size() + 1 < slice.size() && !InRange("endIndex", info.endIndex, 0, info.shapeValue)) return {};
    dimensions.push_back({static_cast<uint32_t>(span / period), info.startIndex * step, period * step});
    step *= info.shapeValue;
  }
  return dimensions;
}

void CopyPieces(CopyEnds ends, uint64_t bytes, std::span<const Pieces> dst, std::span<const Pieces> src) {
  const Pieces& to = dst.back();
  const Pieces& from = src.back();
  if (dst.size() == 1) return IssueBlocks(ends, to.start, from.start, bytes, {to.count, to.pitch, from.pitch});
  for (int64_t i = 0; i < to.count; ++i) {
    CopyPieces({ends.dst + to.start + i * to.pitch, ends.src + from.start + i * from.pitch, ends.type, ends.bypassesL2},
               bytes, dst.first(dst.size() - 1), src.first(src.size() - 1));
  }
}

}  // namespace

void CopySlice(const CopyEnds& ends, const SliceInfo* dst, const SliceInfo* src, uint32_t rank) {
  if (!InRange("dimValue", rank, 1, kMaxSliceRank)) return;
  const auto to = PiecesOf({dst, rank}, ends.type);
  const auto from = PiecesOf({src, rank}, ends.type);
  if (!to || !from) return;
  for (uint32_t axis = 0; axis < rank; ++axis) {
    if ((*to)[axis].count != (*from)[axis].count || dst[axis].burstLen != src[axis].burstLen) {
      return Report(FindingKind::BadParameter, nullptr, "the two slices differ in size in dimension %u", axis);
    }
  }
  CopyPieces(ends, uint64_t{dst[0].burstLen} * kBlockBytes, *to, *from);
}

void CopyNzToNd(const CopyEnds& ends, const AscendC::Nz2NdParamsFull& params) {
  if (!InRange("ndNum", params.ndNum, 0, 4095) || !InRange("nValue", params.nValue, 1, 8192) ||
      !InRange("dValue", params.dValue, 1, 8192) || !InRange("srcNStride", params.srcNStride, 0, 4096)) {
    return;
  }
  if (params.dValue % kFractalSide != 0) {
    return Report(FindingKind::BadParameter, nullptr, "dValue is %d, which is not a multiple of 16", +params.dValue);
  }
  const auto element = static_cast<int64_t>(BytesOf(ends.type));
  const int64_t rowBytes = kFractalSide * element;
  for (int64_t matrix = 0; matrix < params.ndNum; ++matrix) {
    for (int64_t column = 0; column < params.dValue / kFractalSide; ++column) {
      IssueBlocks(ends, matrix * params.dstNdMatrixStride * element + column * rowBytes,
                  (matrix * params.srcNdMatrixStride * kFractalSide + column * params.srcNStride) * rowBytes, rowBytes,
                  {params.nValue, params.dstDStride * element, rowBytes});
    }
  }
}

}  // namespace ascsim::rt
