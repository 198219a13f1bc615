// What families.asc and native_families.cpp share: their data, their arguments and their clock.
#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "../measure.h"

namespace bench {

constexpr uint32_t kLongest = 4096;      // Elements of a vector.
constexpr uint32_t kPitch = 512;         // Floats in a row of the matrix in GM,
constexpr uint32_t kGmFloats = 1 << 18;  // and in all of it.

struct ScoredIndex {
  float score;
  uint32_t index;
};

// The operands, which a kernel copies into UB or L1.
struct alignas(64) Image {
  Image() {
    for (uint32_t i = 0; i < kLongest; ++i) {
      const uint32_t scrambled = (i * i * 2654435761U + i * 40503U) >> 12;
      x[i] = Sample(i) + static_cast<float>(scrambled % 1000) / 1024;
      y[i] = Sample(i + kLongest) + 2;
      halfX[i] = static_cast<_Float16>(x[i]);
      halfY[i] = static_cast<_Float16>(y[i]);
      integers[i] = static_cast<int32_t>(scrambled % 2001) - 1000;
      indices[i] = scrambled % kLongest;
      offsets[i] = indices[i] * sizeof(float);
      sorted[i] = {x[i], i};
    }
    for (ScoredIndex* list = sorted; list != sorted + kLongest; list += kLongest / 4) {
      std::sort(list, list + kLongest / 4, [](ScoredIndex a, ScoredIndex b) { return a.score > b.score; });
    }
  }

  float x[kLongest], y[kLongest];
  _Float16 halfX[kLongest], halfY[kLongest];
  int32_t integers[kLongest];
  uint32_t indices[kLongest], offsets[kLongest];
  ScoredIndex sorted[kLongest];  // Four lists.
  float out[4 * kLongest] = {};
};

struct Family {
  std::string_view name;
  void (*run)(uint32_t size, uint32_t calls);
};

// The arguments are a family and a size. Prints the CPU time of one call.
template <size_t kCount>
int TimeFamily(int argc, char** argv, const Family (&families)[kCount]) {
  const uint32_t size = SizeArgument(argc - 1, argv + 1);
  const Family* family = std::find_if(families, families + kCount, [&](Family known) { return known.name == argv[1]; });
  if (family == families + kCount) {
    std::fprintf(stderr, "there is no family %s\n", argv[1]);
    return 2;
  }
  const auto seconds = [&](uint32_t calls) {
    return BestSeconds([&] { family->run(size, calls); }, CLOCK_PROCESS_CPUTIME_ID);
  };
  constexpr double kLongEnough = 0.004;
  const double setup = seconds(1);
  for (uint32_t calls = 4;; calls *= 4) {
    const double more = seconds(1 + calls) - setup;
    if (more < kLongEnough) continue;
    PrintSeconds(more / calls);
    return 0;
  }
}

}  // namespace bench
