// The compiler's intrinsics that move registers to and from UB.
#pragma once

#include "ascendc/pointers.h"
#include "ascendc/reg/built_in_types.h"

// How many times the loop that lies `outwards` levels around the call has gone round, or 0 if there is no such loop.
// Never defined: the compiler plugin replaces it with a counter.
extern "C" uint32_t ascsimLoopTrips(uint32_t outwards) noexcept;

namespace ascsim::reg {

template <class T>
T* InUb(T* pointer) {
  return reinterpret_cast<T*>(OperandIn<Space::Ub>(pointer).address);
}

// An offset is in units of `Unit`, or in an address register.
template <class Unit, class T>
T* Past(T* pointer, int32_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<Address>(pointer) +
                              static_cast<Address>(offset * int64_t{sizeof(Unit)}));
}
template <class Unit, class T>
T* Past(T* pointer, AddrReg offset) {
  return Past<uint8_t>(pointer, static_cast<int32_t>(offset.bytes));
}

// Where an access happens. With POST_UPDATE that is at the pointer, and the offset then moves it.
template <class Unit, class T, class Offset>
T* Locate(T* pointer, Offset offset) {
  return InUb(Past<Unit>(pointer, offset));
}
template <class Unit, class T, class Offset>
T* Locate(T*& pointer, Offset offset, decltype(POST_UPDATE)) {
  T* const before = InUb(pointer);
  pointer = Past<Unit>(pointer, offset);
  return before;
}

template <class Pointer>
using ElementAt = std::remove_pointer_t<std::decay_t<Pointer>>;
using Block = uint8_t[kBlockBytes];

// As a default argument, it counts the loops around the caller.
struct LoopTrips {
  uint32_t outwards[4];
};

// The last stride belongs to the innermost loop.
template <class Lane, class... Strides>
AddrReg OffsetInLoops(const LoopTrips& trips, Strides... strides) {
  uint32_t level = sizeof...(Strides), elements = 0;
  ((elements += trips.outwards[--level] * strides), ...);
  return {elements * uint32_t{sizeof(Lane)}};
}

}  // namespace ascsim::reg

#define ASCSIM_LOOP_TRIPS \
  ascsim::reg::LoopTrips trips = {{ascsimLoopTrips(0), ascsimLoopTrips(1), ascsimLoopTrips(2), ascsimLoopTrips(3)}}

#define ASCSIM_ADDRESS_REGISTER(name, Lane)                                                             \
  inline vector_address name(uint32_t stride, ASCSIM_LOOP_TRIPS) {                                      \
    return ascsim::reg::OffsetInLoops<Lane>(trips, stride);                                             \
  }                                                                                                     \
  inline vector_address name(uint32_t stride0, uint32_t stride1, ASCSIM_LOOP_TRIPS) {                   \
    return ascsim::reg::OffsetInLoops<Lane>(trips, stride0, stride1);                                   \
  }                                                                                                     \
  inline vector_address name(uint32_t stride0, uint32_t stride1, uint32_t stride2, ASCSIM_LOOP_TRIPS) { \
    return ascsim::reg::OffsetInLoops<Lane>(trips, stride0, stride1, stride2);                          \
  }                                                                                                     \
  inline vector_address name(uint32_t stride0, uint32_t stride1, uint32_t stride2, uint32_t stride3,    \
                             ASCSIM_LOOP_TRIPS) {                                                       \
    return ascsim::reg::OffsetInLoops<Lane>(trips, stride0, stride1, stride2, stride3);                 \
  }

ASCSIM_ADDRESS_REGISTER(vag_b8, uint8_t)
ASCSIM_ADDRESS_REGISTER(vag_b16, uint16_t)
ASCSIM_ADDRESS_REGISTER(vag_b32, uint32_t)

template <AscendC::Reg::MemType kBefore, AscendC::Reg::MemType kAfter>
void mem_bar(ascsim::reg::Fence<kBefore, kAfter>) {
  AscendC::Reg::LocalMemBar<kBefore, kAfter>();
}

// In each of these `update` is nothing, or POST_UPDATE.
template <class T, class Pointer, class Offset, AscendC::Reg::LoadDist kDist, class... Update>
void vlds(ascsim::reg::Vector<T>& dst, Pointer&& src, Offset offset, ascsim::reg::Option<kDist>, Update... update) {
  ascsim::reg::LoadOne<kDist>(dst, ascsim::reg::Locate<T>(src, offset, update...), 0);
}
template <class T, class Pointer, class Offset, AscendC::Reg::LoadDist kDist, class... Update>
void vlds(ascsim::reg::Vector<T>& even, ascsim::reg::Vector<T>& odd, Pointer&& src, Offset offset,
          ascsim::reg::Option<kDist>, Update... update) {
  AscendC::Reg::LoadAlign<ascsim::reg::ElementAt<Pointer>, kDist>(even, odd,
                                                                  ascsim::reg::Locate<T>(src, offset, update...));
}
template <class... Arguments>
void vld(Arguments&&... arguments) {
  vlds(arguments...);
}

