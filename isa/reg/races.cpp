#include "isa/reg/races.h"

#include <array>
#include <bit>
#include <set>
#include <utility>

namespace ascsim::reg {
namespace {

constexpr uint32_t kNever = ~0U;

// The vendor's pages disagree on whether a load waits for a store from the register that it overwrites, and its
// samples rely on that only across whole loops. This is more operations than the unit can have in flight.
constexpr uint32_t kLongAgo = 256;

const char* NameOfClasses(unsigned classes) {
  switch (classes) {
    case kVectorLoads: return "VEC_LOAD";
    case kVectorStores: return "VEC_STORE";
    case kScalarLoads: return "SCALAR_LOAD";
    case kScalarStores: return "SCALAR_STORE";
    case kVectorLoads | kVectorStores: return "VEC_ALL";
    default: return "SCALAR_ALL";
  }
}

// Happens-before among the operations of one vector function.
class Order {
 public:
  explicit Order(Operations operations) : operations_(operations), nodes_(operations.size()) {
    std::array<Clock, kClassCount> ended = {};     // What has ended once all accesses of a class so far have.
    std::array<Clock, kClassCount> required = {};  // What barriers make a class wait for.
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      const Form form = operations[i].form;
      Node& node = nodes_[i];
      ForEachProducer(operations, i, [&](uint32_t producer) { Join(node.after, nodes_[producer].after); });
      node.variable = VariableOf(i);
      if (IsAccess(form.code)) {
        Join(node.after, required[ClassIndex(form.code)]);
        Join(ended[ClassIndex(form.code)], node.after);
      }
      if (form.code != Code::Barrier) continue;
      for (unsigned from = 0; from < kClassCount; ++from) {
        if (!Includes(form.mode, from)) continue;
        ended[from][from] = i;
        for (unsigned to = 0; to < kClassCount; ++to) {
          if (Includes(form.part, to)) Join(required[to], ended[from]);
        }
      }
    }
    for (auto i = static_cast<uint32_t>(nodes_.size()); i-- > 0;) {
      const uint32_t store = IsStore(operations[i].form.code) ? i : nodes_[i].firstStore;
      ForEachProducer(operations, i, [&](uint32_t producer) {
        nodes_[producer].firstStore = std::min(nodes_[producer].firstStore, store);
      });
    }
  }

  bool Holds(uint32_t earlier, uint32_t later) {
    const Code first = operations_[earlier].form.code;
    const Code second = operations_[later].form.code;
    const Clock& after = nodes_[later].after;
    if (earlier == later || earlier < after[ClassIndex(first)]) return true;
    const bool firstIsScalar = ClassOf(first) >= kScalarLoads;
    const bool secondIsScalar = ClassOf(second) >= kScalarLoads;
    if (firstIsScalar || secondIsScalar) return firstIsScalar && secondIsScalar;

    const bool sameRegister = nodes_[earlier].variable == nodes_[later].variable;
    if (IsStore(first)) return sameRegister && (IsStore(second) || later - earlier >= kLongAgo);
    return sameRegister || nodes_[earlier].firstStore == later ||
           nodes_[earlier].firstStore < after[ClassIndex(Code::Store)] || IsComputedFrom(later, earlier);
  }

 private:
  // For each class of access, the position before which all have ended.
  using Clock = std::array<uint32_t, kClassCount>;

  struct Node {
    Clock after = {};
    uint32_t firstStore = kNever;  // Of anything computed from it.
    PlaceId variable = 0;          // Names the register that it writes or stores by where that was first written.
    uint32_t visitedFor = kNever;
  };

  static void Join(Clock& clock, const Clock& other) {
    for (unsigned i = 0; i < kClassCount; ++i) clock[i] = std::max(clock[i], other[i]);
  }

