#include "sim/simt/unit.h"

#include <cmath>

extern "C" uint32_t ascsimSimtRank;

namespace ascsim::simt {
namespace {

// Long slices keep a block's state in the host's caches. A block that is young, or talks to others, takes short ones.
constexpr double kShortestSlice = 512;
constexpr double kLongestSlice = 16384;
constexpr double kSliceShareOfAge = 0.25;

}  // namespace

Unit::Unit(Environment& environment, Checker& checker, L2Cache& l2, AtomicQueues& atomics, const Core& core)
    : environment_(environment),
      checker_(checker),
      core_(core),
      timing_(environment.spec, l2, atomics),
      findings_(environment, checker.AllShadows(), core),
      history_([this](const ThreadRace& race) { findings_.ReportRace(race); }) {
  BeginLaunch();
}

void Unit::Begin(const Block& block, Cycle now) {
  const SimtSpec& spec = *environment_.spec.simt;
  block_ = &block;
  findings_.Begin(block.call, block.caller);
  timing_.BeginBlock(block.cacheBytes);
  counts_ = {};
  order_ = {};
  talks_ = false;
  sliceEnd_ = now;
  beganAt_ = arrivedAt_ = time_ = static_cast<double>(now) - timing_.Lost();
  warpCount_ = CeilDiv(block.call.ThreadCount(), kLanes);
  for (uint32_t index = 0; index < warpCount_; ++index) {
    if (index == warps_.size()) warps_.push_back(std::make_unique_for_overwrite<WarpRun>());
    warps_[index]->warp.Begin(block.call, index);
    warps_[index]->storingLanes = 0;
    ready_.push({time_ + (block.isWholeKernel ? 0 : spec.functionStart) + index * spec.perWarpStart, index});
  }
}

std::optional<Slice> Unit::RunSlice(const Execution& execution) {
  if (ready_.empty()) return {};
  const Cycle now = execution.start;
  timing_.Delay(static_cast<double>(now - sliceEnd_));
  checker_.FinishBacklog();
  execution_ = &execution;
  running_ = this;
  const Live scalar = ascsimLive;
  ascsimLive.core = block_->state;
  ascsimLive.context = block_->caller;
  block_->call.Enter();

  const double longest = std::clamp((time_ - beganAt_) * kSliceShareOfAge, kShortestSlice, kLongestSlice);
  while (!ready_.empty() && ready_.top().time < time_ + (talks_ ? kShortestSlice : longest)) {
    const Ready next = ready_.top();
    ready_.pop();
    Advance(next);
    if (ready_.empty()) PassBarrier();
  }
  // Other blocks may act on a signal as soon as this one lets them run.
  if (ready_.empty() || order_.releases) HandOverFootprints();
  if (ready_.empty()) history_.Clear();

  for (Point* point : primed_) point->span = 0;
  primed_.clear();
  ascsimLive = scalar;
  Slice slice = timing_.TakeTraffic();
  const double end = ready_.empty() ? std::max(arrivedAt_, timing_.DrainedAt()) : ready_.top().time;
  slice.cycles = static_cast<Cycle>(std::max(std::ceil(end - time_), 1.0));
  time_ += static_cast<double>(slice.cycles);
  sliceEnd_ = now + slice.cycles;
  if (now > environment_.maxCycles && latest_ != nullptr) {
    findings_.ReportRunaway(*latest_);
    environment_.program->Abort();
  }
  if (now / environment_.quantum != sliceEnd_ / environment_.quantum) {
    for (Listener* listener : environment_.listeners) listener->OnProgress(now);
  }
  return slice;
}

inline void Unit::Advance(Ready ready) {
  const Step step = warps_[ready.warp]->warp.Next();
  if (step.point == nullptr) {
    arrivedAt_ = std::max(arrivedAt_, ready.time);
    return;
  }
  latest_ = step.point;
  latestAt_ = ready.time;
  const uint32_t instructions = timing_.InstructionsOf(*step.point);
  counts_.ofWarps += instructions;
  counts_.ofLanes += uint64_t{instructions} * std::popcount(step.lanes);
  requests_.clear();
  if (Accesses(step.point->action)) Access(ready.warp, step);
  ready.time = timing_.Pass(ready.warp, ready.time, step, requests_);
  if (Stops(step.point->action)) Stop(ready.warp, step, ready.time);
  ready_.push(ready);
}

inline void Unit::Access(uint32_t index, const Step& step) {
  WarpRun& run = *warps_[index];
  const Action action = step.point->action;
  CheckAlignment(index, step);
  Coalesce(step, requests_);
  if (history_.IsFull()) {
    history_.GiveUpOnStores();
    HandOverFootprints();
    history_.Clear();
  }
  if (action == Action::Poll || action == Action::FetchingAtomic) Acquire();
  history_.Add(step, requests_, index, run.warp.Turn());
  if (requests_.empty()) return;
  Account(step);
  if (action >= Action::Store) run.storingLanes |= step.lanes;
  talks_ |= action == Action::Poll || (action >= Action::Signal && SpaceOf(requests_.front().line) == Space::Gm);
}

// What the block does from now on comes after all that other blocks have fenced so far.
void Unit::Acquire() {
  if (order_.acquired == checker_.ReleasedByThreads()) return;
  HandOverFootprints();
  order_.acquired = checker_.ReleasedByThreads();
}

inline void Unit::Account(const Step& step) {
  // An access is noted when it takes this many times the lines or passes that its bytes would need.
  constexpr uint64_t kWasteful = 8;
  uint64_t bytes = 0;
  for (const Request& request : requests_) bytes += CountOf(request.bytes);
  const uint64_t fewest = CeilDiv(uint64_t{kLanes} * step.point->bytes, kLineBytes);
  if (SpaceOf(requests_.front().line) != Space::Gm) {
    if (requests_.size() < kWasteful) return;
    const uint32_t passes = timing_.PassesOf(requests_);
    if (passes >= kWasteful * fewest) findings_.NoteBankConflict(*step.point, passes);
    return;
  }
  const bool reads = step.point->action <= Action::Poll;
  (reads ? counts_.traffic.read : counts_.traffic.written) += bytes;
  (reads ? counts_.traffic.readInLines : counts_.traffic.writtenInLines) += requests_.size() * kLineBytes;
  if (requests_.size() >= kWasteful * fewest) findings_.NoteScattered(*step.point, requests_.size());
}

inline void Unit::CheckAlignment(uint32_t index, const Step& step) {
  const uint64_t lowBits = std::min<uint32_t>(step.point->alignment, std::bit_floor(step.point->bytes)) - 1;
  uint64_t all = 0;
  for (uint32_t lane = 0; lane < kLanes; ++lane) all |= step.entries[lane];
  if ((all & lowBits) == 0) [[likely]]
    return;
  ForEachLane(step.lanes, [&](uint32_t lane) {
    if ((step.entries[lane] & lowBits) == 0) return;
    findings_.ReportMisaligned(*step.point, index * kLanes + lane, AddressOf(step.entries[lane]));
  });
}

void Unit::Stop(uint32_t index, const Step& step, double time) {
  WarpRun& run = *warps_[index];
  switch (step.point->action) {
    case Action::Exchange: run.warp.Meet(step.lanes); return history_.Exchange(index);
    case Action::Clock:
      time = (time + timing_.Lost()) * environment_.spec.simt->clockMegahertz / environment_.spec.megahertz;
      run.warp.Meet(step.lanes).result = static_cast<uint64_t>(time);
      return;
    case Action::DeviceFence: order_.releases = true; return history_.Fence(index, /*forOtherBlocks=*/true);
    case Action::BlockFence: return history_.Fence(index, /*forOtherBlocks=*/false);
    case Action::InvalidateCache: {
      const Meeting& meeting = run.warp.Meet(step.lanes);
      return ForEachLane(step.lanes, [&](uint32_t lane) { timing_.Invalidate(meeting.values[lane]); });
    }
    case Action::Barrier:
      run.warp.Hold(step.lanes);
      run.barriers.emplace_back(step.point, step.lanes);
      return;
    default: return;
  }
}

// Every warp has ended or waits. After a fault they all go on, so that the rest of the kernel is checked too.
void Unit::PassBarrier() {
  const auto join = [](Party& party, uint32_t warp, uint32_t lanes) {
    if (party.threads == 0) party.firstRank = warp * kLanes + std::countr_zero(lanes);
    party.threads += std::popcount(lanes);
  };
  Party waiting, elsewhere, ended;
  bool endedAfterWork = false;
  for (uint32_t index = 0; index < warpCount_; ++index) {
    WarpRun& run = *warps_[index];
    for (const auto& [point, lanes] : run.barriers) {
      Party& party = waiting.barrier == nullptr || waiting.barrier->site == point->site ? waiting : elsewhere;
      if (party.barrier == nullptr) party.barrier = point;
      if (party.barrier->site == point->site) join(party, index, lanes);
    }
    const uint32_t absent = run.warp.AllLanes() & ~run.warp.Held();
    if (absent != 0) join(ended, index, absent);
    endedAfterWork |= (std::exchange(run.storingLanes, 0) & absent) != 0;
    if (!run.barriers.empty()) ready_.push({arrivedAt_ + environment_.spec.simt->barrier, index});
    run.barriers.clear();
    run.warp.ReleaseHeld();
  }
  if (waiting.barrier == nullptr) return;
  if (elsewhere.barrier != nullptr) findings_.ReportDifferentBarriers(waiting, elsewhere);
  if (ended.threads != 0) findings_.ReportAbsent(waiting, ended, endedAfterWork);
  history_.PassBarrier(waiting.barrier->tag);
}

void Unit::HandOverFootprints() {
  checker_.BeginThreadAccesses(*execution_, order_);
  for (const ThreadRun& run : history_.TakeRuns()) {
    const PlaceId place = findings_.PlaceOf(*run.point);
    checker_.TrackThreadAccess(run, place, order_);
    if (run.mode == AccessMode::Read || SpaceOf(run.bytes.begin) != Space::Gm) continue;
    const auto time = static_cast<Cycle>(latestAt_ + timing_.Lost());
    for (Listener* listener : environment_.listeners) listener->OnThreadStore({run.bytes, place, core_.Id(), time});
  }
  checker_.EndThreadAccesses(order_);
  order_.releases = false;
}

Resolved Unit::Resolve(Point& point, void* pointer) {
  const auto address = reinterpret_cast<Address>(pointer);
  ascsimLive.site = point.site;
  if (address - kWindowBase >= kWindowBytes) return {pointer, point.tag | kNoMemory};
  return running_->ResolveInWindow(point, address);
}

Resolved Unit::ResolveInWindow(Point& point, Address address) {
  const Interval bytes{address, address + point.bytes};
  const auto refuse = [&] {
    scratch_.assign(CeilDiv(point.bytes, sizeof(std::max_align_t)), {});
    return Resolved{scratch_.data(), point.tag | kNoMemory};
  };
  const AccessMode mode = point.action <= Action::Poll ? AccessMode::Read : AccessMode::Write;
  const auto name = [&] { return findings_.Thread(ascsimSimtRank); };
  std::optional<Interval> valid = checker_.AdmitThreadAccess(core_, bytes, mode, findings_.PlaceOf(point), name);
  if (!valid) return refuse();

  // The rest of UB is the data cache.
  if (block_->isWholeKernel && SpaceOf(address) == Space::Ub) {
    const uint32_t arrays = block_->state->resources.arrayBytes[Index(Space::Ub)];
    valid->end = std::min(valid->end, LocalAddress(Space::Ub, arrays + block_->state->dynamicUbBytes));
    if (!valid->Contains(bytes)) {
      findings_.ReportBeyondUb(point, ascsimSimtRank, bytes, arrays, block_->state->dynamicUbBytes);
      return refuse();
    }
  }
  std::byte* host = HostMemory(core_, address);
  const uint64_t toEntry = point.tag - kWindowBase;
  if (valid->Contains(bytes)) {
    if (point.span == 0) primed_.push_back(&point);
    point.begin = valid->begin;
    point.span = valid->Size() - point.bytes + 1;
    point.toHost = reinterpret_cast<Address>(host) - address;
    point.toEntry = toEntry;
  }
  return {host, address + toEntry};
}

void Units::BeginLaunch() {
  atomics_ = {};
  for (auto& [core, unit] : units_) unit.BeginLaunch();
}

Unit& Units::Of(const Core& core) {
  return units_.try_emplace(&core, environment_, checker_, l2_, atomics_, core).first->second;
}

}  // namespace ascsim::simt

ascsim::simt::Resolved ascsimSimtResolve(ascsim::simt::Point* point, void* address) {
  return ascsim::simt::Unit::Resolve(*point, address);
}

void ascsimSimtDropWait(ascsim::Site* site, uint32_t wouldRepeat) {
  if (wouldRepeat != 0) ascsim::simt::Unit::DropWait(*site);
}
