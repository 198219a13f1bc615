// y[row] = scale * x[row] + bias. Tiling key 1 also applies ReLU.
#include "kernel_operator.h"

using namespace AscendC;

template <class T>
__aicore__ inline GlobalTensor<T> TensorAt(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

extern "C" __global__ __aicore__ void scale_rows(GM_ADDR x, GM_ADDR bias, GM_ADDR y, GM_ADDR workspace,
                                                 GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  GET_TILING_DATA(plan, tiling);
  using T = DTYPE_X;
  const auto rowBytes = static_cast<uint32_t>(plan.columns * sizeof(T));
  const DataCopyExtParams oneRow(1, rowBytes, 0, 0, 0);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> biases;
  TQue<TPosition::VECIN, 2> inputs;
  TQue<TPosition::VECOUT, 2> results;
  pipe.InitBuffer(biases, 1, rowBytes);
  pipe.InitBuffer(inputs, 2, rowBytes);
  pipe.InitBuffer(results, 2, rowBytes);

  const auto load = [&](auto& queue, const GlobalTensor<T>& source) {
    const LocalTensor<T> buffer = queue.template AllocTensor<T>();
    DataCopyPad(buffer, source, oneRow, DataCopyPadExtParams<T>());
    queue.EnQue(buffer);
    return queue.template DeQue<T>();
  };
  LocalTensor<T> biasRow = load(biases, TensorAt<T>(bias));
  for (uint32_t row = plan.firstRow[GetBlockIdx()]; row < plan.firstRow[GetBlockIdx() + 1]; ++row) {
    LocalTensor<T> input = load(inputs, TensorAt<T>(x)[row * plan.columns]);
    LocalTensor<T> result = results.AllocTensor<T>();
    Muls(result, input, static_cast<T>(plan.scale), plan.columns);
    Add(result, result, biasRow, plan.columns);
    if (TILING_KEY_IS(1)) Relu(result, result, plan.columns);
    inputs.FreeTensor(input);
    results.EnQue(result);
    result = results.DeQue<T>();
    DataCopyPad(TensorAt<T>(y)[row * plan.columns], result, oneRow);
    results.FreeTensor(result);
  }
  biases.FreeTensor(biasRow);
}
