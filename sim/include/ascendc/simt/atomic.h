// The calls that SIMT threads and the scalar unit share: atomics, and dropping a line from the data cache.
#pragma once

#include "ascendc/atomic.h"
#include "ascendc/cache.h"
#include "ascendc/simt/values.h"
#include "ascsim/simt.h"

namespace ascsim::simt {

// No other thread runs between the load and the store.
template <bool kRechecks = false, class T, class Change>
T Update(volatile T* address, Change change) {
#ifdef ASCSIM_HAS_VECTOR
  if (ascsimSimtInThread()) {
    T* host = static_cast<T*>(ascsimSimtAccess(address, sizeof(T), Action::Atomic, kRechecks));
    const T old = *host;
    *host = change(old);
    return FromBits<T>(ascsimSimtFetched(host, ToBits(old)));
  }
#endif
  return UpdateAtomically(const_cast<T*>(address), change);
}

// From the data cache of whoever calls: threads have one of their own.
inline void DropLines(const volatile void* address, uint64_t lines, uint64_t memory = CACHELINE_OUT) {
#ifdef ASCSIM_HAS_VECTOR
  if (ascsimSimtInThread()) {
    ascsimSimtStop(Action::InvalidateCache, lines == SINGLE_CACHE_LINE ? reinterpret_cast<Address>(address) : 0);
    return;
  }
#endif
  dcci(address, lines, memory);
}

// half2 and its kin are updated element by element.
template <class T, class Combine>
auto EachOf(T a, T b, Combine combine, int) -> decltype(a.y, T()) {
  return {combine(a.x, b.x), combine(a.y, b.y)};
}
template <class T, class Combine>
T EachOf(T a, T b, Combine combine, long) {
  return combine(a, b);
}

}  // namespace ascsim::simt

template <class T>
T asc_atomic_add(volatile T* address, ascsim::simt::Like<T> value) {
  const auto add = [](auto a, auto b) { return ascsim::simt::Sum(a, b); };
  return ascsim::simt::Update(address, [=](T old) { return ascsim::simt::EachOf(old, value, add, 0); });
}

template <class T>
T asc_atomic_sub(volatile T* address, ascsim::simt::Like<T> value) {
  const auto subtract = [](auto a, auto b) -> decltype(a) { return a - b; };
  return ascsim::simt::Update(address, [=](T old) { return ascsim::simt::EachOf(old, value, subtract, 0); });
}

template <class T>
T asc_atomic_max(volatile T* address, ascsim::simt::Like<T> value) {
  const auto larger = [](auto a, auto b) { return ascsim::simt::Larger(a, b); };
  return ascsim::simt::Update<true>(address, [=](T old) { return ascsim::simt::EachOf(old, value, larger, 0); });
}

template <class T>
T asc_atomic_min(volatile T* address, ascsim::simt::Like<T> value) {
  const auto smaller = [](auto a, auto b) { return ascsim::simt::Smaller(a, b); };
  return ascsim::simt::Update<true>(address, [=](T old) { return ascsim::simt::EachOf(old, value, smaller, 0); });
}

template <class T>
T asc_atomic_exch(volatile T* address, ascsim::simt::Like<T> value) {
  return ascsim::simt::Update(address, [=](T) { return value; });
}

template <class T>
T asc_atomic_cas(volatile T* address, ascsim::simt::Like<T> expected, ascsim::simt::Like<T> value) {
  return ascsim::simt::Update<true>(
      address, [=](T old) { return ascsim::simt::ToBits(old) == ascsim::simt::ToBits(expected) ? value : old; });
}

template <class T>
T asc_atomic_inc(volatile T* address, ascsim::simt::Like<T> highest) {
  return ascsim::simt::Update(address, [=](T old) { return old >= highest ? T{0} : old + 1; });
}

template <class T>
T asc_atomic_dec(volatile T* address, ascsim::simt::Like<T> highest) {
  return ascsim::simt::Update(address, [=](T old) { return old == 0 || old > highest ? highest : old - 1; });
}

template <class T>
T asc_atomic_and(volatile T* address, ascsim::simt::Like<T> value) {
  return ascsim::simt::Update(address, [=](T old) { return old & value; });
}

template <class T>
T asc_atomic_or(volatile T* address, ascsim::simt::Like<T> value) {
  return ascsim::simt::Update(address, [=](T old) { return old | value; });
}

template <class T>
T asc_atomic_xor(volatile T* address, ascsim::simt::Like<T> value) {
  return ascsim::simt::Update(address, [=](T old) { return old ^ value; });
}

inline void asc_dcci_single(const volatile void* address) { ascsim::simt::DropLines(address, SINGLE_CACHE_LINE); }
