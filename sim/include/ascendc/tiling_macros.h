// How an operator's entry gets its tiling and picks its variant. Only kernels launched from a manifest see these,
// since programs with a main of their own often define them themselves.
#pragma once

#include <type_traits>

#include "ascsim/runtime.h"

namespace ascsim {

// The scalar unit reads it from GM. Elsewhere it is already the core's own copy.
inline void CopyTiling(void* copy, const void* tiling, size_t bytes) {
  const auto address = reinterpret_cast<Address>(tiling);
  const bool isOnDevice = address - kWindowBase < kWindowBytes;
  __builtin_memcpy(copy, isOnDevice ? rt::ScalarAccess({address}, bytes, ScalarMode::Load) : tiling, bytes);
}

// The kernel takes the address for a `Tiling`, and is about to read its first `bytes`. This is defined after the
// operator's source, where the manifest's struct is known.
template <class Tiling>
Tiling* ViewTiling(const void* tiling, size_t bytes);

template <class Tiling>
Tiling LoadTiling(const void* tiling) {
  std::remove_const_t<Tiling> copy;
  CopyTiling(&copy, ViewTiling<Tiling>(tiling, sizeof copy), sizeof copy);
  return copy;
}

template <class... Keys>
constexpr bool IsAmongKeys(uint64_t key, Keys... keys) {
  return ((key == static_cast<uint64_t>(keys)) || ...);
}

}  // namespace ascsim

#define GET_TILING_DATA_WITH_STRUCT(Tiling, name, address) Tiling name = ::ascsim::LoadTiling<Tiling>(address);
#define GET_TILING_DATA(name, address) auto name = ::ascsim::LoadTiling<ASCSIM_TILING_STRUCT>(address);
#define GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, name, address) Tiling* name = ::ascsim::ViewTiling<Tiling>(address, 0);
#define GET_TILING_DATA_MEMBER(Tiling, member, name, address)                              \
  decltype(Tiling::member) name;                                                           \
  ::ascsim::ViewTiling<Tiling>(address, __builtin_offsetof(Tiling, member) + sizeof name); \
  ::ascsim::CopyTiling(&name, (const uint8_t*)(address) + __builtin_offsetof(Tiling, member), sizeof name);
#define COPY_TILING_WITH_STRUCT(Tiling, address, name)             \
  const Tiling name##Copy = ::ascsim::LoadTiling<Tiling>(address); \
  const Tiling* name = &name##Copy;
#define COPY_TILING_WITH_ARRAY(Element, count, address, name)   \
  Element name##Copy[count];                                    \
  ::ascsim::CopyTiling(name##Copy, address, sizeof name##Copy); \
  const Element(*name)[count] = &name##Copy;

// The address space of a pointer to the tiling.
#define __tiling_data_ptr__

// These tell the vendor's build which struct goes with a key. Here the manifest does.
#define REGISTER_TILING_DEFAULT(...)
#define REGISTER_TILING_FOR_TILINGKEY(...)
#define REGISTER_NONE_TILING

// These only mark the kernel for the vendor's runtime.
#define ENABLE_PRINTF()
#define ENABLE_DETERMINISTIC()

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) ::ascsim::IsAmongKeys(TILING_KEY_VAR, __VA_ARGS__)

// Never defined: the plugin reads the argument and removes the call.
extern "C" void ascsimDeclareKeyedKernelType(ascsim::KernelType type) noexcept;
#define KERNEL_TASK_TYPE(key, type) \
  if constexpr (TILING_KEY_IS(key)) ascsimDeclareKeyedKernelType(::ascsim::TaskType<type>::kValue);
