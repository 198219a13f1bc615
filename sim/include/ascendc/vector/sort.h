// The sorting instructions, and the calls that hide whether a chip sorts pairs or region proposals.
#pragma once

#include "ascendc/vector/hidden_syncs.h"
#include "ascendc/vector/repeat_params.h"
#include "isa/vector/sort.h"

namespace AscendC {

inline constexpr int32_t MRG_SORT_ELEMENT_LEN = ascsim::SortedMerge::kLists;

struct MrgSort4Info {
  MrgSort4Info() = default;
  MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool suspends, uint16_t valid, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(suspends),
        validBit(valid),
        repeatTimes(repeats) {}

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  ascsim::Field8 repeatTimes = 1;
};

template <class T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second, const LocalTensor<T>& third,
                 const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

}  // namespace AscendC

namespace ascsim {

inline constexpr bool kSortsProposals = ASCSIM_ARCH == 2002;
inline constexpr uint32_t kSortedPerRepeat = kSortsProposals ? kProposalsPerRepeat : kPairsPerRepeat;

// In elements of T.
template <class T>
inline constexpr uint32_t kRecordLength = kSortsProposals ? kProposalFields : kPairBytes / sizeof(AscendC::PrimT<T>);
// A proposal keeps the index where its box would be.
template <class T>
inline constexpr int32_t kIndexField = kSortsProposals ? 0 : kRecordLength<T> / 2;

template <class T>
void IssueMerge(bool ofProposals, const AscendC::LocalTensor<T>& dst, const AscendC::MrgSortSrcList<T>& src,
                const AscendC::MrgSort4Info& info) {
  const uint16_t* lengths = info.elementLengths;
  IssueOnVector(SortedMerge{kElementTypeOf<T>,
                            ofProposals,
                            info.ifExhaustedSuspension,
                            info.validBit,
                            info.repeatTimes,
                            {lengths[0], lengths[1], lengths[2], lengths[3]},
                            OperandOf(dst),
                            {OperandOf(src.src1), OperandOf(src.src2), OperandOf(src.src3), OperandOf(src.src4)}});
}

template <class T, class U>
void IssueFieldMove(bool ofProposals, bool toRecords, const AscendC::LocalTensor<T>& records, int32_t field,
                    const AscendC::LocalTensor<U>& array, int32_t repeats) {
  IssueOnVector(FieldMove{kElementTypeOf<T>, ofProposals, toRecords, repeats, field, sizeof(AscendC::PrimT<U>),
                          OperandOf(records), OperandOf(array)});
}

// Merges each four sorted runs of `run` records into one.
template <class T>
void MergeRuns(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src, uint32_t count, uint32_t run) {
  for (uint32_t first = 0; first < count;) {
    const uint32_t left = count - first, whole = left / (4 * run);
    AscendC::MrgSort4Info info;
    const auto list = [&](uint32_t i) {
      const uint32_t before = i * run < left ? i * run : left;
      info.elementLengths[i] = static_cast<uint16_t>(left - before < run ? left - before : run);
      return src[(first + before) * kRecordLength<T>];
    };
    const AscendC::MrgSortSrcList<T> lists(list(0), list(1), list(2), list(3));
    info.validBit = 0b1111;
    info.repeatTimes = whole > 0 ? whole : 1;
    IssueMerge(kSortsProposals, dst[first * kRecordLength<T>], lists, info);
    first += info.repeatTimes * 4 * run;
  }
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<uint32_t>& src1,
            int32_t repeatTime) {
  ascsim::IssueOnVector(ascsim::GroupSort{ascsim::kElementTypeOf<T>, false, repeatTime, ascsim::OperandOf(dst),
                                          ascsim::OperandOf(src0), ascsim::OperandOf(src1)});
}

template <class T>
void RpSort16(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime) {
  ascsim::IssueOnVector(ascsim::GroupSort{
      ascsim::kElementTypeOf<T>, true, repeatTime, ascsim::OperandOf(dst), ascsim::OperandOf(src), {}});
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params) {
  ascsim::IssueMerge(false, dst, src, params);
}

template <class T>
void MrgSort4(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params) {
  ascsim::IssueMerge(true, dst, src, params);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth) {
  const uint16_t* counts = ascsim::DrainedVectorRegisters().mergedCounts;
  first = counts[0];
  second = counts[1];
  third = counts[2];
  fourth = counts[3];
}

template <class T>
void ProposalConcat(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t modeNumber) {
  ascsim::IssueFieldMove(true, true, dst, modeNumber, src, repeatTime);
}

template <class T>
void ProposalExtract(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t modeNumber) {
  ascsim::IssueFieldMove(true, false, src, modeNumber, dst, repeatTime);
}

template <class T>
uint32_t GetSortLen(uint32_t elemCount) {
  return elemCount * ascsim::kRecordLength<T>;
}

template <class T>
uint32_t GetSortOffset(uint32_t elemOffset) {
  return GetSortLen<T>(elemOffset);
}

template <class T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& tmp, int32_t repeatTime) {
  if constexpr (ascsim::kSortsProposals) ProposalConcat(tmp, src, repeatTime, ascsim::kScoreField);
  concat = ascsim::kSortsProposals ? tmp : src;
}

template <class T>
void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex, const LocalTensor<T>& sorted,
             int32_t repeatTime) {
  using ascsim::kSortsProposals;
  ascsim::IssueFieldMove(kSortsProposals, false, sorted, kSortsProposals ? ascsim::kScoreField : 0, dstValue,
                         repeatTime);
  ascsim::HiddenVectorBarrier();
  ascsim::IssueFieldMove(kSortsProposals, false, sorted, ascsim::kIndexField<T>, dstIndex, repeatTime);
}

template <class T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList, const uint16_t elementCountList[4],
             uint32_t sortedNum[4], uint16_t validBit, int32_t repeatTime) {
  MrgSort4Info info(elementCountList, isExhaustedSuspension, validBit, 1);
  info.repeatTimes = repeatTime;
  ascsim::IssueMerge(ascsim::kSortsProposals, dst, sortList, info);
  if constexpr (isExhaustedSuspension) {
    const uint16_t* counts = ascsim::DrainedVectorRegisters().mergedCounts;
    for (int32_t i = 0; i < MRG_SORT_ELEMENT_LEN; ++i) sortedNum[i] = counts[i];
  }
}

// Rounds of merging alternate between dst and tmp, starting so that the last one ends in dst.
template <class T, bool isFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat, const LocalTensor<uint32_t>& index,
          const LocalTensor<T>& tmp, int32_t repeatTime) {
  const uint32_t count =
      isFullSort && repeatTime <= 255 ? (repeatTime > 0 ? repeatTime : 0) * ascsim::kSortedPerRepeat : 0;
  bool inTmp = false;
  for (uint32_t run = ascsim::kSortedPerRepeat; run < count; run *= 4) inTmp = !inTmp;

  if constexpr (ascsim::kSortsProposals) {
    ascsim::HiddenVectorBarrier();
    ascsim::IssueFieldMove(true, true, concat, ascsim::kIndexField<T>, index, repeatTime);
    ascsim::HiddenVectorBarrier();
    RpSort16(inTmp ? tmp : dst, concat, repeatTime);
  } else {
    Sort32(inTmp ? tmp : dst, concat, index, repeatTime);
  }
  for (uint32_t run = ascsim::kSortedPerRepeat; run < count; run *= 4, inTmp = !inTmp) {
    ascsim::HiddenVectorBarrier();
    ascsim::MergeRuns(inTmp ? dst : tmp, inTmp ? tmp : dst, count, run);
  }
}

}  // namespace AscendC
