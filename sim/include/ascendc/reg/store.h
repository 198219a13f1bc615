// From registers to UB.
#pragma once

#include "ascendc/reg/load.h"

namespace ascsim::reg {

using api::StoreDist;

template <StoreDist kDist, class T, class Register>
void StoreOne(T* dst, uint32_t offset, const Register& src, Value mask) {
  using D = StoreDist;
  static_assert(kDist < D::DIST_INTLV_B8, "a DIST_INTLV store takes two registers");
  static_assert(kDist == D::DIST_NORM || Register::REG_NUM == 1, "RegTraitNumTwo stores only with DIST_NORM");
  constexpr uint32_t kWidths[] = {sizeof(T), 1, 2, 4, 1, 2, 4, 1, 2, 4, 1};
  constexpr uint32_t kWidth = kWidths[Index(kDist)];
  if constexpr (kDist <= D::DIST_NORM_B32) {
    for (uint32_t half = 0; half < Register::REG_NUM; ++half) {
      Access(AccessForm(Code::Store, kWidth, kVectorBytes, kBlockBytes).With(FlagsOfHalf<Register>(half)),
             {HalfOf(src, half), Value::None, Value::None, MaskOfHalf<Register>(mask, half)}, dst,
             offset + half * kVectorBytes);
    }
  } else if constexpr (kDist <= D::DIST_FIRST_ELEMENT_B32) {
    Access(AccessForm(Code::Store, kWidth, kWidth, kWidth), {src.reg[0].value}, dst, offset);
  } else {
    constexpr uint32_t kFactor = kDist == D::DIST_PACK4_B32 ? 4 : 2;
    Access(AccessForm(Code::Store, kWidth, kVectorBytes / kFactor, kBlockBytes),
           {Arrange(Shuffle::Pick, kWidth, kFactor, 0, src.reg[0].value), Value::None, Value::None,
            ArrangeMask(Shuffle::Pick, kWidth, kFactor, 0, mask)},
           dst, offset);
  }
}

template <MaskDist kDist>
void StoreMask(void* dst, uint32_t offset, Value mask) {
  static_assert(kDist != MaskDist::DIST_DS, "a mask stores with DIST_NORM or DIST_PACK");
  constexpr bool kPacks = kDist == MaskDist::DIST_PACK;
  constexpr uint32_t kBytes = kPacks ? kMaskBytes / 2 : kMaskBytes;
  Access(AccessForm(Code::Store, 1, kBytes, kBytes),
         {Reinterpret(kPacks ? ArrangeMask(Shuffle::Pick, 1, 2, 0, mask) : mask)}, dst, offset);
}

// Stores through an AddrReg need not follow on from one another.
constexpr Form StreamForm(Code code, bool mayJump = false) {
  Form form = AccessForm(code, 1, 0, 1).With(kStreams);
  form.mode = mayJump;
  return form;
}

// Stores the first `count` elements, and returns the last operation.
template <class T, class Register>
Value StoreElements(Form form, T* dst, uint32_t offset, const Register& src, uint32_t count, Value previous) {
  constexpr uint32_t kLanes = kVectorBytes / sizeof(T);
  if (count > kLanes * Register::REG_NUM) {
    rt::Report(FindingKind::BadParameter, nullptr, "the store has %u elements, but the register holds %u", count,
               kLanes * Register::REG_NUM);
  }
  for (uint32_t half = 0; half < Register::REG_NUM && count != 0; ++half) {
    const uint32_t lanes = count < kLanes ? count : kLanes;
    form.amount = static_cast<uint16_t>(lanes * sizeof(T));
    previous = Access(form, {HalfOf(src, half), Value::None, previous}, dst, offset + half * kVectorBytes);
    count -= lanes;
  }
  return previous;
}

inline void Flush(UnalignReg& ureg, const void* dst, bool mayJump) {
  Access(StreamForm(Code::Flush, mayJump), {Value::None, Value::None, ureg.lastStore}, dst);
  ureg.lastStore = Value::None;
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, class U>
void StoreAlign(T* dstAddr, U& srcReg, MaskReg mask) {
  StoreOne<dist>(dstAddr, 0, srcReg, mask.value);
}

template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, class U>
void StoreAlign(T* dstAddr, U& srcReg, AddrReg offset, MaskReg mask) {
  StoreOne<dist>(dstAddr, offset.bytes, srcReg, mask.value);
}

template <class T = DefaultType, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, class U>
void StoreAlign(T*& dstAddr, U& srcReg, int32_t postUpdateStride, MaskReg mask) {
  StoreOne<dist>(dstAddr, 0, srcReg, mask.value);
  PostUpdate<postMode>(dstAddr, postUpdateStride * int64_t{sizeof(T)});
}

// The chip ignores the mask of an interleaving store.
template <class T = DefaultType, StoreDist dist, class U>
void StoreAlign(T* dstAddr, U& srcReg0, U& srcReg1, AddrReg offset, MaskReg /*mask*/) {
  static_assert(dist >= StoreDist::DIST_INTLV_B8 && U::REG_NUM == 1, "two registers store with a DIST_INTLV mode");
  constexpr uint32_t kWidth = 1U << (Index(dist) - Index(StoreDist::DIST_INTLV_B8));
  for (uint32_t half = 0; half < 2; ++half) {
    Access(AccessForm(Code::Store, kWidth, kVectorBytes, kBlockBytes).With(half == 0 ? kPair : kImplied),
           {Arrange(Shuffle::Zip, kWidth, 2, half, srcReg0.reg[0].value, srcReg1.reg[0].value)}, dstAddr,
           offset.bytes + half * kVectorBytes);
  }
}

template <class T = DefaultType, StoreDist dist, class U>
void StoreAlign(T* dstAddr, U& srcReg0, U& srcReg1, MaskReg mask) {
  StoreAlign<T, dist>(dstAddr, srcReg0, srcReg1, AddrReg{}, mask);
}

template <class T = DefaultType, DataCopyMode, class U>
void StoreAlign(T* dstAddr, U& srcReg, uint32_t dataBlockStride, MaskReg mask) {
  static_assert(U::REG_NUM == 1, "blocks store from one register");
  Access(BlocksForm(Code::StoreBlocks, sizeof(T), dataBlockStride),
         {srcReg.reg[0].value, Value::None, Value::None, mask.value}, dstAddr);
}

template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, class U>
void StoreAlign(T*& dstAddr, U& srcReg, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg mask) {
  StoreAlign<T, dataMode>(StepBlocks<postMode>(dstAddr, repeatStride), srcReg, dataBlockStride, mask);
}

template <class T, MaskDist dist = MaskDist::DIST_NORM>
void StoreAlign(T* dstAddr, MaskReg& mask, AddrReg offset = {}) {
  StoreMask<dist>(dstAddr, offset.bytes, mask.value);
}

template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
void StoreAlign(T*& dstAddr, MaskReg& mask, int32_t offset) {
  StoreMask<dist>(dstAddr, 0, mask.value);
  PostUpdate<postMode>(dstAddr, offset);
}

template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U>
void StoreUnAlign(T*& dstAddr, U& srcReg, UnalignReg& ureg, uint32_t postUpdateStride) {
  ureg.lastStore = StoreElements(StreamForm(Code::Store), dstAddr, 0, srcReg, postUpdateStride, ureg.lastStore);
  PostUpdate<postMode>(dstAddr, postUpdateStride * int64_t{sizeof(T)});
}

template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U>
void StoreUnAlign(T* dstAddr, U& srcReg, UnalignReg& ureg, AddrReg areg) {
  static_assert(postMode == PostLiteral::POST_MODE_UPDATE, "this call has no POST_MODE_NORMAL");
  ureg.lastStore = StoreElements(StreamForm(Code::Store, true), dstAddr, areg.bytes, srcReg, kVectorBytes / sizeof(T),
                                 ureg.lastStore);
}

// Stores what the last Squeeze with STORE_REG kept, at the offset in AR.
template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U>
void StoreUnAlign(T* dstAddr, U& srcReg, UnalignReg& ureg) {
  ureg.lastStore = Access(StreamForm(Code::StoreSqueezed, postMode == PostLiteral::POST_MODE_UPDATE),
                          {srcReg.reg[0].value, Value::None, ureg.lastStore}, dstAddr);
}

// One bit for each lane of T.
template <class T>
void StoreUnAlign(T*& dstAddr, MaskReg& mask, UnalignReg& ureg) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "a mask stores unaligned for 16-bit and 32-bit types");
  Form form = StreamForm(Code::Store);
  form.amount = form.part = kMaskBytes / sizeof(T);
  const Value bits = Reinterpret(ArrangeMask(Shuffle::Pick, 1, sizeof(T), 0, mask.value));
  ureg.lastStore = Access(form, {bits, Value::None, ureg.lastStore}, dstAddr);
  dstAddr += form.amount / sizeof(T);
}

