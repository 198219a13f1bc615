// Where the parts of a product lie: in the kernel's tensors, and in the order of Iterate.
#pragma once

#include "ascendc/matmul/job.h"
#include "isa/cube/fixpipe.h"
#include "sim/matmul/sizes.h"

namespace ascsim::matmul {

inline const MatmulConfig& ConfigOf(const Job& job) { return job.kind->constants.cfg; }
inline bool IsSet(const Input& input) { return input.data.address != 0 || input.isScalar; }
inline bool IsLeft(Role role) { return role == kA || role == kScaleA; }
inline bool LoadsInBulk(const Job& job) { return ConfigOf(job).doMultiDataLoad || ConfigOf(job).doSpecialMDL; }
Arch ChipArch();
// 0 unless the kernel is mixed.
uint32_t VectorCoresInBlock();

// The values of doMTE2Preload.
inline constexpr uint32_t kPreloadsM = 1, kPreloadsN = 2;

// A block of C, and the part of K that is summed into it.
struct Tile {
  Span m, n, k;
};

int64_t CountTiles(const Job& job);
Tile TileAt(const Job& job, int64_t index);
inline Tile WholeOf(const Job& job) { return {{0, job.single.m}, {0, job.single.n}, {0, job.single.k}}; }
// True outside the triangle that the policy asks for.
bool IsSkipped(const Job& job, const Tile& tile);
// The half that one vector core gets under a splitting policy.
Tile ShareOf(const Job& job, Tile tile, uint32_t subBlock);

// An input as a matrix of rows, which L1 holds in columns of blocks. One of its axes is K, and the other, M or N, is
// called outer. Scales count in pairs, and a bias is a single row.
struct Format {
  Format() = default;
  Format(const Job& job, Role role);

  Span Rows(Span outer, Span k) const { return rowsRunAlongK ? outer : Shrunk(k); }
  Span Columns(Span outer, Span k) const { return rowsRunAlongK ? Shrunk(k) : outer; }
  int64_t Bytes(int64_t elements) const { return Pieces(elements * bits, 8); }
  int64_t RowsInL1(int64_t rows) const { return Padded(rows, rowMultiple); }
  int64_t BytesInL1(int64_t rows, int64_t columns) const {
    return RowsInL1(rows) * Bytes(Padded(columns, columnMultiple));
  }
  // In columns of blocks that have `rows` rows each.
  int64_t NzOffset(int64_t row, int64_t column, int64_t rows) const { return (column / c0 * rows + row) * Bytes(c0); }
  // The multiple of M or N that Mmad is given, so that its layout has room for whole transposed squares.
  int64_t OuterMultiple() const { return rowsRunAlongK ? kSide : columnMultiple; }

  bool operator==(const Format&) const = default;

  DataType type = DataType::U8;
  int64_t bits = 8;
  int64_t c0 = 1;           // The elements in a block.
  int64_t kPerElement = 1;  // 0 if it does not depend on K.
  int64_t rowMultiple = 1;
  int64_t columnMultiple = 1;
  bool rowsRunAlongK = false;
  bool isNz = false;
  bool isColumnMajor = false;  // The source must be transposed on its way to L1.
  int64_t stride = 0;          // In the source: the elements in a line, or if it is NZ, the rows in a column of blocks.

 private:
  Span Shrunk(Span k) const {
    return kPerElement == 0 ? Span{0, 1} : Span{k.begin / kPerElement, Pieces(k.size, kPerElement)};
  }
};

// The lines in which a packed input lies.
struct Lines {
  int64_t offset = 0;  // All in bytes.
  int64_t count = 1;
  int64_t bytes = 0;
  int64_t stride = 0;

  int64_t End() const { return offset + (count - 1) * stride + bytes; }
};
Lines LinesOfPacked(const Job& job, Role role);

// A destination of results.
struct Target {
  Output output;
  bool isLocal = false;  // It has the single core's shape, as in UB, even if it passes through GM.
  int64_t pitch = 0;     // In elements, if a batch layout overrides the shape.
  uint32_t subBlock = 0;
};

// How a tile lies in a target. Its lines are rows, columns, or columns of fractals.
struct Placement {
  Placement(const Job& job, const Target& target, const Tile& tile);

  cube::Fixpipe::Layout layout = cube::Fixpipe::Layout::Nd;
  int64_t columns = 0;  // With the padding that is written too.
  Lines lines;
};

// What a tile takes in a workspace, where tiles follow one another.
int64_t SequentialBytes(const Job& job, const Tile& tile);

// One product of a batch: the job with its inputs moved on, and the target likewise.
struct BatchItem {
  Job job;
  Target target;
};
inline int64_t ProductsPerRound(const Batch& batch) { return batch.a > batch.b ? batch.a : batch.b; }
// More than 1 if the batch is summed along G.
int64_t ProductsPerResult(const Job& job);
BatchItem ItemOfBatch(const Job& job, const Batch& batch, const Target& target, int64_t index);

}  // namespace ascsim::matmul
