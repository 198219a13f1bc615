// Reductions in the order in which the vector unit performs them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/numbers/elementwise.h"

namespace ascsim {

inline constexpr size_t kMaxReduceBytes = 4096;

// Combines neighbours with `op` (Add, Max or Min), then neighbouring results, and so on, rounding to `type` each
// time, until each `group` of elements has become one. Writes count / group results. `group` is a power of two, and
// the source has at most kMaxReduceBytes. Put ReduceIdentity in lanes that are masked off.
// With `saturate`, each partial result of a float type is clamped to the finite range.
void ReduceGroups(ElementOp op, DataType type, void* dst, const void* src, size_t count, size_t group,
                  bool saturate = false);

// The bits of the element that changes no result: 0, the lowest value or the highest.
uint64_t ReduceIdentity(ElementOp op, DataType type);

// The first position that holds `value`, a maximum or minimum found by ReduceGroups, or `count` if none does.
// Any NaN matches a NaN. If `active` is given, only lanes whose bit is set there count.
size_t FindElement(DataType type, const void* src, size_t count, const void* value, const uint8_t* active = nullptr);

}  // namespace ascsim
