#include "isa/vector/sort.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "isa/numbers/float_format.h"
#include "isa/numbers/words.h"
#include "isa/vector/support.h"

namespace ascsim {
namespace {

using namespace types;

const Opcode kSortPairs("Sort32", "vector.sort");
const Opcode kSortProposals("RpSort16", "vector.sort");
const Opcode kMergePairs("MrgSort", "vector.merge");
const Opcode kMergeProposals("MrgSort4", "vector.merge");
const Opcode kExtractPairs("Extract", "vector.gather_mask");
const Opcode kExtractProposals("ProposalExtract", "vector.proposal_field");
const Opcode kConcatProposals("ProposalConcat", "vector.proposal_field");

struct RecordLayout {
  RecordLayout(DataType scoreType, bool ofProposals)
      : type(scoreType),
        bytes(ofProposals ? kProposalFields * BitsOf(type) / 8 : kPairBytes),
        perRepeat(ofProposals ? kProposalsPerRepeat : kPairsPerRepeat),
        scoreField(ofProposals ? kScoreField : 0),
        support(ofProposals ? Support{kFloats, kNone, kNone} : Support{kNone, kFloats, kFloats}) {}

  // Rises with the score. Both zeros rank alike, and NaNs above everything.
  int64_t RankOf(const std::byte* record) const {
    const FloatFormat format = FormatOf(type);
    const uint64_t score = LoadWord(record, scoreField, BitsOf(type));
    const auto magnitude = static_cast<int64_t>(score & ~format.SignBit());
    if (magnitude > static_cast<int64_t>(format.largest + 1)) return INT32_MAX;
    return (score & format.SignBit()) != 0 ? -magnitude : magnitude;
  }

