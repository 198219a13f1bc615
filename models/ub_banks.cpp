#include "models/ub_banks.h"

#include <algorithm>
#include <bit>

namespace ascsim {
namespace {

bool IsSame(const VectorStream& a, const VectorStream& b) {
  return a.offset == b.offset && a.blockStride == b.blockStride && a.repeatStride == b.repeatStride &&
         a.blocks == b.blocks && a.writes == b.writes;
}

// A stride of 0 asks for one block, however many lanes it feeds.
uint32_t DistinctBlocks(const VectorStream& stream) {
  return stream.blockStride == 0 ? std::min<uint32_t>(stream.blocks, 1) : stream.blocks;
}

}  // namespace

bool UbBanks::Pattern::operator==(const Pattern& other) const {
  return repeats == other.repeats && std::ranges::equal(streams, other.streams, IsSame);
}

// Moves the operands to the lowest offsets that have the same conflicts, so that a loop's calls share one pattern.
void UbBanks::Normalise(Pattern& pattern) const {
  const uint32_t rowBytes = spec_.bankGroups * kBlockBytes;
  const uint32_t interleave = spec_.bankInterleave;
  if (!std::has_single_bit(rowBytes) || !std::has_single_bit(interleave) || interleave < rowBytes) return;
  const auto staysInItsBanks = [&](const VectorStream& stream) {
    const uint64_t blocks = pattern.repeats * stream.repeatStride + uint64_t{stream.blocks} * stream.blockStride;
    return (stream.offset & (interleave - 1)) + blocks * kBlockBytes + rowBytes < interleave;
  };
  const bool allStay = std::ranges::all_of(pattern.streams, staysInItsBanks);
  const uint32_t first = pattern.streams[0].offset & -kBlockBytes;
  for (VectorStream& stream : pattern.streams) {
    if (stream.blocks == 0) continue;
    stream.offset = allStay ? (stream.offset & -interleave) + ((stream.offset - first) & (rowBytes - kBlockBytes))
                            : stream.offset % (interleave * spec_.banksPerGroup);
  }
}

UbBanks::Cycles UbBanks::Serve(const Work& work) {
  Pattern pattern{work.repeats};
  for (unsigned i = 0; i < work.streamCount; ++i) {
    // An operand that is given twice is read once.
    if (i == 0 || !IsSame(work.streams[i], work.streams[i - 1])) pattern.streams[i] = work.streams[i];
  }
  Normalise(pattern);
  uint64_t hash = work.repeats;
  for (const VectorStream& stream : pattern.streams) hash = (hash + stream.offset + stream.repeatStride) * kMixer;
  Remembered& entry = remembered_[hash >> std::countl_zero(remembered_.size() - 1)];
  if (entry.pattern != pattern) entry = {pattern, CyclesOf(pattern)};
  return entry.cycles;
}

// The groups that a repeat meets recur after as many repeats as there are groups. Those repeats stand for all, and
// are spread over the instruction, which may pass from one bank of a group to the next.
UbBanks::Cycles UbBanks::CyclesOf(const Pattern& pattern) const {
  const uint64_t samples = std::min<uint64_t>(pattern.repeats, spec_.bankGroups);
  const uint64_t periods = pattern.repeats / spec_.bankGroups;
  double sampled = 0;
  for (uint64_t i = 0; i < samples; ++i)
    sampled += CyclesOfRepeat(pattern, i + i * periods / samples * spec_.bankGroups);

  uint32_t blocks = 0;
  for (const VectorStream& stream : pattern.streams) blocks += DistinctBlocks(stream);
  return {.atBest = static_cast<double>(pattern.repeats *
                                        CeilDiv(blocks, uint64_t{spec_.bankGroups} * spec_.accessesPerGroup)),
          .placed = sampled * static_cast<double>(pattern.repeats) / static_cast<double>(samples)};
}

UbBanks::Requests UbBanks::RequestsOf(const Pattern& pattern, uint64_t repeat) const {
  Requests requests;
  for (const VectorStream& stream : pattern.streams) {
    uint32_t block = stream.offset / kBlockBytes + repeat * stream.repeatStride;
    for (uint32_t i = DistinctBlocks(stream); i > 0; --i, block += stream.blockStride) {
      const uint32_t bank = block * kBlockBytes / spec_.bankInterleave % spec_.banksPerGroup;
      ++(stream.writes ? requests.writes : requests.reads)[block % spec_.bankGroups * spec_.banksPerGroup + bank];
    }
  }
  return requests;
}

double UbBanks::CyclesOfRepeat(const Pattern& pattern, uint64_t repeat) const {
  const Requests now = RequestsOf(pattern, repeat);
  const Requests next = RequestsOf(pattern, repeat + 1);
  uint64_t cycles = 1;
  bool writesMeetReads = false;
  bool writesMeetNextReads = false;
  for (unsigned group = 0, bank = 0; group < spec_.bankGroups; ++group) {
    uint64_t reads = 0;
    uint64_t writes = 0;
    for (; bank < (group + 1) * spec_.banksPerGroup; ++bank) {
      reads += now.reads[bank];
      writes += now.writes[bank];
      cycles = std::max<uint64_t>(cycles, now.reads[bank]);
      writesMeetReads |= now.writes[bank] != 0 && now.reads[bank] != 0;
      writesMeetNextReads |= now.writes[bank] != 0 && next.reads[bank] != 0;
    }
    cycles = std::max(
        {cycles, CeilDiv(reads, spec_.readsPerGroup), writes, CeilDiv(reads + writes, spec_.accessesPerGroup)});
  }
  // The unit can hold its writes back by one repeat, so a bank is fought over only if both choices collide.
  return std::max(static_cast<double>(cycles), writesMeetReads && writesMeetNextReads ? spec_.readWriteConflict : 0);
}

}  // namespace ascsim
