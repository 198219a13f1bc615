#include "isa/cube/fixpipe.h"

#include <cstring>

#include "isa/cube/quantize.h"
#include "isa/cube/scratch.h"
#include "isa/cube/transpose.h"
#include "isa/cube/unit_flag.h"
#include "isa/transfer/store.h"

namespace ascsim::cube {
namespace {

using enum DataType;
using Layout = Fixpipe::Layout;

const Opcode kFixpipe("Fixpipe", "dma");
const Opcode kResetUnitFlags("SetFixPipeConfig", "dma");

constexpr int64_t kSumBytes = 4;
constexpr int64_t kSumRowBytes = kResultColumns * kSumBytes;

struct Mode {
  const char* name;
  DataType from;
  DataType to;  // I8 stands for both 8-bit integers.
  Rounding rounding = Rounding::NearestEven;
};

// The modes with parameters come in pairs, the second of which has one for each column.
bool Scales(QuantMode_t mode) { return mode >= DEQF16; }
bool IsPerColumn(QuantMode_t mode) { return Scales(mode) && (mode - DEQF16) % 2 == 1; }

Mode ModeOf(const Fixpipe& fixpipe) {
  static constexpr Mode kPairs[] = {{"DEQF16", I32, F16},
                                    {"QF322B8_PRE", F32, I8},
                                    {"REQ8", I32, I8},
                                    {"QF322FP8_PRE", F32, F8E4M3},
                                    {"QF322HIF8_PRE", F32, HiF8, Rounding::NearestAway},
                                    {"QF322HIF8_PRE_HYBRID", F32, HiF8, Rounding::Hybrid},
                                    {"QS322BF16_PRE", I32, Bf16},
                                    {"QF322F16_PRE", F32, F16},
                                    {"QF322BF16_PRE", F32, Bf16},
                                    {"QF322F32_PRE", F32, F32}};
  const DataType sum = fixpipe.srcType == I32 ? I32 : F32;
  switch (fixpipe.quantMode) {
    case NoQuant: return {"NoQuant", sum, sum};
    case F322F16: return {"F322F16", F32, F16};
    case F322BF16: return {"F322BF16", F32, Bf16};
    default: return kPairs[(fixpipe.quantMode - DEQF16) / 2];
  }
}

uint32_t Matrices(const Fixpipe& fixpipe) { return fixpipe.layout == Layout::Nz ? 1 : fixpipe.batch.count; }

// A split is two instructions, each with half of the matrix.
template <class Visit>
void ForEachHalf(const Fixpipe& fixpipe, Visit visit) {
  if (fixpipe.split == Fixpipe::kWhole) return visit(fixpipe);
  Fixpipe half = fixpipe;
  const bool byRows = fixpipe.split == Fixpipe::kSplitRows;
  (byRows ? half.rows : half.columns) /= 2;
  visit(half);
  half.src = half.src + (byRows ? half.rows : half.columns / kResultColumns * half.srcStride) * kSumRowBytes;
  half.dst = InSecondUb(half.dst);
  visit(half);
}

// The result as runs of bytes. An NZ result has a run for each column of fractals, and the last may be narrower.
struct Runs {
  explicit Runs(const Fixpipe& fixpipe) : element(static_cast<int64_t>(BytesOf(fixpipe.dstType))) {
    const int64_t rows = fixpipe.rows;
    const uint32_t columns = fixpipe.columns;
    const auto stride = static_cast<int64_t>(fixpipe.dstStride) * element;
    const Repeat eachMatrix = {Matrices(fixpipe), fixpipe.batch.dstStride * element};
    const auto bytes = [&](int64_t elements) { return static_cast<uint64_t>(elements * element); };
    if (fixpipe.layout == Layout::Nd) {
      shape = {bytes(columns), {fixpipe.rows, stride}, eachMatrix};
    } else if (fixpipe.layout == Layout::Dn) {
      shape = {bytes(rows), {columns, stride}, eachMatrix};
    } else {
      width = fixpipe.channelSplit ? 8 : element == 1 ? 32 : 16;
      shape = {bytes(rows * width), {columns / width, stride}};
      tailBytes = bytes(rows * (columns % width));
    }
  }
  int64_t TailOffset() const { return shape.inner.count * shape.inner.stride; }

