#include "isa/cube/load_3d.h"

#include <bit>

#include "isa/cube/fill.h"
#include "isa/cube/fractal_move.h"
#include "isa/cube/image_to_column.h"
#include "isa/cube/scratch.h"

namespace ascsim::cube {
namespace {

const Opcode kLoad3d("LoadData (3D)", "dma");

// The cut is gathered as whole squares, and then moved like any matrix of fractals.
struct ImageLoad {
  ImageLoad(Operand to, const Convolution& from, const ImageToColumn& cut, bool transposes)
      : dst(to),
        source(from),
        matrix(cut),
        transposed(transposes || SpaceOf(to.address) == Space::L0B),
        square(transposed ? from.type : DataType::F16),
        rows(RoundUp(cut.FractalRows(), square.high)),
        columns(RoundUp(cut.FractalColumns(), square.wide)) {}

  uint32_t ResultRows() const { return transposed ? columns / square.wide * square.high : rows; }
  uint32_t ResultColumns() const { return transposed ? rows / square.high * square.wide : columns; }
  FractalMove Move() const { return FractalMove::OfMatrix(source.type, rows, columns, layout, {1, rows}, transposed); }

  void Price(Plan& plan) const {
    plan.Transfer(kLoad3d, source.type, SpaceOf(source.src.address), SpaceOf(dst.address),
                  uint64_t{rows} * columns * kFractalBytes, columns);
  }
  void Declare(Plan& plan) const {
    if (plan.HasError()) return;
    // The cut is walked piece by piece, so refuse one that no L0 could hold before walking it.
    if (!plan.RequireRange("the number of fractals", int64_t{rows} * columns, 0, 1024)) return;
    matrix.DeclareReads(plan);
    plan.Write("dst", dst, Move().DstShape());
  }
  void Run(Machine& machine) const {
    thread_local Scratch<std::byte> scratch;
    const uint64_t bytes = uint64_t{rows} * columns * kFractalBytes;
    std::byte* gathered = scratch.Reserve(bytes);
    FillWith(source.type, source.padValue, gathered, bytes);
    matrix.Gather(machine, gathered, int64_t{rows} * kFractalBytes);
    Move().Run(machine.At(dst), gathered);
  }

