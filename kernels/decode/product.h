// C = A B^T in fp32 on the cube cores, for each head of each sequence. Every size is a multiple of kTile.
#pragma once

#include "../common/ping_pong.h"

namespace kernels::prefill {

using namespace AscendC;

constexpr uint32_t kTile = 64;

// In floats.
struct Strides {
  uint32_t row;
  uint32_t head;
  uint32_t sequence;
};

struct Product {
  uint32_t m, n, k;
  Strides a, b, c;
  uint32_t heads, sequences;
};

class TileMultiplier {
 public:
  // `a` and `b` are kTile rows each, and `c` is a tile.
  __aicore__ inline void Run(const GlobalTensor<float>& a, const GlobalTensor<float>& b, const GlobalTensor<float>& c,
                             const Product& product) {
    const LocalTensor<float> sums = TileAt(TPosition::CO1, l0c_.BeginFill());
    for (uint32_t depth = 0; depth < product.k; depth += kTile) {
      const uint32_t filled = l1_.BeginFill();
      DataCopy(TileAt(TPosition::A1, filled), a[depth], Nd2NzParams(1, kTile, kTile, 0, product.a.row, kTile, 1, 0));
      DataCopy(TileAt(TPosition::B1, 2 + filled), b[depth],
               Nd2NzParams(1, kTile, kTile, 0, product.b.row, kTile, 1, 0));
      l1_.EndFill();

      LoadOperands(l1_.BeginUse(), l0_.BeginFill());
      l1_.EndUse();
      l0_.EndFill();

      const uint32_t loaded = l0_.BeginUse();
      Mmad(sums, TileAt(TPosition::A2, loaded), TileAt(TPosition::B2, loaded),
           MmadParams(kTile, kTile, kTile, 0, false, depth == 0));
      l0_.EndUse();
    }
    l0c_.EndFill();
    l0c_.BeginUse();
    Fixpipe(c, sums, FixpipeParamsV220(kTile, kTile, kTile, product.c.row, false));
    l0c_.EndUse();
  }

 private:
  static constexpr uint32_t kRowFractals = kTile / 16;
  static constexpr uint32_t kDepthFractals = kTile / kFloatsPerBlock;
  static constexpr uint32_t kFractal = 16 * kFloatsPerBlock;

  __aicore__ inline static LocalTensor<float> TileAt(TPosition position, uint32_t index) {
    return LocalTensor<float>(position, index * kTile * kTile * sizeof(float), kTile * kTile);
  }

  __aicore__ inline static void LoadOperands(uint32_t from, uint32_t to) {
    const LocalTensor<float> a = TileAt(TPosition::A1, from);
    const LocalTensor<float> b = TileAt(TPosition::B1, 2 + from);
#if __NPU_ARCH__ == 3510
    const LoadData2DParamsV2 whole(0, 0, kRowFractals, kDepthFractals, kRowFractals, kRowFractals, false, 0);
    LoadData(TileAt(TPosition::A2, to), a, whole);
    LoadData(TileAt(TPosition::B2, to), b, whole);
#else
    // Here L0A's fractals run along K first.
    for (uint32_t i = 0; i < kRowFractals; ++i) {
      LoadData(TileAt(TPosition::A2, to)[i * kDepthFractals * kFractal], a[i * kFractal],
               LoadData2DParams(0, kDepthFractals, kRowFractals, 0, 0, false, 0));
    }
    LoadData(TileAt(TPosition::B2, to), b, LoadData2DParams(0, kRowFractals * kDepthFractals, 1, 0, 0, false, 0));
#endif
  }

  PingPong<HardEvent::MTE2_MTE1, HardEvent::MTE1_MTE2> l1_;
  PingPong<HardEvent::MTE1_M, HardEvent::M_MTE1> l0_;
  PingPong<HardEvent::M_FIX, HardEvent::FIX_M> l0c_;
};

__aicore__ inline void MultiplyTiles(GM_ADDR a, GM_ADDR b, GM_ADDR c, const Product& product) {
  TileMultiplier multiplier;
  const uint32_t across = product.n / kTile;
  const uint32_t tiles = product.m / kTile * across;
  for (uint32_t item = GetBlockIdx(); item < tiles * product.heads * product.sequences; item += GetBlockNum()) {
    const uint32_t row = item % tiles / across * kTile;
    const uint32_t column = item % across * kTile;
    const uint32_t head = item / tiles % product.heads;
    const uint32_t sequence = item / tiles / product.heads;
    multiplier.Run(
        GlobalAt<float>(a)[sequence * product.a.sequence + head * product.a.head + row * product.a.row],
        GlobalAt<float>(b)[sequence * product.b.sequence + head * product.b.head + column * product.b.row],
        GlobalAt<float>(c)[sequence * product.c.sequence + head * product.c.head + row * product.c.row + column],
        product);
  }
}

}  // namespace kernels::prefill
