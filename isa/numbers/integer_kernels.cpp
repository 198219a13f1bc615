#include <limits>
#include <type_traits>
#include <utility>

#include "isa/numbers/kernel_table.h"
#include "isa/numbers/lanewise.h"

namespace ascsim {
namespace {

using enum ElementOp;

constexpr bool IsBitwise(ElementOp op) { return op == Copy || op == Not || op == And || op == Or || op == Xor; }
constexpr bool IgnoresSign(ElementOp op) {
  return IsBitwise(op) || op == Neg || op == Add || op == Sub || op == Mul || op == MulAdd;
}
constexpr bool IsDefinedOnIntegers(ElementOp op) {
  return op <= Relu || op == Reciprocal || (op >= Add && op != ExpSub && op != LeakyRelu);
}

// Wide enough for any sum or product of two T.
template <class T>
using Wide = std::conditional_t<(sizeof(T) < 8), std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>,
                                std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>>;
// Wraps, and is not promoted to int.
template <class T>
using Modular = std::conditional_t<(sizeof(T) < 8), uint32_t, uint64_t>;

template <class T>
T Clamped(Wide<T> value) {
  return static_cast<T>(std::clamp<Wide<T>>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
T Quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? static_cast<T>(0 - static_cast<Modular<T>>(a)) : a / b;
}

template <class T>
T ShiftedRight(T value, int64_t distance) {
  constexpr int64_t kBits = 8 * sizeof(T);
  if (distance < 0) return distance <= -kBits ? 0 : static_cast<T>(static_cast<Modular<T>>(value) << -distance);
  if (distance >= kBits) return std::cmp_less(value, 0) ? static_cast<T>(-1) : 0;
  return static_cast<T>(value >> distance);
}

template <ElementOp kOp, class T>
T Apply(T a, T b, T c) {
  const auto x = static_cast<Modular<T>>(a), y = static_cast<Modular<T>>(b), z = static_cast<Modular<T>>(c);
  const auto distance = std::clamp<int64_t>(static_cast<std::make_signed_t<T>>(b), -128, 128);
  const auto wrap = [](auto value) { return static_cast<T>(value); };
  switch (kOp) {
    case Copy: return a;
    case Not: return wrap(~x);
    case Abs: return a > 0 || std::is_unsigned_v<T> ? a : wrap(0 - x);
    case Neg: return wrap(0 - x);
    case Relu: return std::max<T>(a, 0);
    case Reciprocal: return Quotient<T>(1, a);
    case Add: return wrap(x + y);
    case Sub: return wrap(x - y);
    case Mul: return wrap(x * y);
    case Div: return Quotient(a, b);
    case Max: return std::max(a, b);
    case Min: return std::min(a, b);
    case And: return wrap(x & y);
    case Or: return wrap(x | y);
    case Xor: return wrap(x ^ y);
    case ShiftLeft: return ShiftedRight(a, -distance);
    case ShiftRight: return ShiftedRight(a, distance);
    case ShiftRightRounded:
      return wrap(ShiftedRight(a, distance) + (distance > 0 && ShiftedRight(a, distance - 1) & 1));
    case AddSaturated: return Clamped<T>(Wide<T>{a} + b);
    case SubSaturated: return std::is_unsigned_v<T> && a < b ? 0 : Clamped<T>(Wide<T>{a} - b);
    case MulSaturated: return Clamped<T>(Wide<T>{a} * b);
    case MulHigh: return wrap((Wide<T>{a} * b) >> (8 * sizeof(T)));
    case AddRelu: return std::max<T>(wrap(x + y), 0);
    case SubRelu: return std::max<T>(wrap(x - y), 0);
    case AbsSub: return wrap(a > b ? x - y : y - x);
    case MulAdd: return wrap(x * y + z);
    case MulAddRelu: return std::max<T>(wrap(x * y + z), 0);
    default: __builtin_unreachable();
  }
}

template <ElementOp kOp, class T>
constexpr ElementKernel KernelOf() {
  if constexpr (IsDefinedOnIntegers(kOp)) {
    using Lane = std::conditional_t<IgnoresSign(kOp), std::make_unsigned_t<T>, T>;
    return LanewiseKernel<Lane, SourceCount(kOp), Apply<kOp, Lane>>;
  }
  return nullptr;
}

template <class T>
constexpr KernelsOfType kKernels = []<unsigned... kOps>(std::integer_sequence<unsigned, kOps...>) {
  return KernelsOfType{KernelOf<ElementOp{kOps}, T>()...};
}(std::make_integer_sequence<unsigned, kElementOpCount>());

}  // namespace

void AddIntegerKernels(KernelTable& table) {
  std::ranges::copy(std::array{kKernels<int8_t>, kKernels<uint8_t>, kKernels<int16_t>, kKernels<uint16_t>,
                               kKernels<int32_t>, kKernels<uint32_t>, kKernels<int64_t>, kKernels<uint64_t>},
                    &table[Index(DataType::I8)]);
  for (unsigned type = 0; type < kDataTypeCount; ++type) {
    if (kDataTypes[type].bits < 8) continue;
    const unsigned sameWidth = Index(DataType::U8) + 2 * __builtin_ctz(kDataTypes[type].bits / 8);
    for (const ElementOp op : {Copy, Not, And, Or, Xor}) table[type][Index(op)] = table[sameWidth][Index(op)];
  }
}

}  // namespace ascsim
