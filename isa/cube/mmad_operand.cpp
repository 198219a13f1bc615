#include "isa/cube/mmad_operand.h"

#include <array>
#include <bit>
#include <span>
#include <utility>

#include "isa/cube/transpose.h"
#include "isa/numbers/convert.h"
#include "isa/numbers/float_format.h"

namespace ascsim::cube {
namespace {

constexpr uint32_t kElementsPerScale = 32;
constexpr uint32_t kScalesPerRow = 2;  // Of a fractal of scales.

void RoundToHf32(std::span<float> values, Hf32 mode, Arch arch) {
  const uint32_t dropped = arch == Arch::V3510 ? 13 : 12;
  const uint32_t odd = mode == Hf32::TiesToEven ? 1 : 0;
  for (float& value : values) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t rounded = (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & odd)) >> dropped << dropped;
    value = value == value ? std::bit_cast<float>(rounded) : value;
  }
}

}  // namespace

MmadOperand::MmadOperand(const Mmad& mmad, const char* role, Operand operand, DataType type, uint32_t rows,
                         uint32_t depth)
    : role_(role),
      operand_(operand),
      type_(type),
      hf32_(type == DataType::F32 ? mmad.hf32 : Hf32::Off),
      panels_(CeilDiv(rows, kFractalRows)),
      depth_(depth),
      steps_(CeilDiv(depth, FractalColumns(type))),
      stepStride_(panels_),
      scaled_(mmad.kind == Mmad::Kind::Scaled) {}

MmadOperand MmadOperand::Left(const Mmad& mmad, Arch arch) {
  MmadOperand left(mmad, "fm", mmad.a, mmad.aType, mmad.m, mmad.k);
  left.vector_ = mmad.gemv && mmad.m == 1;
  if (arch != Arch::V3510) {
    left.panelStride_ =
        static_cast<int64_t>(RoundUp(left.steps_, mmad.alignsKTo16 && mmad.aType == DataType::F32 ? 2 : 1));
    left.stepStride_ = 1;
  }
  return left;
}

MmadOperand MmadOperand::Right(const Mmad& mmad) {
  const bool sparse = mmad.kind == Mmad::Kind::Sparse;
  MmadOperand right(mmad, "filter", mmad.b, mmad.bType, mmad.n, sparse ? 2 * CeilDiv(mmad.k, 4) : mmad.k);
  right.sparse_ = sparse;
  return right;
}

Shape MmadOperand::ScaleShape() const {
  const uint64_t perRow = RoundUp(CeilDiv(depth_, kElementsPerScale), kScalesPerRow);
  return {vector_ ? perRow : perRow * kFractalRows * panels_};
}

void MmadOperand::Declare(Plan& plan) const {
  if (scaled_) plan.Read(role_, ScalesOf(operand_), ScaleShape());
  if (sparse_) plan.Read(role_, SparseIndicesOf(operand_), {uint64_t{panels_} * steps_ * kFractalBytes / 4});
  if (vector_) return plan.Read(role_, operand_, {BytesOf(type_, depth_)});

  const uint32_t whole = depth_ / FractalColumns(type_);
  const Repeat eachPanel = {panels_, panelStride_ * kFractalBytes};
  plan.Read(role_, operand_, {kFractalBytes, {whole, stepStride_ * kFractalBytes}, eachPanel});
  plan.Read(role_, operand_ + whole * stepStride_ * kFractalBytes,
            {BytesOf(type_, depth_ % FractalColumns(type_)), {kFractalRows, kBlockBytes}, eachPanel});
}

Panels MmadOperand::Unpack(const Machine& machine, Scratch<float>& scratch) const {
  const size_t stride = size_t{steps_} * FractalColumns(type_) * kFractalRows * (sparse_ ? 2 : 1);
  float* panels = scratch.Reserve(stride * panels_);
  Widen(machine, panels, stride);
  if (hf32_ != Hf32::Off) RoundToHf32({panels, stride * panels_}, hf32_, machine.arch);
  if (scaled_) ApplyScales(machine, panels, stride);
  if (sparse_) SpreadSparse(machine, panels, stride);
  return {panels, panels_, stride};
}

void MmadOperand::Widen(const Machine& machine, float* panels, size_t stride) const {
  if (vector_) {
    std::fill_n(panels, stride, 0.0F);
    Convert({DataType::F32, type_}, panels, machine.At(operand_), depth_);
    for (size_t k = depth_ - 1; k > 0; --k) panels[k * kFractalRows] = std::exchange(panels[k], 0.0F);
    return;
  }
  // Elements are transposed while they are narrow.
  thread_local Scratch<std::byte> scratch;
  std::byte* narrow = scratch.Reserve(size_t{steps_} * kFractalBytes);
  const uint32_t bits = BitsOf(type_);
  for (int64_t panel = 0; panel < panels_; ++panel) {
    for (int64_t step = 0; step < steps_; ++step) {
      Transpose(bits, narrow + step * kFractalBytes, kFractalRows * bits / 8,
                machine.At(operand_ + (panel * panelStride_ + step * stepStride_) * kFractalBytes), kBlockBytes,
                kFractalRows, FractalColumns(type_));
    }
    Convert({DataType::F32, type_}, panels + panel * stride, narrow, size_t{depth_} * kFractalRows);
  }
}

void MmadOperand::ApplyScales(const Machine& machine, float* panels, size_t stride) const {
  const auto* scales = machine.At<uint8_t>(ScalesOf(operand_));
  const size_t groups = CeilDiv(depth_, kElementsPerScale);
  const size_t perPanel = RoundUp(groups, kScalesPerRow) * kFractalRows;
  for (size_t panel = 0; panel < panels_; ++panel) {
    for (size_t group = 0; group < groups; ++group) {
      const uint8_t* first = scales + panel * perPanel + group / kScalesPerRow * kBlockBytes + group % kScalesPerRow;
      std::array<float, kFractalRows> factors;
      for (size_t row = 0; row < kFractalRows; ++row) {
        factors[row] = ToFloat(DataType::F8E8M0, vector_ ? scales[group] : first[row * kScalesPerRow]);
      }
      float* values = panels + panel * stride + group * kElementsPerScale * kFractalRows;
      for (size_t k = 0; k < kElementsPerScale; ++k, values += kFractalRows) {
        for (size_t row = 0; row < kFractalRows; ++row) values[row] *= factors[row];
      }
    }
  }
}

// Puts each pair of kept values back among four. The first index counts from the first of these, and the second from
// the second. Working backwards leaves the pairs that are still to come alone.
void MmadOperand::SpreadSparse(const Machine& machine, float* panels, size_t stride) const {
  const auto* indices = machine.At<uint8_t>(SparseIndicesOf(operand_));
  const size_t columns = FractalColumns(type_);
  for (size_t panel = 0; panel < panels_; ++panel) {
    for (size_t pair = depth_ / 2; pair-- > 0;) {
      const size_t fractal = panel + 2 * pair / columns * panels_;
      for (size_t row = 0; row < kFractalRows; ++row) {
        const size_t element = (fractal * kFractalRows + row) * columns + 2 * pair % columns;
        const uint32_t both = indices[element / 4] >> (element % 4 * 2);
        float* values = panels + panel * stride + row;
        std::array<float, 5> spread = {};
        spread[both & 3] += values[2 * pair * kFractalRows];
        spread[1 + (both >> 2 & 3)] += values[(2 * pair + 1) * kFractalRows];
        for (size_t k = 0; k < 4; ++k) values[(4 * pair + k) * kFractalRows] = spread[k];
      }
    }
  }
}

}  // namespace ascsim::cube
