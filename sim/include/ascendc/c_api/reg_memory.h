// The 950's calls that move registers to and from UB. Offsets count elements, and for masks bytes.
#pragma once

#include "ascendc/c_api/reg_compute.h"
#include "ascendc/reg/memory_intrinsics.h"

using vector_load_unalign = vector_align;
using vector_store_unalign = vector_align;
using addr_reg = vector_address;
using iter_reg = vector_address;

ASCSIM_ADDRESS_REGISTER(asc_update_addr_reg_b8, uint8_t)
ASCSIM_ADDRESS_REGISTER(asc_update_addr_reg_b16, uint16_t)
ASCSIM_ADDRESS_REGISTER(asc_update_addr_reg_b32, uint32_t)
ASCSIM_ADDRESS_REGISTER(asc_create_iter_reg_b8, uint8_t)
ASCSIM_ADDRESS_REGISTER(asc_create_iter_reg_b16, uint16_t)
ASCSIM_ADDRESS_REGISTER(asc_create_iter_reg_b32, uint32_t)

ASCSIM_FORWARD(asc_mem_bar, mem_bar)

namespace ascsim::reg {

// The mode for elements of type T, from a run of modes for the widths from `kNarrowest` to `kWidest` bytes.
template <class T, auto kFirst, uint32_t kNarrowest, uint32_t kWidest>
constexpr auto ForWidthOf() {
  if constexpr (kNarrowest == 0) {
    return Option<kFirst>();
  } else {
    static_assert(sizeof(T) >= kNarrowest && sizeof(T) <= kWidest, "this call has no form for elements of this width");
    return Option<static_cast<decltype(kFirst)>(Index(kFirst) + __builtin_ctz(sizeof(T) / kNarrowest))>();
  }
}

}  // namespace ascsim::reg

// Each defines a call, and its form that moves the pointer on. Widths of 0 mean one mode for all.
#define ASCSIM_LOAD(name, updating, first, narrowest, widest)                                               \
  template <class T, class U, class Offset = int32_t>                                                       \
  void name(ascsim::reg::Vector<T>& dst, U* src, Offset offset = 0) {                                       \
    vlds(dst, src, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::LoadDist::first, narrowest, widest>()); \
  }                                                                                                         \
  template <class T, class U>                                                                               \
  void updating(ascsim::reg::Vector<T>& dst, U*& src, int32_t offset) {                                     \
    vlds(dst, src, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::LoadDist::first, narrowest, widest>(),  \
         POST_UPDATE);                                                                                      \
  }

#define ASCSIM_STORE(name, updating, first, narrowest, widest)                                                     \
  template <class T, class U, class Offset>                                                                        \
  void name(U* dst, ascsim::reg::Vector<T> src, Offset offset, vector_bool mask) {                                 \
    vsts(src, dst, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::StoreDist::first, narrowest, widest>(), mask); \
  }                                                                                                                \
  template <class T, class U>                                                                                      \
  void name(U* dst, ascsim::reg::Vector<T> src, vector_bool mask) {                                                \
    name(dst, src, 0, mask);                                                                                       \
  }                                                                                                                \
  template <class T, class U>                                                                                      \
  void updating(U*& dst, ascsim::reg::Vector<T> src, int32_t offset, vector_bool mask) {                           \
    name(ascsim::reg::Locate<T>(dst, offset, POST_UPDATE), src, mask);                                             \
  }

#define ASCSIM_MASK_LOAD(name, mode)                                                                          \
  template <class T, class Offset = int32_t>                                                                  \
  void name(vector_bool& dst, T* src, Offset offset = 0) {                                                    \
    AscendC::Reg::LoadAlign<T, AscendC::Reg::MaskDist::mode>(dst, ascsim::reg::Locate<uint8_t>(src, offset)); \
  }                                                                                                           \
  template <class T>                                                                                          \
  void name##_postupdate(vector_bool& dst, T*& src, int32_t offset) {                                         \
    name(dst, ascsim::reg::Locate<uint8_t>(src, offset, POST_UPDATE));                                        \
  }

#define ASCSIM_MASK_STORE(name, mode)                                                                          \
  template <class T, class Offset = int32_t>                                                                   \
  void name(T* dst, vector_bool src, Offset offset = 0) {                                                      \
    AscendC::Reg::StoreAlign<T, AscendC::Reg::MaskDist::mode>(ascsim::reg::Locate<uint8_t>(dst, offset), src); \
  }                                                                                                            \
  template <class T>                                                                                           \
  void name##_postupdate(T*& dst, vector_bool src, int32_t offset) {                                           \
    name(ascsim::reg::Locate<uint8_t>(dst, offset, POST_UPDATE), src);                                         \
  }

