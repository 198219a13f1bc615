#include "ascendc/matmul/host_tiling.h"

#include <algorithm>
#include <tuple>

#include "isa/hardware.h"

namespace matmul_tiling {
namespace {

int32_t StatusOfSetter(bool isValid) { return isValid ? 0 : -1; }

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform) {
  wishes_.l1 = static_cast<int64_t>(platform.l1Size);
  wishes_.l0A = static_cast<int64_t>(platform.l0ASize);
  wishes_.l0B = static_cast<int64_t>(platform.l0BSize);
  wishes_.l0C = static_cast<int64_t>(platform.l0CSize);
  wishes_.ub = static_cast<int64_t>(platform.ubSize);
}

int32_t MatmulApiTilingBase::SetAType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  wishes_.a = {position, format, type, transposed};
  return 0;
}

int32_t MatmulApiTilingBase::SetBType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  wishes_.b = {position, format, type, transposed};
  return 0;
}

int32_t MatmulApiTilingBase::SetCType(TPosition position, CubeFormat format, DataType type) {
  wishes_.c = {position, format, type};
  return 0;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition /*position*/, CubeFormat format, DataType /*type*/) {
  return StatusOfSetter(format == CubeFormat::ND || format == CubeFormat::ND_ALIGN);
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition /*position*/, CubeFormat /*format*/, bool /*transposed*/) {
  return SetMadType(MatrixMadType::MXMODE);
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition /*position*/, CubeFormat /*format*/, bool /*transposed*/) {
  return SetMadType(MatrixMadType::MXMODE);
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  wishes_.hasQuantVector = type == DequantType::TENSOR;
  return 0;
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  wishes_.isScaled = type == MatrixMadType::MXMODE;
  return 0;
}

int32_t MatmulApiTilingBase::SetSparse(bool isSparse) {
  wishes_.isSparse = isSparse;
  return 0;
}

int32_t MatmulApiTilingBase::EnableBias(bool hasBias) {
  wishes_.given.isBias = hasBias ? 1 : 0;
  return 0;
}

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  wishes_.shape = {m, n, k};
  return 0;
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  wishes_.given.M = m;
  wishes_.given.N = n;
  wishes_.given.Ka = ka;
  wishes_.given.Kb = kb;
  return StatusOfSetter(std::min({m, n, ka, kb}) > 0);
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = wishes_.given;
  std::tie(t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD) = std::tie(b, s, n, g, d);
  return StatusOfSetter(std::min({b, s, n, g, d}) > 0);
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = wishes_.given;
  std::tie(t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD) = std::tie(b, s, n, g, d);
  return StatusOfSetter(std::min({b, s, n, g, d}) > 0);
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = wishes_.given;
  std::tie(t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2) = std::tie(b, s, n, g, d);
  return StatusOfSetter(std::min({b, s, n, g, d}) > 0);
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k) {
  return std::min({SetALayout(batchA, m, 1, 1, k), SetBLayout(batchB, n, 1, 1, k),
                   SetCLayout(std::max(batchA, batchB), m, 1, 1, n), SetBatchNum(std::max(batchA, batchB))});
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  wishes_.given.BatchNum = batch;
  return StatusOfSetter(batch > 0);
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseM, int32_t baseN, int32_t baseK) {
  wishes_.base = {baseM, baseN, baseK};
  return StatusOfSetter((baseM == -1 || baseM % 16 == 0) && (baseN == -1 || baseN % 16 == 0));
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t maxM, int32_t maxN, int32_t maxK, int32_t minM, int32_t minN,
                                           int32_t minK) {
  wishes_.maxBase = {maxM, maxN, maxK};
  wishes_.minBase = {minM, minN, minK};
  return 0;
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1, int32_t l0C, int32_t ub, int32_t biasTable) {
  if (l1 != -1) wishes_.l1 = l1;
  if (l0C != -1) wishes_.l0C = l0C;
  if (ub != -1) wishes_.ub = ub;
  if (biasTable > 0 && wishes_.maxBase.n <= 0) wishes_.maxBase.n = biasTable / static_cast<int32_t>(sizeof(float));
  return StatusOfSetter(std::min({l1, l0C, ub, biasTable}) >= -1);
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  wishes_.given.iterateOrder = traverse == MatrixTraverse::FIRSTN ? 1 : 0;
  return 0;
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  if (params.traverse != MatrixTraverse::NOSET) SetTraverse(params.traverse);
}

int64_t MatmulApiTilingBase::GetTiling(TCubeTiling& tiling) {
  TCubeTiling chosen;
  if (!ascsim::matmul::ChooseTiling(wishes_, chosen)) return -1;
  tiling = chosen_ = chosen;
  return 0;
}

int32_t MatmulApiTilingBase::GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN) const {
  if (chosen_.usedCoreNum == 0) return -1;
  cores = chosen_.usedCoreNum;
  alongM =
      static_cast<int32_t>(ascsim::CeilDiv(wishes_.shape.m > 0 ? wishes_.shape.m : chosen_.M, chosen_.singleCoreM));
  alongN =
      static_cast<int32_t>(ascsim::CeilDiv(wishes_.shape.n > 0 ? wishes_.shape.n : chosen_.N, chosen_.singleCoreN));
  return 0;
}

int32_t MultiCoreMatmulTiling::SetDim(int32_t cores) {
  wishes_.cores = cores;
  return StatusOfSetter(cores > 0);
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t m, int32_t n, int32_t k) {
  wishes_.single = {m, n, k};
  return 0;
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t maxM, int32_t maxN, int32_t maxK, int32_t minM, int32_t minN,
                                              int32_t minK) {
  wishes_.maxSingle = {maxM, maxN, maxK};
  wishes_.minSingle = {minM, minN, minK};
  return 0;
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t m, int32_t n, int32_t k) {
  wishes_.singleMultiple = {m, n, k};
  return 0;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
  m = chosen_.singleCoreM;
  n = chosen_.singleCoreN;
  k = chosen_.singleCoreK;
  return StatusOfSetter(chosen_.usedCoreNum != 0);
}

}  // namespace matmul_tiling
