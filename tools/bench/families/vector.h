// One call of each family of the vector unit, its copies and the scalar unit. The size counts elements.
#pragma once

#include "operands.h"

namespace bench {

constexpr uint32_t kRepeat = 64;  // Floats.

__aicore__ inline void AddFloats(const Operands& o) { Add(o.out, o.x, o.y, o.size); }
__aicore__ inline void MultiplyHalves(const Operands& o) { Mul(o.Out<half>(), o.halfX, o.halfY, o.size); }
__aicore__ inline void AddIntegers(const Operands& o) { Adds(o.Out<int32_t>(), o.integers, 3, o.size); }
__aicore__ inline void Exponentials(const Operands& o) { Exp(o.out, o.x, o.size); }
__aicore__ inline void Fill(const Operands& o) { Duplicate(o.out, 1.0F, o.size); }
__aicore__ inline void AddFirstLanes(const Operands& o) { Add(o.out, o.x, o.y, 40, o.size / kRepeat, {}); }

__aicore__ inline void AddEvenLanes(const Operands& o) {
  uint64_t mask[2] = {0x5555'5555'5555'5555, 0};
  Add(o.out, o.x, o.y, mask, o.size / kRepeat, {});
}

__aicore__ inline void AddToEvenBlocks(const Operands& o) {
  Add(o.out, o.x, o.y, kRepeat, o.size / kRepeat, {2, 1, 1, 16, 8, 8});
}

__aicore__ inline void ScaleRows(const Operands& o) {
  Mul(o.out, o.x, o.y, kRepeat, o.size / kRepeat, {1, 1, 0, 8, 8, 1});
}

template <class To, class From, RoundMode kMode>
__aicore__ inline void Convert(const Operands& o) {
  const uint32_t source = std::is_same_v<From, half>    ? offsetof(Image, halfX)
                          : std::is_same_v<From, float> ? offsetof(Image, x)
                                                        : offsetof(Image, integers);
  Cast(o.Out<To>(), InUb<From>(source), kMode, o.size);
}

__aicore__ inline void CompareFloats(const Operands& o) { Compare(o.Out<uint8_t>(), o.x, o.y, CMPMODE::LT, o.size); }

__aicore__ inline void CompareHalves(const Operands& o) {
  Compare(o.Out<uint8_t>(), o.halfX, o.halfY, CMPMODE::LT, o.size);
}

__aicore__ inline void SelectFloats(const Operands& o) {
  Select(o.out, o.x.ReinterpretCast<uint8_t>(), o.x, o.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, o.size);
}

__aicore__ inline void Compact(const Operands& o) {
  uint64_t kept = 0;
  GatherMask(o.out, o.x, o.y.ReinterpretCast<uint32_t>(), true, o.size, {1, 1, 8, 0}, kept);
}

__aicore__ inline void SumAll(const Operands& o) { ReduceSum(o.out, o.x, o.out[kLongest], o.size); }
__aicore__ inline void FindLargest(const Operands& o) { ReduceMax(o.out, o.x, o.out[kLongest], o.size, true); }
__aicore__ inline void SumBlocks(const Operands& o) { BlockReduceSum(o.out, o.x, o.size / kRepeat, kRepeat, 1, 1, 8); }

__aicore__ inline void LargestOfRows(const Operands& o) {
  WholeReduceMax(o.out, o.x, kRepeat, o.size / kRepeat, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
}

__aicore__ inline void GatherFloats(const Operands& o) { Gather(o.out, o.x, o.offsets, 0, o.size); }
__aicore__ inline void ScatterFloats(const Operands& o) { Scatter(o.out, o.x, o.offsets, 0, o.size); }
__aicore__ inline void FillBlocks(const Operands& o) { Brcb(o.out, o.x, o.size / kRepeat, {1, 8}); }

// Sixteen rows.
__aicore__ inline void TransposeHalves(const Operands& o) {
  uint64_t dst[16], src[16];
  for (uint32_t i = 0; i < 16; ++i) {
    dst[i] = reinterpret_cast<uint64_t>(o.Out<half>()[i * 16].GetPhyAddr());
    src[i] = reinterpret_cast<uint64_t>(o.halfX[i * o.size / 16].GetPhyAddr());
  }
  const uint32_t repeats = o.size / 256;
  TransDataTo5HD<half>(dst, src, {false, false, repeats, repeats > 1 ? 16 : 0, repeats > 1 ? 1 : 0});
}

__aicore__ inline void SortGroups(const Operands& o) { Sort32(o.out, o.x, o.indices, o.size / 32); }

__aicore__ inline void MergeLists(const Operands& o) {
  constexpr uint32_t kList = kLongest / 2;
  const auto length = static_cast<uint16_t>(o.size / 4);
  const uint16_t lengths[] = {length, length, length, length};
  MrgSort<float>(o.out, {o.sorted, o.sorted[kList], o.sorted[2 * kList], o.sorted[3 * kList]}, {lengths, false, 15, 1});
}

__aicore__ inline void SplitPairs(const Operands& o) {
  Extract(o.out, o.Out<uint32_t>()[kLongest], o.sorted, o.size / 32);
}

__aicore__ inline void CopyIn(const Operands& o) { DataCopy(o.out, o.Gm<float>(), o.size); }

// Rows of five floats, each padded to a block.
__aicore__ inline void CopyInPadded(const Operands& o) {
  DataCopyPad(o.out, o.Gm<float>(), {o.size / 8, 20, kPitch * sizeof(float) - 20, 0, 0}, {true, 0, 3, 0});
}

// Rows of one block.
__aicore__ inline void CopyOutStrided(const Operands& o) {
  DataCopy(o.Gm<float>(), o.x, {o.size / 8, 1, 0, kPitch / 8 - 1});
}

template <class T>
__aicore__ inline void AddToGm(const Operands& o) {
  SetAtomicAdd<T>();
  DataCopy(o.Gm<T>(), InUb<T>(std::is_same_v<T, half> ? offsetof(Image, halfX) : offsetof(Image, x)), o.size);
  SetAtomicNone();
}

__aicore__ inline void LoadScalars(const Operands& o) {
  const GlobalTensor<float> gm = o.Gm<float>();
  float sum = 0;
  for (uint32_t i = 0; i < o.size; ++i) sum += gm.GetValue(i);
  o.out.SetValue(0, sum);
}

__aicore__ inline void StoreScalars(const Operands& o) {
  GlobalTensor<float> gm = o.Gm<float>();
  for (uint32_t i = 0; i < o.size; ++i) gm.SetValue(i, static_cast<float>(i));
}

#if ASCSIM_ARCH == 3510
// Eight columns become rows.
__aicore__ inline void CopyInTransposed(const Operands& o) {
  const uint32_t rows = o.size / 8;
  DataCopy<float, 2>(o.out, o.Gm<float>(), NdDmaParams<float, 2>{{{kPitch, 1}, {1, rows}, {rows, 8}, {}, {}}, 0});
}
#endif

}  // namespace bench
