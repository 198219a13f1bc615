// The tiling algorithm: first the share of each core, then the base block, then the buffers.
#include <algorithm>
#include <cstdio>
#include <limits>
#include <numeric>
#include <tuple>
#include <vector>

#include "ascendc/matmul/buffering.h"
#include "ascendc/matmul/host_tiling.h"
#include "sim/matmul/sizes.h"

namespace ascsim::matmul {
namespace {

using Matrix = TilingWishes::Matrix;
using Position = matmul_tiling::TPosition;

constexpr int64_t kLargestBase = 256;
constexpr int64_t kShortestRowBits = 1024;  // Cutting N finer than this wastes most of each read from GM.
constexpr int64_t kStreamedRowBits = 2048;  // What one load of A takes along K.
constexpr int64_t kLoadWeight = 64;         // Loading a row or column costs as much as this many sums.

int64_t OrElse(int64_t wish, int64_t otherwise) { return wish > 0 ? wish : otherwise; }

int64_t ElementBits(const Matrix& matrix) {
  using enum matmul_tiling::DataType;
  switch (matrix.type) {
    case DT_INT4:
    case DT_FLOAT4_E2M1:
    case DT_FLOAT4_E1M2: return 4;
    case DT_INT8:
    case DT_UINT8:
    case DT_HIFLOAT8:
    case DT_FLOAT8_E4M3FN:
    case DT_FLOAT8_E5M2: return 8;
    case DT_FLOAT16:
    case DT_BF16:
    case DT_BFLOAT16: return 16;
    case DT_FLOAT:
    case DT_INT32: return 32;
    default: return 0;
  }
}

int64_t SquareSide(const Matrix& matrix) { return std::max(kSide, kBlockBits / ElementBits(matrix)); }

bool RefuseTiling(const char* reason) {
  std::fprintf(stderr, "ascsim: GetTiling fails: %s\n", reason);
  return false;
}

int64_t RoomIn(platform_ascendc::CoreMemType memory, int64_t wish) {
  uint64_t bytes = 0;
  platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreMemSize(memory, bytes);
  return std::min(OrElse(wish, INT32_MAX), static_cast<int64_t>(bytes));
}

struct Axis {
  // The shares that a core could get, largest first.
  std::vector<int64_t> Shares(int64_t cores) const {
    if (fixed > 0) return {fixed};
    std::vector<int64_t> shares;
    for (int64_t parts = 1; parts <= (mayCut ? cores : 1); ++parts) {
      const int64_t share = std::min(total, Padded(Pieces(total, parts), multiple));
      if (share < std::min(total, least) || share > OrElse(most, total)) continue;
      if (shares.empty() || shares.back() != share) shares.push_back(share);
    }
    return shares;
  }

  int64_t total, fixed, least, most, multiple;
  bool mayCut;
};

class Tiler {
 public:
  Tiler(const TilingWishes& wishes, TCubeTiling& tiling)
      : wishes_(wishes),
        tiling_(tiling),
        // Operands that are transposed on their way to L0 move in squares.
        multipleM_(wishes.a.transposed != IsColumnMajor(wishes.a) ? SquareSide(wishes.a) : kSide),
        multipleN_(wishes.b.transposed != IsColumnMajor(wishes.b) ? kSide : SquareSide(wishes.b)),
        multipleK_(wishes.isScaled || wishes.isSparse ? kScaledK : SquareSide(wishes.a)) {}

