#include "isa/reg/timing.h"

#include <array>
#include <bit>
#include <cmath>

#include "isa/numbers/float_format.h"

namespace ascsim::reg {

const Opcode kVectorFunction{"VectorFunction", "reg.function"};

namespace {

enum class Unit : uint8_t { Arithmetic, Transcendental, Load, Store };
constexpr unsigned kUnitCount = Index(Unit::Store) + 1;

struct Kind {
  Kind(const char* cost, Unit unit = Unit::Arithmetic) : opcode(cost, cost), unit(unit) {}
  Opcode opcode;
  Unit unit;
};

const Opcode kWindow{"window", "reg.window"};
const Opcode kDispatch{"dispatch", "reg.dispatch"};
const Kind kSimple{"reg.simple"};
const Kind kAdd{"reg.add"};
const Kind kMultiply{"reg.multiply"};
const Kind kInteger{"reg.integer"};
const Kind kEmulated{"reg.emulated"};
const Kind kCast{"reg.cast"};
const Kind kSlowCast{"reg.slow_cast"};
const Kind kShuffle{"reg.shuffle"};
const Kind kSqueeze{"reg.squeeze"};
const Kind kPermute{"reg.permute"};
const Kind kHistogram{"reg.histogram"};
const Kind kReduceSum{"reg.reduce_sum"};
const Kind kReduceExtreme{"reg.reduce_extreme"};
const Kind kBarrier{"reg.barrier"};
const Kind kTranscendental{"reg.transcendental", Unit::Transcendental};
const Kind kRefinedSequence{"reg.refined", Unit::Transcendental};
const Kind kEmulatedDivide{"reg.emulated_divide"};
const Kind kEmulatedPairDivide{"reg.emulated_pair_divide"};
const Kind kLoad{"reg.load", Unit::Load};
const Kind kLoadBlocks{"reg.load_blocks", Unit::Load};
const Kind kGather{"reg.gather", Unit::Load};
const Kind kStore{"reg.store", Unit::Store};
const Kind kStoreBlocks{"reg.store_blocks", Unit::Store};
const Kind kScatter{"reg.scatter", Unit::Store};

const Kind& KindOfElement(Form form) {
  using enum ElementOp;
  const auto op = static_cast<ElementOp>(form.mode);
  if (op == Div && !IsFloat(form.type)) return form.Has(kPair) ? kEmulatedPairDivide : kEmulatedDivide;
  if (op != Copy && (WidthOf(form.type) == 8 || IsComplex(form.type))) return kEmulated;
  if (form.Has(kRefined)) return kRefinedSequence;
  if ((op >= Exp && op <= Sqrt) || op == Div || op == ExpSub) return kTranscendental;
  const bool adds = op == Add || op == Sub || op == Abs || op == Neg || op == AbsSub;
  const bool multiplies = op == Mul || op == MulHigh || op == MulAdd || op == LeakyRelu;
  if (!adds && !multiplies) return kSimple;
  return IsInteger(form.type) ? kInteger : adds ? kAdd : kMultiply;
}

const Kind& KindOf(Form form) {
  switch (form.code) {
    case Code::Element: return KindOfElement(form);
    case Code::Convert: return std::min(form.type, form.from) >= DataType::F16 ? kCast : kSlowCast;
    case Code::Truncate: return kSlowCast;
    case Code::Shuffle:
    case Code::MaskShuffle: return kShuffle;
    case Code::Reduce: return form.mode == Index(ElementOp::Add) ? kReduceSum : kReduceExtreme;
    case Code::Arange: return IsInteger(form.type) ? kInteger : kAdd;
    case Code::AddCarry: return kInteger;
    case Code::Squeeze: return kSqueeze;
    case Code::Unsqueeze:
    case Code::Permute: return kPermute;
    case Code::Histogram: return kHistogram;
    case Code::LoadBlocks:
    case Code::GatherBlocks: return kLoadBlocks;
    case Code::Gather: return kGather;
    case Code::StoreBlocks: return kStoreBlocks;
    case Code::Scatter: return kScatter;
    case Code::Prime: return kLoad;
    case Code::Flush: return kStore;
    case Code::Barrier: return kBarrier;
    default: return IsLoad(form.code) ? kLoad : IsStore(form.code) ? kStore : kSimple;
  }
}

// How many times one access must go to UB. Blocks alternate between 8 groups, each of two banks. A group serves one
// read from each bank, or one write; requests for the same block merge.
uint32_t BankRounds(std::span<const Run> runs, bool writes) {
  constexpr uint32_t kGroups = 8;
  if (runs.size() < 2) return 1;
  std::vector<uint32_t> blocks;
  for (const Run& run : runs) {
    for (uint32_t block = run.begin / kBlockBytes; block * kBlockBytes < run.end; ++block) blocks.push_back(block);
  }
  std::ranges::sort(blocks);
  blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
  std::array<uint32_t, 2 * kGroups> requests = {};
  for (const uint32_t block : blocks) ++requests[block % (writes ? kGroups : 2 * kGroups)];
  return std::ranges::max(requests);
}

// The share of each cycle for which a unit is taken. A later operation may fill a gap before an earlier one.
class Calendar {
 public:
  // Takes `work` cycles of the unit from `ready` on, and returns the last cycle that it uses.
  uint64_t Book(uint64_t ready, double work) {
    for (uint64_t cycle = FirstFree(ready);; cycle = FirstFree(cycle + 1)) {
      Slot& slot = slots_[cycle - first_];
      const double taken = std::min(work, 1 - slot.taken);
      slot.taken += taken;
      work -= taken;
      if (slot.taken > 1 - kEpsilon) slot.skip = 1;
      if (work < kEpsilon) return cycle;
    }
  }

