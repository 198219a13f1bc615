#include "isa/vector/elementwise.h"

#include <cstring>

#include "isa/numbers/convert.h"
#include "isa/numbers/elementwise.h"
#include "isa/numbers/float_format.h"
#include "isa/numbers/words.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;
using enum ElementOp;

enum Trait : uint8_t {
  kAddsToDst = 1,      // src0 * src1 + dst
  kMultipliesDst = 2,  // src0 * dst + src1
  kWidens = 4,         // Takes half sources for a float result.
  kFlushes = 8,
  kAccumulates = 16,  // dst may be src1 in every repeat, if either has a repeat stride of 0.
};

struct Definition {
  Opcode opcode;
  ElementOp op;
  Support support;
  uint8_t traits = 0;
};

constexpr Support Everywhere(TypeSet types, TypeSet alsoOn3510 = kNone) { return {types, types, types | alsoOn3510}; }
constexpr Support OnlyOn3510(TypeSet types) { return {kNone, kNone, types}; }

constexpr TypeSet kBasic = kFloats | kI16 | kI32;
constexpr Support kSums = Everywhere(kBasic, kIntegers | kBf16 | kComplex);
constexpr Support kProducts = Everywhere(kBasic, kWords | kInts64 | kComplex);
constexpr Support kExtremes = Everywhere(kBasic, kIntegers | kBf16);
constexpr Support kShifts = {kNone, kInts16 | kInts32, kIntegers};
constexpr Support kMulAdds = Everywhere(kFloats, kBf16 | kInts64);
constexpr Support kRectified = Everywhere(kFloats | kI16, kInts64);
constexpr Support kMoves = Everywhere(kWords, kWholeBytes);

// In the order of VectorOp.
const Definition kDefinitions[] = {
    {{"Duplicate", "vector.duplicate"}, Copy, kMoves},
    {{"Copy", "vector.copy"}, Copy, kMoves},
    {{"Abs", "vector.abs"}, Abs, Everywhere(kFloats, kSigned)},
    {{"Neg", "vector.neg"}, Neg, OnlyOn3510(kFloats | kSigned)},
    {{"Not", "vector.not"}, Not, Everywhere(kInts16, kIntegers | kFloats)},
    {{"Relu", "vector.relu"}, Relu, Everywhere(kFloats | kI32, SetOf(DataType::I64))},
    {{"Exp", "vector.exp"}, Exp, Everywhere(kFloats), kFlushes},
    {{"Ln", "vector.ln"}, Ln, Everywhere(kFloats), kFlushes},
    {{"Sqrt", "vector.sqrt"}, Sqrt, Everywhere(kFloats), kFlushes},
    {{"Rsqrt", "vector.rsqrt"}, Rsqrt, Everywhere(kFloats), kFlushes},
    {{"Reciprocal", "vector.reciprocal"}, Reciprocal, Everywhere(kFloats, kInts64), kFlushes},
    {{"Add", "vector.add"}, Add, kSums, kAccumulates},
    {{"Sub", "vector.sub"}, Sub, kSums, kAccumulates},
    {{"Mul", "vector.mul"}, Mul, kProducts, kAccumulates},
    {{"Mull", "vector.mul"}, MulHigh, OnlyOn3510(kInts32)},
    {{"Div", "vector.div"}, Div, Everywhere(kFloats, kInts16 | kInts32 | kInts64 | kComplex), kFlushes},
    {{"Max", "vector.max"}, Max, kExtremes, kAccumulates},
    {{"Min", "vector.min"}, Min, kExtremes, kAccumulates},
    {{"And", "vector.and"}, And, Everywhere(kInts16, kIntegers)},
    {{"Or", "vector.or"}, Or, Everywhere(kInts16, kIntegers)},
    {{"Prelu", "vector.prelu"}, LeakyRelu, OnlyOn3510(kFloats)},
    {{"AddRelu", "vector.add_relu"}, AddRelu, kRectified, kAccumulates},
    {{"SubRelu", "vector.sub_relu"}, SubRelu, kRectified, kAccumulates},
    {{"AbsSub", "vector.abs_sub"}, AbsSub, OnlyOn3510(kFloats)},
    {{"ExpSub", "vector.exp"}, ExpSub, OnlyOn3510(kFloats), kWidens | kFlushes},
    {{"Adds", "vector.adds"}, Add, kSums},
    {{"Subs", "vector.subs"}, Sub, OnlyOn3510(kSums.v3510)},
    {{"Muls", "vector.muls"}, Mul, kProducts},
    {{"Divs", "vector.div"}, Div, OnlyOn3510(kFloats | kInts64 | kComplex), kFlushes},
    {{"Maxs", "vector.maxs"}, Max, kExtremes},
    {{"Mins", "vector.mins"}, Min, kExtremes},
    {{"Ands", "vector.ands"}, And, OnlyOn3510(kIntegers)},
    {{"Ors", "vector.ors"}, Or, OnlyOn3510(kIntegers)},
    {{"LeakyRelu", "vector.leaky_relu"}, LeakyRelu, Everywhere(kFloats)},
    {{"ShiftLeft", "vector.shift"}, ShiftLeft, kShifts},
    {{"ShiftRight", "vector.shift"}, ShiftRight, kShifts},
    {{"ShiftRight with rounding", "vector.shift"}, ShiftRightRounded, {kNone, kI16 | kI32, kNone}},
    {{"Axpy", "vector.axpy"}, MulAdd, kMulAdds, kAddsToDst | kWidens},
    {{"MulAddDst", "vector.mul_add"}, MulAdd, kMulAdds, kAddsToDst | kWidens},
    {{"FusedMulAdd", "vector.mul_add"}, MulAdd, kMulAdds, kMultipliesDst},
    {{"MulAddRelu", "vector.mul_add"}, MulAddRelu, Everywhere(kFloats, kInts64), kMultipliesDst},
};
static_assert(std::size(kDefinitions) == kVectorOpCount);

