// The cube core: L1, L0A, L0B and L0C are all double-buffered, and each finished tile is sent on its route.
#pragma once

#include "../common/ping_pong.h"
#include "cube_operand.h"

namespace kernels::matmul {

#if __NPU_ARCH__ == 3510
using RowMajorFixpipe = FixpipeParamsArch3510<CO2Layout::ROW_MAJOR>;
constexpr FixpipeConfig kRowMajorToUb = {CO2Layout::ROW_MAJOR, true};
#else
using RowMajorFixpipe = FixpipeParamsV220;
#endif

template <bool kIsFused>
class CubeSide {
 public:
  __aicore__ inline CubeSide(const Gm& gm, const Tiling& tiling)
      : gm_(gm),
        tiling_(tiling),
        a_(gm, tiling, false),
        b_(gm, tiling, true),
        walk_(gm, tiling, GetBlockIdx()),
        flags_(tiling) {}

  __aicore__ inline void Run() {
    if (HasPrologue()) {
      CrossCoreSetFlag<2, PIPE_MTE1>(kWeightsFree);
      CrossCoreSetFlag<2, PIPE_MTE1>(kWeightsFree + 1);
    }
    // Fetches run one block ahead of the products, across the ends of tiles too.
    Block block = FirstOf(walk_.Next());
    Fetch(block);
    while (!block.tile.IsEmpty()) {
      const Block next = IsLast(block) ? FirstOf(walk_.Next()) : After(block);
      Fetch(next);
      if (block.depth.first == 0) sumsBuffer_ = l0c_.BeginFill();
      Multiply(block);
      if (IsLast(block)) {
        l0c_.EndFill();
        Emit(block.tile);
      }
      block = next;
    }
    if constexpr (kIsFused) {
      for (uint32_t i = 0; i < tiling_.resultBuffers; ++i) flags_.Wait<PIPE_FIX>(kResultFree + i);
    }
  }

 private:
  // As much of a tile's K as L1 takes at once.
  struct Block {
    Tile tile;
    Span depth;
  };

  __aicore__ inline bool HasPrologue() const { return kIsFused && tiling_.dequantiseB; }
  __aicore__ inline Block FirstOf(const Tile& tile) const { return {tile, {0, Least(L1Depth(tiling_), tiling_.k)}}; }
  __aicore__ inline bool IsLast(const Block& block) const { return block.depth.first + block.depth.count == tiling_.k; }
  __aicore__ inline Block After(const Block& block) const {
    return {block.tile, Span{block.depth.first, tiling_.k - block.depth.first}.Piece(1, L1Depth(tiling_))};
  }
  template <class Sum>
  __aicore__ inline LocalTensor<Sum> Sums() const {
    const uint32_t count = tiling_.tileM * tiling_.tileN;
    return LocalTensor<Sum>(TPosition::CO1, sumsBuffer_ * count * sizeof(Sum), count);
  }

  __aicore__ inline void Fetch(const Block& block) {
    if (block.tile.IsEmpty()) return;
    ASCSIM_REGION("Fetch");
    const uint32_t buffer = l1_.BeginFill();
    a_.Fetch(block.tile, block.depth, buffer);
    if (!HasPrologue()) b_.Fetch(block.tile, block.depth, buffer);
    l1_.EndFill();
  }

  __aicore__ inline void Multiply(const Block& block) {
    ASCSIM_REGION("Multiply");
    const uint32_t buffer = l1_.BeginUse();
    if (HasPrologue()) CrossCoreWaitFlag<2, PIPE_MTE1>(kWeightsReady + buffer);
    switch (tiling_.input) {
      case Input::Bf16: MultiplyAs<bfloat16_t, float, false>(block, buffer); break;
      case Input::Int8: MultiplyAs<int8_t, int32_t, false>(block, buffer); break;
#if __NPU_ARCH__ == 3510
      case Input::Fp8E4M3: MultiplyAs<fp8_e4m3fn_t, float, true>(block, buffer); break;
      case Input::Fp8E5M2: MultiplyAs<fp8_e5m2_t, float, true>(block, buffer); break;
      case Input::Fp4E2M1: MultiplyAs<fp4x2_e2m1_t, float, true>(block, buffer); break;
      case Input::Fp4E1M2: MultiplyAs<fp4x2_e1m2_t, float, true>(block, buffer); break;
#endif
      default: MultiplyAs<half, float, false>(block, buffer);
    }
    if (HasPrologue()) CrossCoreSetFlag<2, PIPE_MTE1>(kWeightsFree + buffer);
    l1_.EndUse();
  }

