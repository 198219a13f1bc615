#include "isa/cube/quantize.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace ascsim::cube {
namespace {

constexpr size_t kRowsAtOnce = 64;
using Columns = std::array<Quantization, kResultColumns>;

uint64_t Bits(uint64_t word, int first, int count) { return word >> first & ((uint64_t{1} << count) - 1); }

template <class T>
void Relu(T* values, size_t count) {
  for (size_t i = 0; i < count; ++i) values[i] = values[i] < 0 ? 0 : values[i];
}

void Shift(int32_t* values, size_t count, const Columns& columns) {
  if (std::ranges::all_of(columns, [](const Quantization& column) { return column.shift == 0; })) return;
  for (size_t i = 0; i < count; ++i) {
    const int32_t shift = columns[i % kResultColumns].shift;
    if (shift != 0) values[i] = std::clamp(values[i] >> shift, INT16_MIN, INT16_MAX);
  }
}

void Scale(float* values, size_t count, const Columns& columns) {
  std::array<float, kResultColumns> scales;
  std::ranges::transform(columns, scales.begin(), &Quantization::scale);
  for (size_t row = 0; row < count; row += kResultColumns) {
    for (size_t i = 0; i < kResultColumns; ++i) values[row + i] *= scales[i];
  }
}

// The product is rounded and clamped to 9 bits before the offset is added.
void StoreBytes(uint8_t* __restrict dst, const float* values, size_t count, const Columns& columns) {
  std::array<int16_t, kRowsAtOnce * kResultColumns> rounded;
  Convert({DataType::I16, DataType::F32, Rounding::NearestEven, true}, rounded.data(), values, count);
  std::array<int16_t, kResultColumns> offsets, lowest;
  for (size_t i = 0; i < kResultColumns; ++i) {
    offsets[i] = static_cast<int16_t>(columns[i].offset);
    lowest[i] = columns[i].isSigned ? INT8_MIN : 0;
  }
  for (size_t row = 0; row < count; row += kResultColumns) {
    for (size_t i = 0; i < kResultColumns; ++i) {
      const auto above =
          static_cast<int16_t>(std::clamp<int16_t>(rounded[row + i], -256, 255) + offsets[i] - lowest[i]);
      dst[row + i] = static_cast<uint8_t>(std::clamp<int16_t>(above, 0, UINT8_MAX) + lowest[i]);
    }
  }
}

void RunChunk(const OutputStage& stage, std::byte* dst, const std::byte* sums, size_t count) {
  alignas(64) std::array<float, kRowsAtOnce * kResultColumns> values;
  Conversion last = stage.conversion;
  if (last.from == DataType::I32) {
    alignas(64) std::array<int32_t, kRowsAtOnce * kResultColumns> integers;
    std::memcpy(integers.data(), sums, count * sizeof(int32_t));
    if (stage.relu) Relu(integers.data(), count);
    if (!stage.scales) return Convert(last, dst, integers.data(), count);
    Shift(integers.data(), count, stage.columns);
    Convert({DataType::F32, DataType::I32}, values.data(), integers.data(), count);
  } else {
    Convert({DataType::F32, last.from}, values.data(), sums, count);
    if (stage.relu) Relu(values.data(), count);
  }
  if (stage.scales) Scale(values.data(), count, stage.columns);
  if (last.to == DataType::I8 || last.to == DataType::U8) {
    return StoreBytes(reinterpret_cast<uint8_t*>(dst), values.data(), count, stage.columns);
  }
  last.from = DataType::F32;
  Convert(last, dst, values.data(), count);
}

}  // namespace

Quantization Quantization::Decode(uint64_t word, Arch arch) {
  const uint32_t scaleBits = arch == Arch::V2002 ? 0xFFFF'FFFF : 0xFFFF'E000;
  const bool shifts = arch != Arch::V3510 && Bits(word, 36, 1) != 0;
  return {.scale = std::bit_cast<float>(static_cast<uint32_t>(word) & scaleBits),
          .shift = shifts ? static_cast<int32_t>(Bits(word, 32, 4)) + 1 : 0,
          .offset = static_cast<int32_t>(Bits(word, 37, 9) ^ 256) - 256,
          .isSigned = Bits(word, 46, 1) != 0};
}

void OutputStage::Run(void* dst, const void* sums, size_t rows) const {
  if (!relu && !scales) {
    if (conversion.to != conversion.from) return Convert(conversion, dst, sums, rows * kResultColumns);
    std::memcpy(dst, sums, BytesOf(conversion.to, rows * kResultColumns));
    return;
  }
  for (size_t row = 0; row < rows; row += kRowsAtOnce) {
    RunChunk(*this, static_cast<std::byte*>(dst) + BytesOf(conversion.to, row * kResultColumns),
             static_cast<const std::byte*>(sums) + BytesOf(conversion.from, row * kResultColumns),
             std::min(kRowsAtOnce, rows - row) * kResultColumns);
  }
}

}  // namespace ascsim::cube