const Opcode kIndexRamp("CreateVecIndex", "vector.create_index");

AccessMode DstMode(const Definition& definition) {
  return (definition.traits & (kAddsToDst | kMultipliesDst)) != 0 ? AccessMode::Update : AccessMode::Write;
}

bool CheckSources(const Elementwise& call, const Definition& definition, Plan& plan) {
  const char* name = definition.opcode.name;
  const bool widens = (definition.traits & kWidens) != 0 && call.srcType == DataType::F16 && call.type == DataType::F32;
  const bool flexible =
      call.src1.kind == VectorOperand::Kind::Element ||
      (call.op == VectorOp::Duplicate ? call.src0.kind == VectorOperand::Kind::Element : call.src0.IsScalar());
  if (call.srcType != call.type && !widens) {
    plan.Unsupported("{} cannot make {} from {}", name, NameOf(call.type), NameOf(call.srcType));
  } else if (plan.arch != Arch::V3510 && (flexible || (IsShift(call.op) && call.src1.IsVector()))) {
    RefuseFlexibleScalar(plan);
  } else if (IsShift(call.op) && call.src1.kind == VectorOperand::Kind::Immediate) {
    const ExactNumber distance = Decode(call.type, call.scalar);
    const auto size = static_cast<int64_t>(std::min<uint64_t>(distance.significand, INT32_MAX));
    return plan.RequireRange("the shift", distance.negative ? -size : size, 0,
                             plan.arch == Arch::V3510 ? INT32_MAX : BitsOf(call.type));
  } else {
    return true;
  }
  return false;
}

Overlap RuleForSrc1(const Elementwise& call, const Definition& definition) {
  const bool accumulates = (definition.traits & kAccumulates) != 0 && (SetOf(call.type) & (kFloats | kI32)) != 0 &&
                           (call.dst.repeatStride == 0 || call.src1.repeatStride == 0);
  return accumulates ? Overlap::Accumulating : Overlap::InPlace;
}

