// A recorded operation, and the facts about it that several passes need.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "isa/numbers/elementwise.h"
#include "isa/reg/operation.h"
#include "isa/site.h"

namespace ascsim::reg {

// Scalars are kept apart, so that calls that differ only in them share one Program.
struct Operation {
  Form form;
  Sources sources;
  uint32_t offset;  // In UB.
  PlaceId place;
};
using Operations = std::span<const Operation>;

// Bytes of UB that one operation accesses.
struct Run {
  uint32_t operation;
  uint32_t begin;
  uint32_t end;

  bool operator==(const Run&) const = default;
};

constexpr bool MakesMask(Code code) { return code >= Code::CarryOut && code <= Code::Reinterpret; }
constexpr bool IsLoad(Code code) { return code >= Code::Load && code <= Code::ScalarLoad; }
constexpr bool IsStore(Code code) { return code >= Code::Store && code <= Code::ScalarStore; }
constexpr bool IsAccess(Code code) { return IsLoad(code) || IsStore(code); }

constexpr AccessClasses ClassOf(Code code) {
  if (code == Code::ScalarLoad) return kScalarLoads;
  if (code == Code::ScalarStore) return kScalarStores;
  return IsLoad(code) ? kVectorLoads : kVectorStores;
}

// Classes by number, for tables.
inline constexpr unsigned kClassCount = 4;
constexpr unsigned ClassIndex(Code code) { return static_cast<unsigned>(std::countr_zero(unsigned{ClassOf(code)})); }
constexpr bool Includes(unsigned classes, unsigned index) { return (classes >> index & 1) != 0; }

// Whether `old` takes part in the result of an active lane.
constexpr bool Accumulates(Form form) {
  if (form.code == Code::Element) return SourceCount(static_cast<ElementOp>(form.mode)) == 3;
  return form.code == Code::Histogram || form.code == Code::AddCarry || form.code == Code::CarryOut;
}
constexpr bool ReadsOld(Form form) { return form.Has(kMerging) || Accumulates(form); }

// The bytes of a register that obey one bit of the mask.
constexpr uint32_t LaneWidth(Form form) {
  switch (form.code) {
    case Code::Convert: return WidthRatio(form.type, form.from) * std::min(WidthOf(form.type), WidthOf(form.from));
    case Code::Reduce: return WidthOf(form.from) / (form.Has(kPair) ? 2 : 1);
    case Code::Gather:
    case Code::Scatter: return std::max(WidthOf(form.type), 2U);
    case Code::MaskShuffle: return 1;
    default: return WidthOf(form.type);
  }
}

// Calls `visit` with the position of each earlier operation whose result this one uses.
template <class Visit>
void ForEachProducer(Operations operations, uint32_t position, Visit visit) {
  const auto& [a, b, old, mask] = operations[position].sources;
  for (const Value value : {a, b, ReadsOld(operations[position].form) ? old : Value::None, mask}) {
    if (Index(value) - 1 < position) visit(Index(value) - 1);
  }
}

}  // namespace ascsim::reg
