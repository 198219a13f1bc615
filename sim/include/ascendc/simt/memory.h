// A thread's loads and stores with a cache hint, and what it can ask about a pointer.
#pragma once

#include "ascendc/simt/atomic.h"
#include "ascendc/simt/warp.h"

namespace ascsim::simt {

template <Action kAction, class T>
T* Access(const volatile T* address) {
#ifdef ASCSIM_HAS_VECTOR
  return static_cast<T*>(ascsimSimtAccess(address, sizeof(T), kAction));
#else
  rt::Unsupported("SIMT code runs on vector cores only");
#endif
}

inline bool IsIn(Space space, const volatile void* pointer) {
  const auto address = reinterpret_cast<Address>(pointer);
  return address - kWindowBase < kWindowBytes && SpaceOf(address) == space;
}

}  // namespace ascsim::simt

template <class T>
T asc_ldca(const T* address) {
  return *ascsim::simt::Access<ascsim::simt::Action::Load>(address);
}

template <class T>
T asc_ldcg(const T* address) {
  return *ascsim::simt::Access<ascsim::simt::Action::LoadUncached>(address);
}

template <class T>
void asc_stwt(T* address, ascsim::simt::Like<T> value) {
  *ascsim::simt::Access<ascsim::simt::Action::Store>(address) = value;
}

template <class T>
void asc_stcg(T* address, ascsim::simt::Like<T> value) {
  *ascsim::simt::Access<ascsim::simt::Action::StoreUncached>(address) = value;
}

inline void asc_dcci_entire(void* /*anyGm*/) { ascsim::simt::Stop<ascsim::simt::Action::InvalidateCache>(); }

inline void asc_nop() { ascsim::simt::Charge<ascsim::simt::Operation::Simple>(); }

inline unsigned __isGlobal(const void* pointer) { return ascsim::simt::IsIn(ascsim::Space::Gm, pointer); }
inline unsigned __isUbuf(const void* pointer) { return ascsim::simt::IsIn(ascsim::Space::Ub, pointer); }
inline unsigned __isLocal(const void* pointer) { return pointer && !__isGlobal(pointer) && !__isUbuf(pointer); }

inline size_t __cvta_generic_to_global(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
inline size_t __cvta_generic_to_local(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
inline size_t __cvta_generic_to_ubuf(const void* pointer) {
  return ascsim::OffsetOf(reinterpret_cast<ascsim::Address>(pointer));
}
inline void* __cvta_global_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
inline void* __cvta_local_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
inline void* __cvta_ubuf_to_generic(size_t offset) {
  return reinterpret_cast<void*>(ascsim::LocalAddress(ascsim::Space::Ub, offset));
}
