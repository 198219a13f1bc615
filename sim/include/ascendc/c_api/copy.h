// Copies to and from UB. The 910B's take gaps, and the 950's take strides in bytes from start to start.
#pragma once

#include "ascendc/c_api/sync.h"
#include "ascendc/copy_intrinsics.h"

enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN,
  NOTALLOC_DROP,
};
enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_CLEAN = 4
};

namespace ascsim {

// A size in bytes, or a number of bursts with their length and gaps in blocks.
template <Space kFrom, Space kTo>
void CopyBursts(void* dst, const void* src, uint32_t bytes) {
  rt::CopyBlocks(OperandIn<kTo>(dst), OperandIn<kFrom>(src), BlocksOf<uint8_t>(bytes));
}
template <Space kFrom, Space kTo>
void CopyBursts(void* dst, const void* src, Field16 count, Field16 length, Field16 srcGap, Field16 dstGap) {
  CopyIntrinsic<kFrom, kTo>(dst, src, 0, count, length, srcGap, dstGap);
}

template <Space kFrom, Space kTo, class T>
void CopyUnaligned(T* dst, const T* src, uint32_t bytes) {
  PaddedCopyIntrinsic<kFrom, kTo, Pointee<T>>(dst, src, 0, 1, bytes, 0, 0, 0, 0);
}

}  // namespace ascsim

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_ub2ub, ascsim::CopyBursts<ascsim::Space::Ub, ascsim::Space::Ub>)

template <class T>
void asc_set_copy_pad_val(T value) {
  AscendC::SetPadValue(value);
}

template <class T>
void asc_copy_gm2ub_align(T* dst, const T* src, uint32_t bytes) {
  ascsim::CopyUnaligned<ascsim::Space::Gm, ascsim::Space::Ub>(dst, src, bytes);
}
template <class T>
void asc_copy_ub2gm_align(T* dst, const T* src, uint32_t bytes) {
  ascsim::CopyUnaligned<ascsim::Space::Ub, ascsim::Space::Gm>(dst, src, bytes);
}

#if ASCSIM_ARCH == 2201

ASCSIM_FORWARD(asc_copy_gm2ub, ascsim::CopyBursts<ascsim::Space::Gm, ascsim::Space::Ub>)
ASCSIM_FORWARD(asc_copy_ub2gm, ascsim::CopyBursts<ascsim::Space::Ub, ascsim::Space::Gm>)

template <class T, class... Rest>
void asc_copy_gm2ub_align(T* dst, const T* src, ascsim::Field16 count, uint32_t bytes, Rest... rest) {
  ascsim::PaddedCopyIntrinsic<ascsim::Space::Gm, ascsim::Space::Ub, T>(dst, src, 0, count, bytes, rest...);
}
template <class T, class... Rest>
void asc_copy_ub2gm_align(T* dst, const T* src, ascsim::Field16 count, uint32_t bytes, Rest... rest) {
  ascsim::PaddedCopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Gm, T>(dst, src, 0, count, bytes, rest...);
}

#else

// The cache mode is one of the enumerations, or its number.
template <class T, class CacheMode>
void asc_copy_gm2ub_align(T* dst, const T* src, ascsim::Field16 count, uint32_t bytes, ascsim::Field8 left,
                          ascsim::Field8 right, bool padsWithValue, CacheMode cacheMode, int64_t srcStride,
                          uint32_t dstStride) {
  copy_gm_to_ubuf_align_v2(dst, src, 0, count, bytes, left, right, padsWithValue, static_cast<uint8_t>(cacheMode),
                           srcStride, dstStride);
}
template <class T, class CacheMode>
void asc_copy_ub2gm_align(T* dst, const T* src, ascsim::Field16 count, uint32_t bytes, CacheMode cacheMode,
                          int64_t dstStride, uint32_t srcStride) {
  copy_ubuf_to_gm_align_v2(dst, src, 0, count, bytes, static_cast<uint8_t>(cacheMode), dstStride, srcStride);
}

template <class = void>
void asc_copy_gm2ub(void* dst, const void* src, uint32_t bytes) {
  asc_copy_gm2ub_align(dst, src, bytes);
}
template <class = void>
void asc_copy_gm2ub(void* dst, const void* src, ascsim::Field16 count, ascsim::Field16 bytes, ascsim::Field16 srcStride,
                    ascsim::Field16 dstStride) {
  asc_copy_gm2ub_align(dst, src, count, bytes, 0, 0, false, 0, srcStride, dstStride);
}
template <class = void>
void asc_copy_ub2gm(void* dst, const void* src, uint32_t bytes) {
  asc_copy_ub2gm_align(dst, src, bytes);
}
template <class = void>
void asc_copy_ub2gm(void* dst, const void* src, ascsim::Field16 count, ascsim::Field16 bytes, ascsim::Field16 dstStride,
                    ascsim::Field16 srcStride) {
  asc_copy_ub2gm_align(dst, src, count, bytes, 0, dstStride, srcStride);
}

