// The compiler does not vectorise exp by itself, so these baselines use Highway at the host's full width.
#pragma once

#define HWY_COMPILE_ONLY_STATIC
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <vector>

#include "activations.h"

namespace bench {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::ScalableTag<float> kFloats;
inline constexpr size_t kLanes = hn::MaxLanes(kFloats);

template <class Row>
int RunOnRows(int argc, char** argv, Row row, bool (*isRight)(const std::vector<float>&, size_t)) {
  const size_t count = size_t{SizeArgument(argc, argv)} * kTile;
  std::vector<float> x(count), y(count);
  for (size_t i = 0; i < count; ++i) x[i] = Sample(i);
  Time([&] {
    for (size_t i = 0; i < count; i += kRowLength) row(&x[i], &y[i]);
  });
  std::printf("a Highway loop for %s\n", hwy::TargetName(HWY_STATIC_TARGET));
  return Verdict(isRight(y, count));
}

}  // namespace bench