ElementOp OperationOf(const Elementwise& call, ElementOp op) {
  if ((call.ctrl & ctrl::kSaturateIntegers) == 0 || !IsInteger(call.type)) return op;
  return op == Add ? AddSaturated : op == Sub ? SubSaturated : op == Mul ? MulSaturated : op;
}

bool Saturates(const Elementwise& call, const Definition& definition, Arch arch) {
  const bool computes = definition.op != Copy && definition.op != Not;
  return computes && call.type == DataType::F16 && ctrl::SaturatesFloats(call.ctrl, arch);
}

[[gnu::noinline]] const void* Widened(const void* halves, size_t count, Staging& staging) {
  Convert({DataType::F32, DataType::F16}, staging.bytes, halves, count);
  return staging.bytes;
}

// What is known of a call when this is compiled.
template <uint32_t kPlainBits>
struct Form {
  static constexpr bool kPlain = kPlainBits != 0;

  [[gnu::always_inline]] explicit Form(const Elementwise& call)
      : bits(kPlain ? kPlainBits : BitsOf(call.type)),
        srcBits(kPlain ? kPlainBits : BitsOf(call.srcType)),
        walk(kPlain ? Walk(Lanes::Count(static_cast<int64_t>(call.lanes.mask[0])), bits).OfDenseOperands()
                    : Walk(call.lanes, bits)),
        dst(kPlain ? VectorOperand::Dense(call.dst.at) : call.dst),
        src0(kPlain ? VectorOperand::Dense(call.src0.at) : call.src0),
        src1(!kPlain                ? call.src1
             : call.src1.IsVector() ? VectorOperand::Dense(call.src1.at)
                                    : VectorOperand::Immediate()) {}

  uint32_t bits, srcBits;
  Walk walk;
  VectorOperand dst, src0, src1;
};

template <uint32_t kPlainBits>
[[gnu::always_inline]] inline void DescribeAs(const Elementwise& call, Plan& plan) {
  const Definition& definition = kDefinitions[Index(call.op)];
  const auto [bits, srcBits, walk, dst, src0, src1] = Form<kPlainBits>(call);
  if (!walk.Begin(plan, definition.opcode, definition.support, call.type)) return;
  if (kPlainBits == 0 && !CheckSources(call, definition, plan)) return;

  const Stream out = walk.StreamOf(dst, bits);
  walk.DeclareSource(plan, src1.IsVector() ? "src0" : "src", src0, srcBits, out);
  walk.DeclareSource(plan, "src1", src1, srcBits, out,
                     kPlainBits == 0 ? RuleForSrc1(call, definition) : Overlap::InPlace);
  walk.Declare(plan, "dst", out, DstMode(definition));
}

[[gnu::noinline]] void SaturateResults(const Elementwise& call, Arch arch, void* results, size_t count) {
  if (Saturates(call, kDefinitions[Index(call.op)], arch))
    FindKernel(Saturate, call.type)(results, results, nullptr, nullptr, count, kNoScalars);
}

template <uint32_t kPlainBits>
[[gnu::always_inline]] inline void ExecuteAs(const Elementwise& call, Machine& machine) {
  const auto [bits, srcBits, walk, dst, src0, src1] = Form<kPlainBits>(call);
  const Definition& definition = kDefinitions[Index(call.op)];
  const auto compute = [&call, &machine, traits = definition.traits,
                        kernel = FindKernel(OperationOf(call, definition.op), call.type)](const Walk::Span& span) {
    const void* a = span.src0 != nullptr ? span.src0 : ScalarOf(call.src0, call.scalar, machine);
    const void* b = span.src1 != nullptr ? span.src1 : ScalarOf(call.src1, call.scalar, machine);
    Staging wideA, wideB;
    if (kPlainBits == 0 && call.srcType != call.type) {
      a = Widened(a, span.lanes, wideA);
      b = Widened(b, span.src1 != nullptr ? span.lanes : 1, wideB);
    }
    const bool multipliesDst = (traits & kMultipliesDst) != 0;
    const bool flushes =
        (traits & kFlushes) != 0 && machine.arch == Arch::V3510 && !call.keepsSubnormals && IsFloat(call.type);
    kernel(span.dst, a, multipliesDst ? span.dst : b, multipliesDst ? b : span.dst, span.lanes,
           ScalarsOf(call.src0, call.src1) | (flushes ? kFlushSubnormals : 0));
    if (ctrl::SaturatesFloats(call.ctrl, machine.arch)) SaturateResults(call, machine.arch, span.dst, span.lanes);
  };
  // Describe has made sure of this. Saying so spares the lookup of each operand's memory.
  const auto inUb = [](VectorOperand operand) {
    operand.at.address = LocalAddress(Space::Ub, operand.at.address);
    return operand;
  };
  walk.Map(machine, walk.StreamOf(inUb(dst), bits), DstMode(definition), walk.StreamOf(inUb(src0), srcBits),
           walk.StreamOf(inUb(src1), srcBits), srcBits == bits, compute);
}