ASCSIM_FORWARD_WITH_SYNC_FORM(asc_copy_ub2l1, ascsim::CopyBursts<ascsim::Space::Ub, ascsim::Space::L1>)

inline void asc_set_gm2ub_pad(uint32_t value) { set_mov_pad_val(value); }
inline void asc_set_gm2l1_pad(uint32_t value) { set_mov_pad_val(value); }

namespace ascsim {

inline void SetLoopCounts(CopyLoop* loops, uint32_t inner, uint32_t outer) {
  rt::SetCopyLoops(loops, {inner, loops[0].dstPitch, loops[0].srcPitch}, {outer, loops[1].dstPitch, loops[1].srcPitch});
}
inline void SetLoopStrides(CopyLoop& loop, int64_t src, int64_t dst) { loop = {loop.count, dst, src}; }

}  // namespace ascsim

#define ASCSIM_COPY_LOOPS(path, loops)                                      \
  inline void asc_set_##path##_loop_size(uint32_t inner, uint32_t outer) {  \
    ascsim::SetLoopCounts(ascsim::ThisCore().transfer.loops, inner, outer); \
  }                                                                         \
  inline void asc_set_##path##_loop1_stride(int64_t src, int64_t dst) {     \
    ascsim::SetLoopStrides(ascsim::ThisCore().transfer.loops[0], src, dst); \
  }                                                                         \
  inline void asc_set_##path##_loop2_stride(int64_t src, int64_t dst) {     \
    ascsim::SetLoopStrides(ascsim::ThisCore().transfer.loops[1], src, dst); \
  }
ASCSIM_COPY_LOOPS(gm2ub, loadLoops)
ASCSIM_COPY_LOOPS(ub2gm, storeLoops)
ASCSIM_COPY_LOOPS(gm2l1, l1Loops)
#undef ASCSIM_COPY_LOOPS

union asc_ndim_pad_count_config {
  uint64_t config = 0;
  struct {
    uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
    uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
  };
};

inline void asc_set_ndim_pad_count(const asc_ndim_pad_count_config& counts) {
  for (int axis = 1; axis < ascsim::ElementCopy::kRank; ++axis) {
    auto& dimension = ascsim::ThisCore().transfer.dimensions[axis];
    dimension.left = static_cast<uint8_t>(counts.config >> (16 * axis - 16));
    dimension.right = static_cast<uint8_t>(counts.config >> (16 * axis - 8));
  }
}

template <class T>
void asc_set_ndim_pad_value(T value) {
  ascsim::ThisCore().transfer.elementPadValue = ascsim::ToWord(value);
}

#define ASCSIM_DIMENSION_STRIDES(axis)                                       \
  inline void asc_set_ndim_loop##axis##_stride(uint32_t dst, uint64_t src) { \
    ascsim::ThisCore().transfer.dimensions[axis].dstStride = dst;            \
    ascsim::ThisCore().transfer.dimensions[axis].srcStride = src;            \
  }
ASCSIM_DIMENSION_STRIDES(0)
ASCSIM_DIMENSION_STRIDES(1)
ASCSIM_DIMENSION_STRIDES(2)
ASCSIM_DIMENSION_STRIDES(3)
ASCSIM_DIMENSION_STRIDES(4)
#undef ASCSIM_DIMENSION_STRIDES

template <class T, class CacheMode>
void asc_ndim_copy_gm2ub(T* dst, const T* src, uint32_t size0, uint32_t size1, uint32_t size2, uint32_t size3,
                         uint32_t size4, ascsim::Field8 left0, ascsim::Field8 right0, bool padsWithValue,
                         CacheMode cacheMode) {
  const ascsim::TransferControl& control = ascsim::ThisCore().transfer;
  ascsim::ElementCopy copy;
  copy.dst = ascsim::OperandIn<ascsim::Space::Ub>(dst);
  copy.src = ascsim::OperandIn<ascsim::Space::Gm>(src);
  copy.type = ascsim::kDataTypeOf<T>;
  copy.padValue = control.elementPadValue;
  copy.padsWithEdge = !padsWithValue;
  copy.bypassesL2 = ascsim::BypassesL2(static_cast<uint8_t>(cacheMode));
  const uint32_t sizes[] = {size0, size1, size2, size3, size4};
  for (int axis = 0; axis < ascsim::ElementCopy::kRank; ++axis) {
    copy.dimensions[axis] = control.dimensions[axis];
    copy.dimensions[axis].size = sizes[axis];
  }
  copy.dimensions[0].left = left0;
  copy.dimensions[0].right = right0;
  ascsim::IssueOnVector(copy);
}

// The cache that this empties is not modelled: every copy reads GM as it is.
inline void asc_ndim_copy_dci() {}

#endif

ASCSIM_SYNC_FORM(asc_copy_gm2ub)
ASCSIM_SYNC_FORM(asc_copy_ub2gm)
ASCSIM_SYNC_FORM(asc_copy_gm2ub_align)
ASCSIM_SYNC_FORM(asc_copy_ub2gm_align)