  template <class T, class Sum, bool kIsMx>
  __aicore__ inline void MultiplyAs(const Block& block, uint32_t l1Buffer) {
    constexpr uint32_t kSliceDepth = kL0DepthBytes / kBlockBytes * kPerBlock<T>;
    const uint32_t m = a_.SideInL0(block.tile);
    const uint32_t n = b_.SideInL0(block.tile);
    for (uint32_t i = 0; i * kSliceDepth < block.depth.count; ++i) {
      const Span slice = block.depth.Piece(i, kSliceDepth);
      const uint32_t l0Buffer = l0_.BeginFill();
      const LocalTensor<T> a = a_.Load<T, kIsMx>(block.tile, block.depth, slice, l1Buffer, l0Buffer);
      const LocalTensor<T> b = b_.Load<T, kIsMx>(block.tile, block.depth, slice, l1Buffer, l0Buffer);
      l0_.EndFill();

      l0_.BeginUse();
      const MmadParams shape(m, n, kIsMx ? a_.PaddedDepth(slice) : slice.count, 0, false, slice.first == 0);
      if constexpr (kIsMx) {
        MmadMx(Sums<Sum>(), a, b, shape);
      } else {
        Mmad(Sums<Sum>(), a, b, shape);
      }
      // The cube orders accumulations by itself only from ten fractals up.
      if ((m / kFractalRows) * (n / kFractalRows) < 10) PipeBarrier<PIPE_M>();
      l0_.EndUse();
    }
  }

  __aicore__ inline void Emit(const Tile& tile) {
    ASCSIM_REGION("Emit");
    l0c_.BeginUse();
    if constexpr (kIsFused) flags_.Wait<PIPE_FIX>(kResultFree + resultBuffer_);
    if (tiling_.route == Route::Direct && tiling_.output == Output::Fp16) {
      ToGm<half, float>(tile, QuantMode_t::F322F16);
    } else if (tiling_.route == Route::Direct && tiling_.output == Output::Bf16) {
      ToGm<bfloat16_t, float>(tile, QuantMode_t::F322BF16);
    } else if (tiling_.input == Input::Int8) {
      EmitSums<int32_t>(tile);
    } else {
      EmitSums<float>(tile);
    }
    if constexpr (kIsFused) {
      flags_.Set<PIPE_FIX>(kResultReady + resultBuffer_);
      resultBuffer_ = (resultBuffer_ + 1) % tiling_.resultBuffers;
    }
    l0c_.EndUse();
  }

  template <class Sum>
  __aicore__ inline void EmitSums(const Tile& tile) {
#if __NPU_ARCH__ == 3510
    if (kIsFused && tiling_.route == Route::Ub) {
      // Each vector core gets its part at the same offset of its own UB.
      const Tile part = PartOf(tile, tiling_, 0);
      RowMajorFixpipe shape;
      shape.mSize = part.rows.count * (tiling_.split == Split::ByM ? 2 : 1);
      shape.nSize = RoundUp(part.columns.count, kFractalRows) * (tiling_.split == Split::ByN ? 2 : 1);
      shape.srcStride = a_.SideInL0(tile);
      shape.dstStride = UbPitch(tile, tiling_);
      shape.dualDstCtl = tiling_.split == Split::ByM ? 1 : tiling_.split == Split::ByN ? 2 : 0;
      shape.subBlockId = tiling_.split == Split::OnlyAiv1;
      Fixpipe<Sum, Sum, kRowMajorToUb>(InUb<Sum>(tiling_.ub.result, resultBuffer_), Sums<Sum>(), shape);
      return;
    }
#endif
    ToGm<Sum, Sum>(tile, QuantMode_t::NoQuant);
  }

  template <class T, class Sum>
  __aicore__ inline void ToGm(const Tile& tile, QuantMode_t conversion) {
    const SumsInGm place = LocateSums(tile, tiling_, GetBlockIdx(), resultBuffer_);
    RowMajorFixpipe shape;
    shape.mSize = tile.rows.count;
    shape.nSize = tile.columns.count;
    shape.srcStride = a_.SideInL0(tile);
    shape.dstStride = place.pitch;
    shape.quantPre = conversion;
    const GlobalTensor<T> matrix = GlobalAt<T>(tiling_.route == Route::Direct ? gm_.c : gm_.workspace);
    Fixpipe<T, Sum, CFG_ROW_MAJOR>(matrix[place.offset], Sums<Sum>(), shape);
  }

  const Gm& gm_;
  const Tiling& tiling_;
  const CubeOperand a_;
  const CubeOperand b_;
  TileWalk walk_;
  const ResultFlags flags_;
  PingPong<HardEvent::MTE2_MTE1, HardEvent::MTE1_MTE2> l1_;
  PingPong<HardEvent::MTE1_M, HardEvent::M_MTE1> l0_;
  PingPong<HardEvent::M_FIX, HardEvent::FIX_M> l0c_;
  uint32_t sumsBuffer_ = 0;
  uint32_t resultBuffer_ = 0;
};

}  // namespace kernels::matmul
