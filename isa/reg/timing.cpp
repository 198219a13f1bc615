#include "isa/reg/timing.h"

#include <array>
#include <bitset>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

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
const Opcode kLoop{"loop", "reg.loop"};
const Opcode kReadPort{"read port", "reg.read_port"};
const Opcode kWritePort{"write port", "reg.write_port"};
const Opcode kBarrier{"barrier", "reg.barrier"};
const Kind kMerge{"reg.merge"};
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
    default: return IsLoad(form.code) ? kLoad : IsStore(form.code) ? kStore : kSimple;
  }
}

// How many times one access must go to UB. At once, a group serves one write, or one read from each of its banks.
// Requests for the same block merge.
uint32_t BankRounds(std::span<const Run> runs, bool writes, Banks banks) {
  constexpr uint32_t kTrackedBlocks = 8192;
  if (runs.size() < 2) return 1;
  std::bitset<kTrackedBlocks> requested;
  std::array<uint32_t, Banks::kMost> requests = {};
  for (const Run& run : runs) {
    for (uint32_t block = run.begin / kBlockBytes; block * kBlockBytes < run.end; ++block) {
      if (requested[block % kTrackedBlocks]) continue;
      requested[block % kTrackedBlocks] = true;
      const uint32_t bank = writes ? 0 : block * kBlockBytes / banks.interleave % banks.perGroup;
      ++requests[bank * banks.groups + block % banks.groups];
    }
  }
  return std::ranges::max(requests);
}