  DataType type;
  uint32_t bytes;
  uint32_t perRepeat;
  uint32_t scoreField;
  Support support;
};

uint32_t ListCount(const SortedMerge& call) { return std::popcount(call.validLists); }
uint64_t TotalLength(const SortedMerge& call) {
  return std::accumulate(call.lengths, call.lengths + ListCount(call), uint64_t{0});
}

}  // namespace

void GroupSort::Describe(Plan& plan) const {
  const RecordLayout layout(type, ofProposals);
  plan.OnVector(ofProposals ? kSortProposals : kSortPairs, type, std::max(repeats, 0));
  if (!RequireType(plan, layout.support, type) || !plan.RequireRange("repeatTime", repeats, 0, 255)) return;
  const uint64_t count = uint64_t{layout.perRepeat} * repeats;
  DeclareRun(plan, ofProposals ? "src" : "src0", src, ofProposals ? count * layout.bytes : BytesOf(type, count),
             AccessMode::Read);
  if (!ofProposals) DeclareRun(plan, "src1", indices, count * sizeof(uint32_t), AccessMode::Read);
  DeclareRun(plan, "dst", dst, count * layout.bytes, AccessMode::Write);
}

void GroupSort::Execute(Machine& machine) const {
  const RecordLayout layout(type, ofProposals);
  for (size_t first = 0; first < size_t{layout.perRepeat} * repeats; first += layout.perRepeat) {
    std::byte records[kProposalsPerRepeat * kProposalFields * sizeof(float)];
    if (ofProposals)
      std::memcpy(records, machine.At(src) + first * layout.bytes, size_t{layout.perRepeat} * layout.bytes);
    // A key's low part is the record's position, which keeps equal scores in order.
    int64_t keys[kPairsPerRepeat];
    for (size_t i = 0; i < layout.perRepeat; ++i) {
      if (!ofProposals) {
        StoreWord(records, i, 64,
                  LoadWord(machine.At(src), first + i, BitsOf(type)) | LoadWord(machine.At(indices), first + i, 32)
                                                                           << 32);
      }
      keys[i] = -layout.RankOf(records + i * layout.bytes) * kPairsPerRepeat + static_cast<int64_t>(i);
    }
    std::sort(keys, keys + layout.perRepeat);
    for (size_t i = 0; i < layout.perRepeat; ++i) {
      std::memcpy(machine.At(dst) + (first + i) * layout.bytes,
                  records + (keys[i] & (kPairsPerRepeat - 1)) * layout.bytes, layout.bytes);
    }
  }
}

void SortedMerge::Describe(Plan& plan) const {
  const RecordLayout layout(type, ofProposals);
  plan.OnVector(ofProposals ? kMergeProposals : kMergePairs, type, 0);
  if (!RequireType(plan, layout.support, type) || !plan.RequireRange("repeatTimes", repeats, 0, 255)) return;
  if (validLists != 0b11 && validLists != 0b111 && validLists != 0b1111) {
    return plan.Report(FindingKind::BadParameter, "validBit is {}, but must be 3, 7 or 15", validLists);
  }
  const uint64_t step = TotalLength(*this) * layout.bytes;
  plan.work.units = plan.work.operations = plan.work.slots = TotalLength(*this) * repeats;
  bool packed = ListCount(*this) == kLists && !stopsAtFirstEnd;
  for (uint32_t i = 0; i < ListCount(*this); ++i) {
    constexpr const char* kRoles[] = {"src1", "src2", "src3", "src4"};
    if (lengths[i] == 0 || !plan.RequireRange("an element length", lengths[i], 0, 4095)) continue;
    if (!RequireInUb(plan, kRoles[i], src[i], kPairBytes)) return;
    plan.Read(kRoles[i], src[i], {uint64_t{lengths[i]} * layout.bytes, {repeats, static_cast<int64_t>(step)}});
    packed = packed && lengths[i] == lengths[0] && src[i].address == src[0].address + i * step / kLists;
  }
  if (repeats > 1 && !packed) {
    return plan.Report(FindingKind::BadParameter,
                       "repeatTimes above 1 needs four lists of one length, one after another, and no suspension");
  }
  const uint32_t alignment = ofProposals ? layout.bytes : kBlockBytes;
  if (stopsAtFirstEnd) {
    plan.touchesMore = RequireInUb(plan, "dst", dst, alignment);
    return;
  }
  DeclareRun(plan, "dst", dst, step * repeats, AccessMode::Write, alignment);
  RequireDisjoint(plan);
}

void SortedMerge::Execute(Machine& machine) const {
  const RecordLayout layout(type, ofProposals);
  const size_t total = TotalLength(*this);
  std::vector<std::byte> merged(total * layout.bytes);
  for (size_t repeat = 0; repeat < repeats && total != 0; ++repeat) {
    uint16_t taken[kLists] = {};
    const auto next = [&](size_t list) {
      return machine.At(src[list]) + (repeat * total + taken[list]) * layout.bytes;
    };
    const auto rank = [&](size_t list) {
      return list < ListCount(*this) && taken[list] < lengths[list] ? layout.RankOf(next(list)) : INT64_MIN;
    };
    int64_t ranks[kLists] = {rank(0), rank(1), rank(2), rank(3)};
    size_t bytes = 0;
    while (bytes < merged.size()) {
      const size_t best = std::ranges::max_element(ranks) - ranks;
      std::memcpy(&merged[bytes], next(best), layout.bytes);
      bytes += layout.bytes;
      if (++taken[best] == lengths[best] && stopsAtFirstEnd) break;
      ranks[best] = rank(best);
    }
    std::ranges::copy(taken, RegistersOf(machine).mergedCounts);
    if (stopsAtFirstEnd && !machine.Touch({{dst.address, {bytes}}, dst.limit, "dst", AccessMode::Write})) return;
    std::memcpy(machine.At(dst) + repeat * merged.size(), merged.data(), bytes);
  }
}

void FieldMove::Describe(Plan& plan) const {
  const RecordLayout layout(type, ofProposals);
  plan.OnVector(!ofProposals ? kExtractPairs
                : toRecords  ? kConcatProposals
                             : kExtractProposals,
                type, std::max(repeats, 0));
  if (!RequireType(plan, layout.support, type) || !plan.RequireRange("repeatTime", repeats, 0, 255) ||
      !plan.RequireRange("modeNumber", field, 0, 5) || !RequireInUb(plan, toRecords ? "dst" : "src", records)) {
    return;
  }
  const uint32_t count = layout.perRepeat * repeats;
  DeclareRun(plan, toRecords ? "src" : "dst", array, uint64_t{count} * fieldBytes,
             toRecords ? AccessMode::Read : AccessMode::Write);
  plan.Add(toRecords ? "dst" : "src", records + static_cast<int64_t>(BytesOf(type, field)),
           {fieldBytes, {count, layout.bytes}}, toRecords ? AccessMode::Write : AccessMode::Read);
}

void FieldMove::Execute(Machine& machine) const {
  const RecordLayout layout(type, ofProposals);
  for (size_t i = 0; i < size_t{layout.perRepeat} * repeats; ++i) {
    std::byte* inRecord = machine.At(records) + i * layout.bytes + BytesOf(type, field);
    std::byte* inArray = machine.At(array) + i * fieldBytes;
    std::memmove(toRecords ? inRecord : inArray, toRecords ? inArray : inRecord, fieldBytes);
  }
}

const Family GroupSort::kFamily = SelfContainedFamilyOf<GroupSort>();
const Family SortedMerge::kFamily = SelfContainedFamilyOf<SortedMerge>();
const Family FieldMove::kFamily = SelfContainedFamilyOf<FieldMove>();

}  // namespace ascsim
