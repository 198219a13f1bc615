// One call of each family of the cube and its copies. The size is the side of a square matrix.
#pragma once

#include "operands.h"

namespace bench {

constexpr uint32_t kL0Bytes = 64 * 1024;

template <class T>
__aicore__ inline LocalTensor<T> In(TPosition position) {
  return TensorAt<T>(position, 0, kL0Bytes);
}

template <class T, class Sum>
__aicore__ inline void Multiply(const Operands& o) {
  Mmad(In<Sum>(TPosition::CO1), In<T>(TPosition::A2), In<T>(TPosition::B2), {o.size, o.size, o.size, 0, false, true});
}

// Fills L1, L0A and L0B from the matrix, and L0C with a product.
__aicore__ inline void PrepareCube(const Operands& o) {
  DataCopy(In<half>(TPosition::A1), o.Gm<half>(), kL0Bytes / sizeof(half));
  PipeBarrier<PIPE_ALL>();
  for (const TPosition position : {TPosition::A2, TPosition::B2}) {
#if ASCSIM_ARCH == 3510
    LoadData(In<mx_fp8_e4m3_t>(position), In<fp8_e4m3fn_t>(TPosition::A1), In<fp8_e8m0_t>(TPosition::A1),
             {0, 0, 128, 1, 128, 128, false, 0}, {0, 0, 1, 128, 128, 128});
#else
    LoadData(In<half>(position), In<half>(TPosition::A1), LoadData2DParams{0, 128, 1, 0, 0, false, 0});
#endif
  }
  PipeBarrier<PIPE_ALL>();
  Multiply<half, float>(o);
}

__aicore__ inline void ToFractals(const Operands& o) {
  DataCopy(In<half>(TPosition::A1), o.Gm<half>(), Nd2NzParams{1, o.size, o.size, 0, 2 * kPitch, o.size, 1, 0});
}

template <bool kTransposes>
__aicore__ inline void LoadFractals(const Operands& o) {
  LoadData(In<half>(TPosition::B2), In<half>(TPosition::A1),
           LoadData2DParams{0, o.size * o.size / 256, 1, 0, 0, kTransposes, 0});
}

// A window of 3 x 3 over a padded image of 16 x 16 with 16 channels.
__aicore__ inline void LoadWindows(const Operands& o) {
  const uint8_t pads[] = {1, 1, 1, 1};
  LoadData(In<half>(TPosition::A2), In<half>(TPosition::A1),
           LoadData3DParamsV2<half>(pads, 16, 16, 16, o.size, o.size, 0, 0, 1, 1, 3, 3, 1, 1, false, false, 0));
}

template <class T, QuantMode_t kMode>
__aicore__ inline void StoreSums(const Operands& o) {
  constexpr int64_t kHalfAndSigned = 0x3F00'0000 | int64_t{1} << 46;
  const FixpipeParamsV220 params(o.size, o.size, o.size, kPitch, false, kMode, kHalfAndSigned, 1, 0, 0, 0);
  Fixpipe(o.Gm<T>(), In<float>(TPosition::CO1), params);
}

}  // namespace bench