ASCSIM_LOAD(asc_loadalign, asc_loadalign_postupdate, DIST_NORM, 0, 0)
ASCSIM_LOAD(asc_loadalign_brc_elem, asc_loadalign_brc_elem_postupdate, DIST_BRC_B8, 1, 4)
ASCSIM_LOAD(asc_loadalign_brc_datablock, asc_loadalign_brc_datablock_postupdate, DIST_BLK, 0, 0)
ASCSIM_LOAD(asc_loadalign_brc_elem2datablock, asc_loadalign_brc_elem2datablock_postupdate, DIST_E2B_B16, 2, 4)
ASCSIM_LOAD(asc_loadalign_upsample, asc_loadalign_upsample_postupdate, DIST_US_B8, 1, 2)
ASCSIM_LOAD(asc_loadalign_downsample, asc_loadalign_downsample_postupdate, DIST_DS_B8, 1, 2)
ASCSIM_LOAD(asc_loadalign_unpack, asc_loadalign_unpack_postupdate, DIST_UNPACK_B8, 1, 4)
ASCSIM_LOAD(asc_loadalign_unpack4, asc_loadalign_unpack4_postupdate, DIST_UNPACK4_B8, 1, 1)
ASCSIM_STORE(asc_storealign, asc_storealign_postupdate, DIST_NORM, 0, 0)
ASCSIM_STORE(asc_storealign_pack, asc_storealign_pack_postupdate, DIST_PACK_B16, 2, 8)
ASCSIM_STORE(asc_storealign_pack_quarter, asc_storealign_pack_quarter_postupdate, DIST_PACK4_B32, 4, 4)

// Their earlier names.
ASCSIM_LOAD(asc_loadalign_brc, asc_loadalign_brc_postupdate, DIST_BRC_B8, 1, 4)
ASCSIM_LOAD(asc_loadalign_brc_v2, asc_loadalign_brc_postupdate_v2, DIST_BLK, 0, 0)
ASCSIM_LOAD(asc_loadalign_brc_v3, asc_loadalign_brc_postupdate_v3, DIST_E2B_B16, 2, 4)
ASCSIM_LOAD(asc_loadalign_unpack_v2, asc_loadalign_unpack_postupdate_v2, DIST_UNPACK4_B8, 1, 1)
ASCSIM_STORE(asc_storealign_pack_v2, asc_storealign_pack_postupdate_v2, DIST_PACK4_B32, 4, 4)

ASCSIM_MASK_LOAD(asc_loadalign, DIST_NORM)
ASCSIM_MASK_LOAD(asc_loadalign_upsample, DIST_US)
ASCSIM_MASK_LOAD(asc_loadalign_downsample, DIST_DS)
ASCSIM_MASK_STORE(asc_storealign, DIST_NORM)
ASCSIM_MASK_STORE(asc_storealign_pack, DIST_PACK)

#undef ASCSIM_LOAD
#undef ASCSIM_STORE
#undef ASCSIM_MASK_LOAD
#undef ASCSIM_MASK_STORE

template <class T, class U, class Offset = int32_t>
void asc_loadalign_deintlv(ascsim::reg::Vector<T>& even, ascsim::reg::Vector<T>& odd, U* src, Offset offset = 0) {
  vlds(even, odd, src, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::LoadDist::DIST_DINTLV_B8, 1, 4>());
}
template <class T, class U>
void asc_loadalign_deintlv_postupdate(ascsim::reg::Vector<T>& even, ascsim::reg::Vector<T>& odd, U*& src,
                                      int32_t offset) {
  asc_loadalign_deintlv(even, odd, ascsim::reg::Locate<T>(src, offset, POST_UPDATE));
}
template <class T, class U, class Offset = int32_t>
void asc_storealign_intlv(U* dst, ascsim::reg::Vector<T> even, ascsim::reg::Vector<T> odd, Offset offset = 0) {
  vsts(even, odd, dst, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::StoreDist::DIST_INTLV_B8, 1, 4>(),
       {ascsim::reg::kAllLanes});
}

template <class T, class U, class Offset = int32_t>
void asc_storealign_1st(U* dst, ascsim::reg::Vector<T> src, Offset offset = 0) {
  vsts(src, dst, offset, ascsim::reg::ForWidthOf<T, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B8, 1, 4>(),
       {ascsim::reg::kAllLanes});
}
template <class T, class U>
void asc_storealign_1st_postupdate(U*& dst, ascsim::reg::Vector<T> src, int32_t offset) {
  asc_storealign_1st(ascsim::reg::Locate<T>(dst, offset, POST_UPDATE), src);
}

