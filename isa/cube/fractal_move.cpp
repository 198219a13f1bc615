#include "isa/cube/fractal_move.h"

#include <cstring>

#include "isa/cube/transpose.h"

namespace ascsim::cube {
namespace {

Shape ShapeOf(const FractalMove& move, int64_t FractalMove::Axis::* stride) {
  const auto repeat = [&](const FractalMove::Axis& axis) {
    return Repeat{axis.count, axis.*stride * move.fractalBytes};
  };
  return {static_cast<uint64_t>(move.fractalBytes), repeat(move.square), repeat(move.inner), repeat(move.outer)};
}

// Each source fractal of a square gives one patch to each destination fractal.
void TransposeSquare(const FractalMove& move, std::byte* dst, const std::byte* src) {
  const uint32_t bits = BitsOf(move.type);
  const int64_t side = bits == 32 ? 8 : 16;
  const int64_t patchStride = bits == 32 ? side * kBlockBytes : side * bits / 8;
  for (int64_t from = 0; from < move.square.count; ++from) {
    for (int64_t to = 0; to < move.square.count; ++to) {
      Transpose(bits, dst + to * move.square.dstStride * kFractalBytes + from * patchStride, kBlockBytes,
                src + from * move.square.srcStride * kFractalBytes + to * patchStride, kBlockBytes, side, side);
    }
  }
}

}  // namespace

FractalMove FractalMove::OfMatrix(DataType type, uint32_t rows, uint32_t columns, Layout to, Layout from,
                                  bool transposed) {
  if (!transposed) {
    return {.type = type,
            .inner = {rows, to.rowStride, from.rowStride},
            .outer = {columns, to.columnStride, from.columnStride}};
  }
  const Square square(type);
  return {.type = type,
          .transposed = true,
          .square = square.wide > 1 ? Axis{square.wide, to.columnStride, from.columnStride}
                                    : Axis{square.high, to.rowStride, from.rowStride},
          .inner = {rows / square.high, to.columnStride * square.wide, from.rowStride * square.high},
          .outer = {columns / square.wide, to.rowStride * square.high, from.columnStride * square.wide}};
}

Shape FractalMove::DstShape() const { return ShapeOf(*this, &Axis::dstStride); }
Shape FractalMove::SrcShape() const { return ShapeOf(*this, &Axis::srcStride); }

void FractalMove::Run(std::byte* dst, const std::byte* src) const {
  for (int64_t j = 0; j < outer.count; ++j) {
    for (int64_t i = 0; i < inner.count; ++i) {
      std::byte* to = dst + (j * outer.dstStride + i * inner.dstStride) * fractalBytes;
      const std::byte* from = src + (j * outer.srcStride + i * inner.srcStride) * fractalBytes;
      if (transposed) {
        TransposeSquare(*this, to, from);
      } else {
        std::memcpy(to, from, static_cast<size_t>(fractalBytes));
      }
    }
  }
}

bool RequireLoadOperands(Plan& plan, Operand dst, Operand src, DataType type, bool fromGm) {
  if (BitsOf(type) > 32) {
    plan.Report(FindingKind::BadParameter, "the cube cannot load {} elements", NameOf(type));
    return false;
  }
  const Space to = SpaceOf(dst.address);
  if (fromGm && SpaceOf(src.address) == Space::Gm) {
    if (to == Space::L1) return plan.RequireAligned("dst", dst, kBlockBytes);
  } else if (!plan.RequireSpace("src", src, Space::L1) || !plan.RequireAligned("src", src, kBlockBytes)) {
    return false;
  }
  if (to == Space::L0A || to == Space::L0B) return plan.RequireAligned("dst", dst, kFractalBytes);
  plan.Report(FindingKind::BadParameter, "dst is in {}, but must be in L0A or L0B", NameOf(to));
  return false;
}

}  // namespace ascsim::cube
