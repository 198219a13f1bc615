#include "isa/vector/cast.h"

#include <cmath>

#include "isa/numbers/convert.h"
#include "isa/numbers/elementwise.h"
#include "isa/numbers/float_format.h"
#include "isa/numbers/words.h"
#include "isa/vector/cast_support.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using Kind = VectorCast::Kind;

struct CastDefinition {
  Opcode opcode;
  ElementOp first;  // Applied to the sources, in their own type.
};

// In the order of Kind.
const CastDefinition kCastDefinitions[] = {
    {{"Cast", "vector.cast"}, ElementOp::Copy},
    {{"Truncate", "vector.cast"}, ElementOp::Copy},
    {{"AddReluCast", "vector.fused_cast"}, ElementOp::AddRelu},
    {{"SubReluCast", "vector.fused_cast"}, ElementOp::SubRelu},
    {{"MulCast", "vector.fused_cast"}, ElementOp::Mul},
    {{"MulsCast", "vector.fused_cast"}, ElementOp::Mul},
    {{"AddDeqRelu", "vector.fused_cast"}, ElementOp::Add},
    {{"CastDequant", "vector.cast"}, ElementOp::Copy},
    {{"Abs", "vector.sqrt"}, ElementOp::Copy},
};

constexpr uint32_t kScalesInTable = 16;

bool ScalesToHalf(const VectorCast& cast) { return cast.from == DataType::I32 && cast.to == DataType::F16; }
bool ScalesToBytes(const VectorCast& cast) { return cast.kind == Kind::CastDequant && cast.from == DataType::I16; }
Operand ScaleTable(const VectorCast& cast) { return {LocalAddress(Space::Ub, (cast.deqScale & 0x3FFF) * kBlockBytes)}; }
Walk WalkOf(const VectorCast& cast) { return {cast.lanes, std::max({BitsOf(cast.to), BitsOf(cast.from), 8U})}; }

Stream DstStream(const VectorCast& cast, const Walk& walk) {
  if (!ScalesToBytes(cast)) return walk.StreamOf(cast.dst, BitsOf(cast.to));
  Stream halves = walk.StreamOf(cast.dst, 16);
  halves.bits = 8;
  halves.at = halves.at + (cast.upperHalf ? kBlockBytes / 2 : 0);
  return walk.Stepped(halves);
}

bool Saturates(const VectorCast& cast, Arch arch) {
  if (cast.to == DataType::F32 || cast.to == DataType::F64 || cast.to == DataType::Complex64) return false;
  if ((cast.ctrl & ctrl::kOverridesCasts) == 0) return true;
  return IsInteger(cast.to) ? (cast.ctrl & ctrl::kWrapCasts) == 0 : ctrl::SaturatesFloats(cast.ctrl, arch);
}

void ScaleToHalf(const VectorCast& cast, bool saturate, void* dst, const void* src, size_t count) {
  float values[kRepeatBytes / 4];
  const float scale = ToFloat(DataType::F16, cast.deqScale);
  Convert({DataType::F32, DataType::I32}, values, src, count);
  FindKernel(ElementOp::Mul, DataType::F32)(values, values, &scale, nullptr, count, kScalarB);
  if (cast.kind == Kind::AddDeqRelu)
    FindKernel(ElementOp::Relu, DataType::F32)(values, values, nullptr, nullptr, count, 0);
  Convert({DataType::F16, DataType::F32, Rounding::NearestEven, saturate}, dst, values, count);
}

// The unit keeps 10 bits of the scale's mantissa, and 9 bits of the scaled value before it adds the offset.
void ScaleToBytes(const void* scales, size_t scaleCount, void* dst, const void* src, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const uint64_t entry = LoadWord(scales, i % scaleCount, 64);
    const float product = ToFloat(DataType::I16, LoadWord(src, i, 16)) * ToFloat(DataType::F32, entry & 0xFFFF'E000);
    const auto scaled = static_cast<int16_t>(FromFloat(DataType::I16, product, Rounding::NearestEven, true));
    const int64_t sum = std::clamp<int64_t>(scaled, -256, 255) + (static_cast<int64_t>(entry << 18) >> 55);
    const DataType type = (entry >> 46 & 1) != 0 ? DataType::I8 : DataType::U8;
    StoreWord(dst, i, 8, Encode(type, ExactNumber::OfSigned(sum), Rounding::NearestEven, true));
  }
}