  void ForgetBefore(uint64_t cycle) {
    if (cycle < first_ + kHistory) return;
    slots_.erase(slots_.begin(), slots_.begin() + static_cast<ptrdiff_t>(std::min(cycle - first_, slots_.size())));
    first_ = cycle;
  }

 private:
  static constexpr double kEpsilon = 1e-6;
  static constexpr uint64_t kHistory = 1 << 16;

  struct Slot {
    double taken = 0;
    uint64_t skip = 0;  // This many cycles from here on are full.
  };

  uint64_t FirstFree(uint64_t cycle) {
    const uint64_t start = cycle - first_;
    uint64_t index = start;
    while (index < slots_.size() && slots_[index].skip != 0) index += slots_[index].skip;
    if (index >= slots_.size()) slots_.resize(index + 64);
    slots_[start].skip = index - start;
    return first_ + index;
  }

  uint64_t first_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace

uint64_t CyclesOf(Operations operations, std::span<const Run> runs, Machine& machine) {
  const double dispatchInterval = machine.CostOf(kDispatch, DataType::U8).perUnit;
  std::vector<uint64_t> retired(std::max<size_t>(std::lround(machine.CostOf(kWindow, DataType::U8).latency), 1));
  std::vector<uint64_t> done(operations.size());
  std::array<Calendar, kUnitCount> units;
  std::array<uint64_t, 4> accessesDone = {};
  std::array<uint64_t, 4> barriersDone = {};
  double dispatched = 0;
  uint64_t end = 0;
  size_t oldest = 0;

  for (uint32_t i = 0; i < operations.size(); ++i) {
    const Form form = operations[i].form;
    const auto own =
        runs.first(std::ranges::find_if(runs, [i](const Run& run) { return run.operation != i; }) - runs.begin());
    runs = runs.subspan(own.size());
    uint64_t ready = 0;
    ForEachProducer(operations, i, [&](uint32_t producer) { ready = std::max(ready, done[producer]); });
    done[i] = ready;
    if (form.Has(kImplied)) continue;

    // An operation enters the window when the oldest one there has retired.
    dispatched = std::max(dispatched + dispatchInterval, static_cast<double>(retired[oldest]));
    const auto entered = static_cast<uint64_t>(dispatched);
    ready = std::max(ready, entered);
    const Kind& kind = KindOf(form);
    const Cost& cost = machine.CostOf(kind.opcode, form.type);
    const auto latency = static_cast<uint64_t>(cost.latency);

    if (form.code == Code::Barrier) {
      for (unsigned k = 0; k < accessesDone.size(); ++k)
        ready = std::max(ready, accessesDone[k] * (form.mode >> k & 1));
      done[i] = ready + latency;
      for (unsigned k = 0; k < barriersDone.size(); ++k) {
        barriersDone[k] = std::max(barriersDone[k], done[i] * (form.part >> k & 1));
      }
    } else {
      const auto accessClass = static_cast<unsigned>(std::countr_zero(unsigned{ClassOf(form.code)}));
      if (IsAccess(form.code)) ready = std::max(ready, barriersDone[accessClass]);
      const uint32_t rounds = BankRounds(own, IsStore(form.code)) * (form.Has(kPair) ? 2 : 1);
      Calendar& unit = units[Index(kind.unit)];
      unit.ForgetBefore(entered);
      done[i] = unit.Book(ready, cost.startup + cost.perUnit * rounds) + latency;
      if (IsAccess(form.code)) accessesDone[accessClass] = std::max(accessesDone[accessClass], done[i]);
    }
    retired[oldest] = end = std::max(end, done[i]);
    oldest = oldest + 1 == retired.size() ? 0 : oldest + 1;
  }
  return end;
}

}  // namespace ascsim::reg
