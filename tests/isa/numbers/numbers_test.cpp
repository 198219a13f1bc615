#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <map>
#include <random>
#include <vector>

#include "ascendc/number_types.h"
#include "isa/numbers/convert.h"
#include "isa/numbers/kernel_table.h"
#include "isa/numbers/reduce.h"
#include "isa/numbers/words.h"

namespace ascsim {
namespace {

using enum DataType;
using enum Rounding;
using Bytes = std::vector<uint8_t>;
using Real = long double;

constexpr Rounding kRoundings[] = {NearestEven, Floor, Ceil, NearestAway, Truncate, Odd};

template <class Check>
void OnEachTarget(Check check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if ((target & (HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR)) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    INFO(hwy::TargetName(target));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Random bits, with the edges of the type's range and values of moderate size mixed in.
Bytes Samples(DataType type, size_t count, unsigned seed) {
  std::mt19937_64 random(seed);
  const float edges[] = {0, -0.0F, INFINITY, -INFINITY, NAN, 1, -1, 65504, 65520, 0x1p31F, -0x1p31F, 0x1p-25F, 464};
  Bytes bytes(BytesOf(type, count));
  for (size_t i = 0; i < count; ++i) {
    const float quarters = static_cast<float>(static_cast<int>(random() % 2400) - 1200) / 4;
    const uint64_t choices[] = {random(), FromFloat(type, quarters), FromFloat(type, quarters / 32),
                                FromFloat(type, edges[random() % std::size(edges)])};
    StoreWord(bytes.data(), i, BitsOf(type), choices[random() % 4]);
  }
  return bytes;
}

// The textbook meaning of a bit pattern, without the special values.
Real Meaning(uint64_t bits, int mantissaBits, int bias) {
  const auto exponent = static_cast<int>(bits >> mantissaBits);
  const Real fraction = std::ldexp(static_cast<Real>(bits % (1U << mantissaBits)), -mantissaBits);
  return exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
}

bool RoundsUp(Rounding rounding, Real aboveLower, Real belowUpper, bool lowerIsOdd, bool negative) {
  if (aboveLower == 0) return false;
  switch (rounding) {
    case NearestEven: return aboveLower > belowUpper || (aboveLower == belowUpper && lowerIsOdd);
    case NearestAway: return aboveLower >= belowUpper;
    case Floor: return negative;
    case Ceil: return !negative;
    case Odd: return !lowerIsOdd;
    default: return false;
  }
}

float At(const Bytes& bytes, DataType type, size_t i) { return ToFloat(type, LoadWord(bytes.data(), i, BitsOf(type))); }

TEST_CASE("Narrow floats round to the neighbour that the mode names") {
  struct Layout {
    DataType type;
    int mantissaBits, bias;
    uint32_t finiteCount;
  };
  for (const Layout layout : {Layout{F16, 10, 15, 0x7C00}, Layout{Bf16, 7, 127, 0x7F80}, Layout{F8E4M3, 3, 7, 0x7F},
                              Layout{F8E5M2, 2, 15, 0x7C}, Layout{F4E2M1, 1, 1, 8}, Layout{F4E1M2, 2, 1, 8}}) {
    INFO(NameOf(layout.type));
    int wrong = 0;
    for (uint32_t lower = 0; lower + 1 < layout.finiteCount; lower += 1 + lower / 600) {
      const Real low = Meaning(lower, layout.mantissaBits, layout.bias);
      const Real high = Meaning(lower + 1, layout.mantissaBits, layout.bias);
      wrong += ToFloat(layout.type, lower) != low;
      for (const Real part : {0.0L, 0.125L, 0.5L, 0.625L}) {
        for (const Rounding rounding : kRoundings) {
          for (const bool negative : {false, true}) {
            const auto value = static_cast<float>((low + part * (high - low)) * (negative ? -1 : 1));
            const uint32_t magnitude = lower + RoundsUp(rounding, part, 1 - part, lower % 2, negative);
            wrong += FromFloat(layout.type, value, rounding) != (magnitude | negative << (BitsOf(layout.type) - 1));
          }
        }
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("Overflow and special values follow the saturation mode") {
  CHECK(FromFloat(F16, 65519.0F) == 0x7BFF);
  CHECK(FromFloat(F16, 65520.0F) == 0x7C00);
  CHECK(FromFloat(F16, -1e9F, Ceil) == 0xFBFF);
  CHECK(FromFloat(F16, -INFINITY, NearestEven, true) == 0xFBFF);
  CHECK(FromFloat(F16, NAN) == 0x7FFF);
  CHECK(FromFloat(F16, NAN, NearestEven, true) == 0);
  CHECK(FromFloat(F8E4M3, 500.0F) == 0x7F);
  CHECK(FromFloat(F8E4M3, 500.0F, NearestEven, true) == 0x7E);
  CHECK(FromFloat(F4E2M1, -100.0F) == 0xF);
  CHECK(FromFloat(I8, 300.0F, NearestEven, true) == 127);
  CHECK(FromFloat(I8, 300.0F) == 300 - 256);
  CHECK(FromFloat(U8, -3.0F, NearestEven, true) == 0);
  CHECK(FromFloat(I64, -1e30F, NearestEven, true) == uint64_t{1} << 63);
  CHECK(ToFloat(F8E8M0, FromFloat(F8E8M0, 12.0F)) == 8);
}

TEST_CASE("hifloat8 has 253 distinct numbers, and rounds to the nearest") {
  std::map<float, uint64_t> codes;
  for (uint64_t bits = 0; bits < 256; ++bits) {
    if (std::isfinite(ToFloat(HiF8, bits))) codes[ToFloat(HiF8, bits)] = bits;
  }
  REQUIRE(codes.size() == 253);
  CHECK(codes.rbegin()->first == 32768);
  CHECK(codes.upper_bound(0)->first == 0x1p-22F);
  CHECK(codes.at(14) == 0b0'01'01'110);
  for (auto low = codes.find(0), high = std::next(low); high != codes.end(); ++low, ++high) {
    const float middle = (low->first + high->first) / 2;
    CHECK(FromFloat(HiF8, middle, NearestAway) == high->second);
    CHECK(FromFloat(HiF8, std::nextafter(middle, 0.0F), NearestAway) == low->second);
  }
}

TEST_CASE("Hybrid rounding is to nearest near 1, and unbiased elsewhere") {
  std::mt19937 random(8);
  std::vector<float> values(4000);
  Bytes codes(values.size());
  for (float& value : values) value = std::uniform_real_distribution<float>(256, 320)(random);
  values[0] = 1.07F;
  Convert({HiF8, F32, Hybrid}, codes.data(), values.data(), values.size());
  CHECK(At(codes, HiF8, 0) == 1.125F);
  double bias = 0;
  for (size_t i = 1; i < values.size(); ++i) bias += At(codes, HiF8, i) - values[i];
  CHECK(std::abs(bias) / 4000 < 3);
}

TEST_CASE("Array conversions agree with the scalar ones for every pair of types") {
  constexpr size_t kCount = 278;
  constexpr uint8_t kLast = Index(F64);
  for (uint8_t from = Index(I4); from <= kLast; ++from) {
    const Bytes src = Samples(DataType{from}, kCount, from);
    for (uint8_t to = Index(I4); to <= kLast; ++to) {
      for (unsigned mode = 0; mode < 12; ++mode) {
        if ((from + to + mode) % 3 != 0 && DataType{from} != F32) continue;
        const Conversion conversion{DataType{to}, DataType{from}, kRoundings[mode / 2], mode % 2 == 1};
        Bytes expected(BytesOf(conversion.to, kCount)), actual = expected;
        for (size_t i = 0; i < kCount; ++i) {
          const ExactNumber value = Decode(conversion.from, LoadWord(src.data(), i, BitsOf(conversion.from)));
          StoreWord(expected.data(), i, BitsOf(conversion.to),
                    Encode(conversion.to, value, conversion.rounding, conversion.saturate));
        }
        INFO(NameOf(conversion.from) << " to " << NameOf(conversion.to) << " in mode " << mode);
        OnEachTarget([&] {
          Convert(conversion, actual.data(), src.data(), kCount);
          CHECK((actual == expected));
        });
      }
    }
  }
}

TEST_CASE("Rounding to whole numbers matches the C library") {
  const Bytes src = Samples(F32, 1001, 1);
  Bytes dst(src.size());
  const std::map<Rounding, float (*)(float)> references = {
      {NearestEven, nearbyintf}, {Floor, floorf}, {Ceil, ceilf}, {NearestAway, roundf}, {Truncate, truncf}};
  for (const auto& reference : references) {
    OnEachTarget([&] {
      RoundToIntegral(F32, reference.first, dst.data(), src.data(), 1001);
      int wrong = 0;
      for (size_t i = 0; i < 1001; ++i) {
        wrong += LoadWord(dst.data(), i, 32) != FromFloat(F32, reference.second(At(src, F32, i)));
      }
      CHECK(wrong == 0);
    });
  }
}

struct FloatReference {
  ElementOp op;
  Real (*value)(Real a, Real b, Real c);
  int64_t ulps = 0;
};

Real Rectified(Real x) { return x <= 0 ? 0 : x; }

const FloatReference kFloatReferences[] = {
    {ElementOp::Abs, [](Real a, Real, Real) { return std::abs(a); }},
    {ElementOp::Neg, [](Real a, Real, Real) { return -a; }},
    {ElementOp::Relu, [](Real a, Real, Real) { return Rectified(a); }},
    {ElementOp::Exp, [](Real a, Real, Real) { return std::exp(a); }, 1},
    {ElementOp::Ln, [](Real a, Real, Real) { return std::log(a); }, 1},
    {ElementOp::Log2, [](Real a, Real, Real) { return std::log2(a); }, 2},
    {ElementOp::Log10, [](Real a, Real, Real) { return std::log10(a); }, 2},
    {ElementOp::Sqrt, [](Real a, Real, Real) { return std::sqrt(a); }},
    {ElementOp::Rsqrt, [](Real a, Real, Real) { return 1 / std::sqrt(a); }, 1},
    {ElementOp::Reciprocal, [](Real a, Real, Real) { return 1 / a; }},
    {ElementOp::Add, [](Real a, Real b, Real) { return a + b; }},
    {ElementOp::Sub, [](Real a, Real b, Real) { return a - b; }},
    {ElementOp::Mul, [](Real a, Real b, Real) { return a * b; }},
    {ElementOp::Div, [](Real a, Real b, Real) { return a / b; }},
    {ElementOp::Max,
     [](Real a, Real b, Real) { return a > b || std::isnan(a) || (a == b && std::signbit(b)) ? a : b; }},
    {ElementOp::Min,
     [](Real a, Real b, Real) { return a < b || std::isnan(a) || (a == b && std::signbit(a)) ? a : b; }},
    {ElementOp::AddRelu, [](Real a, Real b, Real) { return Rectified(a + b); }},
    {ElementOp::SubRelu, [](Real a, Real b, Real) { return Rectified(a - b); }},
    {ElementOp::AbsSub, [](Real a, Real b, Real) { return std::abs(a - b); }},
    {ElementOp::ExpSub, [](Real a, Real b, Real) { return std::exp(Real{static_cast<float>(a - b)}); }, 1},
    {ElementOp::LeakyRelu, [](Real a, Real b, Real) { return a > 0 ? a : a * b; }},
    {ElementOp::MulAdd, [](Real a, Real b, Real c) { return a * b + c; }},
    {ElementOp::MulAddRelu, [](Real a, Real b, Real c) { return Rectified(a * b + c); }},
};

TEST_CASE("Float operations match extended precision, with the same bits on every target") {
  constexpr size_t kCount = 3003;
  for (const DataType type : {F16, Bf16, F32}) {
    const Bytes a = Samples(type, kCount, 1), b = Samples(type, kCount, 2), c = Samples(type, kCount, 3);
    for (const FloatReference& reference : kFloatReferences) {
      INFO(NameOf(type) << " operation " << Index(reference.op));
      Bytes first, result(a.size());
      OnEachTarget([&] {
        BuildKernelTable()[Index(type)][Index(reference.op)](result.data(), a.data(), b.data(), c.data(), kCount, 0);
        if (first.empty()) first = result;
        CHECK((result == first));
      });
      int64_t worst = 0;
      for (size_t i = 0; i < kCount; ++i) {
        const auto exact = static_cast<float>(reference.value(At(a, type, i), At(b, type, i), At(c, type, i)));
        const auto error = static_cast<int64_t>(LoadWord(result.data(), i, BitsOf(type)) - FromFloat(type, exact));
        worst = std::max(worst, std::abs(error));
      }
      CHECK(worst <= reference.ulps);
    }
  }
}

TEST_CASE("A scalar source acts as an array of copies, and nothing past the count is written") {
  for (const DataType type : {I8, U16, I32, U64, F16, Bf16, F32}) {
    const size_t size = BytesOf(type);
    for (unsigned scalars = 1; scalars < 8; ++scalars) {
      const size_t count = 5 * scalars + 2;
      Bytes sources[3], expected(size * 64, 0xAB), actual = expected;
      for (unsigned s = 0; s < 3; ++s) sources[s] = Samples(type, count, s + scalars);
      const ElementKernel kernel = FindKernel(ElementOp::MulAdd, type);
      kernel(actual.data(), sources[0].data(), sources[1].data(), sources[2].data(), count, scalars);
      for (size_t i = 0; i < count; ++i) {
        const auto at = [&](unsigned s) { return &sources[s][(scalars >> s & 1) != 0 ? 0 : i * size]; };
        kernel(&expected[i * size], at(0), at(1), at(2), 1, kNoScalars);
      }
      CHECK((actual == expected));
    }
  }
}

template <class T>
T One(ElementOp op, T a, T b = {}, T c = {}) {
  T result;
  FindKernel(op, kDataTypeOf<T>)(&result, &a, &b, &c, 1, kNoScalars);
  return result;
}

TEST_CASE("Integer and complex operations at their edges") {
  using enum ElementOp;
  CHECK(One<int16_t>(Add, 32767, 1) == -32768);
  CHECK(One<int16_t>(AddSaturated, 32767, 1) == 32767);
  CHECK(One<uint32_t>(SubSaturated, 1, 2) == 0);
  CHECK(One<int64_t>(MulSaturated, INT64_MIN, 2) == INT64_MIN);
  CHECK(One<uint16_t>(Mul, 65535, 65535) == 1);
  CHECK(One<int32_t>(MulHigh, -0x4000'0000, 16) == -4);
  CHECK(One<int32_t>(Div, -7, 2) == -3);
  CHECK(One<int32_t>(Div, INT32_MIN, -1) == INT32_MIN);
  CHECK(One<uint16_t>(Div, 7, 0) == 0xFFFF);
  CHECK(One<int16_t>(Abs, -5) == 5);
  CHECK(One<uint16_t>(Max, 0x8000, 1) == 0x8000);
  CHECK(One<int16_t>(ShiftRight, -5, 40) == -1);
  CHECK(One<uint32_t>(ShiftLeft, 5, 32) == 0);
  CHECK(One<uint32_t>(ShiftLeft, 5, -1) == 2);
  CHECK(One<int16_t>(ShiftRightRounded, 17, 5) == 1);
  CHECK(One<complex64>(Mul, {1, 2}, {3, 4}) == complex64(-5, 10));
  CHECK(One<complex32>(Div, {-5, 10}, {3, 4}) == complex32(1, 2));
  CHECK(FindKernel(Exp, I32) == nullptr);
}

TEST_CASE("Comparisons and selections match the host's operators") {
  constexpr size_t kCount = 141;
  for (const DataType type : {I8, U16, F16, Bf16, F32}) {
    const Bytes a = Samples(type, kCount, 4), b = Samples(type, kCount, 5);
    for (uint8_t mode = 0; mode < 6; ++mode) {
      Bytes bits(CeilDiv(kCount, 8), 0xFF), expectedBits(bits.size()), chosen(a.size()), expectedChoice(a.size());
      for (size_t i = 0; i < kCount; ++i) {
        const float x = At(a, type, i), y = At(b, type, i);
        const bool holds[] = {(x < y), (x > y), x == y, x <= y, x >= y, x != y};
        expectedBits[i / 8] |= holds[mode] << i % 8;
        StoreWord(expectedChoice.data(), i, BitsOf(type), LoadWord((holds[mode] ? a : b).data(), i, BitsOf(type)));
      }
      OnEachTarget([&] {
        FindCompareKernel(type)(bits.data(), a.data(), b.data(), kCount, Comparison{mode}, kNoScalars);
        CHECK((bits == expectedBits));
        SelectElements(chosen.data(), bits.data(), a.data(), b.data(), kCount, BytesOf(type));
        CHECK((chosen == expectedChoice));
      });
    }
  }
}

template <class T>
T TreeSum(const T* values, size_t count) {
  return count == 1 ? *values : T(TreeSum(values, count / 2) + TreeSum(values + count / 2, count / 2));
}

TEST_CASE("Sums round at every level of a tree of neighbours") {
  std::mt19937 random(6);
  std::vector<half> values(128), sums(64);
  for (half& value : values) value = std::normal_distribution<float>(0, 50)(random);
  OnEachTarget([&] {
    for (const size_t group : {2, 16, 128}) {
      ReduceGroups(ElementOp::Add, F16, sums.data(), values.data(), 128, group);
      for (size_t i = 0; i < 128 / group; ++i) CHECK(sums[i].Bits() == TreeSum(&values[i * group], group).Bits());
    }
    ReduceGroups(ElementOp::Max, F16, sums.data(), values.data(), 128, 128);
    CHECK(&values[FindElement(F16, values.data(), 128, sums.data())] ==
          &*std::max_element(values.begin(), values.end()));
  });
  const half overflowing[] = {60000, 60000, -30000, 100};
  ReduceGroups(ElementOp::Add, F16, sums.data(), overflowing, 4, 4, true);
  CHECK(sums[0].Bits() == half(65504 - 29904).Bits());
}

TEST_CASE("Scalar half rounds once, from any type") {
  CHECK(half(1 + 0x1p-11 + 0x1p-40).Bits() == 0x3C01);
  CHECK(half(2049).Bits() == half(2048).Bits());
  CHECK(bfloat16_t(int64_t{0x1'0100'0001}).Bits() == 0x4F81);
  CHECK(static_cast<float>(half(2048) + half(1)) == 2048);
  CHECK(half(2048) + 1.0F == 2049);
}

}  // namespace
}  // namespace ascsim
