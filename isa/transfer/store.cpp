#include "isa/transfer/store.h"

#include <cmath>
#include <cstring>

#include "isa/numbers/convert.h"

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

template <AtomicOp kOp, class Number>
Number Combine(Number present, Number incoming) {
  if constexpr (kOp == AtomicOp::Add) return present + incoming;
  if (std::isnan(incoming)) return present + incoming;
  return kOp == AtomicOp::Max ? std::max(present, incoming) : std::min(present, incoming);
}

template <AtomicOp kOp, class Stored, class Number = int64_t>
void CombineEach(void* dst, const void* data, uint64_t count) {
  for (uint64_t i = 0; i < count; ++i) {
    Stored present;
    Stored incoming;
    std::memcpy(&present, static_cast<std::byte*>(dst) + i * sizeof(Stored), sizeof(Stored));
    std::memcpy(&incoming, static_cast<const std::byte*>(data) + i * sizeof(Stored), sizeof(Stored));
    const auto result = static_cast<Stored>(Combine<kOp, Number>(present, incoming));
    std::memcpy(static_cast<std::byte*>(dst) + i * sizeof(Stored), &result, sizeof(Stored));
  }
}

template <AtomicOp kOp>
void CombineRun(std::byte* dst, const std::byte* data, uint64_t bytes, DataType type) {
  const uint64_t count = bytes / BytesOf(type);
  switch (type) {
    case DataType::I8: return CombineEach<kOp, int8_t>(dst, data, count);
    case DataType::I16: return CombineEach<kOp, int16_t>(dst, data, count);
    case DataType::I32: return CombineEach<kOp, int32_t>(dst, data, count);
    case DataType::F32: return CombineEach<kOp, float, float>(dst, data, count);
    default: break;
  }
  constexpr uint64_t kAtOnce = 512;
  for (uint64_t first = 0; first < count; first += kAtOnce) {
    const uint64_t lanes = std::min(kAtOnce, count - first), offset = BytesOf(type, first);
    alignas(64) float present[kAtOnce], incoming[kAtOnce];
    Convert({DataType::F32, type}, present, dst + offset, lanes);
    Convert({DataType::F32, type}, incoming, data + offset, lanes);
    CombineEach<kOp, float, float>(present, incoming, lanes);
    Convert({type, DataType::F32}, dst + offset, present, lanes);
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
  if (!IsAtomic(dst, atomic)) {
    std::memmove(machine.At(dst), data, bytes);
    return;
  }
  const auto combine = atomic.op == AtomicOp::Add   ? CombineRun<AtomicOp::Add>
                       : atomic.op == AtomicOp::Max ? CombineRun<AtomicOp::Max>
                                                    : CombineRun<AtomicOp::Min>;
  combine(machine.At(dst), static_cast<const std::byte*>(data), bytes, atomic.type);
}

}  // namespace ascsim