void Magnitudes(DataType part, void* dst, const void* src, size_t count) {
  const uint32_t bits = BitsOf(part);
  for (size_t i = 0; i < count; ++i) {
    const double real = ToFloat(part, LoadWord(src, 2 * i, bits)),
                 imaginary = ToFloat(part, LoadWord(src, 2 * i + 1, bits));
    StoreWord(dst, i, bits, FromFloat(part, static_cast<float>(std::sqrt(real * real + imaginary * imaginary))));
  }
}

void RestoreNans(const VectorCast& cast, void* dst, const void* src, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const ExactNumber value = Decode(cast.from, LoadWord(src, i, BitsOf(cast.from)));
    if (value.kind == ExactNumber::Kind::Nan) StoreWord(dst, i, 8, Encode(cast.to, value));
  }
}

bool KeepsNans(const VectorCast& cast) {
  return (cast.ctrl & ctrl::kKeepFp8Nan) != 0 && (cast.to == DataType::F8E4M3 || cast.to == DataType::F8E5M2);
}

void ConvertLanes(const VectorCast& cast, Machine& machine, void* dst, const void* src, size_t count) {
  const bool saturate = Saturates(cast, machine.arch);
  if (cast.kind == Kind::ComplexAbs) {
    Magnitudes(cast.to, dst, src, count);
  } else if (ScalesToBytes(cast)) {
    const void* scales = cast.perLane ? static_cast<const void*>(machine.At(ScaleTable(cast))) : &cast.deqScale;
    ScaleToBytes(scales, cast.perLane ? kScalesInTable : 1, dst, src, count);
  } else if (ScalesToHalf(cast)) {
    ScaleToHalf(cast, saturate, dst, src, count);
  } else if (cast.to == cast.from) {
    const bool complex = IsComplex(cast.to);
    RoundToIntegral(complex ? DataType::F32 : cast.to, cast.rounding, dst, src, complex ? 2 * count : count);
  } else {
    Convert({cast.to, cast.from, cast.rounding, saturate}, dst, src, count);
    if (KeepsNans(cast)) RestoreNans(cast, dst, src, count);
  }
}

}  // namespace

void VectorCast::Describe(Plan& plan) const {
  const Walk walk = WalkOf(*this);
  const Support any = {~types::kNone, ~types::kNone, ~types::kNone};
  if (!walk.Begin(plan, kCastDefinitions[Index(kind)].opcode, any, from) || !RequireCast(plan, *this)) return;
  const Stream out = DstStream(*this, walk);
  walk.DeclareSource(plan, src1.IsVector() ? "src0" : "src", src0, BitsOf(from), out);
  walk.DeclareSource(plan, "src1", src1, BitsOf(from), out);
  if (!RequireInUb(plan, "dst", dst.at)) return;
  walk.Declare(plan, "dst", out, AccessMode::Write, kBlockBytes / 2);
  if (ScalesToBytes(*this) && perLane) plan.Read("vdeq", ScaleTable(*this), {kScalesInTable * sizeof(uint64_t)});
}

void VectorCast::Execute(Machine& machine) const {
  const Walk walk = WalkOf(*this);
  const Stream out = DstStream(*this, walk), in = walk.StreamOf(src0, BitsOf(from));
  const ElementOp first = kCastDefinitions[Index(kind)].first;
  const bool narrowsInPlace = out.at.address == in.at.address && out.bits <= in.bits && !KeepsNans(*this);
  const bool atOnce =
      kind == Kind::Cast && !ScalesToHalf(*this) && (narrowsInPlace || !walk.HullOf(out).Overlaps(walk.HullOf(in)));
  walk.Map(machine, out, AccessMode::Write, in, walk.StreamOf(src1, BitsOf(from)), atOnce, [&](const Walk::Span& span) {
    Staging combined;
    if (first != ElementOp::Copy) {
      const void* b = span.src1 != nullptr ? span.src1 : ScalarOf(src1, scalar, machine);
      FindKernel(first, from)(combined.bytes, span.src0, b, nullptr, span.lanes, ScalarsOf(src0, src1));
    }
    ConvertLanes(*this, machine, span.dst, first != ElementOp::Copy ? combined.bytes : span.src0, span.lanes);
  });
}

const Family VectorCast::kFamily = SelfContainedFamilyOf<VectorCast>();

}  // namespace ascsim
