// The calls that record a vector function.
#pragma once

#include "isa/reg/operation.h"

namespace ascsim::rt {

// They nest, and the outermost End issues what was recorded.
void BeginVectorFunction();
void EndVectorFunction();

reg::Value RecordOperation(reg::Form form, reg::Sources sources, uint64_t scalar);
reg::Value RecordAccess(reg::Form form, reg::Sources sources, Address address);
void RecordBarrier(reg::Form form);

}  // namespace ascsim::rt
