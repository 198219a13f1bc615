// Include this before any Highway header. A file of SIMD kernels looks like this:
//
//   #include "isa/numbers/simd_targets.h"
//   #undef HWY_TARGET_INCLUDE
//   #define HWY_TARGET_INCLUDE "isa/folder/this_file.cpp"
//   #include <hwy/foreach_target.h>
//   #include "isa/numbers/simd-inl.h"
//
// and goes on as Highway documents, in namespace ascsim::HWY_NAMESPACE.
#pragma once

// That leaves AVX-512, AVX2 and portable code. Each further target would cost build time and gain little.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))

#include <cmath>
#include <cstring>

#include "isa/numbers/float_format.h"
