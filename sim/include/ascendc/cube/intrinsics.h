// The compiler's own cube intrinsics that libraries call directly.
#pragma once

#include "ascendc/cube/load_2d.h"

namespace ascsim::cube {

inline Operand At(Space space, const void* pointer) {
  return {LocalAddress(space, reinterpret_cast<uint64_t>(pointer))};
}

template <Space kDst>
struct LoadNibbles {
  template <class T>
  void operator()(T* dst, T* src, uint32_t mStart, uint32_t kStart, Field16 mStep, Field16 kStep, int32_t srcStride,
                  Field16 dstStride, bool transposed) const {
    static_assert(BitsOf(kDataTypeOf<T>) == 4);
    Load(At(kDst, dst), At(Space::L1, src), kDataTypeOf<T>,
         AscendC::LoadData2DParamsV2(mStart, kStart, mStep, kStep, srcStride, dstStride, transposed, 0));
  }
};

// `dst` is the address of the operand that the scales belong to, divided by 16.
template <Space kOperand>
struct LoadScalesOf {
  void operator()(uint64_t dst, const void* src, Field16 xStart, Field16 yStart, Field8 xStep, Field8 yStep,
                  Field16 srcStride, Field16 dstStride) const {
    Load(ScalesOf({LocalAddress(kOperand, dst * kOperandBytesPerScale)}), At(Space::L1, src),
         {xStart, yStart, xStep, yStep, srcStride, dstStride});
  }
};

}  // namespace ascsim::cube

inline constexpr ascsim::cube::LoadNibbles<ascsim::Space::L0A> load_cbuf_to_ca_s4;
inline constexpr ascsim::cube::LoadNibbles<ascsim::Space::L0B> load_cbuf_to_cb_s4;
inline constexpr ascsim::cube::LoadScalesOf<ascsim::Space::L0A> load_cbuf_to_ca_mx;
inline constexpr ascsim::cube::LoadScalesOf<ascsim::Space::L0B> load_cbuf_to_cb_mx;
