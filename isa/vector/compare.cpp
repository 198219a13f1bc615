#include "isa/vector/compare.h"

#include <cstring>

#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;
using Mode = VectorSelect::Mode;

const Opcode kCompare("Compare", "vector.compare");
const Opcode kSelect("Select", "vector.select");
const Opcode kSetCompareMask("SetCmpMask", "vector.compare_mask");
const Opcode kGetCompareMask("GetCmpMask", "vector.compare_mask");

constexpr uint32_t kCompareMaskBytes = sizeof(VectorRegisters::compareMask);

bool RequireFixedScalar(Plan& plan, const VectorOperand& src0, const VectorOperand& src1) {
  if (plan.arch == Arch::V3510 || (src0.IsVector() && src1.kind != VectorOperand::Kind::Element)) return true;
  RefuseFlexibleScalar(plan);
  return false;
}

bool IsCountForm(const VectorCompare& call) {
  return call.lanes.counted && call.src0.kind == VectorOperand::Kind::Dense;
}

// Before the 950, a comparison into UB takes whole repeats, whatever the mask.
Walk WalkOf(const VectorCompare& call, Arch arch) {
  const uint32_t bits = BitsOf(call.type);
  if (call.toRegister || arch == Arch::V3510) return {call.lanes, bits};

  const uint64_t width = kRepeatBytes * 8 / bits;
  return {
      Lanes::Count(static_cast<int64_t>(width * (IsCountForm(call) ? call.lanes.mask[0] / width : call.lanes.repeats))),
      bits};
}

uint64_t ResultBytes(const VectorCompare& call, const Walk& walk) {
  return CeilDiv(call.lanes.counted ? walk.ActiveLanes() : walk.Repeats() * walk.LanesPerRepeat(), 8);
}

Stream BitsOfSelect(const VectorSelect& call, const Walk& walk, Operand at) {
  return call.mode == Mode::SameBitsEachRepeat ? walk.Packed(at, 1, 0) : walk.Packed(at, 1);
}

}  // namespace

void VectorCompare::Describe(Plan& plan) const {
  const Walk walk = WalkOf(*this, plan.arch);
  const TypeSet on2201 = comparison == Comparison::Equal ? kFloats | kI32 : kFloats;
  const bool works = walk.Begin(plan, kCompare, {kFloats, on2201, kIntegers | kWords | SetOf(DataType::F64)}, type);
  if (plan.HasError() || !RequireFixedScalar(plan, src0, src1)) return;
  if (IsCountForm(*this) && walk.ActiveLanes() != lanes.mask[0]) {
    plan.Report(FindingKind::TruncatedCopy,
                "Compare takes whole repeats of {} elements, so it leaves out the last {} of {}", walk.LanesPerRepeat(),
                lanes.mask[0] - walk.ActiveLanes(), lanes.mask[0]);
    plan.Suggest("round the count up to a multiple of 256 bytes");
  }
  if (!works) return;
  if (toRegister && walk.Repeats() > 1) {
    return plan.Report(FindingKind::BadParameter, "the compare mask holds one repeat, but the count is {}",
                       walk.ActiveLanes());
  }
  walk.DeclareSource(plan, "src0", src0, BitsOf(type), {});
  walk.DeclareSource(plan, "src1", src1, BitsOf(type), {});
  if (!toRegister) DeclareRun(plan, "dst", dst, ResultBytes(*this, walk), AccessMode::Write);
}

void VectorCompare::Execute(Machine& machine) const {
  const Walk walk = WalkOf(*this, machine.arch);
  const Stream left = walk.StreamOf(src0, BitsOf(type)), right = walk.StreamOf(src1, BitsOf(type));
  const uint64_t step = walk.LanesPerRepeat() / 8, total = ResultBytes(*this, walk);
  for (uint64_t repeat = 0; repeat < walk.Repeats(); ++repeat) {
    const LaneMask mask = walk.MaskOf(repeat);
    Staging a, b;
    uint8_t bits[LaneMask::kMaxLanes / 8] = {};
    FindCompareKernel(type)(bits, left ? Walk::Fetch(machine, left, repeat, mask, a) : ScalarOf(src0, scalar, machine),
                            right ? Walk::Fetch(machine, right, repeat, mask, b) : ScalarOf(src1, scalar, machine),
                            mask.Extent(), comparison, ScalarsOf(src0, src1));
    for (size_t i = 0; i < sizeof bits; ++i) bits[i] &= mask.Bytes()[i];
    if (toRegister) {
      std::memcpy(RegistersOf(machine).compareMask, bits, kCompareMaskBytes);
    } else {
      std::memcpy(machine.At(dst) + repeat * step, bits, std::min(step, total - repeat * step));
    }
  }
}