  bool ShareAmongCores(int64_t m, int64_t n, int64_t k) {
    const TilingWishes& w = wishes_;
    const auto multiple = [](int64_t own, int64_t wish, int64_t base) {
      return std::lcm(OrElse(base, own), OrElse(wish, 1));
    };
    // An operand in L1, or in fractals in UB, is all in one core.
    const auto mayCut = [](const Matrix& matrix) {
      return matrix.position == Position::GM ||
             (matrix.position != Position::TSCM && matrix.format != matmul_tiling::CubeFormat::NZ);
    };
    const int64_t leastN =
        OrElse(w.minSingle.n, w.maxSingle.n > 0 || w.base.n > 0 ? 1 : kShortestRowBits / ElementBits(w.b));
    const Axis alongM = {
        m, w.single.m, w.minSingle.m, w.maxSingle.m, multiple(multipleM_, w.singleMultiple.m, w.base.m), mayCut(w.a)};
    const Axis alongN = {
        n, w.single.n, leastN, w.maxSingle.n, multiple(multipleN_, w.singleMultiple.n, w.base.n), mayCut(w.b)};
    const Axis alongK = {k,      w.single.k, w.minSingle.k, w.maxSingle.k, multiple(multipleK_, w.singleMultiple.k, -1),
                         w.cutsK};

    std::tuple<bool, double> best = {true, std::numeric_limits<double>::infinity()};
    for (const int64_t shareK : alongK.Shares(w.cores)) {
      for (const int64_t shareN : alongN.Shares(w.cores)) {
        for (const int64_t shareM : alongM.Shares(w.cores)) {
          const int64_t cores = Pieces(m, shareM) * Pieces(n, shareN) * Pieces(k, shareK);
          const bool isEven = m % shareM == 0 && n % shareN == 0 && k % shareK == 0;
          // Many kernels do not handle a last, smaller share, so one that divides evenly is worth some idle cores.
          const int64_t loads = w.base.n > 0 ? 0 : kLoadWeight * (shareM + shareN);
          const double cost =
              static_cast<double>(shareM * shareN + loads) * static_cast<double>(shareK) * (isEven ? 1 : 1.5);
          const std::tuple rank = {cores > w.cores, cost};
          // Of equal cuts, the one along M is taken, unless baseN is fixed: then a core keeps fewer blocks of B.
          if (rank > best || (rank == best && w.base.n <= 0)) continue;
          best = rank;
          tiling_.usedCoreNum = static_cast<int32_t>(std::min<int64_t>(cores, w.cores));
          tiling_.singleCoreM = static_cast<int32_t>(shareM);
          tiling_.singleCoreN = static_cast<int32_t>(shareN);
          tiling_.singleCoreK = static_cast<int32_t>(shareK);
        }
      }
    }
    return tiling_.usedCoreNum != 0 || RefuseTiling("no share of a core lies in the range given to SetSingleRange");
  }

  bool ChooseBlocks() {
    using platform_ascendc::CoreMemType;
    const TilingWishes& w = wishes_;
    Room room = {RoomIn(CoreMemType::L1, w.l1), RoomIn(CoreMemType::L0_A, w.l0A), RoomIn(CoreMemType::L0_B, w.l0B),
                 RoomIn(CoreMemType::L0_C, w.l0C)};
    int64_t mostSums = room.l0C / kSumBytes;
    // A kernel that takes its results in UB usually keeps a second block there.
    if (w.c.position == Position::VECIN)
      mostSums = std::min(mostSums, RoomIn(CoreMemType::UB, w.ub) * 4 / ElementBits(w.c));

    const auto first = [](int64_t fixed, int64_t single, int64_t most, int64_t multiple) {
      return OrElse(fixed, std::max(multiple, std::min(Padded(single, multiple),
                                                       OrElse(most, kLargestBase) / multiple * multiple)));
    };
    int64_t m = first(w.base.m, tiling_.singleCoreM, w.maxBase.m, multipleM_);
    int64_t n = first(w.base.n, tiling_.singleCoreN, w.maxBase.n, multipleN_);
    while (m * n > mostSums) {
      const int64_t halfM = Padded(m / 2, multipleM_);
      const int64_t halfN = Padded(n / 2, multipleN_);
      const bool mayHalveM = w.base.m <= 0 && halfM < m && halfM >= w.minBase.m;
      const bool mayHalveN = w.base.n <= 0 && halfN < n && halfN >= w.minBase.n;
      if (!mayHalveM && !mayHalveN) break;
      mayHalveM && (m >= n || !mayHalveN) ? m = halfM : n = halfN;
    }

    const int64_t bitsOfA = Padded(m, multipleM_) * ElementBits(w.a);
    const int64_t bitsOfB = Padded(n, multipleN_) * ElementBits(w.b);
    const int64_t twiceInL0 = std::min(room.l0A * 4 / bitsOfA, room.l0B * 4 / bitsOfB);
    const int64_t mostK = std::max<int64_t>({1, w.minBase.k, std::min(twiceInL0, OrElse(w.maxBase.k, twiceInL0))});
    const int64_t k = first(w.base.k, tiling_.singleCoreK, mostK, multipleK_);
    tiling_.baseM = static_cast<int32_t>(m);
    tiling_.baseN = static_cast<int32_t>(n);
    tiling_.baseK = static_cast<int32_t>(k);

    const int64_t a = bitsOfA * k / 8;
    const int64_t b = bitsOfB * k / 8;
    const BlockBytes bytes = {w.a.position == Position::TSCM ? 0 : a, w.b.position == Position::TSCM ? 0 : b, a, b};
    const int64_t forVectors = n * (tiling_.isBias * kSumBytes + (w.hasQuantVector ? 8 : 0));
    const bool sharesL1 = w.a.position == Position::TSCM || w.b.position == Position::TSCM;
    const int64_t forOthers = sharesL1 ? room.l1 / 2 : w.isScaled ? room.l1 / 4 : 0;
    room.l1 -= forVectors + forOthers;
    if (!ChooseBuffering(tiling_, room, bytes, Pieces(tiling_.singleCoreK, k))) {
      return RefuseTiling("one base block does not fit in L0A, L0B, L0C or L1");
    }
    if (bytes.aInL1 != 0) ShortenStepOfA();
    tiling_.shareL1Size =
        static_cast<int32_t>(tiling_.depthA1 * bytes.aInL1 + tiling_.depthB1 * bytes.bInL1 + forVectors);
    tiling_.shareL0CSize = static_cast<int32_t>(m * n * kSumBytes * tiling_.dbL0C);
    if (w.isScaled) tiling_.mxTypePara = kScalesInStep;
    return true;
  }

