// A stage of the epilogue as one vector function of the 950: each value is loaded once and stored once.
#pragma once

#include "epilogue_on_tensors.h"

#if __NPU_ARCH__ == 3510
namespace kernels::matmul {

using Floats = Reg::RegTensor<float>;

constexpr Reg::CastTrait kSameWidth = {Reg::RegLayout::UNKNOWN, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING,
                                       RoundMode::CAST_RINT};
constexpr Reg::CastTrait kNarrower = {Reg::RegLayout::ZERO, Reg::SatMode::SAT, Reg::MaskMergeMode::ZEROING,
                                      RoundMode::CAST_RINT};

__simd_callee__ inline void LoadScaled(Floats& x, __ubuf__ float* sums, __ubuf__ float* rowScale,
                                       __ubuf__ float* columnScale, __ubuf__ float* bias, uint32_t steps,
                                       bool areIntegers, Reg::MaskReg& all) {
  if (areIntegers) {
    Reg::RegTensor<int32_t> integers;
    Reg::LoadAlign(integers, reinterpret_cast<__ubuf__ int32_t*>(sums));
    Reg::Cast<float, int32_t, kSameWidth>(x, integers, all);
  } else {
    Reg::LoadAlign(x, sums);
  }
  Floats operand;
  if (steps & kRowScale) {
    Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(operand, rowScale);
    Reg::Mul(x, x, operand, all);
  }
  if (steps & kColumnScale) {
    Reg::LoadAlign(operand, columnScale);
    Reg::Mul(x, x, operand, all);
  }
  if (steps & kBias) {
    Reg::LoadAlign(operand, bias);
    Reg::Add(x, x, operand, all);
  }
}

// x /= 1 + exp(exponent)
__simd_callee__ inline void Gate(Floats& x, Floats& exponent, Reg::MaskReg& all) {
  Reg::Exp(exponent, exponent, all);
  Reg::Adds(exponent, exponent, 1.0F, all);
  Reg::Div(x, x, exponent, all);
}

template <class T>
__simd_callee__ inline void StoreHalves(__ubuf__ uint8_t* out, uint32_t index, Floats& x, Reg::MaskReg& all) {
  Reg::RegTensor<T> narrow;
  Reg::Cast<T, float, kNarrower>(narrow, x, all);
  Reg::StoreAlign<T, Reg::StoreDist::DIST_PACK_B32>(reinterpret_cast<__ubuf__ T*>(out) + index, narrow, all);
}

__simd_callee__ inline void Store(__ubuf__ uint8_t* out, uint32_t index, Floats& x, Output output, float quantiseScale,
                                  Reg::MaskReg& all) {
  if (output == Output::Fp16) {
    StoreHalves<half>(out, index, x, all);
  } else if (output == Output::Bf16) {
    StoreHalves<bfloat16_t>(out, index, x, all);
  } else if (output == Output::Int8) {
    Reg::RegTensor<half> halves;
    Reg::RegTensor<int8_t> bytes;
    Reg::Muls(x, x, quantiseScale, all);
    Reg::Cast<half, float, kNarrower>(halves, x, all);
    Reg::Cast<int8_t, half, kNarrower>(bytes, halves, all);
    Reg::StoreAlign<int8_t, Reg::StoreDist::DIST_PACK4_B32>(reinterpret_cast<__ubuf__ int8_t*>(out) + index, bytes,
                                                            all);
  } else {
    Reg::StoreAlign(reinterpret_cast<__ubuf__ float*>(out) + index, x, all);
  }
}

__simd_vf__ inline void EpilogueChain(__ubuf__ uint8_t* out, __ubuf__ float* sums, __ubuf__ float* rowScale,
                                      __ubuf__ float* columnScale, __ubuf__ float* bias, __ubuf__ float* residual,
                                      uint16_t rows, uint16_t outRegisters, uint32_t steps, bool areIntegers,
                                      Output output, float quantiseScale) {
  Reg::MaskReg all = Reg::CreateMask<float, Reg::MaskPattern::ALL>();
  const uint32_t fanIn = steps & kSwiglu ? 2 : 1;
  Floats x;
  Floats y;
  for (uint16_t row = 0; row < rows; ++row) {
    for (uint16_t i = 0; i < outRegisters; ++i) {
      const uint32_t index = (row * outRegisters + i) * kFloatsPerRepeat;
      const uint32_t column = fanIn * i * kFloatsPerRepeat;
      LoadScaled(x, sums + fanIn * index, rowScale + row, columnScale + column, bias + column, steps, areIntegers, all);
      if (steps & kRelu) Reg::Relu(x, x, all);
      if (steps & kGelu) {
        Reg::Mul(y, x, x, all);
        Reg::Muls(y, y, kGeluCubic, all);
        Reg::Adds(y, y, kGeluLinear, all);
        Reg::Mul(y, y, x, all);
        Gate(x, y, all);
      }
      if (steps & kSwiglu) {
        const uint32_t second = column + kFloatsPerRepeat;
        LoadScaled(y, sums + 2 * index + kFloatsPerRepeat, rowScale + row, columnScale + second, bias + second, steps,
                   areIntegers, all);
        Floats even;
        Floats odd;
        Reg::DeInterleave(even, odd, x, y);
        Reg::Muls(y, even, -1.0F, all);
        Gate(even, y, all);
        Reg::Mul(x, even, odd, all);
      }
      if (steps & kResidual) {
        Reg::LoadAlign(y, residual + index);
        Reg::Add(x, x, y, all);
      }
      Store(out, index, x, output, quantiseScale, all);
    }
  }
}

template <class T>
__aicore__ inline __ubuf__ T* AddressOf(const LocalTensor<T>& tensor) {
  return reinterpret_cast<__ubuf__ T*>(tensor.GetPhyAddr());
}

__aicore__ inline void ApplyInRegisters(const Stage& stage, const Tiling& tiling) {
  asc_vf_call<EpilogueChain>(AddressOf(stage.out), AddressOf(stage.sums), AddressOf(stage.rowScale),
                             AddressOf(stage.columnScale), AddressOf(stage.bias), AddressOf(stage.residual),
                             static_cast<uint16_t>(stage.rows),
                             static_cast<uint16_t>(stage.outPitch / kFloatsPerRepeat), tiling.steps,
                             tiling.input == Input::Int8, tiling.output, tiling.quantiseScale);
}

}  // namespace kernels::matmul
#endif
