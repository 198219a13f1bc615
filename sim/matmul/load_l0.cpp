#include "sim/matmul/load_l0.h"

#include <utility>

#include "ascsim/runtime.h"
#include "isa/cube/fractal.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_3d.h"

namespace ascsim::matmul {
namespace {

constexpr int64_t kFractalSize = cube::kFractalBytes;

uint32_t AsField(int64_t value) { return static_cast<uint32_t>(value); }

// One direction of a grid of fractals or squares. Strides are in fractals.
struct GridAxis {
  int64_t count, dstStride, srcStride;
};

// The 910B moves lines, so a block takes one instruction for each step of its shorter side.
void LoadLines(Operand dst, const View& src, const Format& format, int64_t outer, int64_t k) {
  const int64_t outerFractals = Pieces(outer, kSide);
  const int64_t kFractals = Pieces(k, format.c0);
  const int64_t srcColumn = src.rows / kSide;
  const bool toA = SpaceOf(dst.address) == Space::L0A;
  const int64_t dstOuter = toA ? kFractals : 1;
  const int64_t dstK = toA ? 1 : outerFractals;
  const int64_t high = format.rowsRunAlongK ? 1 : format.c0 / kSide;
  GridAxis line = {kFractals, dstK, format.rowsRunAlongK ? srcColumn : high};
  GridAxis across = {Pieces(outerFractals, high), dstOuter * high, format.rowsRunAlongK ? 1 : srcColumn};
  if (across.count > line.count && across.srcStride % high == 0) std::swap(line, across);
  for (int64_t i = 0; i < across.count; ++i) {
    const Operand to = dst + i * across.dstStride * kFractalSize;
    const Operand from = src.data + i * across.srcStride * kFractalSize;
    if (high == 1) {
      Issue(cube::Load2d{to, from, format.type, 0, AsField(line.count), AsField(line.srcStride),
                         AsField(line.dstStride - 1), !format.rowsRunAlongK});
    } else {
      Issue(cube::LoadTransposed{to, from, format.type, 0, AsField(line.count), AsField(line.srcStride / high),
                                 AsField(line.dstStride - 1), AsField(dstOuter - 1)});
    }
  }
}

// The two halves of a square of floats lie apart in L1, which on the 910B only the 3D load can bridge.
void LoadTransposedFloats(Operand dst, const View& src, int64_t outer, int64_t k) {
  const auto field = [](int64_t value) { return static_cast<uint16_t>(value); };
  Issue(cube::Load3d{.dst = dst,
                     .source = {src.data, DataType::F32, {1, field(src.rows)}, {1, 1, 1, 1, 1, 1}},
                     .channels = field(outer),
                     .mExtension = field(k),
                     .kExtension = field(outer),
                     .transposed = true});
}

}  // namespace

void LoadOperand(Operand dst, const View& src, const Format& format, int64_t outer, int64_t k) {
  if (ChipArch() == Arch::V3510) {
    const int64_t rows = format.RowsInL1(format.Rows({0, outer}, {0, k}).size);
    const int64_t columns = Padded(format.Columns({0, outer}, {0, k}).size, format.columnMultiple);
    Issue(cube::LoadRectangle{dst, src.data, format.type, 0, 0, AsField(rows / kSide), AsField(columns / format.c0),
                              static_cast<int32_t>(src.rows / kSide), AsField(Pieces(outer, kSide)),
                              !format.rowsRunAlongK});
  } else if (!format.rowsRunAlongK && format.bits == 32) {
    LoadTransposedFloats(dst, src, Padded(outer, kSide), k);
  } else {
    LoadLines(dst, src, format, outer, k);
  }
}

void LoadScales(Operand operand, const View& scales, int64_t outer, int64_t k) {
  const uint32_t pairs = AsField(k / kScaledK);
  Issue(cube::LoadScales{cube::ScalesOf(operand), scales.data, 0, 0, AsField(Pieces(outer, kSide)), pairs,
                         AsField(scales.rows), pairs});
}

void LoadSparseOperand(Operand dst, const View& values, const View& indices, int64_t outer, int64_t k) {
  Issue(
      cube::LoadSparse{dst, values.data, indices.data, 0, AsField(Pieces(outer, kSide) * Pieces(k, 2 * kBlockBytes))});
}

}  // namespace ascsim::matmul
