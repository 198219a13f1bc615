// Keeps the gallery's kernels down to the lines that matter.
#pragma once

#include "gallery.h"
#include "kernel_operator.h"

using namespace AscendC;

#define GALLERY_CASE(name, kernel, blocks) \
  {name, [](uint8_t* in, uint8_t* out, bool fixed) { kernel<<<blocks, nullptr, nullptr>>>(in, out, fixed); }}

template <class T = float>
__aicore__ inline GlobalTensor<T> Global(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <HardEvent kEvent>
__aicore__ inline void Sync() {
  SetFlag<kEvent>(EVENT_ID0);
  WaitFlag<kEvent>(EVENT_ID0);
}

// The product of two 16-column panels of `rows` and `columns` rows, left in L0C.
__aicore__ inline void Multiply(const LocalTensor<float>& product, const GlobalTensor<half>& panels, uint16_t rows,
                                uint16_t columns) {
  constexpr uint16_t kDepth = 16;
  const uint32_t count = (rows + columns) * kDepth;
  const LocalTensor<half> staged(TPosition::A1, 0, count);
  const LocalTensor<half> left(TPosition::A2, 0, rows * kDepth);
  const LocalTensor<half> right(TPosition::B2, 0, columns * kDepth);
  DataCopy(staged, panels, count);
  Sync<HardEvent::MTE2_MTE1>();
  LoadData(left, staged, LoadData2DParams(0, rows / 16, 1, 0, 0, false, 0));
  LoadData(right, staged[rows * kDepth], LoadData2DParams(0, columns / 16, 1, 0, 0, false, 0));
  Sync<HardEvent::MTE1_M>();
  Mmad(product, left, right, MmadParams(rows, columns, kDepth, 0, false, true));
  Sync<HardEvent::M_MTE2>();
}
