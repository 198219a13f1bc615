// The SIMT math library as device code sees it, against the C library's long double functions.
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <numbers>
#include <random>

#include "tests/support/run.h"

#define ASCSIM_HAS_VECTOR
#include "ascendc/simt/math/math.h"

namespace {

using Reference = long double (*)(long double);
constexpr long double kPi = std::numbers::pi_v<long double>;
constexpr float kSpecialValues[] = {0, 0.5, 1, 2, 3, 0x1p-126F, 1e-20F, 1e20F, 1e38F, INFINITY, NAN};

struct Core : ascsim::CoreState {
  Core() { ascsimLive.core = this; }
  ~Core() { ascsimLive.core = nullptr; }
};

// Special values, floats of any size, and evenly spread ones up to `range`.
std::vector<float> Inputs(float range) {
  std::mt19937 random(7);
  std::vector<float> inputs;
  for (const float value : kSpecialValues) inputs.insert(inputs.end(), {value, -value});
  for (int i = 0; i < 1500; ++i) {
    const auto any = std::bit_cast<float>(static_cast<uint32_t>(random()));
    if (std::isnormal(any)) inputs.push_back(any);
    inputs.push_back(std::uniform_real_distribution<float>(-range, range)(random));
  }
  return inputs;
}

// Within 0.51 units in the last place. A subnormal result may have been flushed.
bool IsNear(float actual, long double exact) {
  const auto rounded = static_cast<float>(exact);
  if (std::isnan(rounded)) return std::bit_cast<uint32_t>(actual) == 0x7FFF'FFFF;
  if (!std::isnormal(rounded)) return actual == rounded || (actual == 0 && !std::isinf(rounded));
  return std::abs(actual - exact) <= std::ldexp(0.51L, std::ilogb(rounded) - 23);
}

void Compare(const char* name, float (*function)(float), Reference reference, float range = 10) {
  for (const float x : Inputs(range)) {
    if (!IsNear(function(x), reference(x)))
      FAIL_CHECK(name << "(" << x << ") = " << function(x) << ", not " << reference(x));
  }
  SUCCEED();
}

void Compare(const char* name, float (*function)(float, float), long double (*reference)(long double, long double)) {
  const std::vector<float> inputs = Inputs(10);
  for (size_t i = 0; i < inputs.size(); i += i < 22 ? 1 : 61) {
    for (size_t j = 0; j < inputs.size(); j += j < 22 ? 1 : 59) {
      const float x = inputs[i], y = inputs[j];
      if (!IsNear(function(x, y), reference(x, y)))
        FAIL_CHECK(name << "(" << x << ", " << y << ") = " << function(x, y));
    }
  }
  SUCCEED();
}

// The root of a rising function, by bisection.
long double Solve(Reference rising, long double target) {
  long double low = -20, high = 20;
  for (int step = 0; step < 90; ++step) (rising((low + high) / 2) < target ? low : high) = (low + high) / 2;
  return low;
}

}  // namespace

#define COMPARE(name, ...) Compare(#name, name##f, name##l __VA_OPT__(, ) __VA_ARGS__)

TEST_CASE("Float functions round as the exact value does") {
  COMPARE(exp, 100), COMPARE(exp2, 130), COMPARE(exp10, 40), COMPARE(expm1), COMPARE(cbrt), COMPARE(sqrt);
  COMPARE(log), COMPARE(log2), COMPARE(log10), COMPARE(log1p), COMPARE(logb);
  COMPARE(sin), COMPARE(cos), COMPARE(tan), COMPARE(asin, 1), COMPARE(acos, 1), COMPARE(atan);
  COMPARE(sinh), COMPARE(cosh), COMPARE(tanh), COMPARE(asinh), COMPARE(acosh), COMPARE(atanh, 1);
  COMPARE(erf, 4), COMPARE(erfc), COMPARE(tgamma, 36), COMPARE(lgamma);
  COMPARE(j0, 50), COMPARE(j1, 50), COMPARE(y0, 50), COMPARE(y1, 50);
  COMPARE(floor), COMPARE(ceil), COMPARE(trunc), COMPARE(rint), COMPARE(round), COMPARE(fabs);
  COMPARE(pow), COMPARE(atan2), COMPARE(hypot), COMPARE(fmod), COMPARE(remainder), COMPARE(fmax), COMPARE(fmin),
      COMPARE(fdim);
  Compare("normcdf", normcdff, [](long double x) { return erfcl(-x / sqrtl(2)) / 2; });
}

