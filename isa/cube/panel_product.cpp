#include "isa/cube/panel_product.h"

#include "isa/cube/fractal.h"
#include "isa/numbers/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/cube/panel_product.cpp"
#include <hwy/foreach_target.h>

#include "isa/numbers/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {
namespace {

using cube::kFractalRows;
using cube::kResultColumns;

// Two vectors of this many sums stay in registers.
constexpr size_t kTileRows = kLanes == 16 ? 8 : 4;

template <size_t kVectors>
HWY_INLINE void MultiplyTile(float* const (&c)[kVectors], const float* a, const float* const (&b)[kVectors],
                             size_t depth, bool accumulate) {
  Floats sums[kVectors][kTileRows];
#pragma GCC unroll 16
  for (size_t i = 0; i < kVectors * kTileRows; ++i) {
    const size_t vector = i / kTileRows, row = i % kTileRows;
    sums[vector][row] = accumulate ? hn::LoadU(kF32, c[vector] + row * kResultColumns) : hn::Zero(kF32);
  }
  for (size_t k = 0; k < depth * kFractalRows; k += kFractalRows) {
#pragma GCC unroll 16
    for (size_t i = 0; i < kVectors * kTileRows; ++i) {
      const size_t vector = i % kVectors, row = i / kVectors;
      sums[vector][row] = FusedMulAdd(Splat(a[k + row]), hn::LoadU(kF32, b[vector] + k), sums[vector][row]);
    }
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < kVectors * kTileRows; ++i) {
    const size_t vector = i / kTileRows, row = i % kTileRows;
    hn::StoreU(WithCanonicalNan(sums[vector][row]), kF32, c[vector] + row * kResultColumns);
  }
}

// All rows of `kVectors` vectors of columns, from `first` on.
template <size_t kVectors>
void MultiplyColumns(float* c, cube::Panels a, cube::Panels b, size_t first, size_t depth, bool accumulate) {
  const size_t rows = a.count * kFractalRows;
  float* sums[kVectors];
  const float* factors[kVectors];
  for (size_t vector = 0; vector < kVectors; ++vector) {
    const size_t column = first + vector * kLanes;
    sums[vector] = c + column / kResultColumns * rows * kResultColumns + column % kResultColumns;
    factors[vector] = b.data + column / kResultColumns * b.stride + column % kResultColumns;
  }
  for (size_t row = 0; row < rows; row += kTileRows) {
    MultiplyTile(sums, a.data + row / kFractalRows * a.stride + row % kFractalRows, factors, depth, accumulate);
    for (float*& tile : sums) tile += kTileRows * kResultColumns;
  }
}

void MultiplyAllPanels(float* c, cube::Panels a, cube::Panels b, size_t depth, bool accumulate) {
  const size_t columns = b.count * kResultColumns;
  size_t column = 0;
  for (; column + 2 * kLanes <= columns; column += 2 * kLanes) MultiplyColumns<2>(c, a, b, column, depth, accumulate);
  if (column < columns) MultiplyColumns<1>(c, a, b, column, depth, accumulate);
}

void AddAllSaturating(int32_t* sums, const float* terms, size_t count) {
  for (size_t i = 0; i < count; i += kLanes) {
    const auto before = hn::LoadU(kI32, sums + i);
    const auto term = hn::ConvertTo(kI32, hn::LoadU(kF32, terms + i));
    const auto sum = hn::BitCast(kI32, hn::Add(hn::BitCast(kU32, before), hn::BitCast(kU32, term)));
    const auto overflowed = hn::Lt(hn::And(hn::Xor(before, sum), hn::Xor(term, sum)), hn::Zero(kI32));
    const auto limit = hn::Xor(hn::BroadcastSignBit(before), hn::Set(kI32, INT32_MAX));
    hn::StoreU(hn::IfThenElse(overflowed, limit, sum), kI32, sums + i);
  }
}

}  // namespace
}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(MultiplyAllPanels);
HWY_EXPORT(AddAllSaturating);

void cube::MultiplyPanels(float* c, Panels a, Panels b, size_t depth, bool accumulate) {
  HWY_DYNAMIC_DISPATCH(MultiplyAllPanels)(c, a, b, depth, accumulate);
}

void cube::AddSaturating(int32_t* sums, const float* terms, size_t count) {
  HWY_DYNAMIC_DISPATCH(AddAllSaturating)(sums, terms, count);
}

}  // namespace ascsim
#endif
