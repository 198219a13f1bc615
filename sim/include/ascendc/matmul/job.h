// What a Matmul object hands to the library, which turns it into instructions.
#pragma once

#include <cstdint>

#include "ascendc/matmul/config.h"
#include "ascendc/matmul/cube_tiling.h"
#include "isa/data_type.h"
#include "isa/hardware.h"

namespace AscendC {

struct MatrixOffset {
  int32_t offset;
  int32_t row, col;
  int32_t height, width;
};

// What a callback learns about the block of results that it is to copy out.
struct DataCopyOutParams {
  uint16_t cBurstNum;
  uint16_t burstLen;
  uint16_t srcStride;
  uint32_t dstStride;
  uint16_t oriNSize;
  bool enUnitFlag;
  uint64_t quantScalar;
  uint64_t cbufWorkspaceAddr;
};

}  // namespace AscendC

namespace ascsim::matmul {

enum class Policy : uint8_t { Whole, NBuffer33, UpperTriangle, LowerTriangle, SplitM, SplitN };

// The matrices and vectors that a product reads.
enum Role : uint8_t { kA, kB, kScaleA, kScaleB, kSparseIndex, kBias, kQuantVector, kRoleCount };

struct MatrixType {
  DataType type = DataType::U8;
  CubeFormat format = CubeFormat::ND;
  LayoutMode layout = LayoutMode::NONE;
  bool mayTranspose = false;
  bool isInL1 = false;
};

struct Input {
  Operand data;  // At address 0 until it is set.
  bool transposed = false;
  bool bypassesL2 = false;
  // In GM or UB with the single core's shape, and not cut from the original matrix. Rows are padded to 32 B.
  bool isPacked = false;
  int64_t pitch = 0;      // In elements, if a batch layout overrides the original shape.
  uint32_t version = 0;   // Changes whenever what L1 holds of it must not be used again.
  bool isScalar = false;  // Every element has these bits.
  uint64_t scalar = 0;
};

// The kernel's own copies, behind plain signatures.
using CopyIn = void (*)(Operand l1, Address gm, int row, int column, int rows, int columns, uint64_t info,
                        uint64_t data);
using CopyOut = void (*)(Address gm, Operand sums, const void* params, uint64_t info, uint64_t data);

// What the template arguments decide.
struct Kind {
  MatrixType inputs[kRoleCount];
  MatrixType c;
  bool cIsInGm = true;
  bool isScaled = false;
  bool isSparse = false;
  bool isServed = false;
  bool isDualMaster = false;  // The cube core runs the kernel too, and does not wait for requests.
  bool isShared = false;      // Both vector cores ask for one and the same product.
  Policy policy = Policy::Whole;
  MatmulApiStaticTiling constants;
  CopyIn copyIn[2] = {};
  CopyOut copyOut = nullptr;
};

struct Extents {
  int64_t m = 0, n = 0, k = 0;
};

// Those that a config can leave out.
enum Setter : uint8_t { kSetOrgShape = 1, kSetTail = 2, kSetSelfDefineData = 4 };

// Everything that the setters change.
struct Job {
  const Kind* kind = nullptr;
  TCubeTiling tiling;
  Extents single;
  int64_t orgM = 0, orgN = 0, orgKa = 0, orgKb = 0, orgKc = 0;
  Input inputs[kRoleCount];
  uint64_t quantScalar = 0;
  bool hasQuantScalar = false;
  bool hf32 = false;
  bool hf32TransMode = false;  // As SetHF32TransMode takes it.
  uint8_t subBlock = 0;
  uint8_t changedBy = 0;  // Setters.
  uint64_t userInfo = 0;
  uint64_t userData = 0;
  Operand workspace;
};

struct Output {
  Operand data;
  uint8_t atomic = 0;
  bool isSequential = false;
  bool bypassesL2 = false;
};

struct Batch {
  uint32_t a = 0, b = 0;  // Matrices of each operand in one round.
  uint32_t rounds = 1;
  uint32_t strideA = 0, strideB = 0, strideC = 0;
  bool isNBatch = false;
};

enum class Call : uint8_t {
  Iterate,
  GetTensorC,
  WaitGetTensorC,
  IterateAll,
  IterateBatch,
  GetBatchTensorC,
  Wait,
  End,
};

struct Command {
  Call call;
  bool isSync = true;
  Output output = {};
  bool accumulates = false;
  bool willWait = false;  // The kernel will call WaitIterateAll or WaitIterateBatch for it.
  bool isFake = false;
  Batch batch = {};
};

class Driver;

struct Object {
  Job job;
  Driver* driver = nullptr;
  bool restarts = true;  // The next Iterate begins with the first block.
};

}  // namespace ascsim::matmul

namespace ascsim::rt {

// `tiling` is null if it is all constant.
void InitMatmul(matmul::Object& object, const TCubeTiling* tiling);
void DestroyMatmul(matmul::Object& object);

// These carry out a command on the cube core itself, or ask it to from a vector core. The compiler plugin tells from
// their names which cores a kernel needs. They return 1 while Iterate has blocks left, or the address of a result.
uint64_t IssueOnCube(matmul::Object& object, const matmul::Command& command);
uint64_t CrossCoreRequest(matmul::Object& object, const matmul::Command& command);

// Makes the cube core serve its vector cores until they have all left.
void IssueOnCubeWhenAsked(matmul::Object* const* objects, uint32_t count);
void CrossCoreJoin(matmul::Object* const* objects, uint32_t count);
void CrossCoreLeave();

}  // namespace ascsim::rt
