#include "isa/cube/mmad.h"

#include <hwy/targets.h>

#include "isa/cube/load_2d.h"
#include "tests/isa/cube/bench.h"

namespace ascsim::test {
namespace {

using namespace cube;
using enum DataType;
using Catch::Contains;

// Operands with random values in the layouts of a chip, and noise in their padding.
class Product : public Bench {
 public:
  Product(Arch chip, DataType a, DataType b, DataType c)
      : Bench(chip), mmad{In(Space::L0C, 1024), In(Space::L0A, 1024), In(Space::L0B, 2048), {}, c, a, b} {
    mmad.gemv = true;
  }

  void Prepare(uint32_t m, uint32_t n, uint32_t k) {
    mmad.m = m;
    mmad.n = n;
    mmad.k = k;
    mmad.start = mmad.startsFrom == Mmad::Start::BiasRow ? In(Space::BiasTable, 64) : mmad.c;
    const uint32_t c0 = FractalColumns(mmad.aType);
    left.resize(size_t{m} * k);
    right.resize(size_t{n} * k);
    for (uint32_t i = 0; i < m * k; ++i) {
      const uint32_t row = i / k, step = i % k;
      const uint64_t tiled = arch == Arch::V3510 ? NzIndex(row, step, c0, RoundUp(m, 16))
                                                 : ZzIndex(row, step, c0, RoundUp(k, mmad.alignsKTo16 ? 16 : c0));
      left[i] = Put(mmad.a, mmad.aType, m == 1 ? step : tiled);
    }
    for (uint32_t i = 0; i < n * k; ++i) right[i] = Put(mmad.b, mmad.bType, NzIndex(i / k, i % k, c0, RoundUp(n, 16)));
    if (mmad.kind == Mmad::Kind::Scaled) {
      Scale(left, m, mmad.a, m == 1);
      Scale(right, n, mmad.b, false);
    }
    starts_.assign(size_t{m} * n, 0);
    for (uint32_t i = 0; i < m * n && mmad.startsFrom != Mmad::Start::Zero; ++i) {
      if (mmad.startsFrom == Mmad::Start::Sums) starts_[i] = Put(mmad.c, mmad.cType, ResultIndex(i / n, i % n));
      if (mmad.startsFrom == Mmad::Start::BiasRow) starts_[i] = i < n ? Put(mmad.start, mmad.cType, i) : starts_[i % n];
    }
  }

  // The error may be `tolerance` times the sum of the terms' magnitudes.
  void Check(double tolerance) {
    CAPTURE(NameOf(mmad.aType), mmad.m, mmad.n, mmad.k);
    Run(mmad);
    CHECK(CountWrong(mmad.m, mmad.n, [&](size_t row, size_t column) {
            double sum = starts_[row * mmad.n + column], size = std::abs(sum);
            const double *a = &left[row * mmad.k], *b = &right[column * mmad.k];
            for (uint32_t k = 0; k < mmad.k; ++k) {
              sum += a[k] * b[k];
              size += __builtin_fabs(a[k] * b[k]);
            }
            return std::abs(Value(mmad.c, mmad.cType, ResultIndex(row, column)) - sum) <= tolerance * size;
          }) == 0);
  }

  Mmad mmad;
  std::vector<double> left, right;  // Both with K innermost.

 private:
  uint64_t ResultIndex(uint64_t row, uint64_t column) const { return NzIndex(row, column, 16, RoundUp(mmad.m, 16)); }

  double Put(Operand operand, DataType type, uint64_t index) {
    if (IsFloat(type)) return SetValue(operand, type, index, Draw(0, 1 << 24) / 4194304.0 - 2);
    SetBits(operand, type, index, Draw(0, BitsOf(type) == 4 ? 15 : 255));
    return Value(operand, type, index);
  }

  void Scale(std::vector<double>& values, uint32_t rows, Operand operand, bool isVector) {
    const uint32_t groups = mmad.k / 32;
    for (uint32_t i = 0; i < rows * groups; ++i) {
      const int exponent = static_cast<int>(Draw(0, 8)) - 4;
      SetBits(ScalesOf(operand), U8, isVector ? i : ZzIndex(i / groups, i % groups, 2, groups), 127 + exponent);
      for (size_t k = 0; k < 32; ++k) values[size_t{32} * i + k] *= std::ldexp(1.0, exponent);
    }
  }

