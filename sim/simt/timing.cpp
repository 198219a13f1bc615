#include "sim/simt/timing.h"

#include <bit>

namespace ascsim::simt {
namespace {

constexpr uint32_t kSubbankBytes = 8;
constexpr Address kPairedLineBit = Address{2} * kLineBytes;

// Takes a turn at something that serves one at a time, and returns when that is over.
double Queue(double& freeAt, double now, double cycles) { return freeAt = std::max(freeAt, now) + cycles; }

// How many lanes at most update one address. Each of them needs a round of its own.
uint32_t RoundsOf(const Step& step, const Request& request) {
  std::array<uint8_t, kLineBytes> users = {};
  uint8_t most = 0;
  ForEachLane(request.lanes, [&](uint32_t lane) { most = std::max(most, ++users[step.entries[lane] % kLineBytes]); });
  return most;
}

}  // namespace

double& LineQueues::FreeAt(Address line) {
  queues_.resize(count_);
  Entry& queue = queues_[line / kLineBytes % count_];
  if (queue.line != line) queue = {line, 0};
  return queue.freeAt;
}

BlockTiming::BlockTiming(const ChipSpec& chip, L2Cache& l2, AtomicQueues& atomics)
    : chip_(chip), spec_(*chip.simt), l2_(l2), atomics_(atomics) {}

void BlockTiming::BeginLaunch() {
  cache_.Clear();
  ownAtomics_.Clear();
  schedulersFreeAt_.assign(spec_.schedulers, 0);
  unitFreeAt_ = missesFreeAt_ = storesFreeAt_ = drainedAt_ = lost_ = 0;
}

void BlockTiming::BeginBlock(uint32_t cacheBytes) {
  cache_.Resize(cacheBytes);
  warps_ = {};
}

void BlockTiming::Invalidate(Address address) {
  if (address == 0) return cache_.Clear();
  cache_.Forget(address / kLineBytes * kLineBytes);
}

inline uint32_t BlockTiming::PiecesOf(const Point& point) const {
  const uint32_t piece = std::min<uint32_t>(point.alignment, static_cast<uint32_t>(spec_.widestAccess));
  return point.bytes <= piece ? 1 : CeilDiv(point.bytes, piece);
}

uint32_t BlockTiming::InstructionsOf(const Point& point) const {
  uint32_t count = point.action == Action::Compute || point.action == Action::Pause ? 0 : PiecesOf(point);
  for (const uint16_t operations : point.operations) count += operations;
  return count;
}

double BlockTiming::Pass(uint32_t warp, double now, const Step& step, std::span<const Request> requests) {
  const Point& point = *step.point;
  const uint32_t actions = point.action == Action::Compute || point.action == Action::Pause ? 0 : PiecesOf(point);
  double issuing = actions * spec_.operations[Index(Operation::Simple)].issue;
  double waiting = issuing;
  for (unsigned kind = 0; kind < kOperationCount; ++kind) {
    issuing += point.operations[kind] * spec_.operations[kind].issue;
    waiting += point.operations[kind] * spec_.operations[kind].latency;
  }
  const double issued = std::max(now + waiting, Queue(schedulersFreeAt_[warp % spec_.schedulers], now, issuing));

  WarpTimes& times = warps_[warp];
  switch (point.action) {
    case Action::Exchange: return issued + spec_.exchange;
    case Action::DeviceFence: return std::max(issued, times.storesLandAt) + spec_.fence;
    case Action::Barrier: return std::max(issued, times.storesLandAt);
    default: break;
  }
  if (requests.empty()) return issued;

  const bool inUb = SpaceOf(requests.front().line) != Space::Gm;
  const bool loads = point.action <= Action::Poll;
  double done = 0;
  if (inUb) {
    done = UseUb(now, issued, step, requests);
  } else if (loads) {
    done = LoadFromGm(now, issued, point, requests);
  } else {
    done = point.action >= Action::Atomic ? UpdateGm(issued, step, requests) : StoreToGm(now, issued, point, requests);
  }
  drainedAt_ = std::max(drainedAt_, done);
  if (loads || point.action == Action::FetchingAtomic) {
    times.loadsArriveAt = std::max(times.loadsArriveAt, done);
    return point.isAwaited ? times.loadsArriveAt : issued;
  }
  times.storesLandAt = std::max(times.storesLandAt, done);
  return inUb ? std::max(issued, unitFreeAt_) : std::max({issued, unitFreeAt_, storesFreeAt_ - spec_.storeBacklog});
}

// Words in different rows of one subbank wait for each other. Lanes that want the same word get it together.
uint32_t BlockTiming::PassesOf(std::span<const Request> requests) const {
  if (requests.size() == 1) return 1;
  const uint32_t rowBytes = chip_.vector.bankGroups * kBlockBytes;
  std::array<uint8_t, VectorSpec::kMostBanks * kBlockBytes / kSubbankBytes> words = {};
  uint8_t most = 0;
  for (const Request& request : requests) {
    for (ByteMask rest = request.bytes; rest != 0;) {
      const uint32_t first = FirstByte(rest) / kSubbankBytes * kSubbankBytes;
      rest &= ~BytesBetween(first, first + kSubbankBytes);
      most = std::max(most, ++words[((request.line + first) & (rowBytes - 1)) / kSubbankBytes]);
    }
  }
  return most;
}

double BlockTiming::UseUb(double now, double issued, const Step& step, std::span<const Request> requests) {
  double cycles = PassesOf(requests) * PiecesOf(*step.point) * spec_.ubPass;
  if (step.point->action >= Action::Atomic) {
    uint32_t rounds = 0;
    for (const Request& request : requests) rounds = std::max(rounds, RoundsOf(step, request));
    cycles += rounds * spec_.ubAtomic;
  }
  return std::max(issued + spec_.ubLatency, Queue(unitFreeAt_, now, cycles));
}

inline double BlockTiming::L2Latency(Address line, AccessMode mode) {
  L2Traffic& traffic = mode == AccessMode::Read ? read_ : written_;
  const uint64_t fetched = traffic.fetched;
  l2_.Use({line, line + kLineBytes}, mode, /*bypasses=*/false, traffic);
  return traffic.fetched != fetched ? spec_.hbmLatency : spec_.l2Latency;
}

inline double BlockTiming::CyclesFor(const Point& point, size_t lines, double perLine) const {
  const bool isWide = std::min<uint32_t>(point.bytes, point.alignment) >= spec_.widestAccess;
  const double perPiece = static_cast<double>(lines) * perLine * (isWide ? spec_.wideFactor : 1);
  return PiecesOf(point) * std::max(perPiece, spec_.perAccess);
}

double BlockTiming::LoadFromGm(double now, double issued, const Point& point, std::span<const Request> requests) {
  issued = std::max(issued, Queue(unitFreeAt_, now, CyclesFor(point, requests.size(), spec_.perLine)));
  double done = issued + spec_.hitLatency;
  bool missed = false;
  for (const Request& request : requests) {
    bool hit = false;
    LineCache::Line uncached;
    LineCache::Line& line = point.action == Action::Load ? cache_.Use(request.line, hit) : uncached;
    if (!hit) {
      line.arrivesAt =
          std::max(issued, Queue(missesFreeAt_, now, spec_.perMiss)) + L2Latency(request.line, AccessMode::Read);
    }
    missed |= !hit;
    done = std::max(done, line.arrivesAt);
  }
  if (missed) unitFreeAt_ += spec_.perFill;
  return done;
}

double BlockTiming::StoreToGm(double now, double issued, const Point& point, std::span<const Request> requests) {
  for (const Request& request : requests) {
    bool hit = false;
    if (point.action == Action::Store) {
      LineCache::Line& line = cache_.Use(request.line, hit);
      if (!hit) line.arrivesAt = issued;
    }
    L2Latency(request.line, AccessMode::Write);
  }
  issued = std::max(issued, Queue(unitFreeAt_, now, CyclesFor(point, requests.size(), spec_.perLine)));
  return std::max(issued, Queue(storesFreeAt_, now, CyclesFor(point, requests.size(), spec_.perStore))) +
         spec_.storeLatency;
}

double BlockTiming::UpdateGm(double issued, const Step& step, std::span<const Request> requests) {
  // The chip has the posted form for types of up to 32 bits only.
  const bool isPosted = step.point->action == Action::Atomic && step.point->bytes <= sizeof(uint32_t);
  const SimtSpec::Atomic& cost = isPosted ? spec_.posted : spec_.fetching;
  double done = issued;
  for (const Request& request : requests) {
    const double rounds = isPosted ? RoundsOf(step, request) : std::popcount(request.lanes);
    const auto waitFor = [&](double& freeAt, double each) {
      return Queue(freeAt, issued + lost_, rounds * each) - lost_;
    };
    double finished = std::max(waitFor(atomics_.lines.FreeAt(request.line), cost.service),
                               waitFor(ownAtomics_.FreeAt(request.line), cost.interval));
    if (!isPosted) {
      finished =
          std::max(finished, waitFor(atomics_.pairs.FreeAt(request.line & ~kPairedLineBit), spec_.pairedService));
    }
    const double latency = L2Latency(request.line, AccessMode::Atomic);
    done = std::max(done, isPosted ? finished : finished + latency);
  }
  return done;
}

Slice BlockTiming::TakeTraffic() {
  const L2Traffic read = std::exchange(read_, {});
  const L2Traffic written = std::exchange(written_, {});
  const auto fetched = static_cast<double>(read.fetched + written.fetched);
  return {.readBytes = read.served,
          .writtenBytes = written.served,
          .hbmBytes = fetched * (1 + chip_.memory.requestOverhead / kLineBytes) +
                      (read.writtenBack + written.writtenBack) * chip_.memory.writeBackCost};
}

}  // namespace ascsim::simt
