// Which chip has an instruction for which types.
#pragma once

#include <cstddef>

#include "isa/machine.h"
#include "isa/numbers/elementwise.h"
#include "isa/plan.h"
#include "isa/vector/operands.h"

namespace ascsim {

inline constexpr uint64_t kMaxUbBytes = 1 << 24;  // Far more than any chip has.

using TypeSet = uint32_t;

template <class... Types>
constexpr TypeSet SetOf(Types... types) {
  return ((TypeSet{1} << Index(types)) | ...);
}

namespace types {

inline constexpr TypeSet kNone = 0;
inline constexpr TypeSet kFloats = SetOf(DataType::F16, DataType::F32);
inline constexpr TypeSet kBf16 = SetOf(DataType::Bf16);
inline constexpr TypeSet kI16 = SetOf(DataType::I16);
inline constexpr TypeSet kI32 = SetOf(DataType::I32);
inline constexpr TypeSet kInts8 = SetOf(DataType::I8, DataType::U8);
inline constexpr TypeSet kInts16 = SetOf(DataType::I16, DataType::U16);
inline constexpr TypeSet kInts32 = SetOf(DataType::I32, DataType::U32);
inline constexpr TypeSet kInts64 = SetOf(DataType::I64, DataType::U64);
inline constexpr TypeSet kIntegers = kInts8 | kInts16 | kInts32 | kInts64;
inline constexpr TypeSet kSigned = SetOf(DataType::I8, DataType::I16, DataType::I32, DataType::I64);
inline constexpr TypeSet kComplex = SetOf(DataType::Complex32, DataType::Complex64);
inline constexpr TypeSet kWords = kInts16 | kInts32 | kFloats | kBf16;  // Everything real of 16 or 32 bits.
inline constexpr TypeSet kWholeBytes = ~SetOf(DataType::I4, DataType::F4E2M1, DataType::F4E1M2);

}  // namespace types

struct Support {
  TypeSet v2002;
  TypeSet v2201;
  TypeSet v3510;

  constexpr TypeSet On(Arch arch) const { return arch == Arch::V2201 ? v2201 : arch == Arch::V3510 ? v3510 : v2002; }
};

[[gnu::cold]] void ReportType(Plan& plan, TypeSet supported, DataType type);

// Only the 950 takes a scalar first, or from a tensor.
[[gnu::cold]] void RefuseFlexibleScalar(Plan& plan);

// For use after Plan::OnVector, whose opcode names the call.
inline bool RequireType(Plan& plan, const Support& support, DataType type) {
  if ((support.On(plan.arch) & SetOf(type)) != 0) [[likely]]
    return true;
  ReportType(plan, support.On(plan.arch), type);
  return false;
}

[[gnu::cold]] void ReportPlace(Plan& plan, const char* role, Operand operand, uint32_t alignment);

// `alignment` is a power of two.
inline bool RequireInUb(Plan& plan, const char* role, Operand operand, uint32_t alignment = kBlockBytes) {
  if ((operand.address & (~Address{UINT32_MAX} | (alignment - 1))) == LocalAddress(Space::Ub, 0)) [[likely]]
    return true;
  ReportPlace(plan, role, operand, alignment);
  return false;
}

// Checks and declares `bytes` contiguous bytes.
inline void DeclareRun(Plan& plan, const char* role, Operand operand, uint64_t bytes, AccessMode mode,
                       uint32_t alignment = kBlockBytes) {
  if (bytes != 0 && RequireInUb(plan, role, operand, alignment)) plan.AddRun(role, operand, bytes, mode);
}

// For instructions that allow no overlap: reports one between what has been declared as read and as written.
void RequireDisjoint(Plan& plan);

// Null unless the operand is a scalar.
inline const void* ScalarOf(const VectorOperand& operand, const uint64_t& immediate, Machine& machine) {
  if (operand.kind == VectorOperand::Kind::Element) return machine.At(operand.at);
  return operand.kind == VectorOperand::Kind::Immediate ? &immediate : nullptr;
}

inline unsigned ScalarsOf(const VectorOperand& src0, const VectorOperand& src1) {
  return (src0.IsScalar() ? kScalarA : kNoScalars) | (src1.IsScalar() ? kScalarB : kNoScalars);
}

inline VectorRegisters& RegistersOf(Machine& machine) {
  return *machine.At<VectorRegisters>(LocalAddress(Space::Registers, 0));
}

}  // namespace ascsim
