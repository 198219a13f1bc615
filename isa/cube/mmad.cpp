#include "isa/cube/mmad.h"

#include <cstring>

#include "isa/cube/mmad_operand.h"
#include "isa/cube/unit_flag.h"
#include "isa/numbers/convert.h"

namespace ascsim::cube {
namespace {

const Opcode kMmad("Mmad", "cube.mmad");
const Opcode kMmadHf32("Mmad", "cube.mmad.hf32");
const Opcode kMmadMx("MmadMx", "cube.mmad");
const Opcode kMmadSparse("MmadWithSparse", "cube.mmad");

// A float holds a sum of this many products of bytes exactly.
constexpr size_t kExactIntegerDepth = 256;

bool IsFp8(DataType type) { return type == DataType::F8E4M3 || type == DataType::F8E5M2; }
bool IsFp4(DataType type) { return type == DataType::F4E2M1 || type == DataType::F4E1M2; }

bool HasTypes(const Mmad& mmad, Arch arch) {
  using enum DataType;
  const auto are = [&](DataType a, DataType b, DataType c) {
    return mmad.aType == a && mmad.bType == b && mmad.cType == c;
  };
  const auto both = [&](auto is) { return is(mmad.aType) && is(mmad.bType) && mmad.cType == F32; };
  if (mmad.kind == Mmad::Kind::Scaled) return arch == Arch::V3510 && (both(IsFp8) || both(IsFp4));
  if (mmad.kind == Mmad::Kind::Sparse) return arch == Arch::V2201 && are(I8, I8, I32);
  if (are(I8, I8, I32) || are(F16, F16, F32)) return true;
  if (are(I4, I4, I32)) return arch != Arch::V3510;
  if (are(Bf16, Bf16, F32) || are(F32, F32, F32)) return arch != Arch::V2002;
  if (are(U8, I8, I32) || are(U8, U8, I32) || are(F16, F16, F16)) return arch == Arch::V2002;
  return arch == Arch::V3510 && (both(IsFp8) || are(HiF8, HiF8, F32));
}

const Opcode& OpcodeOf(const Mmad& mmad) {
  if (mmad.kind != Mmad::Kind::Dense) return mmad.kind == Mmad::Kind::Scaled ? kMmadMx : kMmadSparse;
  return mmad.aType == DataType::F32 && mmad.hf32 != Hf32::Off ? kMmadHf32 : kMmad;
}

uint64_t ResultElements(const Mmad& mmad) { return RoundUp(mmad.m, kFractalRows) * RoundUp(mmad.n, kResultColumns); }

void CheckOperands(const Mmad& mmad, Plan& plan) {
  const bool scaled = mmad.kind == Mmad::Kind::Scaled;
  const uint32_t alignment = scaled && IsFp8(mmad.aType) ? 2 * kFractalBytes : kFractalBytes;
  plan.RequireSpace("dst", mmad.c, Space::L0C);
  plan.RequireSpace("fm", mmad.a, Space::L0A);
  plan.RequireSpace("filter", mmad.b, Space::L0B);
  plan.RequireAligned("dst", mmad.c, BytesOf(mmad.cType, kResultFractal));
  plan.RequireAligned("fm", mmad.a, alignment);
  plan.RequireAligned("filter", mmad.b, alignment);
  plan.RequireRange("m", mmad.m, 0, 4095);
  plan.RequireRange("n", mmad.n, 0, 4095);
  plan.RequireRange("k", mmad.k, 0, 4095);
  if (scaled && mmad.k % 64 != 0) {
    plan.Report(FindingKind::BadParameter, "k is {}, but must be a multiple of 64 with MX scales", mmad.k);
    plan.Suggest("round k up, and fill the added elements with zeros");
  }
}

void DeclareResult(const Mmad& mmad, Plan& plan) {
  const Shape result = {BytesOf(mmad.cType, ResultElements(mmad))};
  const bool inPlace = mmad.startsFrom == Mmad::Start::Sums && mmad.start.address == mmad.c.address;
  if (mmad.startsFrom == Mmad::Start::BiasRow) {
    if (plan.arch == Arch::V2002) return plan.Unsupported("the 310P has no bias table");
    plan.RequireAligned("bias", mmad.start, 64);
    plan.Read("bias", mmad.start, {BytesOf(mmad.cType, RoundUp(mmad.n, kResultColumns))});
  } else if (mmad.startsFrom == Mmad::Start::Sums && !inPlace) {
    plan.RequireSpace("bias", mmad.start, Space::L0C);
    plan.Read("bias", mmad.start, result);
  }
  plan.Add("dst", mmad.c, result, inPlace ? AccessMode::Update : AccessMode::Write);
}

void SetStartValues(const Mmad& mmad, Machine& machine) {
  std::byte* c = machine.At(mmad.c);
  const uint64_t bytes = BytesOf(mmad.cType, ResultElements(mmad));
  if (mmad.startsFrom == Mmad::Start::Zero) {
    std::memset(c, 0, bytes);
  } else if (mmad.startsFrom == Mmad::Start::Sums) {
    if (mmad.start.address != mmad.c.address) std::memmove(c, machine.At(mmad.start), bytes);
  } else {
    constexpr size_t kRowBytes = kResultColumns * sizeof(float);
    const size_t rows = RoundUp(mmad.m, kFractalRows);
    const std::byte* bias = machine.At(mmad.start);
    for (const std::byte* end = c + bytes; c != end; bias += kRowBytes) {
      for (size_t row = 0; row < rows; ++row, c += kRowBytes) std::memcpy(c, bias, kRowBytes);
    }
  }
}

}  // namespace

bool Mmad::AccumulatesInOrder() const {
  constexpr uint32_t kFewestResultFractals = 10;
  return (m / kFractalRows) * (n / kResultColumns) >= kFewestResultFractals;
}

void Mmad::Describe(Plan& plan) const {
  const uint32_t depth = FractalColumns(aType) * (kind == Kind::Sparse ? 2 : 1);
  const uint64_t products = ResultElements(*this) / kResultFractal * CeilDiv(k, depth);
  plan.OnCube(OpcodeOf(*this), aType, products);
  plan.work.operations = uint64_t{2} * m * n * k;
  plan.work.slots = 2 * products * kResultFractal * depth;
  if (!HasTypes(*this, plan.arch)) {
    return plan.Unsupported("this chip has no {} of {} by {} into {}", OpcodeOf(*this).name, NameOf(aType),
                            NameOf(bType), NameOf(cType));
  }
  if (products == 0) return;
  CheckOperands(*this, plan);
  SetUnitFlag(plan, unitFlag);
  plan.accumulatesInOrder = AccumulatesInOrder();
  MmadOperand::Left(*this, plan.arch).Declare(plan);
  MmadOperand::Right(*this).Declare(plan);
  DeclareResult(*this, plan);
}

void Mmad::Execute(Machine& machine) const {
  if (m == 0 || n == 0 || k == 0) return;
  thread_local Scratch<float> leftPanels, rightPanels, floatSums;
  const Panels left = MmadOperand::Left(*this, machine.arch).Unpack(machine, leftPanels);
  const Panels right = MmadOperand::Right(*this).Unpack(machine, rightPanels);

  if (cType == DataType::F32) {
    if (startsFrom != Start::Zero) SetStartValues(*this, machine);
    return MultiplyPanels(machine.At<float>(c), left, right, k, startsFrom != Start::Zero);
  }

  SetStartValues(*this, machine);
  const size_t elements = ResultElements(*this);
  float* sums = floatSums.Reserve(elements);
  if (cType == DataType::F16) {
    Convert({DataType::F32, cType}, sums, machine.At(c), elements);
    MultiplyPanels(sums, left, right, k, true);
    return Convert({cType, DataType::F32}, machine.At(c), sums, elements);
  }
  for (size_t done = 0; done < k; done += kExactIntegerDepth) {
    const auto from = [&](Panels panels) {
      return Panels{panels.data + done * kFractalRows, panels.count, panels.stride};
    };
    MultiplyPanels(sums, from(left), from(right), std::min(kExactIntegerDepth, k - done), false);
    AddSaturating(machine.At<int32_t>(c), sums, elements);
  }
}

const Family Mmad::kFamily = SelfContainedFamilyOf<Mmad>();

}  // namespace ascsim::cube
