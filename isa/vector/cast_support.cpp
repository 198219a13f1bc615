#include "isa/vector/cast_support.h"

#include "isa/vector/support.h"

namespace ascsim {
namespace {

using enum DataType;
using Kind = VectorCast::Kind;

// A bit for each Rounding, then one for CAST_NONE.
using Modes = uint8_t;
constexpr Modes kRint = 1, kRound = 8, kTrunc = 16, kOdd = 32, kHybrid = 64, kPlain = 128;
constexpr Modes kFive = 31, kSix = kFive | kPlain, kAny = 255;
constexpr const char* kModeNames[] = {"CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",   "CAST_ROUND",
                                      "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID", "CAST_NONE"};

struct Pairs {
  TypeSet from, to;
  Modes v2002, v2201, v3510;
};

constexpr Pairs kCasts[] = {
    {SetOf(I8, U8), SetOf(F16), kPlain, kPlain, kPlain},
    {SetOf(I4), SetOf(F16), 0, kPlain, kPlain},
    {SetOf(I4), SetOf(I16, Bf16), 0, 0, kPlain},
    {SetOf(I8), SetOf(I16, I32), 0, 0, kPlain},
    {SetOf(U8), SetOf(U16, U32), 0, 0, kPlain},
    {SetOf(I16), SetOf(F16), kPlain, kSix, kSix},
    {SetOf(I16, Bf16), SetOf(F32), 0, kPlain, kPlain},
    {SetOf(I16), SetOf(I4, U8, I32, U32), 0, 0, kPlain},
    {SetOf(U16), SetOf(U8, U32), 0, 0, kPlain},
    {SetOf(I32), SetOf(I16), kPlain, kPlain, kPlain},
    {SetOf(I32), SetOf(F16), kAny, kAny, kAny},
    {SetOf(I32), SetOf(F32), kPlain, kSix, kSix},
    {SetOf(I32), SetOf(I64), 0, kPlain, kPlain},
    {SetOf(I32, U32), SetOf(U8, I16, U16), 0, 0, kPlain},
    {SetOf(I64), SetOf(I32), 0, kPlain, kPlain},
    {SetOf(I64), SetOf(F32), 0, kFive, kFive},
    {SetOf(I64), SetOf(F64), 0, 0, kFive},
    {SetOf(F4E2M1, F4E1M2), SetOf(Bf16), 0, 0, kPlain},
    {SetOf(HiF8), SetOf(F16), 0, 0, kPlain},
    {SetOf(HiF8, F8E4M3, F8E5M2), SetOf(F32), 0, 0, kPlain},
    {SetOf(F16), SetOf(I4), kPlain, kSix, kSix},
    {SetOf(F16), SetOf(I8, U8), kSix & ~kRint, kSix, kSix},
    {SetOf(F16), SetOf(I16), kRint, kFive, kFive},
    {SetOf(F16, F32), SetOf(I32), kFive, kFive, kFive},
    {SetOf(F16), SetOf(Bf16), 0, 0, kFive},
    {SetOf(F16), SetOf(F32), kPlain, kPlain, kPlain},
    {SetOf(F16, F32), SetOf(HiF8), 0, 0, kRound | kHybrid},
    {SetOf(Bf16), SetOf(I32), 0, kFive, kFive},
    {SetOf(Bf16), SetOf(F4E2M1, F4E1M2, F16), 0, 0, kFive},
    {SetOf(F32), SetOf(F16), kOdd | kPlain, kSix | kOdd, kSix | kOdd},
    {SetOf(F32), SetOf(I16, I64, Bf16, F32), 0, kFive, kFive},
    {SetOf(F32), SetOf(F8E4M3, F8E5M2), 0, 0, kRint},
    {SetOf(F64), SetOf(Bf16, F32), 0, 0, kFive},
    {SetOf(F64), SetOf(I32, I64), 0, 0, kTrunc},
    {SetOf(Complex32), SetOf(Complex64), 0, 0, kPlain},
    {SetOf(Complex64), SetOf(Complex32), 0, 0, kSix | kOdd},
    {SetOf(Complex64), SetOf(Complex64), 0, 0, kFive},
};

struct Fused {
  Kind kind;
  Pairs pairs;
};

constexpr Fused kFused[] = {
    {Kind::Truncate, {SetOf(F16, Bf16, F32), SetOf(F16, Bf16, F32), 0, 0, kFive}},
    {Kind::AddReluCast, {SetOf(F16, I16), SetOf(I8), kAny, kAny, kAny}},
    {Kind::AddReluCast, {SetOf(F32), SetOf(F16), kAny, kAny, kAny}},
    {Kind::AddReluCast, {SetOf(I64), SetOf(I32, F32), 0, 0, kAny}},
    {Kind::MulCast, {SetOf(F16), SetOf(I8, U8), kAny, kAny, kAny}},
    {Kind::MulCast, {SetOf(I64), SetOf(I32, F32), 0, 0, kAny}},
    {Kind::MulsCast, {SetOf(F32), SetOf(F16), 0, 0, kAny}},
    {Kind::AddDeqRelu, {SetOf(I32), SetOf(F16), kAny, kAny, kAny}},
    {Kind::CastDequant, {SetOf(I16), SetOf(I8, U8), kAny, kAny, kAny}},
    {Kind::CastDequant, {SetOf(I32), SetOf(F16), kAny, kAny, kAny}},
    {Kind::ComplexAbs, {SetOf(Complex32), SetOf(F16), 0, 0, kAny}},
    {Kind::ComplexAbs, {SetOf(Complex64), SetOf(F32), 0, 0, kAny}},
};

Modes ModesOf(const Pairs& pairs, const VectorCast& cast, Arch arch) {
  if ((pairs.from & SetOf(cast.from)) == 0 || (pairs.to & SetOf(cast.to)) == 0) return 0;
  return arch == Arch::V2201 ? pairs.v2201 : arch == Arch::V3510 ? pairs.v3510 : pairs.v2002;
}

}  // namespace

bool RequireCast(Plan& plan, const VectorCast& cast) {
  const unsigned mode = cast.namesRounding ? Index(cast.rounding) : 7;
  Modes modes = 0;
  if (cast.kind == Kind::Cast) {
    for (const Pairs& pairs : kCasts) modes |= ModesOf(pairs, cast, plan.arch);
  }
  const Kind kind = cast.kind == Kind::SubReluCast ? Kind::AddReluCast : cast.kind;
  for (const Fused& fused : kFused) modes |= fused.kind == kind ? ModesOf(fused.pairs, cast, plan.arch) : 0;
  if ((modes >> mode & 1) != 0) return true;

  const std::string call = fmt::format("{} from {} to {}", plan.work.opcode->name, NameOf(cast.from), NameOf(cast.to));
  if (modes == 0) {
    plan.Unsupported("{} does not exist on architecture {}", call, Index(plan.arch));
    return false;
  }
  plan.Unsupported("{} has no mode {} on architecture {}", call, kModeNames[mode], Index(plan.arch));
  std::string names;
  for (unsigned i = 0; i < std::size(kModeNames); ++i) {
    if ((modes >> i & 1) != 0) names += (names.empty() ? "" : " or ") + std::string(kModeNames[i]);
  }
  plan.Suggest("use " + names);
  return false;
}

}  // namespace ascsim
