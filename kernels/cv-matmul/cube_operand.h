// One operand's way from GM through L1 to L0. A and B are both seen as `side` x K, where the side is M or N.
#pragma once

#include "handover.h"

namespace kernels::matmul {

constexpr uint32_t kFractalBytes = 512;
constexpr uint32_t kL0BufferBytes = kMostTileSide * kL0DepthBytes;
constexpr uint32_t kMxDepth = 64;  // Scales move in pairs, and each covers 32 of K.

// The loop over K is close to being bound by the scalar unit, so it divides only by constants.
template <class T>
inline constexpr uint32_t kPerBlock = kBlockBytes / sizeof(T);
#if __NPU_ARCH__ == 3510
template <>
inline constexpr uint32_t kPerBlock<fp4x2_e2m1_t> = 2 * kBlockBytes;
template <>
inline constexpr uint32_t kPerBlock<fp4x2_e1m2_t> = 2 * kBlockBytes;
#endif

__aicore__ inline uint32_t PadTo(uint32_t value, uint32_t powerOfTwo) { return (value + powerOfTwo - 1) & -powerOfTwo; }

class CubeOperand {
 public:
  __aicore__ inline CubeOperand(const Gm& gm, const Tiling& tiling, bool isB)
      : tiling_(tiling),
        data_(isB ? gm.b : gm.a),
        scales_(isB ? gm.bScale : gm.aScale),
        isB_(isB),
        isMx_(tiling.input >= Input::Fp8E4M3),
        rowsAreK_(isB ? !tiling.transposeB : tiling.transposeA),
        perBlock_(kBlockBytes * 8 / tiling.inputBits) {}

  // A transposing load moves whole squares, so it may bring more fractals than the tile needs.
  __aicore__ inline uint32_t SideInL0(const Tile& tile) const {
    return PadTo(SideOf(tile).count, rowsAreK_ ? perBlock_ : kFractalRows);
  }
  __aicore__ inline uint32_t PaddedDepth(Span depth) const { return PadTo(depth.count, isMx_ ? kMxDepth : perBlock_); }

  __aicore__ inline void Fetch(const Tile& tile, Span depth, uint32_t buffer) const {
    const uint32_t side = isB_ ? tiling_.n : tiling_.m;
    const uint64_t group = isB_ ? tile.group : 0;
    const Span rows = rowsAreK_ ? depth : SideOf(tile);
    const Span columns = rowsAreK_ ? SideOf(tile) : depth;
    const uint32_t pitch = BytesOf(rowsAreK_ ? side : tiling_.k);
    const uint64_t firstRow = group * (rowsAreK_ ? tiling_.k : side) + rows.first;
    const GlobalTensor<int8_t> from = GlobalAt<int8_t>(data_)[firstRow * pitch + BytesOf(columns.first)];
    const LocalTensor<int8_t> to = InL1(buffer);

    // An MX product runs over whole multiples of 64, so what lies beyond K must be zero.
    if (isMx_ && depth.count % kMxDepth != 0) {
      const uint32_t blocks = SideInL0(tile) * BytesOf(PaddedDepth(depth)) / kBlockBytes;
      Fill(to.ReinterpretCast<uint16_t>(), InitConstValueParams<uint16_t>(1, blocks, 0, 0));
      PipeBarrier<PIPE_MTE2>();
    }
    // The source pitch has 16 bits. Longer rows go one at a time.
    const uint32_t width = BytesOf(columns.count);
    const uint32_t atOnce = pitch <= UINT16_MAX ? rows.count : 1;
    const Nd2NzParams shape(1, atOnce, width, 0, atOnce > 1 ? pitch : width, RowsInL1(tile, depth), 1, 0);
    for (uint32_t row = 0; row < rows.count; row += atOnce) {
      DataCopy(to[row * kBlockBytes], from[uint64_t{row} * pitch], shape);
    }
#if __NPU_ARCH__ == 3510
    if (isMx_) {
      const uint32_t pairsInRow = DivideUp(tiling_.k, kMxDepth);
      const uint32_t pairs = DivideUp(depth.count, kMxDepth);
      const uint64_t firstPair = (group * side + SideOf(tile).first) * pairsInRow + depth.first / kMxDepth;
      DataCopy(ScalesInL1(buffer).ReinterpretCast<half>(), GlobalAt<half>(scales_)[firstPair],
               Dn2NzParams(1, pairs, SideOf(tile).count, 0, pairsInRow, pairs, 1, 0));
    }
#endif
  }