// Block by block. Both numbers count blocks.
template <class T, class U>
void asc_loadalign(ascsim::reg::Vector<T>& dst, U* src, ascsim::Field16 stride, ascsim::Field16 offset,
                   vector_bool mask) {
  vsldb(dst, src, uint32_t{stride} << 16 | offset, mask);
}
template <class T, class U>
void asc_loadalign_postupdate(ascsim::reg::Vector<T>& dst, U*& src, ascsim::Field16 stride, ascsim::Field16 offset,
                              vector_bool mask) {
  vsldb(dst, src, uint32_t{stride} << 16 | offset, mask, POST_UPDATE);
}
template <class T, class U>
void asc_storealign(U* dst, ascsim::reg::Vector<T> src, ascsim::Field16 stride, ascsim::Field16 offset,
                    vector_bool mask) {
  vsstb(src, dst, uint32_t{stride} << 16 | offset, mask);
}
// The vendor's prototype takes this pointer by value, so the caller's does not move.
template <class T, class U>
void asc_storealign_postupdate(U* dst, ascsim::reg::Vector<T> src, ascsim::Field16 stride, ascsim::Field16 offset,
                               vector_bool mask) {
  vsstb(src, dst, uint32_t{stride} << 16 | offset, mask, POST_UPDATE);
}

template <class T, class U>
void asc_load(ascsim::reg::Vector<T>& dst, U* src) {
  AscendC::Reg::Load(dst, ascsim::reg::InUb(src));
}
template <class T>
void asc_loadunalign_pre(vector_align& held, T* src, addr_reg offset = {}) {
  vldas(held, ascsim::reg::Past<T>(src, offset));
}
template <class T, class U>
void asc_loadunalign(ascsim::reg::Vector<T>& dst, vector_align& held, U* src) {
  vldus(dst, held, src);
}
template <class T, class U>
void asc_loadunalign_postupdate(ascsim::reg::Vector<T>& dst, vector_align& held, U*& src, uint32_t count) {
  vldus(dst, held, src, count, POST_UPDATE);
}
template <class T, class U>
void asc_loadunalign_postupdate(ascsim::reg::Vector<T>& dst, vector_align& held, U* src, addr_reg offset,
                                uint32_t increment) {
  if (increment != 0) ascsim::rt::Unsupported("an increment of the address register is not simulated");
  vldus(dst, held, ascsim::reg::Past<T>(src, offset));
}

template <class T, class U>
void asc_store(U* dst, ascsim::reg::Vector<T> src, uint32_t count = ascsim::reg::kVectorBytes / sizeof(T)) {
  AscendC::Reg::Store(ascsim::reg::InUb(dst), src, count);
}
template <class T, class U>
void asc_storeunalign(U* dst, vector_align& held, ascsim::reg::Vector<T> src, uint32_t count) {
  vstus(held, count, src, dst);
}
template <class T, class U>
void asc_storeunalign_postupdate(U*& dst, vector_align& held, ascsim::reg::Vector<T> src, uint32_t count) {
  vstus(held, count, src, dst, POST_UPDATE);
}
template <class T, class U>
void asc_storeunalign_postupdate(U* dst, vector_align& held, ascsim::reg::Vector<T> src, addr_reg offset) {
  AscendC::Reg::StoreUnAlign(ascsim::reg::InUb(dst), src, held, offset);
}
// What asc_squeeze_with_status kept.
template <class T, class U>
void asc_storeunalign_postupdate(U* dst, vector_align& held, ascsim::reg::Vector<T> src) {
  AscendC::Reg::StoreUnAlign(ascsim::reg::InUb(dst), src, held);
}
template <class T>
void asc_storeunalign_postupdate(T*& dst, vector_align& held, vector_bool src) {
  T* at = ascsim::reg::Locate<uint8_t>(dst, int32_t{ascsim::reg::kMaskBytes / sizeof(T)}, POST_UPDATE);
  AscendC::Reg::StoreUnAlign(at, src, held);
}

template <class T>
void asc_storeunalign_post(T* dst, vector_align& held, int32_t offset) {
  vstas(held, dst, offset);
}
template <class T>
void asc_storeunalign_post(T* dst, vector_align& held, addr_reg offset = {}) {
  AscendC::Reg::StoreUnAlignPost(ascsim::reg::InUb(dst), held, offset);
}
template <class T>
void asc_storeunalign_post_postupdate(T*& dst, vector_align& held, int32_t offset) {
  vstas(held, dst, offset, POST_UPDATE);
}

template <class T, class U, class Index>
void asc_gather(ascsim::reg::Vector<T>& dst, U* table, ascsim::reg::Vector<Index> indices, vector_bool mask) {
  vgather2(dst, table, indices, mask);
}
template <class T, class Index>
void asc_gather(ascsim::reg::Vector<T>& dst, ascsim::reg::Vector<T> src, ascsim::reg::Vector<Index> indices) {
  vselr(dst, src, indices);
}
template <class Dst, class... Sources>
void asc_gather_datablock(Dst& dst, Sources... sources) {
  vgatherb(dst, sources...);
}

// An earlier form had the register first.
template <class T, class U, class Index>
void asc_scatter(U* table, ascsim::reg::Vector<T> src, ascsim::reg::Vector<Index> indices, vector_bool mask) {
  vscatter(src, table, indices, mask);
}
template <class T, class U, class Index>
void asc_scatter(ascsim::reg::Vector<T> src, U* table, ascsim::reg::Vector<Index> indices, vector_bool mask) {
  vscatter(src, table, indices, mask);
}