template <uint32_t kBits>
constexpr Family PlainFamily() {
  return {sizeof(Elementwise),
          [](const void* call, Plan& plan) { DescribeAs<kBits>(*static_cast<const Elementwise*>(call), plan); },
          [](const void* call, Machine& machine) { ExecuteAs<kBits>(*static_cast<const Elementwise*>(call), machine); },
          /*isSelfContained=*/true};
}

}  // namespace

ElementOp ElementOpOf(VectorOp op) { return kDefinitions[Index(op)].op; }

void Elementwise::Describe(Plan& plan) const { DescribeAs<0>(*this, plan); }
void Elementwise::Execute(Machine& machine) const { ExecuteAs<0>(*this, machine); }

void CopyRows::Describe(Plan& plan) const {
  const Definition& definition = kDefinitions[Index(VectorOp::Copy)];
  const Rows rows{count, repeats};
  if (!rows.Begin(plan, definition.opcode, definition.support, type)) return;
  rows.Declare(plan, "src", src, BitsOf(type), AccessMode::Read);
  rows.Declare(plan, "dst", dst, BitsOf(type), AccessMode::Write);
}

void CopyRows::Execute(Machine& machine) const {
  const Rows rows{count, repeats};
  const uint32_t bits = BitsOf(type);
  for (uint32_t row = 0; row < repeats; ++row) {
    rows.WalkOfOne(bits).Map(
        machine, rows.StreamOf(dst, bits, row), AccessMode::Write, rows.StreamOf(src, bits, row), {}, true,
        [&](const Walk::Span& span) { std::memmove(span.dst, span.src0, BytesOf(type, span.lanes)); });
  }
}

void IndexRamp::Describe(Plan& plan) const {
  const Walk walk(lanes, BitsOf(type));
  if (!walk.Begin(plan, kIndexRamp, Everywhere(kBasic, kSigned), type)) return;
  walk.Declare(plan, "dst", walk.StreamOf(dst, BitsOf(type)), AccessMode::Write);
}

void IndexRamp::Execute(Machine& machine) const {
  const Walk walk(lanes, BitsOf(type));
  const float start = ToFloat(type, first);
  walk.Map(machine, walk.StreamOf(dst, BitsOf(type)), AccessMode::Write, {}, {}, false, [&](const Walk::Span& span) {
    if (IsInteger(type)) {
      for (size_t i = 0; i < span.lanes; ++i) StoreWord(span.dst, i, BitsOf(type), first + span.first + i);
      return;
    }
    float values[kRepeatBytes / 2];
    for (size_t i = 0; i < span.lanes; ++i) values[i] = start + static_cast<float>(span.first + i);
    Convert({type, DataType::F32}, span.dst, values, span.lanes);
  });
}

const Family Elementwise::kFamily = SelfContainedFamilyOf<Elementwise>();
const Family Elementwise::kPlain16 = PlainFamily<16>();
const Family Elementwise::kPlain32 = PlainFamily<32>();
const Family CopyRows::kFamily = SelfContainedFamilyOf<CopyRows>();
const Family IndexRamp::kFamily = SelfContainedFamilyOf<IndexRamp>();

}  // namespace ascsim
