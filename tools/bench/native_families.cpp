// The work of families.asc as plain loops, which the compiler is free to vectorise, and OpenBLAS for products.
#include <cblas.h>

#include <bit>
#include <cmath>
#include <numeric>

#include "families/image.h"
#include "native_activation.h"

namespace bench {
namespace {

Image m;
alignas(64) float gm[kGmFloats];
constexpr size_t kRepeat = 64;

template <class T>
T* Out() {
  return reinterpret_cast<T*>(m.out);
}

template <auto kCall>
void Whole(uint32_t size, uint32_t calls) {
  for (uint32_t call = 0; call < calls; ++call) {
    kCall(size_t{size});
    asm volatile("" : : "r"(&m), "r"(gm) : "memory");
  }
}

template <auto kStep, size_t kStride = 1>
constexpr auto kEach = Whole<[](size_t size) {
  for (size_t i = 0; i < size; i += kStride) kStep(i);
}>;

// Over the blocks of 16 halves in a square matrix.
template <auto kStep>
constexpr auto kEachBlock = Whole<[](size_t side) {
  for (size_t row = 0; row < side; ++row) {
    for (size_t column = 0; column < side; column += 16) kStep(side, row, column);
  }
}>;

template <class T>
void CompareAll(const T* x, const T* y, size_t first) {
  uint64_t bits = 0;
  for (size_t i = 0; i < kRepeat; ++i) bits |= uint64_t{static_cast<float>(x[first + i]) < y[first + i]} << i;
  Out<uint64_t>()[first / kRepeat] = bits;
}

bool BitOf(const float* words, size_t i) { return (std::bit_cast<uint32_t>(words[i / 32]) >> i % 32 & 1) != 0; }

float Sum(const float* values, size_t count) {
#pragma clang fp reassociate(on)
  float sum = 0;
  for (size_t i = 0; i < count; ++i) sum += values[i];
  return sum;
}

float Largest(const float* values, size_t count) {
  auto largest = hn::LoadU(kFloats, values);
  for (size_t i = kLanes; i < count; i += kLanes) largest = hn::Max(largest, hn::LoadU(kFloats, values + i));
  return hn::GetLane(hn::MaxOfLanes(kFloats, largest));
}

// To nearest even, for normal numbers.
uint32_t Rounded(float value, int droppedBits) {
  const auto bits = std::bit_cast<uint32_t>(value);
  return (bits + (1U << (droppedBits - 1)) - 1 + (bits >> droppedBits & 1)) >> droppedBits;
}

int8_t ToByte(float value) { return static_cast<int8_t>(std::clamp(std::rint(value), -128.0F, 127.0F)); }
bool IsAbove(ScoredIndex a, ScoredIndex b) { return a.score > b.score; }

void Compact(size_t size) {
  size_t kept = 0;
  for (size_t i = 0; i < size; ++i) {
    m.out[kept] = m.x[i];
    kept += BitOf(m.y, i) ? 1 : 0;
  }
}

void SortGroup(size_t first) {
  for (size_t i = first; i < first + 32; ++i) Out<ScoredIndex>()[i] = {m.x[i], m.indices[i]};
  std::sort(Out<ScoredIndex>() + first, Out<ScoredIndex>() + first + 32, IsAbove);
}

void Merge(size_t size) {
  ScoredIndex* halves = Out<ScoredIndex>() + kLongest;
  for (size_t i = 0; i < 2; ++i) {
    const ScoredIndex* first = m.sorted + i * kLongest / 2;
    const ScoredIndex* second = first + kLongest / 4;
    std::merge(first, first + size / 4, second, second + size / 4, halves + i * size / 2, IsAbove);
  }
  std::merge(halves, halves + size / 2, halves + size / 2, halves + size, Out<ScoredIndex>(), IsAbove);
}

void Transpose(uint16_t* __restrict dst, const uint16_t* src, size_t rows, size_t columns) {
  for (size_t column = 0; column < columns; ++column) {
    for (size_t row = 0; row < rows; ++row) dst[column * rows + row] = src[row * columns + column];
  }
}

const uint16_t* GmHalves() { return reinterpret_cast<const uint16_t*>(gm); }

void ToFractals(size_t side, size_t row, size_t column) {
  std::memcpy(Out<uint16_t>() + column * side + row * 16, GmHalves() + row * 2 * kPitch + column, 32);
}

void LoadWindow(size_t side, size_t row, size_t column) {
  const size_t y = row / 16 + column / 48 - 1, x = row % 16 + column / 16 % 3 - 1;
  uint16_t* block = Out<uint16_t>() + column * side + row * 16;
  y < 16 && x < 16 ? std::memcpy(block, GmHalves() + (y * 16 + x) * 16, 32) : std::memset(block, 0, 32);
}

template <class T, auto kConvert>
void StoreSums(size_t side, size_t row, size_t column) {
  T* __restrict block = reinterpret_cast<T*>(gm) + row * kPitch + column;
  for (size_t i = 0; i < 16; ++i) block[i] = kConvert(m.out[column * side + row * 16 + i]);
}

void Multiply(size_t size) {
  const auto side = static_cast<int>(size);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, gm, side, gm, side, 0, m.out, side);
}

constexpr auto kAdd = [](size_t i) { m.out[i] = m.x[i] + m.y[i]; };
constexpr auto kWiden = kEach<[](size_t i) { m.out[i] = m.halfX[i]; }>;
constexpr auto kGather = kEach<[](size_t i) { m.out[i] = m.x[m.indices[i]]; }>;
constexpr auto kScatter = kEach<[](size_t i) { m.out[m.indices[i]] = m.x[i]; }>;

// clang-format off
const Family kFamilies[] = {
    {"add", kEach<kAdd>},
    {"mul-half", kEach<[](size_t i) { Out<_Float16>()[i] = m.halfX[i] * m.halfY[i]; }>},
    {"adds-int32", kEach<[](size_t i) { Out<int32_t>()[i] = m.integers[i] + 3; }>},
    {"exp", kEach<[](size_t i) { hn::Store(hn::Exp(kFloats, hn::Load(kFloats, m.x + i)), kFloats, m.out + i); }, kLanes>},
    {"duplicate", kEach<[](size_t i) { m.out[i] = 1; }>},
    {"add-first-lanes", kEach<[](size_t i) { for (size_t j = 0; j < 40; ++j) kAdd(i + j); }, kRepeat>},
    {"add-even-lanes", kEach<kAdd, 2>},
    {"add-strided", kEach<[](size_t i) { for (size_t j = i; j < i + 8; ++j) m.out[i + j] = m.x[j] + m.y[j]; }, 8>},
    {"mul-broadcast", kEach<[](size_t i) {
       for (size_t j = 0; j < kRepeat; ++j) m.out[i + j] = m.x[i + j] * m.y[i / 8 + j % 8];
     }, kRepeat>},
    {"cast-half-float", kWiden},
    {"cast-float-bf16", kEach<[](size_t i) { Out<uint16_t>()[i] = Rounded(m.x[i], 16); }>},
    {"cast-float-int32", kEach<[](size_t i) { Out<int32_t>()[i] = static_cast<int32_t>(std::floor(m.x[i])); }>},
    {"cast-half-int8", kEach<[](size_t i) { Out<int8_t>()[i] = ToByte(m.halfX[i]); }>},
    {"cast-int4-half", kEach<[](size_t i) {
       const int8_t pair = reinterpret_cast<const int8_t*>(m.integers)[i / 2];
       Out<_Float16>()[i] = static_cast<_Float16>(static_cast<int8_t>(pair << 4) >> 4);
       Out<_Float16>()[i + 1] = static_cast<_Float16>(pair >> 4);
     }, 2>},
    {"cast-int32-int64", kEach<[](size_t i) { Out<int64_t>()[i] = m.integers[i]; }>},
    {"cast-int64-float", kEach<[](size_t i) { m.out[i] = static_cast<float>(reinterpret_cast<int64_t*>(&m)[i]); }>},
    {"cast-float-fp8", kEach<[](size_t i) {
       Out<uint8_t>()[i] = (m.x[i] < 0 ? 0x80 : 0) | std::min(Rounded(std::abs(m.x[i]) * 0x1p-100F, 20) - 160, 0x7EU);
     }>},
    {"compare", kEach<[](size_t i) { CompareAll(m.x, m.y, i); }, kRepeat>},
    {"compare-half", kEach<[](size_t i) { CompareAll(m.halfX, m.halfY, i); }, kRepeat>},
    {"select", kEach<[](size_t i) { for (size_t j = i; j < i + 32; ++j) m.out[j] = BitOf(m.x, j) ? m.x[j] : m.y[j]; }, 32>},
    {"gather-mask", Whole<Compact>},
    {"reduce-sum", Whole<[](size_t n) { m.out[0] = Sum(m.x, n); }>},
    {"reduce-max-index", Whole<[](size_t n) { Out<int64_t>()[0] = std::max_element(m.x, m.x + n) - m.x; }>},
    {"block-reduce", kEach<[](size_t i) { m.out[i / 8] = Sum(m.x + i, 8); }, 8>},
    {"whole-reduce", kEach<[](size_t i) { m.out[i / kRepeat] = Largest(m.x + i, kRepeat); }, kRepeat>},
    {"gather", kGather},
    {"scatter", kScatter},
    {"brcb", kEach<[](size_t i) { std::fill_n(m.out + i, 8, m.x[i / 8]); }, 8>},
    {"transpose", Whole<[](size_t n) { Transpose(Out<uint16_t>(), GmHalves(), 16, n / 16); }>},
    {"sort32", kEach<SortGroup, 32>},
    {"merge", Whole<Merge>},
    {"extract", kEach<[](size_t i) { m.out[i] = m.sorted[i].score; Out<uint32_t>()[kLongest + i] = m.sorted[i].index; }>},
    {"copy", Whole<[](size_t n) { std::copy_n(gm, n, m.out); }>},
    {"copy-padded", kEach<[](size_t i) { std::fill_n(std::copy_n(gm + i / 8 * kPitch, 5, m.out + i), 3, 0); }, 8>},
    {"copy-strided", kEach<[](size_t i) { std::copy_n(m.x + i, 8, gm + i / 8 * kPitch); }, 8>},
    {"copy-nd", Whole<[](size_t n) {
       for (size_t row = 0; row < n / 8; ++row) {
         for (size_t column = 0; column < 8; ++column) m.out[column * (n / 8) + row] = gm[row * kPitch + column];
       }
     }>},
    {"atomic-add", kEach<[](size_t i) { gm[i] += m.x[i]; }>},
    {"atomic-add-half", kEach<[](size_t i) { reinterpret_cast<_Float16*>(gm)[i] += m.halfX[i]; }>},
    {"scalar-loads", Whole<[](size_t n) { m.out[0] = std::accumulate(gm, gm + n, 0.0F); }>},
    {"scalar-stores", kEach<[](size_t i) { static_cast<volatile float*>(gm)[i] = static_cast<float>(i); }>},
    {"nd-to-nz", kEachBlock<ToFractals>},
    {"load-2d", Whole<[](size_t side) { std::copy_n(GmHalves(), side * side, Out<uint16_t>()); }>},
    {"load-2d-transposed", Whole<[](size_t side) {
       for (size_t i = 0; i < side * side; i += 256) Transpose(Out<uint16_t>() + i, GmHalves() + i, 16, 16);
     }>},
    {"load-3d", kEachBlock<LoadWindow>},
    {"sgemm", Whole<Multiply>},
    {"fixpipe-half", kEachBlock<StoreSums<_Float16, [](float sum) { return static_cast<_Float16>(sum); }>>},
    {"fixpipe-int8", kEachBlock<StoreSums<int8_t, [](float sum) { return ToByte(sum / 2); }>>},
    {"reg-select", kEach<[](size_t i) { m.out[i] = std::min(m.x[i], m.y[i]); }>},
    {"reg-reduce", kEach<[](size_t i) { m.out[i] = Sum(m.x + i, kRepeat); }, kRepeat>},
};
// clang-format on

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  for (uint32_t i = 0; i < bench::kGmFloats; ++i) bench::gm[i] = bench::Sample(i);
  return bench::TimeFamily(argc, argv, bench::kFamilies);
}