  int64_t element;
  uint32_t width = 0;
  Shape shape;
  uint64_t tailBytes = 0;
};

bool CheckMode(const Fixpipe& fixpipe, Plan& plan) {
  if (!plan.RequireRange("quantPre", fixpipe.quantMode, NoQuant, VQF322F32_PRE)) return false;
  const Mode mode = ModeOf(fixpipe);
  const char* prefix = IsPerColumn(fixpipe.quantMode) ? "V" : "";
  if (fixpipe.quantMode >= QF322FP8_PRE && plan.arch != Arch::V3510) {
    plan.Unsupported("quantPre {}{} needs a 950", prefix, mode.name);
  } else if (fixpipe.srcType != mode.from || (fixpipe.dstType == U8 ? I8 : fixpipe.dstType) != mode.to) {
    plan.Report(FindingKind::BadParameter, "quantPre {}{} turns {} into {}, but src is {} and dst is {}", prefix,
                mode.name, NameOf(mode.from), NameOf(mode.to), NameOf(fixpipe.srcType), NameOf(fixpipe.dstType));
    plan.Suggest("set quantPre to match the two types, such as F322F16 for float to half");
  } else if (IsPerColumn(fixpipe.quantMode) && fixpipe.parameters.address == 0) {
    plan.Report(FindingKind::BadParameter, "quantPre V{} needs a parameter for each column, but has none", mode.name);
    plan.Suggest("pass cbufWorkspace to Fixpipe, or call SetFixPipeConfig before DataCopy");
  } else if (fixpipe.quantMode == NoQuant && SpaceOf(fixpipe.dst.address) == Space::L1 && plan.arch == Arch::V2201) {
    plan.Report(FindingKind::BadParameter, "this chip cannot move {} from L0C to L1 unconverted", NameOf(mode.from));
  }
  return !plan.HasError();
}

void CheckLayout(const Fixpipe& fixpipe, Plan& plan) {
  const bool toGm = SpaceOf(fixpipe.dst.address) == Space::Gm;
  plan.RequireSpace("src", fixpipe.src, Space::L0C);
  plan.RequireAligned("src", fixpipe.src, kSumRowBytes);
  if (!toGm || fixpipe.layout == Layout::Nz) plan.RequireAligned("dst", fixpipe.dst, kBlockBytes);
  plan.RequireRange("nSize", fixpipe.columns, 0, 4095);
  plan.RequireRange("mSize", fixpipe.rows, 0,
                    fixpipe.layout == Layout::Nd && plan.arch == Arch::V2201 ? 8192 : UINT16_MAX);
  const Runs runs(fixpipe);
  if (runs.shape.inner.count > 1) plan.RequireRange("dstStride", static_cast<int64_t>(fixpipe.dstStride), 1, INT64_MAX);
  if (fixpipe.layout == Layout::Dn) {
    if (plan.arch != Arch::V3510) plan.Unsupported("a column-major Fixpipe needs a 950");
    plan.RequireRange("srcNzC0Stride", fixpipe.srcRowStride, 1, fixpipe.unitFlag != 0 ? 1 : UINT16_MAX);
  }
  if (fixpipe.channelSplit && (fixpipe.layout != Layout::Nz || fixpipe.dstType != F32 || !toGm)) {
    plan.Report(FindingKind::BadParameter, "channel split is only for float results that go to GM in NZ layout");
  }
  const uint32_t multiple = fixpipe.channelSplit ? 8 : kResultColumns;
  if (fixpipe.layout == Layout::Nz && fixpipe.columns % multiple != 0) {
    plan.Report(FindingKind::BadParameter, "nSize is {}, but must be a multiple of {} for an NZ result",
                fixpipe.columns, multiple);
  }
}

void CheckSplit(const Fixpipe& fixpipe, Plan& plan) {
  if (fixpipe.split == Fixpipe::kWhole || !plan.RequireRange("dualDstCtl", fixpipe.split, 0, 2)) return;
  if (fixpipe.quantMode != NoQuant || fixpipe.relu || fixpipe.layout == Layout::Dn) {
    plan.Report(FindingKind::BadParameter, "a Fixpipe that splits its result cannot {}",
                fixpipe.relu                   ? "apply ReLU"
                : fixpipe.quantMode != NoQuant ? "convert or quantise it"
                                               : "transpose it");
    plan.Suggest("do that on the vector cores, or use one Fixpipe for each with dualDstCtl 0 and subBlockId");
  } else if (fixpipe.split == Fixpipe::kSplitRows && fixpipe.rows % 2 != 0) {
    plan.Report(FindingKind::BadParameter, "mSize is {}, but must be even to be split", fixpipe.rows);
    plan.Suggest("round mSize up, and leave the added row unused");
  } else if (fixpipe.split == Fixpipe::kSplitColumns && fixpipe.columns % (2 * kResultColumns) != 0) {
    plan.Report(FindingKind::BadParameter, "nSize is {}, but must be a multiple of 32 to be split", fixpipe.columns);
    plan.Suggest("round nSize up, and leave the added columns unused");
  }
}

void DeclareSums(const Fixpipe& fixpipe, Plan& plan) {
  const int64_t stripStride = fixpipe.srcStride * kSumRowBytes;
  const Repeat eachMatrix = {Matrices(fixpipe), fixpipe.batch.srcStride * kSumRowBytes};
  const uint32_t strips = fixpipe.columns / kResultColumns;
  const Repeat eachRow = {fixpipe.rows, fixpipe.srcRowStride * kSumRowBytes};
  plan.Read("src", fixpipe.src, {kSumRowBytes, eachRow, {strips, stripStride}, eachMatrix});
  plan.Read("src", fixpipe.src + strips * stripStride,
            {fixpipe.columns % kResultColumns * uint64_t{kSumBytes}, eachRow, eachMatrix});
}

// Converts one matrix into strips of 16 columns, which follow one another without gaps.
void ConvertStrips(const Fixpipe& fixpipe, const Machine& machine, Operand sums, std::byte* strips) {
  OutputStage stage = {.conversion = {fixpipe.dstType, fixpipe.srcType, ModeOf(fixpipe).rounding,
                                      fixpipe.saturate && BitsOf(fixpipe.dstType) < 32},
                       .relu = fixpipe.relu,
                       .scales = Scales(fixpipe.quantMode)};
  stage.columns.fill(Quantization::Decode(fixpipe.parameter, machine.arch));
  const uint64_t rowBytes = BytesOf(fixpipe.dstType, kResultColumns);
  const uint32_t rowsAtOnce = fixpipe.srcRowStride == 1 ? fixpipe.rows : 1;
  for (uint32_t first = 0; first < fixpipe.columns; first += kResultColumns) {
    if (IsPerColumn(fixpipe.quantMode)) {
      const uint64_t* words = machine.At<uint64_t>(fixpipe.parameters) + first;
      for (uint32_t i = 0; i < std::min(kResultColumns, fixpipe.columns - first); ++i) {
        stage.columns[i] = Quantization::Decode(words[i], machine.arch);
      }
    }
    for (int64_t row = 0; row < fixpipe.rows; row += rowsAtOnce, strips += rowsAtOnce * rowBytes) {
      stage.Run(strips, machine.At(sums + row * fixpipe.srcRowStride * kSumRowBytes), rowsAtOnce);
    }
    sums = sums + fixpipe.srcStride * kSumRowBytes;
  }
}

// Copies `count` groups of 8 elements, each of which lies within a strip.
template <size_t kGroupBytes>
void GatherGroups(std::byte* dst, const std::byte* row, size_t stripBytes, size_t first, size_t count) {
  for (size_t group = first; group < first + count; ++group, dst += kGroupBytes) {
    std::memcpy(dst, row + group / 2 * stripBytes + group % 2 * kGroupBytes, kGroupBytes);
  }
}

void StoreMatrix(const Fixpipe& fixpipe, Machine& machine, Operand dst, const std::byte* strips) {
  thread_local Scratch<std::byte> scratch;
  const Runs runs(fixpipe);
  const int64_t rowBytes = runs.element * kResultColumns;
  const int64_t stripBytes = rowBytes * fixpipe.rows;
  const auto gather = runs.element == 4 ? GatherGroups<32> : runs.element == 2 ? GatherGroups<16> : GatherGroups<8>;
  std::byte* run = scratch.Reserve(std::max<size_t>(stripBytes, runs.shape.bytes + rowBytes));
  for (int64_t index = 0; index < runs.shape.inner.count; ++index) {
    const std::byte* data = run;
    if (fixpipe.layout == Layout::Nd) {
      gather(run, strips + index * rowBytes, stripBytes, 0, CeilDiv(fixpipe.columns, 8));
    } else if (fixpipe.layout == Layout::Nz) {
      for (int64_t row = 0; row < fixpipe.rows; ++row) {
        gather(run + row * runs.width * runs.element, strips + row * rowBytes, stripBytes, index * runs.width / 8,
               runs.width / 8);
      }
    } else {
      if (index % kResultColumns == 0) {
        Transpose(BitsOf(fixpipe.dstType), run, fixpipe.rows * runs.element,
                  strips + index / kResultColumns * stripBytes, rowBytes, fixpipe.rows, kResultColumns);
      }
      data += index % kResultColumns * runs.shape.bytes;
    }
    Store(machine, (dst + index * runs.shape.inner.stride).address, data, runs.shape.bytes, fixpipe.atomic);
  }
  if (runs.tailBytes != 0) {
    Store(machine, (dst + runs.TailOffset()).address, strips + (fixpipe.columns / kResultColumns - 1) * stripBytes,
          runs.tailBytes, fixpipe.atomic);
  }
}

}  // namespace

void Fixpipe::Describe(Plan& plan) const {
  const Runs whole(*this);
  const uint64_t bytes = whole.shape.TotalBytes() + whole.tailBytes;
  plan.Transfer(kFixpipe, dstType, SpaceOf(src.address), SpaceOf(dst.address), bytes, whole.shape.FewestRuns());
  plan.work.bypassesL2 = bypassesL2;
  plan.work.destinations = split == kWhole ? 1 : 2;
  if (plan.arch == Arch::V2002) return plan.Unsupported("the 310P has no Fixpipe");
  if (rows == 0 || columns == 0 || Matrices(*this) == 0 || !CheckMode(*this, plan)) return;
  CheckLayout(*this, plan);
  CheckSplit(*this, plan);
  SetUnitFlag(plan, unitFlag);
  if (plan.HasError()) return;

  DeclareSums(*this, plan);
  if (IsPerColumn(quantMode)) {
    plan.RequireAligned("the quantisation tensor", parameters, kBlockBytes);
    plan.Read("the quantisation tensor", parameters, {columns * sizeof(uint64_t)});
  }
  ForEachHalf(*this, [&](const Fixpipe& half) {
    const Runs runs(half);
    PlanStore(plan, "dst", half.dst, runs.shape, atomic);
    PlanStore(plan, "dst", half.dst + runs.TailOffset(), {runs.tailBytes}, atomic);
  });
}

void Fixpipe::Execute(Machine& machine) const {
  if (rows == 0 || columns == 0) return;
  thread_local Scratch<std::byte> scratch;
  ForEachHalf(*this, [&](const Fixpipe& half) {
    std::byte* strips = scratch.Reserve(BytesOf(dstType, half.rows * RoundUp(half.columns, kResultColumns)));
    for (int64_t matrix = 0; matrix < Matrices(half); ++matrix) {
      ConvertStrips(half, machine, half.src + matrix * batch.srcStride * kSumRowBytes, strips);
      StoreMatrix(half, machine, half.dst + matrix * batch.dstStride * static_cast<int64_t>(BytesOf(dstType)), strips);
    }
  });
}

void ResetUnitFlags::Describe(Plan& plan) const {
  plan.Transfer(kResetUnitFlags, U64, Space::L1, Space::FixBuffer, 0, 0);
  plan.unitFlag = UnitFlag::Reset;
}

// The flags are the pipes' business, and memory stays as it is.
void ResetUnitFlags::Execute(Machine& /*machine*/) const {}

const Family Fixpipe::kFamily = SelfContainedFamilyOf<Fixpipe>();
const Family ResetUnitFlags::kFamily = SelfContainedFamilyOf<ResetUnitFlags>();

}  // namespace ascsim::cube
