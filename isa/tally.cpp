#include "isa/tally.h"

#include <algorithm>
#include <numeric>

namespace ascsim {
namespace {

template <size_t kSize>
void AddEach(std::array<uint64_t, kSize>& sums, const std::array<uint64_t, kSize>& values) {
  for (size_t i = 0; i < kSize; ++i) sums[i] += values[i];
}

void AddTime(PipeTime& sum, const PipeTime& other) {
  sum.busy += other.busy;
  sum.inFlight += other.inFlight;
  AddEach(sum.stalled, other.stalled);
}

void AddArithmetic(Arithmetic& sum, const Arithmetic& other) {
  sum.operations += other.operations;
  sum.slots += other.slots;
  sum.peakCycles += other.peakCycles;
}

}  // namespace

const char* KeyOf(Category category) {
  constexpr const char* kKeys[kCategoryCount] = {"vector",
                                                 "dma",
                                                 "cube",
                                                 "scalar_gm_reads",
                                                 "scalar_gm_writes",
                                                 "scalar_ub_reads",
                                                 "scalar_ub_writes",
                                                 "set_flags",
                                                 "wait_flags",
                                                 "barriers",
                                                 "other"};
  return kKeys[Index(category)];
}

const char* KeyOf(Stall stall) {
  constexpr const char* kKeys[kStallCount] = {"other",      "flag",       "barrier",    "mutex",     "unit_flag",
                                              "other_core", "cache_miss", "queue_full", "bandwidth", "bank_conflict"};
  return kKeys[Index(stall)];
}

const char* NameOf(Stall stall) {
  constexpr const char* kNames[kStallCount] = {"other",      "flag",       "barrier",    "mutex",     "unit flag",
                                               "other core", "cache miss", "full queue", "bandwidth", "bank conflict"};
  return kNames[Index(stall)];
}

const char* NameOf(CoreKind kind) {
  constexpr const char* kNames[] = {"AIC", "AIV", "AI Core"};
  return kNames[Index(kind)];
}

Cycle PipeTime::Stalled() const { return std::accumulate(stalled.begin(), stalled.end(), Cycle{0}); }

Stall PipeTime::MainStall() const { return static_cast<Stall>(std::ranges::max_element(stalled) - stalled.begin()); }

Traffic& Traffic::operator+=(const Traffic& other) {
  requested += other.requested;
  moved += other.moved;
  return *this;
}

Tally& Tally::operator+=(const Tally& other) {
  AddEach(counts, other.counts);
  AddEach(automatic, other.automatic);
  for (unsigned i = 0; i < kPipeCount; ++i) AddTime(pipes[i], other.pipes[i]);
  AddArithmetic(vector, other.vector);
  AddArithmetic(cube, other.cube);
  gmRead += other.gmRead;
  gmWritten += other.gmWritten;
  hbmBytes += other.hbmBytes;
  critical += other.critical;
  return *this;
}

uint64_t Tally::Instructions() const {
  uint64_t sum = 0;
  for (unsigned i = 0; i < kCountedCategories; ++i) sum += counts[i] + automatic[i];
  return sum;
}

PipeTime Tally::AllPipes() const {
  PipeTime sum;
  for (const PipeTime& pipe : pipes) AddTime(sum, pipe);
  return sum;
}

Cycle Tally::Active(Pipe pipe) const {
  const PipeTime& time = On(pipe);
  return pipe == Pipe::S ? time.busy + time.stalled[Index(Stall::CacheMiss)] : time.inFlight;
}

}  // namespace ascsim