// Which operations end a loop. A recording has no branches, but a loop shows as a jump back to an earlier line.
std::vector<bool> LoopEnds(Operations operations) {
  std::unordered_map<uint64_t, uint32_t> rankOfLine;
  std::vector<std::pair<uint32_t, uint32_t>> path;  // Positions, and the order in which their lines first appear.
  for (uint32_t i = 0; i < operations.size(); ++i) {
    if (operations[i].form.Has(kImplied)) continue;
    const uint64_t line = uint64_t{operations[i].place} << 8 | Index(operations[i].form.code);
    path.emplace_back(i, rankOfLine.try_emplace(line, rankOfLine.size()).first->second);
  }
  // For each line, the start of the innermost loop that ends with it.
  std::vector<std::optional<uint32_t>> heads(rankOfLine.size());
  for (size_t i = 1; i < path.size(); ++i) {
    const uint32_t from = path[i - 1].second, to = path[i].second;
    if (to <= from) heads[from] = std::max(heads[from].value_or(0), to);
  }
  std::vector<bool> ends(operations.size());
  for (size_t i = 1; i < path.size(); ++i) {
    const auto [position, from] = path[i - 1];
    ends[position] = heads[from].has_value() && heads[from] != path[i].second;
  }
  return ends;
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

// Operations enter a window in order, start when their sources and their unit are ready, and retire in order.
class Pipeline {
 public:
  explicit Pipeline(Machine& machine)
      : machine_(machine),
        dispatchInterval_(machine.CostOf(kDispatch, DataType::U8).startup),
        loopInterval_(machine.CostOf(kLoop, DataType::U8).startup),
        retired_(std::max<size_t>(std::lround(machine.CostOf(kWindow, DataType::U8).latency), 1)) {}

  // Returns when the result is ready.
  uint64_t Issue(Form form, uint64_t sourcesReady, uint32_t bankRounds) {
    dispatched_ = std::max(dispatched_ + dispatchInterval_, static_cast<double>(retired_[oldest_]));
    const uint64_t ready = std::max(sourcesReady, static_cast<uint64_t>(dispatched_));
    uint64_t done =
        form.code == Code::Barrier ? PassBarrier(form, ready) : Occupy(KindOf(form), form, ready, bankRounds);
    if (form.Has(kMerging) && form.code == Code::Element && form.mode != Index(ElementOp::Copy))
      done = Occupy(kMerge, form, done, 1);
    retired_[oldest_] = end_ = std::max(end_, done);
    oldest_ = oldest_ + 1 == retired_.size() ? 0 : oldest_ + 1;
    return done;
  }

  // Setting up loops goes on beside the dispatch of their bodies, and holds it up only if they are short.
  void EndLoop() { dispatched_ = loopEnded_ = std::max(dispatched_, loopEnded_ + loopInterval_); }

  void NoteLoadFrom(uint32_t bank) { loadsPaired_ = std::exchange(loadedBank_, bank).value_or(bank) != bank; }

  uint64_t End() const { return end_; }

 private:
  uint64_t PassBarrier(Form form, uint64_t ready) {
    for (unsigned k = 0; k < kClassCount; ++k) {
      if (Includes(form.mode, k)) ready = std::max(ready, accessesDone_[k]);
    }
    const uint64_t done = ready + static_cast<uint64_t>(machine_.CostOf(kBarrier, form.type).latency);
    for (unsigned k = 0; k < kClassCount; ++k) {
      if (Includes(form.part, k)) barriersDone_[k] = std::max(barriersDone_[k], done);
    }
    return done;
  }

  // Two loads from different banks go in one cycle, which leaves a store no bank to slip into beside them.
  double PortShare(Unit unit, DataType type) {
    const Cost& port = machine_.CostOf(unit == Unit::Load ? kReadPort : kWritePort, type);
    return port.startup + (loadsPaired_ ? port.perUnit : 0);
  }

  uint64_t Occupy(const Kind& kind, Form form, uint64_t ready, uint32_t bankRounds) {
    const Cost& cost = machine_.CostOf(kind.opcode, form.type);
    const unsigned accessClass = ClassIndex(form.code);
    if (IsAccess(form.code)) ready = std::max(ready, barriersDone_[accessClass]);
    Calendar& unit = units_[Index(kind.unit)];
    unit.ForgetBefore(static_cast<uint64_t>(dispatched_));
    const double work = cost.startup + cost.perUnit * bankRounds * (form.Has(kPair) ? 2 : 1);
    uint64_t last = unit.Book(ready, work);
    if (kind.unit == Unit::Load || kind.unit == Unit::Store) {
      // Loads and stores share the way into UB, and one that meets a conflict keeps it to itself.
      ub_.ForgetBefore(static_cast<uint64_t>(dispatched_));
      last = std::max(last, ub_.Book(ready, bankRounds > 1 ? work : PortShare(kind.unit, form.type)));
    }
    if (kind.unit == Unit::Store) loadedBank_.reset();
    const uint64_t done = last + static_cast<uint64_t>(cost.latency);
    if (IsAccess(form.code)) accessesDone_[accessClass] = std::max(accessesDone_[accessClass], done);
    return done;
  }

  Machine& machine_;
  const double dispatchInterval_;
  const double loopInterval_;
  std::vector<uint64_t> retired_;  // Of the operations in the window.
  size_t oldest_ = 0;
  std::array<Calendar, kUnitCount> units_;
  Calendar ub_;
  std::optional<uint32_t> loadedBank_;  // Of the latest load, if no store has followed it.
  bool loadsPaired_ = false;
  std::array<uint64_t, kClassCount> accessesDone_ = {};
  std::array<uint64_t, kClassCount> barriersDone_ = {};
  double dispatched_ = 0;
  double loopEnded_ = 0;
  uint64_t end_ = 0;
};

}  // namespace

uint64_t CyclesOf(Operations operations, std::span<const Run> runs, Banks banks, Machine& machine) {
  Pipeline pipeline(machine);
  const std::vector<bool> loopEnds = LoopEnds(operations);
  std::vector<uint64_t> done(operations.size());
  for (uint32_t i = 0; i < operations.size(); ++i) {
    const Form form = operations[i].form;
    const std::span own(runs.begin(), std::ranges::find_if(runs, [i](const Run& run) { return run.operation != i; }));
    runs = runs.subspan(own.size());
    ForEachProducer(operations, i, [&](uint32_t producer) { done[i] = std::max(done[i], done[producer]); });
    if (form.Has(kImplied)) continue;
    if (IsLoad(form.code) && !own.empty()) pipeline.NoteLoadFrom(own.front().begin / banks.interleave % banks.perGroup);
    done[i] = pipeline.Issue(form, done[i], BankRounds(own, IsStore(form.code), banks));
    if (loopEnds[i]) pipeline.EndLoop();
  }
  return pipeline.End();
}

}  // namespace ascsim::reg
