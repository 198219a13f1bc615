#include "isa/cube/load_2d.h"

#include <cstdlib>

#include "isa/cube/fractal_move.h"

namespace ascsim::cube {
namespace {

const Opcode kLoadData("LoadData", "dma");
const Opcode kLoadTransposed("LoadDataWithTranspose", "dma");
const Opcode kLoadScales("LoadData (MX scales)", "dma");
const Opcode kLoadSparse("LoadDataWithSparse", "dma");

constexpr int64_t kMaxSteps = 255;

// A move with its operands: `src` is at the first fractal that is read.
struct Load {
  Load(Operand to, Operand from, int64_t firstFractal, const FractalMove& grid)
      : dst(to), src(from + firstFractal * grid.fractalBytes), move(grid) {}

  void Price(Plan& plan, const Opcode& opcode) const {
    const Shape read = move.SrcShape();
    plan.Transfer(opcode, move.type, SpaceOf(src.address), SpaceOf(dst.address), read.TotalBytes(), read.FewestRuns());
  }
  void Declare(Plan& plan, const char* role = "src") const {
    plan.Read(role, src, move.SrcShape());
    plan.Write("dst", dst, move.DstShape());
  }
  void Run(Machine& machine) const { move.Run(machine.At(dst), machine.At(src)); }