  std::vector<double> starts_;
};

}  // namespace

TEST_CASE("Mmad matches a double-precision product") {
  const auto [arch, a, b, c] = GENERATE(table<Arch, DataType, DataType, DataType>({{Arch::V2201, F16, F16, F32},
                                                                                   {Arch::V2201, Bf16, Bf16, F32},
                                                                                   {Arch::V2201, F32, F32, F32},
                                                                                   {Arch::V2201, I8, I8, I32},
                                                                                   {Arch::V2201, I4, I4, I32},
                                                                                   {Arch::V3510, F16, F16, F32},
                                                                                   {Arch::V3510, F32, F32, F32},
                                                                                   {Arch::V3510, I8, I8, I32},
                                                                                   {Arch::V3510, F8E4M3, F8E5M2, F32},
                                                                                   {Arch::V3510, HiF8, HiF8, F32},
                                                                                   {Arch::V2002, U8, U8, I32},
                                                                                   {Arch::V2002, F16, F16, F16}}));
  Product product(arch, a, b, c);
  for (uint32_t round = 0; round < 6; ++round) {
    product.mmad.startsFrom = static_cast<Mmad::Start>(round % (arch == Arch::V2002 ? 2 : 3));
    product.mmad.alignsKTo16 = a == F32 && round % 2 != 0;
    product.Prepare(round == 0 ? 1 : product.Draw(2, 40), product.Draw(1, 50), product.Draw(1, c == I32 ? 700 : 100));
    product.Check(c == I32 ? 0 : c == F16 ? 1e-3 : 1e-6);
  }
}

TEST_CASE("MX scales apply to every 32 elements along K") {
  const auto [a, b] = GENERATE(table<DataType, DataType>({{F8E5M2, F8E4M3}, {F4E2M1, F4E1M2}}));
  Product product(Arch::V3510, a, b, F32);
  product.mmad.kind = Mmad::Kind::Scaled;
  for (uint32_t round = 0; round < 4; ++round) {
    product.Prepare(round == 0 ? 1 : product.Draw(2, 40), product.Draw(1, 50), 64 * product.Draw(1, 3));
    product.Check(1e-6);
  }
}

TEST_CASE("A sparse product picks two of every four elements") {
  constexpr uint32_t kN = 32, kK = 128;
  Product product(Arch::V2201, I8, I8, I32);
  product.Prepare(20, kN, kK);
  product.mmad.kind = Mmad::Kind::Sparse;
  const LoadSparse load = {product.mmad.b, product.In(Space::L1), product.In(Space::L1, 4096), 0, 4};
  std::ranges::fill(product.right, 0);
  for (uint32_t i = 0; i < kN * kK / 4; ++i) {
    const uint32_t first = product.Draw(0, 2), second = product.Draw(first, 2);
    const uint64_t at = NzIndex(i / (kK / 4), i % (kK / 4) * 2, 32, kN);
    product.SetBits(load.indices, I4, at / 2, first | second << 2);
    product.right[4 * i + first] = product.Value(load.src, I8, at);
    product.right[4 * i + 1 + second] = product.Value(load.src, I8, at + 1);
  }
  product.Run(load);
  product.Check(0);
}

TEST_CASE("HF32 keeps 11 bits of mantissa on the 910B, and 10 on the 950") {
  const auto [arch, step] = GENERATE(table<Arch, double>({{Arch::V2201, 0x1p-11}, {Arch::V3510, 0x1p-10}}));
  const auto [mode, given, kept] = GENERATE(table<Hf32, double, double>({{Hf32::Off, 1.5, 1.5},
                                                                         {Hf32::TiesToEven, 1.5, 2},
                                                                         {Hf32::TiesToEven, 2.5, 2},
                                                                         {Hf32::TiesToZero, 1.5, 1},
                                                                         {Hf32::TiesToZero, 1.75, 2}}));
  Product product(arch, F32, F32, F32);
  product.Prepare(1, 1, 1);
  product.mmad.hf32 = mode;
  product.SetValue(product.mmad.a, F32, 0, 1 + given * step);
  product.left[0] = 1 + kept * step;
  product.right[0] = product.SetValue(product.mmad.b, F32, 0, 2);
  product.Check(0);
}

TEST_CASE("Integer sums saturate") {
  Product product(Arch::V2201, I8, I8, I32);
  product.mmad.startsFrom = Mmad::Start::Sums;
  product.Prepare(1, 2, 1);
  *product.At<int8_t>(product.mmad.a) = 100;
  product.At<int8_t>(product.mmad.b)[0] = 1;
  product.At<int8_t>(product.mmad.b)[32] = -1;
  auto* sums = product.At<int32_t>(product.mmad.c);
  sums[0] = INT32_MAX - 5;
  sums[1] = INT32_MIN + 5;
  product.Run(product.mmad);
  CHECK(sums[0] == INT32_MAX);
  CHECK(sums[1] == INT32_MIN);
}

TEST_CASE("Every host adds along K in rising order, with one rounding a step") {
  Product product(Arch::V3510, F32, F32, F32);
  product.Prepare(20, 40, 70);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    product.Run(product.mmad);
    CHECK(CountWrong(20, 40, [&](size_t row, size_t column) {
            float sum = 0;
            for (size_t k = 0; k < 70; ++k) {
              sum = std::fma(static_cast<float>(product.left[row * 70 + k]),
                             static_cast<float>(product.right[column * 70 + k]), sum);
            }
            return product.Value(product.mmad.c, F32, NzIndex(row, column, 16, 32)) == sum;
          }) == 0);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("Mmad counts its work, and refuses what the chip lacks") {
  Product product(Arch::V2201, F16, F16, F32);
  Mmad& mmad = product.mmad;
  product.Prepare(30, 40, 70);
  const Plan plan = product.Describe(mmad);
  CHECK(plan.work.units == 2 * 3 * 5);
  CHECK(plan.work.operations == 2 * 30 * 40 * 70);
  CHECK(plan.work.slots == 2 * 32 * 48 * 80);
  CHECK_FALSE(plan.accumulatesInOrder);
  mmad.m = 80;
  CHECK(product.Describe(mmad).accumulatesInOrder);
  mmad.unitFlag = 1;
  CHECK_THAT(product.Complaint(mmad), Contains("unitFlag is 1"));
  mmad.aType = mmad.bType = F8E4M3;
  CHECK_THAT(product.Complaint(mmad), Contains("no Mmad of fp8_e4m3"));
  product.arch = Arch::V3510;
  mmad.kind = Mmad::Kind::Scaled;
  CHECK_THAT(product.Complaint(mmad), Contains("multiple of 64"));
}

}  // namespace ascsim::test
