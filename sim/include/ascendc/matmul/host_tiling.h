// The host's classes that choose a TCubeTiling. Their setters return 0, or -1 for a value that cannot be.
#pragma once

#include <cstdint>

#include "ascendc/matmul/cube_tiling.h"
#include "tiling/platform/platform_ascendc.h"

#pragma GCC visibility push(default)

namespace matmul_tiling {

enum class DataType : int32_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8 = 34,
  DT_FLOAT8_E4M3FN = 35,
  DT_FLOAT8_E5M2 = 36,
  DT_FLOAT4_E2M1 = 37,
  DT_FLOAT8_E8M0 = 38,
  DT_FLOAT4_E1M2 = 39,
  DT_MAX = 40,
};

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  SPM,
  TSCM,
  MAX,
  LCM = VECCALC,
  SHM = SPM
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t mmConfigType = 1, bool enableL1CacheUB = false,
                     ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse traverse = MatrixTraverse::NOSET, bool enVecND2NZ = false)
      : mmConfigType(mmConfigType),
        enableL1CacheUB(enableL1CacheUB),
        scheduleType(scheduleType),
        traverse(traverse),
        enVecND2NZ(enVecND2NZ) {}

  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

}  // namespace matmul_tiling

namespace ascsim::matmul {

// All that the setters collect. Sizes that are not positive are left to the algorithm.
struct TilingWishes {
  struct Sizes {
    int32_t m = -1, n = -1, k = -1;
  };
  struct Matrix {
    matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
    matmul_tiling::CubeFormat format = matmul_tiling::CubeFormat::ND;
    matmul_tiling::DataType type = matmul_tiling::DataType::DT_FLOAT16;
    bool transposed = false;
  };

  Matrix a, b, c;
  Sizes shape, single, minSingle, maxSingle, singleMultiple, base, minBase, maxBase;
  int32_t cores = 1;
  int64_t l1 = -1, l0A = -1, l0B = -1, l0C = -1, ub = -1;
  bool cutsK = false;
  bool isScaled = false;
  bool isSparse = false;
  bool hasQuantVector = false;
  TCubeTiling given;  // The fields that go into the result as they are.
};

// Returns false, and says why on stderr, if no tiling meets the wishes.
bool ChooseTiling(const TilingWishes& wishes, TCubeTiling& tiling);

}  // namespace ascsim::matmul

namespace matmul_tiling {

class MatmulApiTilingBase {
 public:
  MatmulApiTilingBase() = default;
  // There is one platform: the simulated chip.
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& /*platform*/) {}
  explicit MatmulApiTilingBase(const PlatformInfo& platform);

  int32_t SetAType(TPosition position, CubeFormat format, DataType type, bool transposed = false);
  int32_t SetBType(TPosition position, CubeFormat format, DataType type, bool transposed = false);
  int32_t SetCType(TPosition position, CubeFormat format, DataType type);
  // Room is kept for the widest bias, and for scales, wherever they lie.
  int32_t SetBiasType(TPosition position, CubeFormat format, DataType type);
  int32_t SetScaleAType(TPosition position, CubeFormat format, bool transposed = false);
  int32_t SetScaleBType(TPosition position, CubeFormat format, bool transposed = true);
  int32_t SetDequantType(DequantType type);
  int32_t SetMadType(MatrixMadType type);
  int32_t SetSparse(bool isSparse = false);
  int32_t EnableBias(bool hasBias = false);
  int32_t SetBias(bool hasBias = false) { return EnableBias(hasBias); }

  int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);
  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch);

  int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
  int32_t SetSplitRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1,
                        int32_t minK = -1);
  int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0C = -1, int32_t ub = -1, int32_t biasTable = -1);
  int32_t SetTraverse(MatrixTraverse traverse);
  // The vendor reserves this call.
  int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
  // One algorithm serves every template and schedule, so only the traversal counts.
  void SetMatmulConfigParams(const MatmulConfigParams& params);
  void SetMatmulConfigParams(int32_t mmConfigType = 1, bool enableL1CacheUB = false,
                             ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverse = MatrixTraverse::NOSET, bool enVecND2NZ = false) {
    SetMatmulConfigParams(MatmulConfigParams(mmConfigType, enableL1CacheUB, scheduleType, traverse, enVecND2NZ));
  }
  // L1 has no banks here, so there is nothing to gain.
  bool EnableL1BankConflictOptimise() const { return false; }

  int64_t GetTiling(TCubeTiling& tiling);
  int32_t GetBaseM() const { return chosen_.baseM; }
  int32_t GetBaseN() const { return chosen_.baseN; }
  int32_t GetBaseK() const { return chosen_.baseK; }

 protected:
  int32_t GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN) const;

  ascsim::matmul::TilingWishes wishes_;
  TCubeTiling chosen_;
};

class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::GetCoreNum;
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t cores);
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1);
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1,
                         int32_t minK = -1);
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k);
  void EnableMultiCoreSplitK(bool enabled) { wishes_.cutsK = enabled; }
  void SetSplitK(bool enabled) { EnableMultiCoreSplitK(enabled); }
  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const;
};

class BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN, int32_t& batchCoresM,
                     int32_t& batchCoresN) const {
    batchCoresM = batchCoresN = 1;
    return MatmulApiTilingBase::GetCoreNum(cores, alongM, alongN);
  }
};

}  // namespace matmul_tiling

// The room that a Matmul object with this tiling takes.
inline int32_t MatmulGetTmpBufSize(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  sizes = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
  return 0;
}
inline constexpr auto& MatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize;
inline constexpr auto& MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize;
inline constexpr auto& BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize;
inline constexpr auto& BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize;

#pragma GCC visibility pop
