// A stage of the epilogue as one tensor call or a few for each step.
#pragma once

#include "handover.h"

namespace kernels::matmul {

// Some rows of a tile in UB. Steps run over the whole pitch; columns beyond the tile never leave UB.
struct Stage {
  LocalTensor<float> sums;  // int32 if the inputs are int8.
  LocalTensor<float> rowScale, columnScale, bias, residual;
  LocalTensor<uint8_t> out;
  uint32_t rows;
  uint32_t pitch;
  uint32_t outPitch;  // Of `residual` too.
};

__aicore__ inline void ScaleAndShift(const Stage& stage, const Tiling& tiling) {
  const LocalTensor<float> rowScaleBlocks = InUb<float>(tiling.ub.rowScaleBlocks);
  if (tiling.steps & kRowScale) Brcb(rowScaleBlocks, stage.rowScale, DivideUp(stage.rows, 8), BrcbRepeatParams(1, 8));
  // One repeat for each row.
  const uint8_t rowBlocks = stage.pitch / kFloatsPerBlock;
  const BinaryRepeatParams byRow(1, 1, 0, rowBlocks, rowBlocks, 1);
  const BinaryRepeatParams byColumn(1, 1, 1, rowBlocks, rowBlocks, 0);
  const uint64_t lanes = kFloatsPerRepeat;
  for (uint32_t column = 0; column < stage.pitch; column += lanes) {
    const LocalTensor<float> x = stage.sums[column];
    if (tiling.steps & kRowScale) Mul(x, x, rowScaleBlocks, lanes, stage.rows, byRow);
    if (tiling.steps & kColumnScale) Mul(x, x, stage.columnScale[column], lanes, stage.rows, byColumn);
    if (tiling.steps & kBias) Add(x, x, stage.bias[column], lanes, stage.rows, byColumn);
  }
}

// result = x / (1 + exp(exponent)), which uses up `exponent`.
__aicore__ inline void Gate(const LocalTensor<float>& result, const LocalTensor<float>& x,
                            const LocalTensor<float>& exponent, int32_t count) {
  Exp(exponent, exponent, count);
  Adds(exponent, exponent, 1.0F, count);
  Div(result, x, exponent, count);
}

__aicore__ inline void Activate(const Stage& stage, const Tiling& tiling) {
  const LocalTensor<float> x = stage.sums;
  const LocalTensor<float> scratch = InUb<float>(tiling.ub.scratch);
  const int32_t count = stage.rows * stage.outPitch;
  if (tiling.steps & kRelu) Relu(x, x, count);
  if (tiling.steps & kGelu) {
    Mul(scratch, x, x, count);
    Muls(scratch, scratch, kGeluCubic, count);
    Adds(scratch, scratch, kGeluLinear, count);
    Mul(scratch, scratch, x, count);
    Gate(x, x, scratch, count);
  }
  if (tiling.steps & kSwiglu) {
    constexpr uint8_t kEven = 1;
    constexpr uint8_t kOdd = 2;
    const GatherMaskParams repeats(1, stage.rows * stage.pitch / kFloatsPerRepeat, 8, 0);
    uint64_t gathered = 0;
    GatherMask(scratch, x, kEven, false, 0, repeats, gathered);
    GatherMask(scratch[count], x, kOdd, false, 0, repeats, gathered);
    Muls(x, scratch, -1.0F, count);
    Gate(scratch, scratch, x, count);
    Mul(x, scratch, scratch[count], count);
  }
}

__aicore__ inline void ApplyOnTensors(const Stage& stage, const Tiling& tiling) {
  const LocalTensor<float> x = stage.sums;
  if (tiling.input == Input::Int8 && tiling.output != Output::Int32) {
    Cast(x, x.ReinterpretCast<int32_t>(), RoundMode::CAST_RINT, stage.rows * stage.pitch);
  }
  ScaleAndShift(stage, tiling);
  Activate(stage, tiling);
  const int32_t count = stage.rows * stage.outPitch;
  if (tiling.steps & kResidual) Add(x, x, stage.residual, count);

  switch (tiling.output) {
    case Output::Fp16: Cast(stage.out.ReinterpretCast<half>(), x, RoundMode::CAST_RINT, count); break;
    case Output::Bf16: Cast(stage.out.ReinterpretCast<bfloat16_t>(), x, RoundMode::CAST_RINT, count); break;
    case Output::Int8:
      // No instruction casts from fp32 to int8.
      Muls(x, x, tiling.quantiseScale, count);
      Cast(InUb<half>(tiling.ub.scratch), x, RoundMode::CAST_RINT, count);
      Cast(stage.out.ReinterpretCast<int8_t>(), InUb<half>(tiling.ub.scratch), RoundMode::CAST_RINT, count);
      break;
    default: DataCopy(stage.out.ReinterpretCast<float>(), x, count);
  }
}

}  // namespace kernels::matmul