  PlaceId VariableOf(uint32_t position) const {
    const Operation& operation = operations_[position];
    const bool followsSource =
        IsStore(operation.form.code) || (operation.form.Has(kImplied) && !IsLoad(operation.form.code));
    const uint32_t earlier = Index(followsSource ? operation.sources.a : operation.sources.old) - 1;
    return earlier < position ? nodes_[earlier].variable : operation.place;
  }

  // One search goes on for all questions about the same store, nearest operations first.
  bool IsComputedFrom(uint32_t store, uint32_t load) {
    if (searchedStore_ != store) frontier_ = {searchedStore_ = store};
    while (!frontier_.empty() && frontier_.front() > load) {
      std::ranges::pop_heap(frontier_);
      const uint32_t next = frontier_.back();
      frontier_.pop_back();
      const auto reach = [&](uint32_t earlier) {
        if (earlier >= next || std::exchange(nodes_[earlier].visitedFor, store) == store) return;
        frontier_.push_back(earlier);
        std::ranges::push_heap(frontier_);
      };
      ForEachProducer(operations_, next, reach);
      // Writing a register also depends on the last write of it.
      reach(Index(operations_[next].sources.old) - 1);
    }
    return nodes_[load].visitedFor == store;
  }

  Operations operations_;
  std::vector<Node> nodes_;
  uint32_t searchedStore_ = kNever;
  std::vector<uint32_t> frontier_;
};

// For each block of UB, the accesses that no later store has covered.
class History {
 public:
  History(uint32_t begin, uint32_t end)
      : firstBlock_(begin / kBlockBytes), blocks_(CeilDiv(end, kBlockBytes) - firstBlock_, {kNever, kNever}) {}

  // Calls `conflict(earlier operation, offset)` for each earlier access that this run must follow.
  template <class Conflict>
  void Add(Run run, bool writes, Conflict conflict) {
    for (uint32_t block = run.begin / kBlockBytes; block * kBlockBytes < run.end; ++block) {
      const uint32_t base = block * kBlockBytes;
      const uint32_t begin = std::max(run.begin, base) - base;
      const uint32_t end = std::min(run.end - base, kBlockBytes);
      const auto bytes = static_cast<uint32_t>((uint64_t{1} << end) - (uint64_t{1} << begin));
      Block& lists = blocks_[block - firstBlock_];
      const auto visit = [&](uint32_t* link) {
        while (*link != kNever) {
          Entry& entry = entries_[*link];
          if ((entry.bytes & bytes) != 0) conflict(entry.operation, base + std::countr_zero(entry.bytes & bytes));
          if (writes) entry.bytes &= ~bytes;
          if (entry.bytes == 0) {
            *link = entry.next;
          } else {
            link = &entry.next;
          }
        }
      };
      visit(&lists.stores);
      if (writes) visit(&lists.loads);
      uint32_t& head = writes ? lists.stores : lists.loads;
      entries_.push_back({run.operation, bytes, head});
      head = static_cast<uint32_t>(entries_.size() - 1);
    }
  }

 private:
  struct Entry {
    uint32_t operation;
    uint32_t bytes;
    uint32_t next;
  };
  struct Block {
    uint32_t loads;
    uint32_t stores;
  };

  uint32_t firstBlock_;
  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
};

void ReportRace(const Operation& earlier, const Operation& later, uint32_t offset, Diagnosis& diagnosis) {
  const Code first = earlier.form.code;
  const Code second = later.form.code;
  const auto kind = IsLoad(first) ? FindingKind::RaceWar : IsLoad(second) ? FindingKind::RaceRaw : FindingKind::RaceWaw;
  diagnosis.Report(kind, "inside a vector function, this {} {} can overtake an earlier {} the same bytes",
                   IsLoad(second) ? "load from" : "store to", FormatAddress(LocalAddress(Space::Ub, offset)),
                   IsLoad(first) ? "load from" : "store to");
  diagnosis.Suggest(fmt::format("add LocalMemBar<MemType::{}, MemType::{}>() between them",
                                NameOfClasses(ClassOf(first)), NameOfClasses(ClassOf(second))));
  diagnosis.problems.back().place = later.place;
  diagnosis.problems.back().earlier = earlier.place;
}

bool IsLegalBarrier(unsigned from, unsigned to) {
  const auto isScalar = [](unsigned classes) { return classes >= kScalarLoads; };
  const auto onlyLoads = [](unsigned classes) { return (classes & (kVectorStores | kScalarStores)) == 0; };
  return std::popcount(from) == std::popcount(to) && !(isScalar(from) && isScalar(to)) &&
         !(onlyLoads(from) && onlyLoads(to));
}

}  // namespace

