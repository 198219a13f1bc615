// Vector functions of the 950. The size counts floats.
#pragma once

#include "vector.h"

namespace bench {

using Floats = Reg::RegTensor<float>;
using Pointer = __ubuf__ float*;
using Body = void(Floats& result, Pointer out, Pointer x, Pointer y, Reg::MaskReg mask);

// Runs the body on each register's worth of elements.
template <Body kBody>
__simd_vf__ void OverRegisters(Pointer out, Pointer x, Pointer y, uint32_t count) {
  Floats result;
  const uint16_t steps = (count + kRepeat - 1) / kRepeat;
  for (uint16_t i = 0; i < steps; ++i) {
    const Reg::MaskReg mask = Reg::UpdateMask<float>(count);
    kBody(result, out + i * kRepeat, x + i * kRepeat, y + i * kRepeat, mask);
  }
}

template <class T>
__aicore__ inline Pointer PointerTo(const LocalTensor<T>& tensor) {
  return reinterpret_cast<Pointer>(tensor.GetPhyAddr());
}

template <Body kBody>
__aicore__ inline void InRegisters(const Operands& o) {
  asc_vf_call<OverRegisters<kBody>>(PointerTo(o.out), PointerTo(o.x), PointerTo(o.y), o.size);
}

__simd_callee__ inline void AddRegisters(Floats& result, Pointer out, Pointer x, Pointer y, Reg::MaskReg mask) {
  Floats other;
  Reg::LoadAlign(result, x);
  Reg::LoadAlign(other, y);
  Reg::Add(result, result, other, mask);
  Reg::StoreAlign(out, result, mask);
}

__simd_callee__ inline void KeepSmaller(Floats& result, Pointer out, Pointer x, Pointer y, Reg::MaskReg mask) {
  Floats other;
  Reg::MaskReg smaller;
  Reg::LoadAlign(result, x);
  Reg::LoadAlign(other, y);
  Reg::Compare<float, CMPMODE::LT>(smaller, result, other, mask);
  Reg::Select(result, result, other, smaller);
  Reg::StoreAlign(out, result, mask);
}

__simd_callee__ inline void WidenHalves(Floats& result, Pointer out, Pointer x, Pointer /*y*/, Reg::MaskReg mask) {
  static constexpr Reg::CastTrait kEven = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING};
  Reg::RegTensor<half> halves;
  Reg::LoadAlign<half, Reg::LoadDist::DIST_UNPACK_B16>(halves, reinterpret_cast<__ubuf__ half*>(x));
  Reg::Cast<float, half, kEven>(result, halves, mask);
  Reg::StoreAlign(out, result, mask);
}

__simd_callee__ inline void SumRegister(Floats& result, Pointer out, Pointer x, Pointer /*y*/, Reg::MaskReg mask) {
  Reg::LoadAlign(result, x);
  Reg::Reduce<Reg::ReduceType::SUM>(result, result, mask);
  Reg::StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>(out, result, mask);
}

// Neither its address nor its count comes again for a long time.
__aicore__ inline void AddChangingRegisters(const Operands& o) {
  const uint32_t start = o.call % 1021 * 8;
  asc_vf_call<OverRegisters<AddRegisters>>(PointerTo(o.out[start]), PointerTo(o.x), PointerTo(o.y),
                                           o.size - o.call % 61);
}

template <bool kScatters>
__simd_vf__ void MoveIndexed(Pointer out, Pointer x, __ubuf__ uint32_t* indices, uint16_t steps) {
  Floats values;
  Reg::RegTensor<uint32_t> index;
  const Reg::MaskReg all = Reg::CreateMask<float>();
  for (uint16_t i = 0; i < steps; ++i) {
    Reg::LoadAlign(index, indices + i * kRepeat);
    if constexpr (kScatters) {
      Reg::LoadAlign(values, x + i * kRepeat);
      Reg::Scatter(out, values, index, all);
    } else {
      Reg::Gather(values, x, index, all);
      Reg::StoreAlign(out + i * kRepeat, values, all);
    }
  }
}

template <bool kScatters>
__aicore__ inline void IndexRegisters(const Operands& o) {
  asc_vf_call<MoveIndexed<kScatters>>(PointerTo(o.out), PointerTo(o.x),
                                      reinterpret_cast<__ubuf__ uint32_t*>(o.indices.GetPhyAddr()), o.size / kRepeat);
}

}  // namespace bench
