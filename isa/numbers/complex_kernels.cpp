#include "isa/numbers/float_format.h"
#include "isa/numbers/kernel_table.h"
#include "isa/numbers/lanewise.h"

namespace ascsim {
namespace {

// A word holds the real part in its low half. Doubles hold products of floats exactly, and cannot overflow.
template <ElementOp kOp, DataType kPart, class Word>
[[gnu::noinline]] Word Apply(Word left, Word right, Word /*unused*/) {
  constexpr uint32_t kBits = BitsOf(kPart);
  const double a = ToFloat(kPart, left), b = ToFloat(kPart, left >> kBits);
  const double c = ToFloat(kPart, right), d = ToFloat(kPart, right >> kBits);
  const auto pack = [](double real, double imaginary) {
    const auto part = [](double value) {
      return Encode(kPart, Decode(DataType::F64, __builtin_bit_cast(uint64_t, value)));
    };
    return static_cast<Word>(part(real) | part(imaginary) << kBits);
  };
  if constexpr (kOp == ElementOp::Add) return pack(a + c, b + d);
  if constexpr (kOp == ElementOp::Sub) return pack(a - c, b - d);
  if constexpr (kOp == ElementOp::Mul) return pack(a * c - b * d, a * d + b * c);
  if constexpr (kOp == ElementOp::Div)
    return pack((a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d));
}

template <ElementOp... kOps>
void AddKernels(KernelTable& table) {
  auto& narrow = table[Index(DataType::Complex32)];
  auto& wide = table[Index(DataType::Complex64)];
  ((narrow[Index(kOps)] = LanewiseKernel<uint32_t, 2, Apply<kOps, DataType::F16, uint32_t>>), ...);
  ((wide[Index(kOps)] = LanewiseKernel<uint64_t, 2, Apply<kOps, DataType::F32, uint64_t>>), ...);
}

}  // namespace

void AddComplexKernels(KernelTable& table) {
  AddKernels<ElementOp::Add, ElementOp::Sub, ElementOp::Mul, ElementOp::Div>(table);
}

}  // namespace ascsim
