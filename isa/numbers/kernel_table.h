// How the files that define element kernels hand them to FindKernel and ReduceGroups.
#pragma once

#include "isa/numbers/elementwise.h"

namespace ascsim {

void AddFloatKernels(KernelTable& table);
void AddIntegerKernels(KernelTable& table);
void AddComplexKernels(KernelTable& table);

// For the SIMD target that Highway would choose now. FindKernel uses the one that it built first.
KernelTable BuildKernelTable();

// ReduceGroups for half, bfloat16 and float.
void ReduceFloatGroups(ElementOp op, DataType type, void* dst, const void* src, size_t count, size_t group,
                       bool saturate);

}  // namespace ascsim