void FindRaces(Operations operations, std::span<const Run> runs, Diagnosis& diagnosis) {
  uint32_t begin = kNever;
  uint32_t end = 0;
  bool storesRise = true;
  for (const Run& run : runs) {
    if (!IsStore(operations[run.operation].form.code)) continue;
    storesRise = storesRise && run.begin >= end;
    begin = std::min(begin, run.begin);
    end = std::max(end, run.end);
  }
  const auto loadsAmongStores = [&](const Run& run) {
    return run.begin < end && run.end > begin && !IsStore(operations[run.operation].form.code);
  };
  if (storesRise && std::ranges::none_of(runs, loadsAmongStores)) return;

  Order order(operations);
  History history(begin, end);
  std::set<std::pair<PlaceId, PlaceId>> reported;
  for (const Run& run : runs) {
    const Operation& later = operations[run.operation];
    const Run inside{run.operation, std::max(run.begin, begin), std::min(run.end, end)};
    if (inside.begin >= inside.end) continue;
    history.Add(inside, IsStore(later.form.code), [&](uint32_t position, uint32_t offset) {
      const Operation& earlier = operations[position];
      if (order.Holds(position, run.operation) || !reported.emplace(earlier.place, later.place).second) return;
      ReportRace(earlier, later, offset, diagnosis);
    });
  }
}

void FindMisuse(Operations operations, Diagnosis& diagnosis) {
  std::set<PlaceId> reported;
  const auto report = [&](const Operation& operation, std::string message, const char* fix) {
    if (!reported.insert(operation.place).second) return;
    diagnosis.problems.push_back({FindingKind::BadParameter, std::move(message), fix, false, operation.place});
  };

  std::vector<bool> continued(operations.size());
  for (auto i = static_cast<uint32_t>(operations.size()); i-- > 0;) {
    const Operation& operation = operations[i];
    const Form form = operation.form;
    if (form.code == Code::Barrier && !IsLegalBarrier(form.mode, form.part)) {
      report(
          operation,
          fmt::format("the chip has no LocalMemBar from {} to {}", NameOfClasses(form.mode), NameOfClasses(form.part)),
          "pair a store with a load or store, at least one of them VEC, or use VEC_ALL on both sides");
    }
    if (!form.Has(kStreams)) continue;

    const auto endOf = [](const Operation& store) { return store.offset + store.form.amount; };
    const auto holdsBytes = [&](const Operation& store) {
      return store.form.code == Code::StoreSqueezed ||
             (store.form.code == Code::Store && endOf(store) % kBlockBytes != 0);
    };
    if (!continued[i] && holdsBytes(operation)) {
      report(operation, "the last bytes of this unaligned store stay in its register and never reach UB",
             "call StoreUnAlignPost with the same register before the vector function ends");
    }
    const uint32_t previous = Index(operation.sources.old) - 1;
    if (previous >= i) continue;
    continued[previous] = true;
    const Operation& before = operations[previous];
    if (before.form.code == Code::Store && holdsBytes(before) && form.mode == 0 && operation.offset != endOf(before)) {
      report(operation,
             fmt::format("the unaligned register holds the bytes before UB+{:#x}, but this goes on at UB+{:#x}",
                         endOf(before), operation.offset),
             "call StoreUnAlignPost before moving to another address, or use one register for each stream");
    }
  }
}

}  // namespace ascsim::reg
