// What happens to sums on their way out of L0C.
#pragma once

#include <array>

#include "isa/cube/fractal.h"
#include "isa/numbers/convert.h"

namespace ascsim::cube {

// One column's parameters.
struct Quantization {
  // From the 64-bit word that the API takes. Fixpipe sees only 10 bits of the scale's mantissa.
  static Quantization Decode(uint64_t word, Arch arch);

  float scale = 1;
  int32_t shift = 0;      // If not 0, an integer is first shifted right and clamped to 16 bits.
  int32_t offset = 0;     // Added to an 8-bit integer result,
  bool isSigned = false;  // which is clamped to this range.
};

struct OutputStage {
  // Turns `rows` rows of 16 sums into as many rows of results.
  void Run(void* dst, const void* sums, size_t rows) const;

  Conversion conversion;
  bool relu = false;
  bool scales = false;
  std::array<Quantization, kResultColumns> columns = {};
};

}  // namespace ascsim::cube
