#include "isa/vector/reduction.h"

#include <cstring>
#include <vector>

#include "isa/numbers/convert.h"
#include "isa/numbers/reduce.h"
#include "isa/numbers/words.h"
#include "isa/vector/walk.h"

namespace ascsim {
namespace {

using namespace types;
using Scope = Reduction::Scope;
using Order = Reduction::Order;

// By scope, then sum, maximum and minimum.
const Opcode kOpcodes[][3] = {
    {{"ReducePairElem", "vector.reduce_pair"}, {"ReducePairElem<MAX>", "vector"}, {"ReducePairElem<MIN>", "vector"}},
    {{"BlockReduceSum", "vector.reduce_block"},
     {"BlockReduceMax", "vector.reduce_block"},
     {"BlockReduceMin", "vector.reduce_block"}},
    {{"WholeReduceSum", "vector.reduce_repeat"},
     {"WholeReduceMax", "vector.reduce_repeat"},
     {"WholeReduceMin", "vector.reduce_repeat"}},
    {{"ReduceSum", "vector.reduce_repeat"},
     {"ReduceMax", "vector.reduce_repeat"},
     {"ReduceMin", "vector.reduce_repeat"}},
};

Support SupportOf(const Reduction& call) {
  const bool sum = call.op == ElementOp::Add;
  switch (call.scope) {
    case Scope::Pair: return sum ? Support{kFloats, kFloats, kFloats} : Support{};
    case Scope::Block: return {kFloats, kFloats, kFloats};
    case Scope::Repeat: return {kFloats, kFloats, kFloats | kInts16 | kInts32};
    default: return {kFloats, kFloats, kFloats | kInts64 | (sum ? kNone : kInts16 | kInts32)};
  }
}

DataType ResultType(const Reduction& call) {
  if (call.op != ElementOp::Add) return call.type;
  return call.type == DataType::I16 ? DataType::I32 : call.type == DataType::U16 ? DataType::U32 : call.type;
}

bool GivesIndex(const Reduction& call) {
  return call.op != ElementOp::Add && call.scope >= Scope::Repeat && call.order != Order::OnlyValue;
}

uint32_t ResultBits(const Reduction& call) {
  if (!GivesIndex(call)) return BitsOf(call.dstType);
  return call.order == Order::OnlyIndex ? 32 : 2 * BitsOf(call.type);
}

// The 910B's counted sum runs in an accumulator.
bool Accumulates(const Reduction& call, Arch arch) {
  return call.op == ElementOp::Add && call.fromCount && arch == Arch::V2201;
}

// The results of each repeat, and where they go.
struct Results {
  uint32_t group;
  Walk walk;
  Stream stream;
};

Results ResultsOf(const Reduction& call, const Walk& walk, Arch arch) {
  const uint32_t lanes = walk.LanesPerRepeat();
  const uint32_t group = call.scope == Scope::Pair ? 2 : call.scope == Scope::Block ? lanes / kBlocksPerRepeat : lanes;
  const Walk results = walk.Grouped(group, call.scope >= Scope::Repeat || arch == Arch::V3510);
  if (call.scope != Scope::All) {
    const uint32_t bits = ResultBits(call);
    return {group, results, results.Packed(call.dst, bits, call.dstStride * (lanes / group) * bits / 8)};
  }
  if (arch == Arch::V3510 || Accumulates(call, arch)) return {group, results, {}};
  return {group, results, results.Packed(call.scratch, BitsOf(call.type) * (call.op == ElementOp::Add ? 1 : 2))};
}

class Reducer {
 public:
  Reducer(const Reduction& call, Arch arch)
      : op_(call.op),
        type_(call.dstType),
        identity_(ReduceIdentity(op_, type_)),
        saturate_(type_ == DataType::F16 && op_ == ElementOp::Add && ctrl::SaturatesFloats(call.ctrl, arch)) {}

  // Copies a whole repeat, with the identity in its inactive lanes.
  void Fill(void* filled, const void* lanes, const LaneMask& mask, uint32_t width) const {
    if (mask.Active() != width)
      FindKernel(ElementOp::Copy, type_)(filled, &identity_, nullptr, nullptr, width, kScalarA);
    if (mask.IsPrefix()) {
      std::memcpy(filled, lanes, BytesOf(type_, mask.Extent()));
    } else {
      SelectElements(filled, mask.Bytes(), lanes, filled, mask.Extent(), BitsOf(type_) / 8);
    }
  }

