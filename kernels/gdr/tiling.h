// What the host tells the kernel.
#pragma once

#include <cstdint>

namespace kernels::gdr {

constexpr uint32_t kMostChunkTokens = 64;
constexpr uint32_t kStagedRows = 16;  // Of q or k, on their way to fp32.

enum class Variant : uint32_t { Baseline, Tidy, Fast };

// A work item is one tile of one (sequence, head) pair, numbered in that order. A core has a run of them.
struct Tiling {
  Variant variant;
  uint32_t keyHeads;
  uint32_t valueHeads;
  uint32_t dk;
  uint32_t dv;
  uint32_t chunk;
  uint32_t vStep;
  uint32_t tiles;  // In a head.
  uint32_t hasGate;
  float scale;
};

struct Buffers {
  uint8_t* q;
  uint8_t* k;
  uint8_t* v;
  uint8_t* beta;
  uint8_t* g;
  uint8_t* initialState;
  uint8_t* firstTokens;  // uint32 for each sequence, and the end of the last.
  uint8_t* firstItems;   // uint32 for each core, and the end of the last.
  uint8_t* out;
  uint8_t* finalState;
  uint8_t* workspace;  // fp32 [B, Nv, Dk, tiles * vStep]
};

void Launch(uint32_t cores, void* stream, const Buffers& buffers, const Tiling& tiling);

}  // namespace kernels::gdr
