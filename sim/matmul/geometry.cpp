#include "sim/matmul/geometry.h"

#include <algorithm>

#include "ascsim/core_state.h"
#include "sim/runtime/simulator.h"

namespace ascsim::matmul {
namespace {

int64_t CountParts(const Job& job) {
  return ConfigOf(job).isPartialOutput ? Pieces(job.single.k, job.tiling.baseK) : 1;
}

// The axes of a batch layout. Its matrices have `s` rows of `d` elements.
struct BatchAxes {
  int64_t Pitch() const {
    return layout == LayoutMode::BSNGD ? heads * d : layout == LayoutMode::SBNGD ? b * heads * d : 0;
  }

  // In elements. `whole` is the size of a matrix that lies in one piece.
  int64_t Offset(int64_t index, int64_t whole) const {
    if (layout == LayoutMode::BSNGD) return index / heads * s * heads * d + index % heads * d;
    return index * (layout == LayoutMode::SBNGD ? d : whole);
  }

  LayoutMode layout;
  int64_t b, s, heads, d;
};

}  // namespace

Arch ChipArch() { return CurrentChip().arch; }

uint32_t VectorCoresInBlock() {
  const KernelType type = ThisCore().kernelType;
  return type == KernelType::Mix1To2 ? 2 : type == KernelType::Mix1To1 ? 1 : 0;
}

int64_t CountTiles(const Job& job) {
  if (std::min({job.single.m, job.single.n, job.single.k}) <= 0) return 0;
  return Pieces(job.single.m, job.tiling.baseM) * Pieces(job.single.n, job.tiling.baseN) * CountParts(job);
}

// The fast axis is walked once for each step of the slow one, and within that, the step's blocks come first.
Tile TileAt(const Job& job, int64_t index) {
  const TCubeTiling& tiling = job.tiling;
  const MatmulConfig& config = ConfigOf(job);
  const bool mIsFast = config.scheduleType == ScheduleType::OUTER_PRODUCT && config.iterateOrder != IterateOrder::UNDEF
                           ? config.iterateOrder == IterateOrder::ORDER_M
                           : tiling.iterateOrder != 1;
  const int64_t blocksM = Pieces(job.single.m, tiling.baseM);
  const int64_t blocksN = Pieces(job.single.n, tiling.baseN);
  const int64_t step = mIsFast ? tiling.stepN : tiling.stepM;
  const int64_t perStep = step * (mIsFast ? blocksM : blocksN);
  const int64_t block = index / CountParts(job);
  const Span group = PieceOf(mIsFast ? blocksN : blocksM, step, block / perStep);
  const int64_t fast = block % perStep / group.size;
  const int64_t slow = group.begin + block % perStep % group.size;
  return {
      PieceOf(job.single.m, tiling.baseM, mIsFast ? fast : slow),
      PieceOf(job.single.n, tiling.baseN, mIsFast ? slow : fast),
      config.isPartialOutput ? PieceOf(job.single.k, tiling.baseK, index % CountParts(job)) : Span{0, job.single.k}};
}

bool IsSkipped(const Job& job, const Tile& tile) {
  const int64_t below = tile.m.begin / job.tiling.baseM - tile.n.begin / job.tiling.baseN;
  return (job.kind->policy == Policy::UpperTriangle && below > 0) ||
         (job.kind->policy == Policy::LowerTriangle && below < 0);
}

Tile ShareOf(const Job& job, Tile tile, uint32_t subBlock) {
  const Policy policy = job.kind->policy;
  if (policy != Policy::SplitM && policy != Policy::SplitN) return tile;
  Span& cut = policy == Policy::SplitM ? tile.m : tile.n;
  const int64_t first = std::min(cut.size, Padded(Pieces(cut.size, 2), policy == Policy::SplitM ? 1 : kSide));
  cut = subBlock == 0 ? Span{cut.begin, first} : Span{cut.begin + first, cut.size - first};
  return tile;
}

Format::Format(const Job& job, Role role) {
  const Input& input = job.inputs[role];
  const MatrixType& declared = job.kind->inputs[role];
  const bool inL1 = SpaceOf(input.data.address) == Space::L1;
  const bool storedAlongK = (IsLeft(role) != input.transposed) != (declared.format == CubeFormat::COLUMN_MAJOR);
  type = declared.type;
  bits = BitsOf(type);
  columnMultiple = c0 = kBlockBits / bits;
  isNz = declared.format == CubeFormat::NZ || inL1;
  if (role == kA || role == kB) {
    rowsRunAlongK = storedAlongK;
    kPerElement = role == kB && job.kind->isSparse ? 2 : 1;
    rowMultiple = rowsRunAlongK ? kSide : std::max(kSide, c0);
    columnMultiple = rowsRunAlongK ? c0 : rowMultiple;
    if (job.kind->isScaled) (rowsRunAlongK ? columnMultiple : rowMultiple) = kScaledK;
  } else if (role == kSparseIndex) {
    // Each byte has the positions of four kept values, out of eight.
    rowsRunAlongK = true;
    columnMultiple = c0 = kPerElement = 8;
    rowMultiple = kSide;
  } else if (role == kScaleA || role == kScaleB) {
    kPerElement = kScaledK;
    isColumnMajor = storedAlongK && !isNz;
  } else {
    kPerElement = 0;
    columnMultiple = 2 * kSide;
  }

  const bool hasOwnShape = input.isPacked || (inL1 && !(LoadsInBulk(job) && ChipArch() == Arch::V3510));
  const Span outer = {0,
                      IsLeft(role) ? (hasOwnShape ? job.single.m : job.orgM) : (hasOwnShape ? job.single.n : job.orgN)};
  const Span k = {0, hasOwnShape ? job.single.k : IsLeft(role) ? job.orgKa : job.orgKb};
  if (isNz) {
    stride = Padded(Rows(outer, k).size, inL1 ? rowMultiple : std::min(rowMultiple, kSide));
  } else {
    stride = (isColumnMajor ? Rows(outer, k) : Columns(outer, k)).size;
    if (input.isPacked) stride = Padded(stride, c0);
    if (input.pitch != 0) stride = input.pitch;
  }
}

Lines LinesOfPacked(const Job& job, Role role) {
  const Format format(job, role);
  const Tile whole = WholeOf(job);
  const Span outer = IsLeft(role) ? whole.m : whole.n;
  int64_t rows = format.Rows(outer, whole.k).size;
  int64_t columns = format.Columns(outer, whole.k).size;
  if (format.isNz)
    return {0, Pieces(columns, format.c0), format.Bytes(rows * format.c0), format.Bytes(format.stride * format.c0)};
  if (format.isColumnMajor) std::swap(rows, columns);
  return {0, rows, format.Bytes(columns), format.Bytes(format.stride)};
}

Placement::Placement(const Job& job, const Target& target, const Tile& tile) : columns(tile.n.size) {
  using Layout = cube::Fixpipe::Layout;
  const MatrixType& c = job.kind->c;
  const auto element = static_cast<int64_t>(BytesOf(c.type));
  const bool alone = target.output.isSequential;
  const int64_t row = alone ? 0 : tile.m.begin;
  const int64_t column = alone ? 0 : tile.n.begin;
  int64_t height = alone ? tile.m.size : target.isLocal ? job.single.m : job.orgM;
  int64_t width = alone ? tile.n.size : target.isLocal ? job.single.n : job.orgKc != 0 ? job.orgKc : job.orgN;
  if (c.format == CubeFormat::NZ) {
    const int64_t c0 = ConfigOf(job).isEnableChannelSplit ? kSide / 2 : element == 1 ? 2 * kSide : kSide;
    if (target.isLocal) height = Padded(height, kSide);
    layout = Layout::Nz;
    columns = Padded(columns, std::min(c0, kSide));
    lines = {(column * height + row * c0) * element, Pieces(columns, c0), tile.m.size * c0 * element,
             height * c0 * element};
  } else if (c.format == CubeFormat::COLUMN_MAJOR) {
    layout = Layout::Dn;
    lines = {(column * height + row) * element, columns, tile.m.size * element, height * element};
  } else {
    if (c.format == CubeFormat::ND_ALIGN) {
      columns = Padded(columns, kBlockBytes / element);
      width = Padded(width, kBlockBytes / element);
    }
    if (target.pitch != 0) width = target.pitch;
    lines = {(row * width + column) * element, tile.m.size, columns * element, width * element};
  }
}

int64_t SequentialBytes(const Job& job, const Tile& tile) {
  const Lines lines = Placement(job, {.output = {.isSequential = true}, .isLocal = true}, tile).lines;
  return Padded(lines.count * lines.stride, kBlockBytes);
}

int64_t ProductsPerResult(const Job& job) {
  const TCubeTiling& t = job.tiling;
  const bool sums = job.kind->c.layout != LayoutMode::NORMAL && t.CLayoutInfoG == 1;
  return sums ? std::max({t.ALayoutInfoG, t.BLayoutInfoG, 1}) : 1;
}

BatchItem ItemOfBatch(const Job& job, const Batch& batch, const Target& target, int64_t index) {
  const TCubeTiling& t = job.tiling;
  const Kind& kind = *job.kind;
  const int64_t products = ProductsPerRound(batch);
  BatchItem item = {job, target};
  const auto move = [&](Role role, const BatchAxes& axes, int64_t count, int64_t stride) {
    Input& input = item.job.inputs[role];
    const Format format(job, role);
    const Span outer = role == kA ? WholeOf(job).m : WholeOf(job).n;
    const int64_t rows = format.Rows(outer, WholeOf(job).k).size;
    const int64_t columns = format.Columns(outer, WholeOf(job).k).size;
    const int64_t whole = format.isNz ? format.stride * Padded(columns, format.c0) : rows * format.stride;
    const int64_t matrix = index / (products / count);
    if (input.isScalar) return;
    input.data = input.data + format.Bytes(stride != 0 ? matrix * stride : axes.Offset(matrix, whole));
    input.pitch = axes.Pitch();
  };
  const auto heads = [](int64_t n, int64_t g) { return std::max<int64_t>(1, n * g); };
  move(kA,
       {kind.inputs[kA].layout, t.ALayoutInfoB, t.ALayoutInfoS, heads(t.ALayoutInfoN, t.ALayoutInfoG), t.ALayoutInfoD},
       batch.a, batch.strideA);
  move(kB,
       {kind.inputs[kB].layout, t.BLayoutInfoB, t.BLayoutInfoS, heads(t.BLayoutInfoN, t.BLayoutInfoG), t.BLayoutInfoD},
       batch.b, batch.strideB);

  const int64_t result = index / ProductsPerResult(job);
  Input& bias = item.job.inputs[kBias];
  if (IsSet(bias) && ConfigOf(job).isBiasBatch) bias.data = bias.data + Format(job, kBias).Bytes(result * job.single.n);

  BatchAxes c = {kind.c.layout, t.CLayoutInfoB, t.CLayoutInfoS1, heads(t.CLayoutInfoN, t.CLayoutInfoG),
                 t.CLayoutInfoS2};
  if (target.isLocal) c = {c.layout, 1, job.single.m, products / ProductsPerResult(job), job.single.n};
  if (target.output.isSequential) c.layout = LayoutMode::NORMAL;
  // Each matrix of C has the single core's shape.
  item.target = {target.output, true, c.Pitch(), target.subBlock};
  item.target.output.isSequential = false;
  const Lines lines = Placement(job, item.target, WholeOf(job)).lines;
  const auto element = static_cast<int64_t>(BytesOf(kind.c.type));
  item.target.output.data = target.output.data + c.Offset(result, lines.count * lines.stride / element) * element;
  return item;
}

}  // namespace ascsim::matmul