  void Reduce(void* dst, const void* src, size_t count, size_t group) const {
    ReduceGroups(op_, type_, dst, src, count, group, saturate_);
  }

  void Combine(void* total, const void* more, size_t count) const {
    FindKernel(op_, type_)(total, total, more, nullptr, count, kNoScalars);
    if (saturate_) FindKernel(ElementOp::Saturate, type_)(total, total, nullptr, nullptr, count, kNoScalars);
  }

  uint64_t Combined(uint64_t a, uint64_t b) const {
    uint64_t result = 0;
    FindKernel(op_, type_)(&result, &a, &b, nullptr, 1, kScalarA | kScalarB);
    if (saturate_) FindKernel(ElementOp::Saturate, type_)(&result, &result, nullptr, nullptr, 1, kScalarA);
    return result;
  }

  // Reduces a repeat's worth of partial results at a time, and then the results of that.
  uint64_t ReduceInRounds(std::byte* values, size_t count, uint32_t width) const {
    const size_t bytes = BytesOf(type_);
    for (; count > 1; count = CeilDiv(count, width)) {
      for (size_t first = 0; first < count; first += width) {
        const LaneMask mask = LaneMask::First(static_cast<uint32_t>(std::min<size_t>(width, count - first)));
        Staging filled[2];
        Fill(filled, values + first * bytes, mask, width);
        Reduce(values + first / width * bytes, filled, width, width);
      }
    }
    return LoadWord(values, 0, BitsOf(type_));
  }

 private:
  ElementOp op_;
  DataType type_;
  uint64_t identity_;
  bool saturate_;
};

void StoreExtreme(void* dst, Order order, uint32_t bits, uint64_t value, uint64_t index) {
  if (order == Order::OnlyIndex) return StoreWord(dst, 0, 32, index);
  StoreWord(dst, 0, bits, order == Order::IndexValue ? index : value);
  if (order != Order::OnlyValue) StoreWord(dst, 1, bits, order == Order::IndexValue ? value : index);
}

// Follows the results of the repeats to the one over all of them.
class Total {
 public:
  Total(const Reduction& call, const Walk& walk, Arch arch) : call_(call), width_(walk.LanesPerRepeat()) {
    if (call.op != ElementOp::Add || call.scope != Scope::All || Accumulates(call, arch) || walk.Repeats() == 1) return;
    lanewise_ = arch == Arch::V3510 && call.fromCount && walk.Repeats() <= 4;
    partials_.resize(lanewise_ ? kRepeatBytes : BytesOf(call.type, walk.Repeats()));
  }

  template <class FindIndex>
  void Add(const Reducer& reducer, uint64_t repeat, const void* lanes, uint64_t value, FindIndex findIndex) {
    if (lanewise_) return reducer.Combine(partials_.data(), lanes, width_);
    if (!partials_.empty()) return StoreWord(partials_.data(), repeat, BitsOf(call_.type), value);
    const uint64_t before = value_;
    value_ = repeat == 0 ? value : reducer.Combined(value_, value);
    if (call_.op != ElementOp::Add && (repeat == 0 || value_ != before)) index_ = repeat * width_ + findIndex();
  }

  void Finish(const Reducer& reducer, Machine& machine) {
    if (!partials_.empty())
      value_ = reducer.ReduceInRounds(partials_.data(), partials_.size() / BytesOf(call_.type), width_);
    VectorRegisters& registers = RegistersOf(machine);
    (call_.op == ElementOp::Add ? registers.sum : registers.extreme) = value_;
    if (call_.op != ElementOp::Add) registers.extremeIndex = index_;
    if (call_.scope == Scope::All && machine.arch == Arch::V3510) {
      StoreExtreme(machine.At(call_.dst), GivesIndex(call_) ? call_.order : Order::OnlyValue, BitsOf(call_.type),
                   value_, index_);
    }
  }