  Operand dst, src;
  FractalMove move;
};

int64_t Signed(int64_t stride, bool descending) { return descending ? -stride : stride; }

Load Lower(const Load2d& load) {
  const FractalMove::Axis line = {load.repeatTimes, load.dstGap + 1, Signed(load.srcStride, load.descending)};
  return {load.dst, load.src, load.startIndex, {.type = load.type, .transposed = load.transposed, .inner = line}};
}

Load Lower(const LoadRectangle& load) {
  return {load.dst, load.src, load.kStartPosition * std::abs(int64_t{load.srcStride}) + load.mStartPosition,
          FractalMove::OfMatrix(load.type, load.mStep, load.kStep, {1, load.dstStride}, {1, load.srcStride},
                                load.transposed)};
}

Load Lower(const LoadTransposed& load) {
  const uint32_t fractals = Square(load.type).Fractals();
  const int64_t unit = load.countsFractals ? 1 : fractals;
  return {load.dst,
          load.src,
          load.startIndex * unit,
          {.type = load.type,
           .transposed = true,
           .square = {fractals, load.dstFracGap + 1, load.srcFracGap + 1},
           .inner = {load.repeatTimes, load.dstGap + 1, Signed(load.srcStride * unit, load.descending)}}};
}

Load Lower(const LoadScales& load) {
  return {load.dst,
          load.src,
          int64_t{load.xStartPosition} * load.srcStride + load.yStartPosition,
          {.type = DataType::F8E8M0,
           .inner = {load.yStep, 1, 1},
           .outer = {load.xStep, load.dstStride, load.srcStride},
           .fractalBytes = kBlockBytes}};
}

Load LowerValues(const LoadSparse& load) {
  return {load.dst, load.src, load.startIndex, {.type = DataType::I8, .inner = {load.repeatTimes, 1, 1}}};
}

Load LowerIndices(const LoadSparse& load) {
  return {SparseIndicesOf(load.dst),
          load.indices,
          load.startIndex,
          {.type = DataType::U8, .inner = {load.repeatTimes, 1, 1}, .fractalBytes = kFractalBytes / 4}};
}

void RequireTransposableSource(Plan& plan, Operand src) {
  if (SpaceOf(src.address) != Space::Gm) return;
  plan.Report(FindingKind::BadParameter, "ifTranspose is set, but a load from GM cannot transpose");
  plan.Suggest("load into L1 as it is, and transpose from there");
}

void RequireWholeSquares(Plan& plan, const char* parameter, uint32_t steps, uint32_t multiple, DataType type) {
  if (steps % multiple == 0) return;
  plan.Report(FindingKind::BadParameter, "{} is {}, but must be a multiple of {} to transpose {} elements", parameter,
              steps, multiple, NameOf(type));
}

}  // namespace

void Load2d::Describe(Plan& plan) const {
  const Load load = Lower(*this);
  load.Price(plan, kLoadData);
  plan.work.bypassesL2 = bypassesL2;
  if (!RequireLoadOperands(plan, dst, src, type, true)) return;
  plan.RequireRange("repeatTimes", repeatTimes, 0, kMaxSteps);
  if (transposed) RequireTransposableSource(plan, src);
  if (transposed && type == DataType::I4 && plan.arch == Arch::V2002) {
    plan.Unsupported("LoadData with ifTranspose on int4 elements is not simulated");
  } else if (transposed && BitsOf(type) != 16) {
    plan.Report(FindingKind::BadParameter, "ifTranspose needs 16-bit elements, but these are {}", NameOf(type));
    plan.Suggest("use LoadDataWithTranspose");
  }
  load.Declare(plan);
}

void LoadRectangle::Describe(Plan& plan) const {
  const Load load = Lower(*this);
  load.Price(plan, kLoadData);
  plan.work.bypassesL2 = bypassesL2;
  if (plan.arch != Arch::V3510) return plan.Unsupported("LoadData with LoadData2DParamsV2 needs a 950");
  if (!RequireLoadOperands(plan, dst, src, type, true)) return;
  plan.RequireRange("mStep", mStep, 0, kMaxSteps);
  plan.RequireRange("kStep", kStep, 0, kMaxSteps);
  if (transposed) {
    RequireTransposableSource(plan, src);
    RequireWholeSquares(plan, "mStep", mStep, Square(type).high, type);
    RequireWholeSquares(plan, "kStep", kStep, Square(type).wide, type);
  }
  load.Declare(plan);
}

void LoadTransposed::Describe(Plan& plan) const {
  const Load load = Lower(*this);
  load.Price(plan, kLoadTransposed);
  if (plan.arch == Arch::V2002) return plan.Unsupported("the 310P has no LoadDataWithTranspose");
  if (countsFractals && plan.arch != Arch::V3510) return plan.Unsupported("LoadData2dTransposeParamsV2 needs a 950");
  if (countsFractals && BitsOf(type) == 32) {
    return plan.Unsupported("LoadData2dTransposeParamsV2 on 32-bit elements is not simulated");
  }
  if (!RequireLoadOperands(plan, dst, src, type, false)) return;
  if (plan.arch == Arch::V3510 || BitsOf(type) == 4) plan.RequireSpace("dst", dst, Space::L0B);
  plan.RequireRange("repeatTimes", repeatTimes, 0, kMaxSteps);
  load.Declare(plan);
}

void LoadScales::Describe(Plan& plan) const {
  const Load load = Lower(*this);
  load.Price(plan, kLoadScales);
  plan.RequireSpace("srcMx", src, Space::L1);
  plan.RequireAligned("srcMx", src, kBlockBytes);
  plan.RequireAligned("dst", dst, kBlockBytes);
  plan.RequireRange("xStep", xStep, 0, kMaxSteps);
  plan.RequireRange("yStep", yStep, 0, kMaxSteps);
  load.Declare(plan, "srcMx");
}

void LoadSparse::Describe(Plan& plan) const {
  const Load values = LowerValues(*this);
  const Load positions = LowerIndices(*this);
  values.Price(plan, kLoadSparse);
  plan.work.bytes += positions.move.SrcShape().TotalBytes();
  if (plan.arch != Arch::V2201) return plan.Unsupported("LoadDataWithSparse needs a 910B");
  if (!RequireLoadOperands(plan, dst, src, DataType::I8, false)) return;
  plan.RequireSpace("dst", dst, Space::L0B);
  plan.RequireSpace("idx", indices, Space::L1);
  plan.RequireAligned("idx", indices, kBlockBytes);
  plan.RequireRange("repeatTimes", repeatTimes, 0, kMaxSteps);
  if (transposed) plan.Report(FindingKind::BadParameter, "ifTranspose is set, but a sparse load cannot transpose");
  values.Declare(plan);
  positions.Declare(plan, "idx");
}

void Load2d::Execute(Machine& machine) const { Lower(*this).Run(machine); }
void LoadRectangle::Execute(Machine& machine) const { Lower(*this).Run(machine); }
void LoadTransposed::Execute(Machine& machine) const { Lower(*this).Run(machine); }
void LoadScales::Execute(Machine& machine) const { Lower(*this).Run(machine); }
void LoadSparse::Execute(Machine& machine) const {
  LowerValues(*this).Run(machine);
  LowerIndices(*this).Run(machine);
}

const Family Load2d::kFamily = SelfContainedFamilyOf<Load2d>();
const Family LoadRectangle::kFamily = SelfContainedFamilyOf<LoadRectangle>();
const Family LoadTransposed::kFamily = SelfContainedFamilyOf<LoadTransposed>();
const Family LoadScales::kFamily = SelfContainedFamilyOf<LoadScales>();
const Family LoadSparse::kFamily = SelfContainedFamilyOf<LoadSparse>();

}  // namespace ascsim::cube
