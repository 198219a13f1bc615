#include "isa/numbers/reduce.h"

#include <bit>

#include "isa/numbers/float_format.h"
#include "isa/numbers/kernel_table.h"
#include "isa/numbers/words.h"

namespace ascsim {

void ReduceGroups(ElementOp op, DataType type, void* dst, const void* src, size_t count, size_t group, bool saturate) {
  if (IsFloat(type)) return ReduceFloatGroups(op, type, dst, src, count, group, saturate);
  // The order does not matter for integers, so whole halves are combined.
  const ElementKernel combine = FindKernel(op, type);
  const size_t bytes = BytesOf(type);
  std::byte values[kMaxReduceBytes];
  std::memcpy(values, src, count * bytes);
  for (size_t first = 0; first < count; first += group) {
    std::byte* part = values + first * bytes;
    for (size_t n = group / 2; n > 0; n /= 2) combine(part, part, part + n * bytes, nullptr, n, kNoScalars);
    std::memcpy(static_cast<std::byte*>(dst) + first / group * bytes, part, bytes);
  }
}

uint64_t ReduceIdentity(ElementOp op, DataType type) {
  if (op == ElementOp::Add) return 0;
  return Encode(type, {.negative = op == ElementOp::Max, .kind = ExactNumber::Kind::Infinite});
}

size_t FindElement(DataType type, const void* src, size_t count, const void* value, const uint8_t* active) {
  // A NaN is what differs from itself.
  const bool isNan = Decode(type, LoadWord(value, 0, BitsOf(type))).kind == ExactNumber::Kind::Nan;
  const CompareKernel compare = FindCompareKernel(type);
  for (size_t first = 0; first < count; first += 64) {
    const size_t lanes = std::min<size_t>(64, count - first);
    const std::byte* part = static_cast<const std::byte*>(src) + BytesOf(type, first);
    uint64_t matches = 0, allowed = ~uint64_t{0};
    compare(reinterpret_cast<uint8_t*>(&matches), part, isNan ? part : value, lanes,
            isNan ? Comparison::NotEqual : Comparison::Equal, isNan ? kNoScalars : kScalarB);
    if (active != nullptr) std::memcpy(&allowed, active + first / 8, CeilDiv(lanes, 8));
    if ((matches & allowed) != 0) return first + std::countr_zero(matches & allowed);
  }
  return count;
}

}  // namespace ascsim
