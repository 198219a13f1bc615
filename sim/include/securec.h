// The bounds-checked memory functions of the toolkit's c_sec library, which host code uses to fill tiling data.
#pragma once

#include <cstddef>
#include <cstring>

using errno_t = int;

#ifndef EOK
#define EOK 0
#endif
#define SECUREC_MEM_MAX_LEN 0x7FFFFFFFUL

namespace ascsim::securec {

inline constexpr errno_t kInvalid = 22;
inline constexpr errno_t kOutOfRange = 34;
inline constexpr errno_t kOverlap = 54;
inline constexpr errno_t kAndReset = 128;  // Added to a code when the destination has been overwritten.

inline errno_t CheckDestination(const void* destination, size_t capacity) {
  return capacity == 0 || capacity > SECUREC_MEM_MAX_LEN ? kOutOfRange : destination == nullptr ? kInvalid : EOK;
}

inline errno_t Reset(void* destination, size_t capacity, int value, errno_t reason) {
  std::memset(destination, value, capacity);
  return reason | kAndReset;
}

}  // namespace ascsim::securec

inline errno_t memset_s(void* destination, size_t capacity, int value, size_t count) {
  using namespace ascsim::securec;
  if (const errno_t error = CheckDestination(destination, capacity)) return error;
  if (count > capacity) return Reset(destination, capacity, value, kOutOfRange);
  std::memset(destination, value, count);
  return EOK;
}

inline errno_t memmove_s(void* destination, size_t capacity, const void* source, size_t count) {
  using namespace ascsim::securec;
  if (const errno_t error = CheckDestination(destination, capacity)) return error;
  if (source == nullptr) return Reset(destination, capacity, 0, kInvalid);
  if (count > capacity) return Reset(destination, capacity, 0, kOutOfRange);
  std::memmove(destination, source, count);
  return EOK;
}

inline errno_t memcpy_s(void* destination, size_t capacity, const void* source, size_t count) {
  using namespace ascsim::securec;
  if (const errno_t error = memmove_s(destination, capacity, source, count)) return error;
  const auto to = reinterpret_cast<size_t>(destination);
  const auto from = reinterpret_cast<size_t>(source);
  const bool overlaps = to != from && to < from + count && from < to + count;
  return overlaps ? Reset(destination, capacity, 0, kOverlap) : EOK;
}
