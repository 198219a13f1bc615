// Applies a vector function to each tile, double-buffered, on 64 cores. The argument is the number of tiles.
#pragma once

#include "activations.h"
#include "device_array.h"
#include "kernel_operator.h"

namespace bench {

constexpr uint32_t kLanes = AscendC::GetVecLen() / sizeof(float);

template <auto kFunction>
__global__ __vector__ void activation(GM_ADDR xAddress, GM_ADDR yAddress, uint32_t tiles) {
  using namespace AscendC;
  GlobalTensor<float> xGm, yGm;
  xGm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(xAddress));
  yGm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(yAddress));
  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, kTile * sizeof(float));
  pipe.InitBuffer(outputs, 2, kTile * sizeof(float));

  for (uint32_t tile = GetBlockIdx(); tile < tiles; tile += GetBlockNum()) {
    LocalTensor<float> x = inputs.AllocTensor<float>();
    DataCopy(x, xGm[tile * kTile], kTile);
    inputs.EnQue(x);

    x = inputs.DeQue<float>();
    LocalTensor<float> y = outputs.AllocTensor<float>();
    asc_vf_call<kFunction>((__ubuf__ float*)x.GetPhyAddr(), (__ubuf__ float*)y.GetPhyAddr());
    outputs.EnQue(y);
    inputs.FreeTensor(x);

    y = outputs.DeQue<float>();
    DataCopy(yGm[tile * kTile], y, kTile);
    outputs.FreeTensor(y);
  }
}

template <auto kFunction>
int RunActivation(int argc, char** argv, bool (*isRight)(const DeviceArray<float>&, size_t)) {
  const uint32_t tiles = SizeArgument(argc, argv);
  const size_t count = size_t{tiles} * kTile;
  aclrtSetDevice(0);
  DeviceArray<float> x(count, 0), y(count, 1);
  Time([&] {
    activation<kFunction><<<64, nullptr, nullptr>>>(x.Address(), y.Address(), tiles);
    aclrtSynchronizeDevice();
  });
  y.Download();
  return Verdict(isRight(y, count));
}

}  // namespace bench
