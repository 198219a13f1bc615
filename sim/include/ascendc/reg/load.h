// From UB to registers.
#pragma once

#include "ascendc/reg/record.h"

namespace ascsim::reg {

using api::AddrReg;
using api::LoadDist;
using api::MaskDist;
using api::PostLiteral;
using api::UnalignReg;

constexpr Form AccessForm(Code code, uint32_t width, uint32_t amount, uint32_t alignment) {
  return {code, UnsignedOfWidth(width), 0, kNoFlags, DataType::U8, Byte(alignment), static_cast<uint16_t>(amount)};
}

constexpr uint32_t NaturalAlignment(uint32_t bytes) { return bytes < kBlockBytes ? bytes : kBlockBytes; }

template <PostLiteral kMode, class T>
void PostUpdate(T*& address, int64_t bytes) {
  static_assert(kMode == PostLiteral::POST_MODE_UPDATE, "this call has no POST_MODE_NORMAL");
  address = reinterpret_cast<T*>(reinterpret_cast<Address>(address) + static_cast<Address>(bytes));
}

// Where a block access happens. The stride is an offset, or with POST_MODE_UPDATE moves the pointer afterwards.
template <PostLiteral kMode, class T>
T* StepBlocks(T*& address, uint32_t repeatStride) {
  T* const start = address;
  T* const moved = address + static_cast<int32_t>(repeatStride) * int64_t{kBlockBytes / sizeof(T)};
  if (kMode == PostLiteral::POST_MODE_NORMAL) return moved;
  address = moved;
  return start;
}

struct Distribution {
  uint32_t bytes;
  Shuffle shuffle;
  uint32_t width;
  uint32_t factor;
};

constexpr Distribution DistributionOf(LoadDist dist) {
  using S = Shuffle;
  constexpr Distribution kAll[] = {{256, S::Tile, 1, 1},    {1, S::Broadcast, 1, 1}, {2, S::Broadcast, 2, 1},
                                   {4, S::Broadcast, 4, 1}, {128, S::Repeat, 1, 2},  {128, S::Repeat, 2, 2},
                                   {512, S::Pick, 1, 2},    {512, S::Pick, 2, 2},    {128, S::Place, 1, 2},
                                   {128, S::Place, 2, 2},   {128, S::Place, 4, 2},   {64, S::Place, 1, 4},
                                   {32, S::Tile, 1, 1},     {16, S::Repeat, 2, 16},  {32, S::Repeat, 4, 8},
                                   {512, S::Pick, 1, 2},    {512, S::Pick, 2, 2},    {512, S::Pick, 4, 2}};
  return kAll[Index(dist)];
}

template <class Register>
void LoadWhole(Register& dst, const volatile void* src, uint32_t offset, uint32_t alignment) {
  Assign(dst, [&](uint32_t half) {
    return Access(AccessForm(Code::Load, 1, kVectorBytes, alignment).With(FlagsOfHalf<Register>(half)),
                  {Value::None, Value::None, dst.reg[half].value}, src, offset + half * kVectorBytes);
  });
}

// Even elements go to `even`, and odd ones to `odd` if it is given.
inline void LoadDeinterleaved(uint32_t width, Value& even, Value* odd, const volatile void* src, uint32_t offset) {
  constexpr Form kLoad = AccessForm(Code::Load, 1, kVectorBytes, kBlockBytes);
  const Sources sources{Value::None, Value::None, even};
  const Value low = Access(kLoad.With(kPair), sources, src, offset);
  const Value high = Access(kLoad.With(kImplied), sources, src, offset + kVectorBytes);
  even = Arrange(Shuffle::Pick, width, 2, 0, low, high);
  if (odd != nullptr) *odd = Arrange(Shuffle::Pick, width, 2, 1, low, high);
}

template <LoadDist kDist, class Register>
void LoadOne(Register& dst, const volatile void* src, uint32_t offset) {
  static_assert(kDist < LoadDist::DIST_DINTLV_B8, "a DIST_DINTLV load fills two registers");
  static_assert(kDist == LoadDist::DIST_NORM || Register::REG_NUM == 1, "RegTraitNumTwo loads only with DIST_NORM");
  constexpr Distribution kHow = DistributionOf(kDist);
  Value& value = dst.reg[0].value;
  if constexpr (kDist == LoadDist::DIST_NORM) {
    LoadWhole(dst, src, offset, kBlockBytes);
  } else if constexpr (kHow.bytes > kVectorBytes) {
    LoadDeinterleaved(kHow.width, value, nullptr, src, offset);
  } else {
    const Value loaded = Access(AccessForm(Code::Load, 1, kHow.bytes, NaturalAlignment(kHow.bytes)),
                                {Value::None, Value::None, value}, src, offset);
    value = Arrange(kHow.shuffle, kHow.width, kHow.factor, 0, loaded);
  }
}

template <MaskDist kDist>
Value LoadMask(const volatile void* src, uint32_t offset) {
  constexpr uint32_t kBytes = kDist == MaskDist::DIST_US ? kMaskBytes / 2 : kMaskBytes;
  constexpr Form kLoad = AccessForm(Code::Load, 1, kBytes, kBytes);
  const Value bits = Reinterpret(Access(kLoad, {}, src, offset));
  if constexpr (kDist == MaskDist::DIST_US) return ArrangeMask(Shuffle::Repeat, 1, 2, 0, bits);
  if constexpr (kDist == MaskDist::DIST_DS) {
    return ArrangeMask(Shuffle::Pick, 1, 2, 0, bits,
                       Reinterpret(Access(kLoad.With(kImplied), {}, src, offset + kBytes)));
  }
  return bits;
}

inline Form BlocksForm(Code code, uint32_t width, uint32_t blockStride) {
  if (blockStride > UINT16_MAX) {
    rt::Report(FindingKind::BadParameter, nullptr, "dataBlockStride is %u, outside [0, 65535]", blockStride);
  }
  return AccessForm(code, width, blockStride, kBlockBytes);
}

// Gathers and scatters of 64-bit elements use the low words of 64-bit indices, which have a register of their own
// under RegTraitNumTwo.
template <class T, class Data, class Indices>
constexpr Form IndexedForm(Code code, uint32_t half) {
  static_assert(kLaneWidth<Indices> == (sizeof(T) < 2 ? 2 : sizeof(T)) || (sizeof(T) == 8 && kLaneWidth<Indices> == 4),
                "indices are 16 bits for 8-bit and 16-bit data, and otherwise at least 32");
  static_assert(Data::REG_NUM == 1 || kLaneWidth<Indices> == 4, "two registers of data need 64 indices");
  Form form = AccessForm(code, sizeof(T), 0, kBlockBytes).With(FlagsOfHalf<Data>(half));
  form.from = UnsignedOfWidth(kLaneWidth<Indices>);
  form.mode = Byte(half);
  return form;
}

inline uint32_t BlockOf(const volatile void* address, uint32_t offset) {
  return (OffsetOf(reinterpret_cast<Address>(address)) + offset) / kBlockBytes;
}

// The register supplies the block in which the load begins, and then holds the one `advance` bytes further on.
template <class Register>
void LoadThrough(UnalignReg& ureg, Register& dst, const volatile void* src, uint32_t offset, uint32_t advance) {
  const uint32_t block = BlockOf(src, offset);
  const bool isAligned = BlockOf(src, offset + kBlockBytes - 1) == block;
  if (!isAligned && block != ureg.heldBlocks[0] && block != ureg.heldBlocks[1]) {
    rt::Report(FindingKind::BadParameter, "call LoadUnAlignPre with this address first",
               "the unaligned register does not hold the block at UB+0x%x, in which this load begins",
               block * kBlockBytes);
  }
  LoadWhole(dst, src, offset, 1);
  constexpr uint32_t kBytes = kVectorBytes * Register::REG_NUM;
  ureg.heldBlocks[0] = BlockOf(src, offset + (advance < kBytes ? advance : kBytes));
  ureg.heldBlocks[1] = BlockOf(src, offset + kBytes);
}

}  // namespace ascsim::reg

