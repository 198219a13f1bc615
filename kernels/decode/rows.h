// Vector arithmetic on rows of floats. Unless it says otherwise, each function ends with a barrier on V.
#pragma once

#include "../common/kernel_support.h"
#include "layout.h"

namespace kernels::decode {

using namespace AscendC;
using Floats = LocalTensor<float>;

// Adds all the rows into the first.
__aicore__ inline void SumRows(const Floats& matrix, uint32_t rows, uint32_t width) {
  while (rows > 1) {
    const uint32_t folded = rows / 2;
    rows -= folded;
    Add(matrix, matrix, matrix[rows * width], folded * width);
    PipeBarrier<PIPE_V>();
  }
}

// out[i] = row i . x
__aicore__ inline void DotRows(const Floats& out, const Floats& matrix, const Floats& x, uint32_t rows, uint32_t width,
                               const Floats& scratch) {
  const uint32_t lanes = Least(width, kFloatsPerRepeat);
  const BinaryRepeatParams byRow(1, 1, 1, lanes / kFloatsPerBlock, width / kFloatsPerBlock, 0);
  Mul(scratch, matrix, x, lanes, rows, byRow);
  PipeBarrier<PIPE_V>();
  for (uint32_t column = lanes; column < width; column += lanes) {
    MulAddDst(scratch, matrix[column], x[column], lanes, rows, byRow);
    PipeBarrier<PIPE_V>();
  }
  ReduceRepeat<ReduceType::SUM>(out, scratch, lanes, rows, 1, 1, lanes / kFloatsPerBlock);
  PipeBarrier<PIPE_V>();
}

// The first row of `out` becomes the sum of weights[i] * row i. The weights are read in whole blocks.
__aicore__ inline void WeighRows(const Floats& out, const Floats& matrix, const Floats& weights, uint32_t rows,
                                 uint32_t width, const Floats& scratch) {
  Brcb(scratch, weights, DivideUp(rows, kFloatsPerBlock), BrcbRepeatParams(1, kFloatsPerBlock));
  PipeBarrier<PIPE_V>();
  const uint32_t lanes = Least(width, kFloatsPerRepeat);
  const BinaryRepeatParams byRow(1, 1, 0, width / kFloatsPerBlock, width / kFloatsPerBlock, 1);
  for (uint32_t column = 0; column < width; column += lanes)
    Mul(out[column], matrix[column], scratch, lanes, rows, byRow);
  PipeBarrier<PIPE_V>();
  SumRows(out, rows, width);
}

// The tanh form, as x / (1 + exp(-2 sqrt(2 / pi) (x + 0.044715 x^3))).
__aicore__ inline void ApplyGelu(const Floats& x, uint32_t count, const Floats& scratch) {
  constexpr float kFactor = -1.5957691216F;
  Mul(scratch, x, x, count);
  PipeBarrier<PIPE_V>();
  Muls(scratch, scratch, kFactor * 0.044715F, count);
  PipeBarrier<PIPE_V>();
  Adds(scratch, scratch, kFactor, count);
  PipeBarrier<PIPE_V>();
  Mul(scratch, scratch, x, count);
  PipeBarrier<PIPE_V>();
  Exp(scratch, scratch, count);
  PipeBarrier<PIPE_V>();
  Adds(scratch, scratch, 1.0F, count);
  PipeBarrier<PIPE_V>();
  Div(x, x, scratch, count);
  PipeBarrier<PIPE_V>();
}

__aicore__ inline float FirstOf(const Floats& result) {
  SYNC(V_S);
  const float value = result.GetValue(0);
  SYNC(S_V);
  return value;
}

struct Exponentials {
  float maximum;
  float sum;
};

// Turns scores s into exp(scale s - maximum), where the maximum is that of scale s.
__aicore__ inline Exponentials Exponentiate(const Floats& scores, uint32_t count, float scale, const Floats& scratch) {
  Muls(scores, scores, scale, count);
  PipeBarrier<PIPE_V>();
  ReduceMax(scratch, scores, scratch[kFloatsPerBlock], count);
  const float maximum = FirstOf(scratch);
  Adds(scores, scores, -maximum, count);
  PipeBarrier<PIPE_V>();
  Exp(scores, scores, count);
  PipeBarrier<PIPE_V>();
  ReduceSum(scratch, scores, scratch[kFloatsPerBlock], count);
  return {maximum, FirstOf(scratch)};
}

// The mean and deviation of a row. V adds up and S does the rest, so V is free between Begin and Finish.
template <uint32_t kCount>
class Moments {
 public:
  __aicore__ inline explicit Moments(TPipe& pipe)
      : squares_(Reserve<float>(pipe, kCount)), sums_(Reserve<float>(pipe, 2 * kFloatsPerBlock)) {}

  // It ends with no barrier.
  __aicore__ inline void Begin(const Floats& x) {
    Mul(squares_, x, x, kCount);
    ReduceRepeat<ReduceType::SUM>(sums_, x, kFloatsPerRepeat, kRepeats, 1, 1, kFloatsPerBlock);
    PipeBarrier<PIPE_V>();
    ReduceRepeat<ReduceType::SUM>(sums_[kFloatsPerBlock], squares_, kFloatsPerRepeat, kRepeats, 1, 1, kFloatsPerBlock);
    SetFlag<HardEvent::V_S>(EVENT_ID0);
  }

  __aicore__ inline void Finish() {
    WaitFlag<HardEvent::V_S>(EVENT_ID0);
    float sum = 0;
    float sumOfSquares = 0;
    for (uint32_t i = 0; i < kRepeats; ++i) {
      sum += sums_.GetValue(i);
      sumOfSquares += sums_.GetValue(kFloatsPerBlock + i);
    }
    mean = sum * (1.0F / kCount);
    inverseDeviation = 1.0F / Std::sqrt(sumOfSquares * (1.0F / kCount) - mean * mean + kEpsilon);
    SYNC(S_V);
  }

  // out = LN(x)
  __aicore__ inline void Normalise(const Floats& out, const Floats& x, const Floats& gamma, const Floats& beta) {
    Begin(x);
    Finish();
    Adds(out, x, -mean, kCount);
    PipeBarrier<PIPE_V>();
    Muls(out, out, inverseDeviation, kCount);
    PipeBarrier<PIPE_V>();
    Mul(out, out, gamma, kCount);
    PipeBarrier<PIPE_V>();
    Add(out, out, beta, kCount);
    PipeBarrier<PIPE_V>();
  }

  float mean = 0;
  float inverseDeviation = 0;

 private:
  static constexpr uint32_t kRepeats = kCount / kFloatsPerRepeat;

  const Floats squares_;
  const Floats sums_;
};

}  // namespace kernels::decode