  // Moves `slice` of the block `depth` from L1 to L0, and returns it there.
  template <class T, bool kIsMx>
  __aicore__ inline LocalTensor<T> Load(const Tile& tile, Span depth, Span slice, uint32_t l1Buffer,
                                        uint32_t l0Buffer) const {
    const LocalTensor<int8_t> from = InL1(l1Buffer);
    const LocalTensor<int8_t> to(isB_ ? TPosition::B2 : TPosition::A2, l0Buffer * kL0BufferBytes, kL0BufferBytes);
    const uint32_t start = slice.first - depth.first;
    const uint32_t padded = PaddedDepth(slice);
    const uint32_t sideFractals = SideInL0(tile) / kFractalRows;
    const uint32_t l1Stride = RowsInL1(tile, depth) / kFractalRows;
#if __NPU_ARCH__ == 3510
    const LoadData2DParamsV2 shape =
        rowsAreK_ ? LoadData2DParamsV2(start / kFractalRows, 0, padded / kFractalRows, SideInL0(tile) / kPerBlock<T>,
                                       l1Stride, sideFractals, true, 0)
                  : LoadData2DParamsV2(0, start / kPerBlock<T>, sideFractals, padded / kPerBlock<T>, l1Stride,
                                       sideFractals, false, 0);
    if constexpr (kIsMx) {
      const LoadData2DMxParams scaleShape(0, start / kMxDepth, sideFractals, padded / kMxDepth,
                                          DivideUp(depth.count, kMxDepth), padded / kMxDepth);
      LoadData(to.ReinterpretCast<T>(), from.ReinterpretCast<T>(), ScalesInL1(l1Buffer).ReinterpretCast<fp8_e8m0_t>(),
               shape, scaleShape);
    } else {
      LoadData(to.ReinterpretCast<T>(), from.ReinterpretCast<T>(), shape);
    }
#elif __NPU_ARCH__ == 2201
    // Here L0A's fractals run along K first, and L0B's along N first. One load takes one fractal's depth.
    const uint32_t depthFractals = padded / kPerBlock<T>;
    const uint32_t sideStep = isB_ ? 1 : depthFractals;
    const uint32_t depthStep = isB_ ? sideFractals : 1;
    const uint32_t square = kPerBlock<T> / kFractalRows;  // In fractals.
    for (uint32_t i = 0; i < depthFractals; ++i) {
      const LocalTensor<T> target = to[i * depthStep * kFractalBytes].ReinterpretCast<T>();
      const uint32_t source = (start / kPerBlock<T> + i) * kFractalBytes;
      if (rowsAreK_) {
        LoadDataWithTranspose(target, from[source * square].ReinterpretCast<T>(),
                              LoadData2dTransposeParams(0, sideFractals / square, l1Stride / square,
                                                        square * sideStep - 1, square > 1 ? sideStep - 1 : 0));
      } else {
        LoadData(target, from[source * l1Stride].ReinterpretCast<T>(),
                 LoadData2DParams(0, sideFractals, 1, 0, sideStep - 1, false, 0));
      }
    }
#endif
    return to.ReinterpretCast<T>();
  }

 private:
  __aicore__ inline Span SideOf(const Tile& tile) const { return isB_ ? tile.columns : tile.rows; }
  __aicore__ inline uint32_t BytesOf(uint32_t elements) const { return DivideUp(elements * tiling_.inputBits, 8); }
  __aicore__ inline uint32_t RowsInL1(const Tile& tile, Span depth) const {
    return rowsAreK_ ? PaddedDepth(depth) : SideInL0(tile);
  }
  __aicore__ inline uint32_t L1Bytes() const { return (isB_ ? tiling_.tileN : tiling_.tileM) * kL1DepthBytes; }
  __aicore__ inline LocalTensor<int8_t> InL1(uint32_t buffer) const {
    return LocalTensor<int8_t>(TPosition::A1, L1Offset(tiling_, isB_, buffer), L1Bytes());
  }
  __aicore__ inline LocalTensor<int8_t> ScalesInL1(uint32_t buffer) const {
    return LocalTensor<int8_t>(TPosition::A1, L1Offset(tiling_, isB_, buffer) + L1Bytes(), L1Bytes() / 16);
  }

  const Tiling& tiling_;
  GM_ADDR data_;
  GM_ADDR scales_;
  const bool isB_;
  const bool isMx_;
  const bool rowsAreK_;      // As it is stored.
  const uint32_t perBlock_;  // Elements in 32 bytes.
};

}  // namespace kernels::matmul