template <class T, class Pointer, class Offset, AscendC::Reg::StoreDist kDist, class... Update>
void vsts(ascsim::reg::Vector<T> src, Pointer&& dst, Offset offset, ascsim::reg::Option<kDist>, vector_bool mask,
          Update... update) {
  ascsim::reg::StoreOne<kDist>(ascsim::reg::Locate<T>(dst, offset, update...), 0, src, mask.value);
}
template <class T, class U, class Offset, AscendC::Reg::StoreDist kDist>
void vsts(ascsim::reg::Vector<T> even, ascsim::reg::Vector<T> odd, U* dst, Offset offset, ascsim::reg::Option<kDist>,
          vector_bool mask) {
  AscendC::Reg::StoreAlign<U, kDist>(ascsim::reg::Locate<T>(dst, offset), even, odd, mask);
}
template <class... Arguments>
void vst(Arguments&&... arguments) {
  vsts(arguments...);
}

// `strides` has the distance between blocks in its upper half, and an offset in blocks in its lower.
template <class T, class Pointer, class... Update>
void vsldb(ascsim::reg::Vector<T>& dst, Pointer&& src, uint32_t strides, vector_bool mask, Update... update) {
  namespace reg = ascsim::reg;
  reg::api::LoadAlign<reg::ElementAt<Pointer>, reg::api::DataCopyMode::DATA_BLOCK_COPY>(
      dst, reg::Locate<reg::Block>(src, strides & 0xFFFF, update...), strides >> 16, mask);
}
template <class T, class Pointer, class... Update>
void vsstb(ascsim::reg::Vector<T> src, Pointer&& dst, uint32_t strides, vector_bool mask, Update... update) {
  namespace reg = ascsim::reg;
  reg::api::StoreAlign<reg::ElementAt<Pointer>, reg::api::DataCopyMode::DATA_BLOCK_COPY>(
      reg::Locate<reg::Block>(dst, strides & 0xFFFF, update...), src, strides >> 16, mask);
}

// The offset of a mask is in bytes.
template <class Pointer, class Offset, class... Update>
void plds(vector_bool& dst, Pointer&& src, Offset offset, decltype(NORM), Update... update) {
  AscendC::Reg::LoadAlign(dst, ascsim::reg::Locate<uint8_t>(src, offset, update...));
}
template <class Pointer, class Offset, class... Update>
void psts(vector_bool src, Pointer&& dst, Offset offset, decltype(NORM), Update... update) {
  AscendC::Reg::StoreAlign(ascsim::reg::Locate<uint8_t>(dst, offset, update...), src);
}

template <class T>
void vldas(vector_align& held, T* src) {
  AscendC::Reg::LoadUnAlignPre(held, ascsim::reg::InUb(src));
}
template <class T, class U>
void vldus(ascsim::reg::Vector<T>& dst, vector_align& held, U* src) {
  AscendC::Reg::LoadUnAlign(dst, held, ascsim::reg::InUb(src));
}
template <class T, class U>
void vldus(ascsim::reg::Vector<T>& dst, vector_align& held, U*& src, uint32_t count, decltype(POST_UPDATE)) {
  U* at = ascsim::reg::Locate<U>(src, count, POST_UPDATE);
  AscendC::Reg::LoadUnAlign(dst, held, at, count);
}

template <class T, class Pointer, class... Update>
void vstus(vector_align& held, uint32_t count, ascsim::reg::Vector<T> src, Pointer&& dst, Update... update) {
  auto* at = ascsim::reg::Locate<T>(dst, sizeof...(Update) == 0 ? 0 : count, update...);
  AscendC::Reg::StoreUnAlign(at, src, held, count);
}
template <class Pointer, class... Update>
void vstas(vector_align& held, Pointer&& dst, int32_t offset, Update... update) {
  ascsim::reg::Flush(held, ascsim::reg::Locate<ascsim::reg::ElementAt<Pointer>>(dst, offset, update...), false);
}

// Bytes become 16 bits wide, whatever the register's type says.
template <class T, class U, class Index>
void vgather2(ascsim::reg::Vector<T>& dst, U* table, ascsim::reg::Vector<Index> indices, vector_bool mask) {
  using Lane = std::conditional_t<sizeof(T) == 1, uint16_t, T>;
  AscendC::Reg::Gather(reinterpret_cast<ascsim::reg::Vector<Lane>&>(dst), ascsim::reg::InUb(table), indices, mask);
}
template <class T, class U>
void vgatherb(ascsim::reg::Vector<T>& dst, U* table, vector_u32 offsets, vector_bool mask = {ascsim::reg::kAllLanes}) {
  AscendC::Reg::GatherB(dst, ascsim::reg::InUb(table), offsets, mask);
}
template <class T, class U, class Index>
void vscatter(ascsim::reg::Vector<T> src, U* table, ascsim::reg::Vector<Index> indices, vector_bool mask) {
  AscendC::Reg::Scatter(ascsim::reg::InUb(table), src, indices, mask);
}