void VectorSelect::Describe(Plan& plan) const {
  const Walk walk(lanes, BitsOf(type));
  if (!walk.Begin(plan, kSelect, {kFloats, kFloats, kWholeBytes}, type) || !RequireFixedScalar(plan, src0, src1))
    return;
  if ((mode == Mode::TensorAndScalar) != (src0.IsScalar() || src1.IsScalar())) {
    return plan.Report(FindingKind::BadParameter, "Select takes a scalar in VSEL_TENSOR_SCALAR_MODE, and only there");
  }
  const Stream out = walk.StreamOf(dst, BitsOf(type));
  walk.DeclareSource(plan, "src0", src0, BitsOf(type), out);
  walk.DeclareSource(plan, "src1", src1, BitsOf(type), out);
  if (!usesRegister || mode == Mode::TensorAndScalar) {
    walk.Declare(plan, "selMask", BitsOfSelect(*this, walk, bits), AccessMode::Read,
                 mode == Mode::SameBitsEachRepeat ? kCompareMaskBytes : kBlockBytes);
  }
  walk.Declare(plan, "dst", out, AccessMode::Write);
  plan.touchesMore = usesRegister && mode == Mode::TwoTensors;
}

void VectorSelect::Execute(Machine& machine) const {
  const Walk walk(lanes, BitsOf(type));
  const uint64_t* held = RegistersOf(machine).compareMask;
  Operand at = bits;
  if (usesRegister && mode == Mode::SameBitsEachRepeat)
    at = {LocalAddress(Space::Registers, offsetof(VectorRegisters, compareMask))};
  if (usesRegister && mode == Mode::TwoTensors) {
    at = {LocalAddress(Space::Ub, held[0])};
    if (!walk.Touch(machine, "selMask", BitsOfSelect(*this, walk, at))) return;
  }
  const uint64_t immediate = usesRegister ? held[0] : scalar;
  const bool sameBits = mode == Mode::SameBitsEachRepeat;
  const uint32_t width = BitsOf(type);
  walk.Map(machine, walk.StreamOf(dst, width), AccessMode::Write, walk.StreamOf(src0, width),
           walk.StreamOf(src1, width), !sameBits, [&](const Walk::Span& span) {
             SelectElements(span.dst, machine.At<uint8_t>(at) + (sameBits ? 0 : span.first / 8),
                            span.src0 != nullptr ? span.src0 : ScalarOf(src0, immediate, machine),
                            span.src1 != nullptr ? span.src1 : ScalarOf(src1, immediate, machine), span.lanes,
                            width / 8, ScalarsOf(src0, src1));
           });
}

void CompareMaskMove::Describe(Plan& plan) const {
  plan.OnVector(toRegister ? kSetCompareMask : kGetCompareMask, DataType::U8, 1);
  DeclareRun(plan, toRegister ? "src" : "dst", memory, kCompareMaskBytes,
             toRegister ? AccessMode::Read : AccessMode::Write, kCompareMaskBytes);
}

void CompareMaskMove::Execute(Machine& machine) const {
  void* held = RegistersOf(machine).compareMask;
  void* stored = machine.At(memory);
  std::memcpy(toRegister ? held : stored, toRegister ? stored : held, kCompareMaskBytes);
}

const Family VectorCompare::kFamily = SelfContainedFamilyOf<VectorCompare>();
const Family VectorSelect::kFamily = SelfContainedFamilyOf<VectorSelect>();
const Family CompareMaskMove::kFamily = SelfContainedFamilyOf<CompareMaskMove>();

}  // namespace ascsim