  Operand dst;
  const Convolution& source;
  ImageToColumn matrix;
  bool transposed;
  Square square;
  uint32_t rows, columns;
  FractalMove::Layout layout = {};
};

bool IsEmpty(const Load3d& load) {
  const Convolution& source = load.source;
  return source.map.height == 0 || source.map.width == 0 || source.window.height == 0 || source.window.width == 0 ||
         load.channels == 0 || load.mExtension == 0 || load.kExtension == 0 || load.repeat.times == 0;
}

ImageLoad Lower(const Load3d& load, Arch arch) {
  const ImageToColumn::Cut cut = {load.mStart, load.kStart, IsEmpty(load) ? 0 : load.mExtension, load.kExtension,
                                  load.repeat};
  ImageLoad lowered(load.dst, load.source, {load.source, load.channels, cut}, load.transposed);
  if (arch != Arch::V3510 && SpaceOf(load.dst.address) == Space::L0A) {
    lowered.layout = {lowered.ResultColumns(), 1};
  } else {
    lowered.layout = {1, load.repeat.dstStride != 0 ? load.repeat.dstStride : lowered.ResultRows()};
  }
  return lowered;
}

ImageLoad Lower(const Load3dLine& load) {
  const Convolution& source = load.source;
  const int64_t c0 = FractalColumns(source.type);
  const int64_t channels = load.smallChannels != 0 ? c0 / 4 : (int64_t{load.c1Index} + load.repeatTimes) * c0;
  const int64_t down = (load.top + source.map.padTop) / std::max<int>(source.window.strideH, 1);
  const int64_t across = (load.left + source.map.padLeft) / std::max<int>(source.window.strideW, 1);
  const int64_t point =
      (load.c1Index * source.window.height + load.windowRow) * source.window.width + load.windowColumn;
  const ImageToColumn::Cut cut = {.mStart = down * ImageToColumn::PositionsAcross(source) + across,
                                  .kStart = point * std::min(channels, c0),
                                  .rows = kFractalRows,
                                  .columns = c0,
                                  .repeat = {.stride = 1, .times = load.repeatTimes, .alongK = load.alongM == 0}};
  ImageLoad lowered(load.dst, source, {source, static_cast<uint32_t>(channels), cut}, false);
  lowered.layout = {load.jumpStride, load.jumpStride};
  return lowered;
}

void CheckConvolution(Plan& plan, Operand dst, const Convolution& source) {
  if (!RequireLoadOperands(plan, dst, source.src, source.type, false)) return;
  plan.RequireRange("l1H", source.map.height, 1, INT16_MAX);
  plan.RequireRange("l1W", source.map.width, 1, INT16_MAX);
  plan.RequireRange("filterH", source.window.height, 1, 511);
  plan.RequireRange("filterW", source.window.width, 1, 511);
  plan.RequireRange("strideH", source.window.strideH, 0, 63);
  plan.RequireRange("strideW", source.window.strideW, 0, 63);
  if (source.boundary != 0) plan.RequireRange("the boundary in bytes", source.boundary, 1024, INT32_MAX);
  if (ImageToColumn::PositionsDown(source) < 1 || ImageToColumn::PositionsAcross(source) < 1) {
    plan.Report(FindingKind::BadParameter, "the {} x {} filter does not fit the padded {} x {} feature map",
                source.window.height, source.window.width, source.map.height, source.map.width);
  }
}

void RequireWholeFractals(Plan& plan, int64_t kStart, DataType type) {
  if (kStart % FractalColumns(type) == 0) return;
  plan.Report(FindingKind::BadParameter, "the load starts at column {}, which is not a multiple of {}", kStart,
              FractalColumns(type));
}

}  // namespace

void Load3d::Describe(Plan& plan) const {
  const ImageLoad load = Lower(*this, plan.arch);
  load.Price(plan);
  if (IsEmpty(*this)) return;
  CheckConvolution(plan, dst, source);
  RequireWholeFractals(plan, kStart, source.type);
  plan.RequireRange("repeatMode", repeat.alongK, 0, 1);
  if (const uint32_t odd = channels % FractalColumns(source.type); odd != 0 && (odd < 4 || !std::has_single_bit(odd))) {
    plan.Report(FindingKind::BadParameter, "channelSize is {}, which leaves {} channels beyond a multiple of {}",
                channels, odd, FractalColumns(source.type));
    plan.Suggest("pad the channels so that none, 4, 8, 16 or 32 are left");
  }
  if (load.transposed && BitsOf(source.type) < 16 && plan.arch == Arch::V2201) {
    plan.Report(FindingKind::BadParameter, "this chip cannot transpose {} elements in a 3D load", NameOf(source.type));
    plan.Suggest("use LoadDataWithTranspose; a 3D load into L0B always transposes");
  }
  load.Declare(plan);
}

void Load3dLine::Describe(Plan& plan) const {
  const ImageLoad load = Lower(*this);
  load.Price(plan);
  if (plan.arch != Arch::V2002) return plan.Unsupported("LoadData with LoadData3DParamsV1 needs a 310P");
  if (load.transposed && BitsOf(source.type) != 16) {
    return plan.Unsupported("LoadData3DParamsV1 into L0B is simulated only for 16-bit elements");
  }
  CheckConvolution(plan, dst, source);
  plan.RequireRange("leftTopH", top, -source.map.padTop, INT16_MAX);
  plan.RequireRange("leftTopW", left, -source.map.padLeft, INT16_MAX);
  plan.RequireRange("jumpStride", jumpStride, 1, 127);
  plan.RequireRange("repeatMode", alongM, 0, 1);
  plan.RequireRange("repeatTime", repeatTimes, 1, 255);
  plan.RequireRange("cSize", smallChannels, 0, 1);
  if (smallChannels != 0) {
    RequireWholeFractals(plan, (windowRow * source.window.width + windowColumn) * FractalColumns(source.type) / 4,
                         source.type);
  }
  load.Declare(plan);
}

void Load3d::Execute(Machine& machine) const {
  if (!IsEmpty(*this)) Lower(*this, machine.arch).Run(machine);
}
void Load3dLine::Execute(Machine& machine) const { Lower(*this).Run(machine); }

const Family Load3d::kFamily = SelfContainedFamilyOf<Load3d>();
const Family Load3dLine::kFamily = SelfContainedFamilyOf<Load3dLine>();

}  // namespace ascsim::cube