namespace ascsim::reg::api {

template <class T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, class U>
void LoadAlign(U& dstReg, T* srcAddr, AddrReg offset = {}) {
  LoadOne<dist>(dstReg, srcAddr, offset.bytes);
}

template <class T = DefaultType, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, class U>
void LoadAlign(U& dstReg, T*& srcAddr, int32_t postUpdateStride) {
  LoadOne<dist>(dstReg, srcAddr, 0);
  PostUpdate<postMode>(srcAddr, postUpdateStride * int64_t{sizeof(T)});
}

template <class T = DefaultType, LoadDist dist, class U>
void LoadAlign(U& dstReg0, U& dstReg1, T* srcAddr, AddrReg offset = {}) {
  static_assert(dist >= LoadDist::DIST_DINTLV_B8 && U::REG_NUM == 1, "two registers load with a DIST_DINTLV mode");
  LoadDeinterleaved(DistributionOf(dist).width, dstReg0.reg[0].value, &dstReg1.reg[0].value, srcAddr, offset.bytes);
}

template <class T = DefaultType, PostLiteral postMode, LoadDist dist, class U>
void LoadAlign(U& dstReg0, U& dstReg1, T*& srcAddr, int32_t postUpdateStride) {
  LoadAlign<T, dist>(dstReg0, dstReg1, srcAddr);
  PostUpdate<postMode>(srcAddr, postUpdateStride * int64_t{sizeof(T)});
}

template <class T = DefaultType, DataCopyMode, class U>
void LoadAlign(U& dstReg, T* srcAddr, uint32_t dataBlockStride, MaskReg mask) {
  static_assert(U::REG_NUM == 1, "blocks load into one register");
  Value& value = dstReg.reg[0].value;
  value = Access(BlocksForm(Code::LoadBlocks, sizeof(T), dataBlockStride),
                 {Value::None, Value::None, value, mask.value}, srcAddr);
}

template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, class U>
void LoadAlign(U& dstReg, T*& srcAddr, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg mask) {
  LoadAlign<T, dataMode>(dstReg, StepBlocks<postMode>(srcAddr, repeatStride), dataBlockStride, mask);
}

template <class T, MaskDist dist = MaskDist::DIST_NORM>
void LoadAlign(MaskReg& mask, T* srcAddr, AddrReg offset = {}) {
  mask.value = LoadMask<dist>(srcAddr, offset.bytes);
}

template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
void LoadAlign(MaskReg& mask, T*& srcAddr, int32_t offset) {
  mask.value = LoadMask<dist>(srcAddr, 0);
  PostUpdate<postMode>(srcAddr, offset);
}

template <class T>
void LoadUnAlignPre(UnalignReg& ureg, T* srcAddr, AddrReg areg = {}) {
  Record({Code::Prime}, {});
  ureg.heldBlocks[0] = ureg.heldBlocks[1] = BlockOf(srcAddr, areg.bytes);
}

template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U>
void LoadUnAlign(U& dstReg, UnalignReg& ureg, T*& srcAddr, uint32_t postUpdateStride) {
  const uint32_t bytes = postUpdateStride * uint32_t{sizeof(T)};
  LoadThrough(ureg, dstReg, srcAddr, 0, bytes);
  PostUpdate<postMode>(srcAddr, bytes);
}

template <class T = DefaultType, class U>
void LoadUnAlign(U& dstReg, UnalignReg& ureg, T* srcAddr) {
  LoadThrough(ureg, dstReg, srcAddr, 0, 0);
}

// The documentation gives `inc` no meaning.
template <class T = DefaultType, class U>
void LoadUnAlign(U& dstReg, UnalignReg& ureg, T* srcAddr, AddrReg areg, uint32_t /*inc*/) {
  LoadThrough(ureg, dstReg, srcAddr, areg.bytes, 0);
}

template <class T = DefaultType, class U>
void Load(U& dstReg, T* srcAddr) {
  Record({Code::Prime}, {});
  LoadWhole(dstReg, srcAddr, 0, 1);
}

template <class T0 = DefaultType, class T1, class T2 = DefaultType, class T3, class T4>
void Gather(T3& dstReg, T1* baseAddr, T4& index, MaskReg mask) {
  static_assert(WidthOf(TypeOf<T0, T3>()) == (sizeof(T1) < 2 ? 2 : sizeof(T1)) && IsInteger(TypeOf<T2, T4>()),
                "Gather keeps the width of its elements, except that bytes become 16 bits");
  Assign(dstReg, [&](uint32_t half) {
    return Access(IndexedForm<T1, T3, T4>(Code::Gather, half),
                  {Value::None, index.reg[0].value, dstReg.reg[half].value, MaskOfHalf<T3>(mask.value, half)},
                  baseAddr);
  });
}

template <class T = DefaultType, class U, class S>
void GatherB(U& dstReg, T* baseAddr, S& index, MaskReg mask) {
  static_assert(U::REG_NUM == 1 && sizeof(typename S::ActualT) == 4, "GatherB fills one register by 32-bit offsets");
  Form form = AccessForm(Code::GatherBlocks, sizeof(T), 0, kBlockBytes);
  form.from = DataType::U32;
  Value& value = dstReg.reg[0].value;
  value = Access(form, {Value::None, index.reg[0].value, value, mask.value}, baseAddr);
}

}  // namespace ascsim::reg::api
