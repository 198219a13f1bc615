#pragma once

#include "tile_walk.h"

namespace kernels::matmul {

// Rows of a row-major matrix in GM, to a pitch of whole blocks in UB.
template <class T>
__aicore__ inline void LoadRows(const LocalTensor<T>& to, uint32_t ubPitch, GM_ADDR matrix, uint64_t offset,
                                uint32_t gmPitch, uint32_t rows, uint32_t width) {
  const DataCopyExtParams shape(rows, width * sizeof(T), (gmPitch - width) * sizeof(T),
                                (ubPitch - width) * sizeof(T) / kBlockBytes, 0);
  DataCopyPad(to, GlobalAt<T>(matrix)[offset], shape, DataCopyPadExtParams<T>());
}

template <class T>
__aicore__ inline void LoadRow(const LocalTensor<T>& to, GM_ADDR vector, uint64_t offset, uint32_t width) {
  LoadRows(to, width, vector, offset, width, 1, width);
}

}  // namespace kernels::matmul
