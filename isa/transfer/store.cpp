#include "isa/transfer/store.h"

#include <cmath>
#include <cstring>

#include "isa/numbers/float_format.h"

namespace ascsim {
namespace {

bool IsAtomic(Address dst, AtomicMode atomic) { return atomic.op != AtomicOp::None && SpaceOf(dst) == Space::Gm; }

bool CanCombine(DataType type, Arch arch) {
  switch (type) {
    case DataType::I16:
    case DataType::F16:
    case DataType::F32: return true;
    case DataType::I8:
    case DataType::I32:
    case DataType::Bf16: return arch != Arch::V2002;
    default: return false;
  }
}

template <class Number>
Number Combine(AtomicOp op, Number present, Number incoming) {
  if (op == AtomicOp::Add || std::isnan(incoming)) return present + incoming;
  return op == AtomicOp::Max ? std::max(present, incoming) : std::min(present, incoming);
}

template <class Stored, class Function>
void UpdateEach(std::byte* dst, const std::byte* data, uint64_t bytes, Function update) {
  for (uint64_t offset = 0; offset + sizeof(Stored) <= bytes; offset += sizeof(Stored)) {
    Stored present;
    Stored incoming;
    std::memcpy(&present, dst + offset, sizeof(Stored));
    std::memcpy(&incoming, data + offset, sizeof(Stored));
    const auto result = static_cast<Stored>(update(present, incoming));
    std::memcpy(dst + offset, &result, sizeof(Stored));
  }
}

void CombineRun(std::byte* dst, const std::byte* data, uint64_t bytes, AtomicMode atomic) {
  const auto integers = [&](int64_t present, int64_t incoming) { return Combine(atomic.op, present, incoming); };
  const auto floats = [&](float present, float incoming) { return Combine(atomic.op, present, incoming); };
  const auto shortFloats = [&](uint16_t present, uint16_t incoming) {
    return FromFloat(atomic.type, floats(ToFloat(atomic.type, present), ToFloat(atomic.type, incoming)));
  };
  switch (atomic.type) {
    case DataType::I8: return UpdateEach<int8_t>(dst, data, bytes, integers);
    case DataType::I16: return UpdateEach<int16_t>(dst, data, bytes, integers);
    case DataType::I32: return UpdateEach<int32_t>(dst, data, bytes, integers);
    case DataType::F32: return UpdateEach<float>(dst, data, bytes, floats);
    default: return UpdateEach<uint16_t>(dst, data, bytes, shortFloats);
  }
}

}  // namespace

void PlanStore(Plan& plan, const char* role, Operand dst, const Shape& shape, AtomicMode atomic) {
  if (!IsAtomic(dst.address, atomic)) return plan.Write(role, dst, shape);
  if (!CanCombine(atomic.type, plan.arch)) {
    return plan.Report(FindingKind::BadParameter, "this chip has no atomic writes of {}", NameOf(atomic.type));
  }
  plan.RequireAligned(role, dst, static_cast<uint32_t>(BytesOf(atomic.type)));
  plan.Add(role, dst, shape, AccessMode::Atomic);
}

void Store(Machine& machine, Address dst, const void* data, uint64_t bytes, AtomicMode atomic) {
  if (IsAtomic(dst, atomic)) return CombineRun(machine.At(dst), static_cast<const std::byte*>(data), bytes, atomic);
  std::memmove(machine.At(dst), data, bytes);
}

}  // namespace ascsim
