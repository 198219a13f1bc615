// The image and a matrix in GM, as tensors.
#pragma once

#include "image.h"
#include "kernel_operator.h"

namespace bench {

using namespace AscendC;

template <class T>
__aicore__ inline LocalTensor<T> TensorAt(TPosition position, uint32_t offset, uint32_t bytes) {
  return LocalTensor<uint8_t>(position, offset, bytes).ReinterpretCast<T>();
}

template <class T>
__aicore__ inline LocalTensor<T> InUb(uint32_t offset) {
  return TensorAt<T>(TPosition::VECCALC, offset, sizeof(Image) - offset);
}

struct Operands {
  template <class T>
  __aicore__ LocalTensor<T> Out() const {
    return out.ReinterpretCast<T>();
  }
  template <class T>
  __aicore__ GlobalTensor<T> Gm() const {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(matrix));
    return tensor;
  }

  GM_ADDR matrix;
  uint32_t size;
  uint32_t call = 0;
  LocalTensor<float> x = InUb<float>(offsetof(Image, x)), y = InUb<float>(offsetof(Image, y));
  LocalTensor<half> halfX = InUb<half>(offsetof(Image, halfX)), halfY = InUb<half>(offsetof(Image, halfY));
  LocalTensor<int32_t> integers = InUb<int32_t>(offsetof(Image, integers));
  LocalTensor<uint32_t> indices = InUb<uint32_t>(offsetof(Image, indices));
  LocalTensor<uint32_t> offsets = InUb<uint32_t>(offsetof(Image, offsets));
  LocalTensor<float> sorted = InUb<float>(offsetof(Image, sorted)), out = InUb<float>(offsetof(Image, out));
};

}  // namespace bench