TEST_CASE("Functions that the C library lacks match their definitions") {
  std::mt19937 random(11);
  for (int i = 0; i < 100; ++i) {
    const float unit = std::uniform_real_distribution<float>(0, 1)(random);
    const float x = 20 * unit - 9, tail = std::pow(unit, 12.0F);
    const int order = static_cast<int>(random() % 129);
    INFO(unit << ", order " << order);
    CHECK(IsNear(sinpif(x), sinl(kPi * x)));
    CHECK(IsNear(cospif(x), cosl(kPi * x)));
    CHECK(IsNear(tanpif(x), tanl(kPi * x)));
    CHECK(IsNear(erfcxf(x), erfcl(x) * expl(static_cast<long double>(x) * x)));
    CHECK(IsNear(erfinvf(-unit), Solve(erfl, -unit)));
    CHECK(IsNear(erfcinvf(tail), Solve([](long double y) { return -erfcl(y); }, -tail)));
    CHECK(IsNear(normcdfinvf(unit), Solve([](long double y) { return erfcl(-y / sqrtl(2)) / 2; }, unit)));
    CHECK(IsNear(cyl_bessel_i0f(x), std::cyl_bessel_il(0, std::abs(x))));
    CHECK(IsNear(cyl_bessel_i1f(x), std::copysign(std::cyl_bessel_il(1, std::abs(x)), x)));
    CHECK(IsNear(jnf(order, 15 * x), jnl(order, 15 * x)));
    CHECK(IsNear(ynf(order, 200 * unit), ynl(order, 200 * unit)));
    CHECK(fmaf(x, unit, tail) == std::fma(x, unit, tail));
    int quotient = 0, expected = 0;
    CHECK(remquof(x, unit, &quotient) == remquol(x, unit, &expected));
    CHECK(quotient == expected % 8);
  }
}