 private:
  const Reduction& call_;
  uint32_t width_;
  bool lanewise_ = false;  // The 950 adds a few repeats lane by lane, and reduces once.
  std::vector<std::byte> partials_;
  uint64_t value_ = 0;
  uint64_t index_ = 0;
};

}  // namespace

void Reduction::Describe(Plan& plan) const {
  const Walk walk(lanes, BitsOf(type));
  const Opcode& opcode = kOpcodes[Index(scope)][op == ElementOp::Add ? 0 : op == ElementOp::Max ? 1 : 2];
  if (!walk.Begin(plan, opcode, SupportOf(*this), type)) return;
  if (dstType != ResultType(*this)) {
    return plan.Unsupported("{} of {} gives {}, not {}", opcode.name, NameOf(type), NameOf(ResultType(*this)),
                            NameOf(dstType));
  }
  if (scope == Scope::Repeat && op != ElementOp::Add && order >= Order::OnlyValue && plan.arch == Arch::V2002) {
    return plan.Unsupported("on architecture 2002, {} always gives both the value and the index", opcode.name);
  }

  const Stream in = walk.StreamOf(src, BitsOf(type));
  const Results results = ResultsOf(*this, walk, plan.arch);
  walk.Declare(plan, "src", in, AccessMode::Read);
  if (scope == Scope::All) {
    results.walk.Declare(plan, "sharedTmpBuffer", results.stream, AccessMode::Write);
    if (plan.arch == Arch::V3510)
      DeclareRun(plan, "dst", dst, ResultBits(*this) / 8, AccessMode::Write, BitsOf(type) / 8);
    if (results.stream && walk.Repeats() > 1) plan.work.units += CeilDiv(walk.Repeats(), walk.LanesPerRepeat());
    return;
  }
  const auto alignment = static_cast<uint32_t>(results.stream.Bytes(results.walk.LanesPerRepeat()));
  results.walk.Declare(plan, "dst", results.stream, AccessMode::Write, std::min(alignment, kBlockBytes));
  walk.CheckOverlap(plan, "src", in, results.walk, results.stream, Overlap::Reshaped);
}

void Reduction::Execute(Machine& machine) const {
  const Walk walk(lanes, BitsOf(type));
  if (walk.Repeats() == 0) return;
  const uint32_t width = walk.LanesPerRepeat(), bits = BitsOf(dstType);
  const Stream in = walk.StreamOf(src, BitsOf(type));
  const Results results = ResultsOf(*this, walk, machine.arch);
  const Reducer reducer(*this, machine.arch);
  Total total(*this, walk, machine.arch);
  // The trees of several repeats are reduced side by side, which fills the host's vectors up to their roots.
  const size_t repeatBytes = BytesOf(dstType, width), resultBytes = repeatBytes / results.group;
  const uint64_t atOnce = kMaxReduceBytes / repeatBytes;
  for (uint64_t first = 0; first < walk.Repeats(); first += atOnce) {
    const uint64_t count = std::min(atOnce, walk.Repeats() - first);
    alignas(64) std::byte values[kMaxReduceBytes], reduced[kMaxReduceBytes];
    for (uint64_t i = 0; i < count; ++i) {
      const LaneMask mask = walk.MaskOf(first + i);
      Staging fetched, widened[2];
      const void* source = Walk::Fetch(machine, in, first + i, mask, fetched);
      if (dstType != type) {
        Convert({dstType, type}, widened, source, mask.Extent());
        source = widened;
      }
      reducer.Fill(values + i * repeatBytes, source, mask, width);
    }
    reducer.Reduce(reduced, values, count * width, results.group);

    for (uint64_t i = 0; i < count; ++i) {
      const uint64_t repeat = first + i;
      const void* result = reduced + i * resultBytes;
      uint64_t extreme[2];
      if (scope >= Scope::Repeat) {
        const uint64_t value = LoadWord(result, 0, bits);
        const auto index = [&] {
          const LaneMask mask = walk.MaskOf(repeat);
          return FindElement(type, values + i * repeatBytes, mask.Extent(), &value, mask.Bytes());
        };
        if (op != ElementOp::Add && results.stream && (scope == Scope::All || GivesIndex(*this))) {
          StoreExtreme(extreme, scope == Scope::All ? Order::ValueIndex : order, bits, value, index());
          result = extreme;
        }
        total.Add(reducer, repeat, values + i * repeatBytes, value, index);
      }
      if (results.stream) Walk::Commit(machine, results.stream, repeat, results.walk.MaskOf(repeat), result);
    }
  }
  if (scope >= Scope::Repeat) total.Finish(reducer, machine);
}

const Family Reduction::kFamily = SelfContainedFamilyOf<Reduction>();

}  // namespace ascsim
