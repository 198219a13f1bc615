// TopK, and the 950's Sort of plain arrays.
#pragma once

#include "ascendc/library/call.h"

namespace AscendC {

inline constexpr TopKConfig defaultTopKConfig;
inline constexpr SortConfig DEFAULT_SORT_CONFIG;

}  // namespace AscendC

namespace ascsim::library {

template <const AscendC::SortConfig& kConfig>
void Sort(const Argument& dst, const Argument& indices, const Argument& src, const Argument& srcIndices,
          const Temporary& tmp, uint32_t count) {
  // A copy, since clang may give a constant member of a class template no storage.
  constexpr AscendC::SortConfig config = kConfig;
  Expect(config.type != AscendC::SortType::MERGE_SORT || count % 32 == 0, "Sort",
         "a multiple of 32 elements with MERGE_SORT");
  RunOn950("Sort", tmp, Ranking{{1, count, count}, count, config.isDescend, false, dst, indices, src, srcIndices});
}

}  // namespace ascsim::library

namespace AscendC {

struct TopKInfo {
  int32_t outter = 1;
  int32_t inner;
  int32_t n;
};

template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig& config = defaultTopKConfig>
void TopK(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& srcIndices, const LocalTensor<bool>& finished, const hl::Temporary& tmp,
          int32_t k, const TopkTiling& /*tiling*/, const TopKInfo& info, bool isLargest = true) {
  const hl::Rows shape = {static_cast<uint32_t>(info.outter), static_cast<uint32_t>(info.n),
                          static_cast<uint32_t>(info.inner)};
  hl::Expect(config.algo == TopKAlgo::RADIX_SELECT || std::is_same_v<T, half> || std::is_same_v<T, float>, "TopK",
             "RADIX_SELECT for types other than half and float");
  hl::Run("TopK", tmp,
          hl::Ranking{shape, static_cast<uint32_t>(k),
                      config.order == TopKOrder::UNSET ? isLargest : config.order == TopKOrder::LARGEST,
                      mode == TopKMode::TOPK_NSMALL, values, indices, src, hl::Argument(srcIndices).If(isInitIndex),
                      hl::Argument(finished).If(isHasfinish)});
}
template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig& config = defaultTopKConfig>
void TopK(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& srcIndices, const LocalTensor<bool>& finished, int32_t k,
          const TopkTiling& tiling, const TopKInfo& info, bool isLargest = true) {
  TopK<T, isInitIndex, isHasfinish, false, mode, config>(values, indices, src, srcIndices, finished, hl::Stack(), k,
                                                         tiling, info, isLargest);
}

template <class T, class U, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& indices, const LocalTensor<T>& src,
          const LocalTensor<U>& srcIndices, const hl::Temporary& tmp, uint32_t count) {
  hl::Sort<config>(dst, indices, src, srcIndices, tmp, count);
}
template <class T, class U, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& indices, const LocalTensor<T>& src,
          const LocalTensor<U>& srcIndices, uint32_t count) {
  Sort<T, U, false, config>(dst, indices, src, srcIndices, hl::Stack(), count);
}

template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(LocalTensor<T>& dst, LocalTensor<uint32_t>& indices, const LocalTensor<T>& src, const hl::Temporary& tmp,
          uint32_t count) {
  hl::Sort<config>(dst, indices, src, {}, tmp, count);
}
template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(LocalTensor<T>& dst, LocalTensor<uint32_t>& indices, const LocalTensor<T>& src, uint32_t count) {
  Sort<T, false, config>(dst, indices, src, hl::Stack(), count);
}

template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(LocalTensor<T>& dst, const LocalTensor<T>& src, const hl::Temporary& tmp, uint32_t count) {
  hl::Sort<config>(dst, {}, src, {}, tmp, count);
}
template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  Sort<T, false, config>(dst, src, hl::Stack(), count);
}

}  // namespace AscendC