TEST_CASE("The chip's special cases") {
  CHECK(expf(-100) == 0);
  CHECK(rsqrtf(1e-40F) == INFINITY);
  CHECK(__saturatef(NAN) == 0);
  CHECK(__float_as_uint(fminf(0.0F, -0.0F)) == 0x8000'0000);
  CHECK(lrintf(NAN) == 0);
  CHECK(llroundf(-2.5F) == -3);
  CHECK(ilogbf(0) == INT32_MIN);
  CHECK(ilogbf(INFINITY) == INT32_MAX);
  CHECK(erfinvf(-1) == -INFINITY);
  CHECK(erfcinvf(2) == -INFINITY);
  CHECK(cyl_bessel_i1f(-INFINITY) == -INFINITY);
  CHECK(rnorm3df(NAN, -INFINITY, 1) == 0);
  CHECK(norm4df(1e30F, 1e30F, 1e30F, 1e30F) == 2e30F);
}

TEST_CASE_METHOD(Core, "Conversions round as their names say") {
  CHECK(__float2int_rn(2.5F) == 2);
  CHECK(__float2int_rna(-2.5F) == -3);
  CHECK(__float2int_rd(-0.1F) == -1);
  CHECK(__float2uint_ru(-7) == 0);
  CHECK(__float2ll_rz(1e30F) == INT64_MAX);
  CHECK(__float2float_ru(0.5F) == 1);
  CHECK(__ull2float_rz(UINT64_MAX) == 0x1.fffffep63F);
  CHECK(__int2bfloat16_rd(515) == 512);
  CHECK(__float2half_ro(0.5F + 0x1p-12F) == 0.5F + 0x1p-11F);
  CHECK(__ll2half_rz(65505) == 65504);
  CHECK(__ll2half_rz(INT64_MAX) == INFINITY);
  CHECK(__high2float(__lowhigh2highlow(__floats2half2_rn(1, 2))) == 1);
  CHECK(__hif822float2(__float22hif82_rh({1.75F, -3})).y == -3);
  CHECK(__asc_cvt_float2_to_fp8x2({1, -2}, __ASC_NOSAT, __ASC_E4M3) == 0xC038);
  CHECK(AscendC::Simt::Cast<int, float, AscendC::RoundMode::CAST_CEIL>(1.25F) == 2);
}

TEST_CASE_METHOD(Core, "CTRL decides what saturates") {
  CHECK(__float2half_rn_sat(1e9F) == INFINITY);
  vector.ctrl = ascsim::ctrl::kKeepInfinity;
  CHECK(__float2half_rn_sat(1e9F) == 65504);
  CHECK(__float2half_rn(1e9F) == INFINITY);
  CHECK(hexp(half(20)) == INFINITY);
  vector.ctrl = ascsim::ctrl::kAfterReset;
  CHECK(__float2half_rn(1e9F) == 65504);
  CHECK(hexp(half(20)) == 65504);
  CHECK(__hdiv(ASCRT_ZERO_FP16, 0) == 0);
  CHECK(__habs(-ASCRT_INF_FP16) == INFINITY);
}

TEST_CASE_METHOD(Core, "Functions of 16-bit floats round once") {
  for (uint32_t bits = 1; bits < 0x7C00; bits += 37) {
    const half x = __ushort_as_half(bits);
    CHECK(h2sin(make_half2(0, x)).y.Bits() == half(sinl(x)).Bits());
    CHECK(hlog(bfloat16_t::FromBits(bits)).Bits() == bfloat16_t(logl(bfloat16_t::FromBits(bits))).Bits());
  }
  // 17 * 17 lies between two values, and a tiny addend decides.
  CHECK(__hfma(bfloat16_t(17), 17, 1e-30F) == 290);
  const half2 product = __hcmadd(make_half2(1, 2), {3, 4}, {10, 20});
  CHECK((product.x == 5 && product.y == 30));
  const half2 mixed{ASCRT_NAN_FP16, 1}, twos{2, 2};
  CHECK(__hltx2_mask(mixed, twos) == 0xFFFF'0000);
  CHECK(__hbltux2(mixed, twos));
  CHECK(__hnex2(mixed, twos).x == 0);
  CHECK(__hmaxx2(mixed, twos).x == 2);
  CHECK(__hisnan(__hmax_nan(mixed.x, 2)));
  CHECK((twos * twos + 1).y == 5);
}

TEST_CASE("Integer functions and short vectors") {
  CHECK(__mulhi(INT32_MIN, 4) == -2);
  CHECK(__umul64hi(UINT64_MAX, UINT64_MAX) == UINT64_MAX - 1);
  CHECK(__mul24(0x7FFF'FFFF, 3) == -3);
  CHECK(__rhadd(INT32_MAX, INT32_MAX - 1) == INT32_MAX);
  CHECK(__hadd(-3, 0) == -2);
  CHECK(__sad(INT32_MIN, INT32_MAX, 0) == UINT32_MAX);
  CHECK(__brev(1U) == 0x8000'0000);
  CHECK((__clz(0) == 32 && __clz(1L) == 63 && __ffs(0) == 0 && __ffs(8) == 4 && __popc(-1) == 32));
  CHECK(__byte_perm(0x3322'1100, 0x7766'5544, 0x0572) == 0x0055'7722);
  CHECK(AscendC::Simt::UintDiv<uint32_t>(1'000'000'000, 0x2492'4925, 3) == 1'000'000'000 / 7);
  STATIC_REQUIRE(alignof(float4) == 16 && alignof(ulong4) == 32 && alignof(half2) == 4 && sizeof(int3) == 12);
}

TEST_CASE("Device code calls this library, and host code the C library") {
  using namespace ascsim::test;
  const RunResult run = Run({SourcePath("tests/sim/simt_math/beside_cmath.asc"), "--chip", "950"});
  INFO(run.err);
  CHECK(run.IsClean());
  CHECK(run.out == "4e-44 0e+00 0.8415 0.5403\n");
}