 private:
  // Where K comes in several loads, the vendor's tiling leaves part of L1 unused, at A's cost.
  void ShortenStepOfA() {
    const int64_t blocks = Pieces(tiling_.singleCoreK, tiling_.baseK);
    const int64_t step = Pieces(kStreamedRowBits, tiling_.baseK * ElementBits(wishes_.a));
    const int64_t loadsOfB = Pieces(blocks, tiling_.stepKb);
    // The loads of one operand must be a multiple of the other's.
    if (loadsOfB == 1 || step >= tiling_.stepKa || Pieces(blocks, step) % loadsOfB != 0) return;
    tiling_.depthA1 = static_cast<int32_t>(tiling_.depthA1 / tiling_.stepKa * step);
    tiling_.stepKa = static_cast<int32_t>(step);
  }

  static bool IsColumnMajor(const Matrix& matrix) { return matrix.format == matmul_tiling::CubeFormat::COLUMN_MAJOR; }

  const TilingWishes& wishes_;
  TCubeTiling& tiling_;
  int64_t multipleM_, multipleN_, multipleK_;
};

}  // namespace

bool ChooseTiling(const TilingWishes& wishes, TCubeTiling& tiling) {
  tiling = wishes.given;
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  const int64_t m = OrElse(wishes.shape.m, tiling.M);
  const int64_t n = OrElse(wishes.shape.n, tiling.N);
  const int64_t k = OrElse(wishes.shape.k, std::min(tiling.Ka, tiling.Kb));
  if (std::min({m, n, k}) <= 0)
    return RefuseTiling("M, N and K must be positive; give them to SetShape or SetOrgShape");
  if (wishes.cores <= 0) return RefuseTiling("SetDim needs at least one core");
  if (ElementBits(wishes.a) == 0 || ElementBits(wishes.b) == 0 || ElementBits(wishes.c) == 0) {
    return RefuseTiling("the cube does not work on the data type of A, B or C");
  }
  tiling.M = static_cast<int32_t>(OrElse(tiling.M, m));
  tiling.N = static_cast<int32_t>(OrElse(tiling.N, n));
  tiling.Ka = static_cast<int32_t>(OrElse(tiling.Ka, k));
  tiling.Kb = static_cast<int32_t>(OrElse(tiling.Kb, k));
  Tiler tiler(wishes, tiling);
  return tiler.ShareAmongCores(m, n, k) && tiler.ChooseBlocks();
}

}  // namespace ascsim::matmul
