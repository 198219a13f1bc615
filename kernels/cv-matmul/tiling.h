// What the host tells the kernels.
#pragma once

#include <cstdint>

namespace kernels::matmul {

enum class Input : uint32_t { Fp16, Bf16, Int8, Fp8E4M3, Fp8E5M2, Fp4E2M1, Fp4E1M2 };
enum class Output : uint32_t { Fp32, Fp16, Bf16, Int8, Int32 };

// How a finished tile gets from L0C to C.
enum class Route : uint32_t {
  Direct,     // With no vector core.
  Ub,         // Into the vector cores' UBs.
  Workspace,  // To the vector cores through a few tiles of GM.
  Separate,   // Into a whole matrix in GM, for a second kernel.
};

enum class Split : uint32_t { ByM, ByN, OnlyAiv0, OnlyAiv1 };

// The epilogue's steps as bits, in the order in which they apply.
enum Step : uint32_t {
  kRowScale = 1,
  kColumnScale = 2,
  kBias = 4,
  kRelu = 8,
  kGelu = 16,
  kSwiglu = 32,  // silu(even columns) * odd columns
  kResidual = 64,
  kQuantise = 128,
};

// GELU's tanh form is x / (1 + exp(x * (kGeluLinear + kGeluCubic * x * x))).
constexpr float kGeluLinear = -1.5957691F;
constexpr float kGeluCubic = kGeluLinear * 0.044715F;

constexpr uint32_t kL1DepthBytes = 512;  // Of K, in each row of an operand.
constexpr uint32_t kL0DepthBytes = 128;
constexpr uint32_t kMostTileSide = 256;
constexpr uint32_t kPrologueRows = 32;  // Dequantised at a time.

// One buffer, or two that take turns.
struct UbArea {
  uint32_t offset;
  uint32_t bytesEach;
};

struct UbMap {
  UbArea result;  // An AIV's part of a tile.
  // A stage of the epilogue:
  UbArea sums, residual, rowScale, columnScale, bias, out, scratch, rowScaleBlocks;
  // A piece of the prologue:
  UbArea weights, weightScale, weightScaleBlocks, widened, fractals;
};

struct Tiling {
  uint32_t m;
  uint32_t n;
  uint32_t k;
  uint32_t groups;
  Input input;
  uint32_t inputBits;
  Output output;
  uint32_t outputBytes;
  uint32_t transposeA;
  uint32_t transposeB;
  uint32_t dequantiseB;

  uint32_t cores;
  uint32_t tileM;
  uint32_t tileN;
  uint32_t tiles;
  // Each tile of an incomplete last wave is cut into this many pieces.
  uint32_t tailPiecesM;
  uint32_t tailPiecesN;

  Route route;
  Split split;
  uint32_t resultBuffers;
  uint32_t steps;
  uint32_t inRegisters;
  uint32_t stageRows;
  uint32_t pitchUnit;  // Row pitches in UB are multiples of this, so that every step leaves rows of whole blocks.
  float quantiseScale;
  UbMap ub;
};

// The host's pointers are plain, and the kernels' are GM_ADDR.
template <class Pointer>
struct Buffers {
  Pointer a;            // [M, K], or transposed
  Pointer b;            // [groups, K, N], or each group transposed
  Pointer aScale;       // MX: e8m0 [M, 2 * ceil(K / 64)]
  Pointer bScale;       // MX: e8m0 [groups, N, 2 * ceil(K / 64)]. For the prologue: fp16 [groups, N]
  Pointer groupEnds;    // uint32 [groups]
  Pointer rowScale;     // fp32 [M]
  Pointer columnScale;  // fp32 [groups, N]
  Pointer bias;         // fp32 [groups, N]
  Pointer residual;     // fp32, shaped as C
  Pointer workspace;
  Pointer c;
};

void Launch(void* stream, const Buffers<uint8_t*>& buffers, const Tiling& tiling);

}  // namespace kernels::matmul
