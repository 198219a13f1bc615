// The scalar unit's caches.
#pragma once

#include <cstdint>

#include "ascendc/tensor.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void dcci(const volatile void* address, uint64_t lines, uint64_t memory = CACHELINE_OUT) {
  if (memory == CACHELINE_ATOMIC) ascsim::rt::Unsupported("the cache mode CACHELINE_ATOMIC is not simulated");
  // Scalar accesses to UB go through no cache.
  if (memory == CACHELINE_UB) return;
  if (lines == ENTIRE_DATA_CACHE) return ascsim::rt::CleanDataCache();
  ascsim::rt::CleanDataCacheLine(reinterpret_cast<ascsim::Address>(address));
}

inline void icache_preload(int64_t length) { ascsim::rt::PreloadCode(length); }

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine kLines, DcciDst kMemory = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& tensor) {
  dcci(tensor.GetPhyAddr(), static_cast<uint64_t>(kLines), static_cast<uint64_t>(kMemory));
}

template <class T, CacheLine kLines, DcciDst kMemory>
void DataCacheCleanAndInvalid(const LocalTensor<T>& tensor) {
  dcci(reinterpret_cast<void*>(tensor.GetPhyAddr()), static_cast<uint64_t>(kLines), static_cast<uint64_t>(kMemory));
}

template <class T>
T ReadGmByPassDCache(T* address) {
  return ascsim::LoadScalar<std::remove_cv_t<T>>({reinterpret_cast<ascsim::Address>(address)}, 0,
                                                 ascsim::ScalarMode::UncachedLoad);
}

template <class T>
void WriteGmByPassDCache(T* address, T value) {
  ascsim::StoreScalar({reinterpret_cast<ascsim::Address>(address)}, 0, value, ascsim::ScalarMode::UncachedStore);
}

// It changes no result, and the time that it saves is not modelled.
template <class T>
void DataCachePreload(const GlobalTensor<uint64_t>& /*tensor*/, T /*offset*/) {}
inline void ICachePreLoad(int64_t length) { icache_preload(length); }
inline int64_t GetICachePreloadStatus() { return 0; }

}  // namespace AscendC
