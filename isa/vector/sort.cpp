#include "isa/vector/sort.h"

#include <algorithm>
#include <bit>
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
        support(ofProposals ? Support{kFloats, kNone, kNone} : Support{kNone, kFloats, kFloats}) {}

  DataType type;
  uint32_t bytes;
  uint32_t perRepeat;
  Support support;
};

// One of a pair or a proposal, with half or float scores.
template <class Score, bool kIsProposal>
struct SortRecord {
  // Rises with the score. Both zeros rank alike, and a NaN lies beyond the infinity of its sign.
  int32_t Rank() const {
    constexpr FloatFormat kFormat = FormatOf(sizeof(Score) == 2 ? DataType::F16 : DataType::F32);
    const Score score = fields[kIsProposal ? kScoreField : 0];
    const auto magnitude = static_cast<int32_t>(score & ~kFormat.SignBit());
    const int32_t rank = magnitude > static_cast<int32_t>(kFormat.largest + 1) ? INT32_MAX : magnitude;
    return (score & kFormat.SignBit()) != 0 ? -rank : rank;
  }

  Score fields[kIsProposal ? kProposalFields : kPairBytes / sizeof(Score)];
};

template <class Visit>
void WithRecordType(DataType type, bool ofProposals, Visit visit) {
  if (type == DataType::F16)
    return ofProposals ? visit(SortRecord<uint16_t, true>{}) : visit(SortRecord<uint16_t, false>{});
  ofProposals ? visit(SortRecord<uint32_t, true>{}) : visit(SortRecord<uint32_t, false>{});
}

// Each record goes after all that rank higher, and after its equals that come before it. This has no branch to guess.
template <class Record>
void SortGroup(Record* dst, const Record* records, int32_t count) {
  int32_t ranks[kPairsPerRepeat];
  for (int32_t i = 0; i < int32_t{kPairsPerRepeat}; ++i) ranks[i] = i < count ? records[i].Rank() : 0;
  int32_t places[kPairsPerRepeat] = {};
  for (int32_t other = 0; other < count; ++other) {
    for (int32_t i = 0; i < int32_t{kPairsPerRepeat}; ++i)
      places[i] += ranks[other] > ranks[i] - (other < i ? 1 : 0) ? 1 : 0;
  }
  for (int32_t i = 0; i < count; ++i) dst[places[i]] = records[i];
}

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
  WithRecordType(type, ofProposals, [&]<class Record>(Record) {
    for (size_t first = 0; first < size_t{layout.perRepeat} * repeats; first += layout.perRepeat) {
      Record records[kPairsPerRepeat];
      for (size_t i = 0; i < layout.perRepeat; ++i) {
        if constexpr (sizeof(Record) == kPairBytes) {
          const uint64_t score = LoadWord(machine.At(src), first + i, sizeof(Record::fields[0]) * 8);
          StoreWord(records, i, 64, score | LoadWord(machine.At(indices), first + i, 32) << 32);
        } else {
          records[i] = machine.At<Record>(src)[first + i];
        }
      }
      SortGroup(machine.At<Record>(dst) + first, records, static_cast<int32_t>(layout.perRepeat));
    }
  });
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
  const size_t total = TotalLength(*this);
  WithRecordType(type, ofProposals, [&]<class Record>(Record) {
    std::vector<Record> merged(total);
    for (size_t repeat = 0; repeat < repeats && total != 0; ++repeat) {
      const Record* lists[kLists] = {};
      uint16_t sizes[kLists] = {}, taken[kLists] = {};
      for (uint32_t list = 0; list < ListCount(*this); ++list) {
        sizes[list] = lengths[list];
        if (sizes[list] != 0) lists[list] = machine.At<Record>(src[list]) + repeat * total;
      }
      // The low bits of a key name its list, and let the first one win a tie.
      const auto keyOf = [&](size_t list) {
        return taken[list] < sizes[list]
                   ? int64_t{lists[list][taken[list]].Rank()} * kLists + int64_t(kLists - 1 - list)
                   : INT64_MIN;
      };
      int64_t keys[kLists] = {keyOf(0), keyOf(1), keyOf(2), keyOf(3)};
      size_t count = 0;
      while (count < total) {
        const size_t best = ~std::max({keys[0], keys[1], keys[2], keys[3]}) & (kLists - 1);
        merged[count++] = lists[best][taken[best]];
        if (++taken[best] == sizes[best] && stopsAtFirstEnd) break;
        keys[best] = keyOf(best);
      }
      std::ranges::copy(taken, RegistersOf(machine).mergedCounts);
      const size_t bytes = count * sizeof(Record);
      if (stopsAtFirstEnd && !machine.Touch({{dst.address, {bytes}}, dst.limit, "dst", AccessMode::Write})) return;
      std::memcpy(machine.At<Record>(dst) + repeat * total, merged.data(), bytes);
    }
  });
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
  std::byte* const inRecords = machine.At(records) + BytesOf(type, field);
  std::byte* const inArray = machine.At(array);
  WithWordType(8 * fieldBytes, [=, *this]<class Word>(Word) {
    std::byte* const to = toRecords ? inRecords : inArray;
    const std::byte* const from = toRecords ? inArray : inRecords;
    const size_t toStep = toRecords ? layout.bytes : sizeof(Word), fromStep = toRecords ? sizeof(Word) : layout.bytes;
    for (size_t i = 0, count = size_t{layout.perRepeat} * repeats; i < count; ++i)
      std::memmove(to + i * toStep, from + i * fromStep, sizeof(Word));
  });
}

const Family GroupSort::kFamily = SelfContainedFamilyOf<GroupSort>();
const Family SortedMerge::kFamily = SelfContainedFamilyOf<SortedMerge>();
const Family FieldMove::kFamily = SelfContainedFamilyOf<FieldMove>();

}  // namespace ascsim