template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE>
void StoreUnAlignPost(T*& dstAddr, UnalignReg& ureg, int32_t postUpdateStride) {
  constexpr bool kUpdates = postMode == PostLiteral::POST_MODE_UPDATE;
  Flush(ureg, kUpdates ? dstAddr : dstAddr + postUpdateStride, false);
  if (kUpdates) dstAddr += postUpdateStride;
}

// In these two forms the stores that came before say where the last bytes belong.
template <class T>
void StoreUnAlignPost(T* dstAddr, UnalignReg& ureg, AddrReg /*areg*/ = {}) {
  Flush(ureg, dstAddr, true);
}

template <class T = DefaultType, class U>
void Store(T* dstAddr, U& srcReg, uint32_t count = kVectorBytes * U::REG_NUM / sizeof(T)) {
  StoreElements(AccessForm(Code::Store, 1, 0, 1), dstAddr, 0, srcReg, count, Value::None);
  Record({Code::Flush}, {});
}

template <class T = DefaultType, class U = DefaultType, class S, class V>
void Scatter(T* baseAddr, S& srcReg, V& index, MaskReg mask) {
  static_assert(IsInteger(TypeOf<U, V>()), "indices are integers");
  for (uint32_t half = 0; half < S::REG_NUM; ++half) {
    Access(IndexedForm<T, S, V>(Code::Scatter, half),
           {HalfOf(srcReg, half), index.reg[0].value, Value::None, MaskOfHalf<S>(mask.value, half)}, baseAddr);
  }
}

}  // namespace ascsim::reg::api
