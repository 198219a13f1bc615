#include "isa/cube/result_copy.h"

#include "isa/cube/quantize.h"
#include "isa/machine.h"
#include "isa/numbers/float_format.h"
#include "isa/plan.h"

namespace ascsim::cube {
namespace {

using enum DataType;
using enum DeqScale;
using Form = ResultCopy::Form;

const Opcode kResultCopy("DataCopy", "dma");
const Opcode kBroadcast("BroadCastVecToMM", "dma");

// One side of the copy: rows of 16 elements, in fractals, in blocks.
Footprint SideOf(const ResultCopy& copy, Operand operand, DataType type, uint32_t gap) {
  const bool inL0C = SpaceOf(operand.address) == Space::L0C;
  const auto bytes = static_cast<int64_t>(BytesOf(type, kResultColumns));
  const bool halfBlocks = bytes < kBlockBytes && copy.byteStoreMode != 2;
  const int64_t rowStride = halfBlocks ? kBlockBytes : bytes;
  const int64_t fractalStride = rowStride * (inL0C || copy.form == Form::Fractals ? kFractalRows : 1);
  return {operand.address + (halfBlocks ? copy.byteStoreMode * bytes : 0),
          {static_cast<uint64_t>(bytes),
           {copy.form == Form::FirstRows ? 1 : kFractalRows, copy.form == Form::Broadcast && !inL0C ? 0 : rowStride},
           {copy.blockLen, fractalStride},
           {copy.blockCount, copy.blockLen * fractalStride + gap * (inL0C ? fractalStride : kBlockBytes)}}};
}

bool HasTypes(const ResultCopy& copy) {
  const auto are = [&](DataType from, DataType to) { return copy.srcType == from && copy.dstType == to; };
  switch (copy.scaling) {
    case DEQ_NONE:
      return are(F16, F16) || are(F32, F32) || are(I32, I32) || are(U32, U32) || are(F32, F16) || are(F16, F32);
    case DEQ: return are(I32, F16) || are(F16, F16);
    case VDEQ: return are(I32, F16);
    case DEQ8:
    case VDEQ8: return are(I32, I8) || are(I32, U8);
    default: return are(I32, F16) || are(I32, I16);
  }
}

// VDEQ has 16 halves for all blocks; the other two have 16 words for each block.
Shape ParameterShape(const ResultCopy& copy) {
  if (copy.scaling == VDEQ) return {kBlockBytes};
  return {copy.scaling == VDEQ8 || copy.scaling == VDEQ16 ? sizeof(uint64_t) * kResultColumns * copy.blockCount : 0};
}

OutputStage StageOf(const ResultCopy& copy, const Machine& machine, size_t block) {
  constexpr uint64_t kShiftBit = uint64_t{1} << 36;
  constexpr uint64_t kReluBit = uint64_t{1} << 47;
  OutputStage stage = {
      .conversion = {copy.dstType, copy.srcType, Rounding::NearestEven, BitsOf(copy.dstType) < 32},
      .relu = copy.relu || ((copy.scaling == DEQ8 || copy.scaling == DEQ16) && (copy.parameter & kReluBit) != 0),
      .scales = copy.scaling != DEQ_NONE};
  for (size_t i = 0; i < kResultColumns; ++i) {
    uint64_t word = copy.parameter;
    if (copy.scaling == VDEQ) word = machine.At<uint16_t>(copy.parameters)[i];
    if (copy.scaling == VDEQ8 || copy.scaling == VDEQ16) {
      word = machine.At<uint64_t>(copy.parameters)[block * kResultColumns + i];
    }
    if (copy.scaling == DEQ || copy.scaling == VDEQ) {
      stage.columns[i].scale = ToFloat(F16, word & 0xFFFF);
    } else if (copy.dstType == I16) {
      stage.columns[i].shift = Quantization::Decode(word | kShiftBit, machine.arch).shift;
    } else {
      stage.columns[i] = Quantization::Decode(word, machine.arch);
    }
  }
  return stage;
}

}  // namespace

void ResultCopy::Describe(Plan& plan) const {
  const Footprint to = SideOf(*this, dst, dstType, dstGap);
  const Footprint from = SideOf(*this, src, srcType, srcGap);
  plan.Transfer(form == Form::Broadcast ? kBroadcast : kResultCopy, srcType, SpaceOf(src.address), SpaceOf(dst.address),
                from.shape.TotalBytes(), blockCount);
  if (plan.arch != Arch::V2002)
    return plan.Unsupported("only the 310P copies between L0C and UB this way; use Fixpipe");
  const bool outwards = SpaceOf(src.address) == Space::L0C && form != Form::Broadcast;
  plan.RequireSpace("src", src, outwards ? Space::L0C : Space::Ub);
  plan.RequireSpace("dst", dst, outwards ? Space::Ub : Space::L0C);
  plan.RequireAligned("src", src, outwards ? BytesOf(srcType, kResultFractal) : kBlockBytes);
  plan.RequireAligned("dst", dst, outwards ? kBlockBytes : BytesOf(dstType, kResultFractal));
  plan.RequireRange("blockCount", blockCount, 0, form == Form::Broadcast ? 255 : 4095);
  plan.RequireRange("sidStoreMode", byteStoreMode, 0, 2);
  if (!HasTypes(*this) || (relu && srcType == U32)) {
    plan.Report(FindingKind::BadParameter, "this deqScale and isRelu cannot turn {} into {}", NameOf(srcType),
                NameOf(dstType));
  }
  if (!ParameterShape(*this).IsEmpty()) plan.RequireAligned("deqTensorAddr", parameters, kBlockBytes);
  plan.Read("deqTensorAddr", parameters, ParameterShape(*this));
  plan.Read("src", {from.address, src.limit}, from.shape);
  plan.Write("dst", {to.address, dst.limit}, to.shape);
}

void ResultCopy::Execute(Machine& machine) const {
  const Footprint to = SideOf(*this, dst, dstType, dstGap);
  const Footprint from = SideOf(*this, src, srcType, srcGap);
  for (int64_t block = 0; block < blockCount; ++block) {
    const OutputStage stage = StageOf(*this, machine, block);
    for (int64_t fractal = 0; fractal < blockLen; ++fractal) {
      for (int64_t row = 0; row < to.shape.inner.count; ++row) {
        const auto at = [&](const Footprint& side) {
          return machine.At(side.address) + block * side.shape.outer.stride + fractal * side.shape.middle.stride +
                 row * side.shape.inner.stride;
        };
        stage.Run(at(to), at(from), 1);
      }
    }
  }
}

const Family ResultCopy::kFamily = SelfContainedFamilyOf<ResultCopy>();

}  // namespace ascsim::cube
