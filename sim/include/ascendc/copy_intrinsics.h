// The compiler's intrinsics beneath DataCopy, DataCopyPad and the atomic modes. Their stream id selects an address
// translation, of which kernels have one.
#pragma once

#include <cstdint>

#include "ascendc/atomic.h"
#include "ascendc/data_copy.h"
#include "ascendc/pointers.h"

namespace ascsim {

template <Space kFrom, Space kTo>
void CopyIntrinsic(void* dst, const void* src, uint8_t /*stream*/, Field16 count, Field16 length, Field16 srcGap,
                   Field16 dstGap) {
  rt::CopyBlocks(OperandIn<kTo>(dst), OperandIn<kFrom>(src), BlocksOf<uint8_t>({count, length, srcGap, dstGap}));
}

template <Space kFrom, Space kTo, class T>
void PaddedCopyIntrinsic(void* dst, const void* src, uint8_t /*stream*/, Field16 count, uint32_t bytes, Field8 left,
                         Field8 right, uint32_t srcGap, uint32_t dstGap) {
  const AscendC::DataCopyExtParams blocks(count, bytes, srcGap, dstGap, 0);
  if (kTo == Space::Gm && left + right != 0) rt::Unsupported("padding in a copy to GM is not simulated");
  rt::CopyBlocks(OperandIn<kTo>(dst), OperandIn<kFrom>(src),
                 WithPadding<T>(PaddedBlocksOf<T, AscendC::PaddingMode::Normal>(blocks), {false, left, right, 0}));
}

// The 950's copies count bytes, and their strides run from start to start. Blocks that touch in local memory are padded
// as one.
template <Space kFrom, Space kTo, class T>
void PitchedCopy(void* dst, const T* src, uint32_t count, uint32_t bytes, Field8 left, Field8 right, bool padsWithValue,
                 uint8_t cacheMode, int64_t srcPitch, int64_t dstPitch) {
  const bool touch = (kFrom == Space::Gm ? dstPitch : srcPitch) == bytes && left + right == 0;
  rt::CopyBlocks(OperandIn<kTo>(dst), OperandIn<kFrom>(src),
                 {kDataTypeOf<Pointee<T>>, touch ? CopyForm::Compact : CopyForm::Padded, count, bytes, srcPitch,
                  dstPitch, left, right, left + right == 0 && !padsWithValue, true},
                 BypassesL2(cacheMode));
}

inline void SetAtomicOp(AtomicOp op) { EnableAtomics({op, ThisCore().transfer.atomic.type}); }

}  // namespace ascsim

static constexpr auto& copy_gm_to_ubuf = ascsim::CopyIntrinsic<ascsim::Space::Gm, ascsim::Space::Ub>;
static constexpr auto& copy_ubuf_to_gm = ascsim::CopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Gm>;
static constexpr auto& copy_ubuf_to_ubuf = ascsim::CopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Ub>;
static constexpr auto& copy_ubuf_to_cbuf = ascsim::CopyIntrinsic<ascsim::Space::Ub, ascsim::Space::L1>;
static constexpr auto& copy_cbuf_to_gm = ascsim::CopyIntrinsic<ascsim::Space::L1, ascsim::Space::Gm>;

static constexpr auto& copy_gm_to_ubuf_align_b8 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Gm, ascsim::Space::Ub, uint8_t>;
static constexpr auto& copy_gm_to_ubuf_align_b16 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Gm, ascsim::Space::Ub, uint16_t>;
static constexpr auto& copy_gm_to_ubuf_align_b32 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Gm, ascsim::Space::Ub, uint32_t>;
static constexpr auto& copy_ubuf_to_gm_align_b8 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Gm, uint8_t>;
static constexpr auto& copy_ubuf_to_gm_align_b16 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Gm, uint16_t>;
static constexpr auto& copy_ubuf_to_gm_align_b32 =
    ascsim::PaddedCopyIntrinsic<ascsim::Space::Ub, ascsim::Space::Gm, uint32_t>;

#if ASCSIM_ARCH == 3510
template <class T, class... Rest>
void copy_gm_to_ubuf_align_v2(T* dst, const T* src, uint8_t /*stream*/, Rest... rest) {
  ascsim::PitchedCopy<ascsim::Space::Gm, ascsim::Space::Ub>(dst, src, rest...);
}
template <class T, class... Rest>
void copy_gm_to_cbuf_align_v2(T* dst, const T* src, uint8_t /*stream*/, Rest... rest) {
  ascsim::PitchedCopy<ascsim::Space::Gm, ascsim::Space::L1>(dst, src, rest...);
}
template <class T>
void copy_ubuf_to_gm_align_v2(void* dst, const T* src, uint8_t /*stream*/, uint32_t count, uint32_t bytes,
                              uint8_t cacheMode, int64_t dstPitch, int64_t srcPitch) {
  ascsim::PitchedCopy<ascsim::Space::Ub, ascsim::Space::Gm>(dst, src, count, bytes, 0, 0, false, cacheMode, srcPitch,
                                                            dstPitch);
}
#endif

inline void set_mov_pad_val(uint64_t bits) { AscendC::SetPadValue(bits); }

inline void set_atomic_none() { AscendC::DisableDmaAtomic(); }
inline void set_atomic_add() { ascsim::SetAtomicOp(ascsim::AtomicOp::Add); }
inline void set_atomic_max() { ascsim::SetAtomicOp(ascsim::AtomicOp::Max); }
inline void set_atomic_min() { ascsim::SetAtomicOp(ascsim::AtomicOp::Min); }
inline void set_atomic_s8() { AscendC::SetAtomicType<int8_t>(); }
inline void set_atomic_s16() { AscendC::SetAtomicType<int16_t>(); }
inline void set_atomic_s32() { AscendC::SetAtomicType<int32_t>(); }
inline void set_atomic_f16() { AscendC::SetAtomicType<half>(); }
inline void set_atomic_bf16() { AscendC::SetAtomicType<bfloat16_t>(); }
inline void set_atomic_f32() { AscendC::SetAtomicType<float>(); }
