// Entering a vector function, ordering its accesses, and the AR register.
#pragma once

#include "ascendc/reg/record.h"

namespace ascsim::reg {

struct VectorScope {
  VectorScope() { rt::BeginVectorFunction(); }
  ~VectorScope() { rt::EndVectorFunction(); }
  VectorScope(const VectorScope&) = delete;
  VectorScope& operator=(const VectorScope&) = delete;
};

constexpr uint8_t ClassesOf(api::MemType type) {
  constexpr uint8_t kClasses[] = {kVectorStores,
                                  kVectorLoads,
                                  kScalarStores,
                                  kScalarLoads,
                                  kVectorStores | kVectorLoads,
                                  kScalarStores | kScalarLoads};
  return kClasses[Index(type)];
}

}  // namespace ascsim::reg

#define __VEC_SCOPE__ if (const ::ascsim::reg::VectorScope ascsimVectorScope; true)

template <auto function, class... Args>
void asc_vf_call(Args&&... args) {
  const ascsim::reg::VectorScope scope;
  function(args...);
}

namespace AscendC {

using ::asc_vf_call;

constexpr uint32_t GetVecLen() { return ascsim::reg::kVectorBytes; }

template <auto function, class... Args>
void VF_CALL(Args&&... args) {
  asc_vf_call<function>(args...);
}

template <SpecialPurposeReg>
void ClearSpr() {
  __VEC_SCOPE__ { ascsim::reg::Record({ascsim::reg::Code::ClearAr}, {}); }
}

template <SpecialPurposeReg>
int64_t GetSpr() {
  int64_t value = 0;
  const auto* registers = static_cast<const char*>(ascsim::rt::ReadVectorRegisters());
  __builtin_memcpy(&value, registers + ascsim::OffsetOf(ascsim::reg::kArRegister), sizeof value);
  return value;
}

}  // namespace AscendC

namespace ascsim::reg::api {

using AscendC::ClearSpr, AscendC::GetSpr;

template <MemType src, MemType dst>
void LocalMemBar() {
  Form form{Code::Barrier};
  form.mode = ClassesOf(src);
  form.part = ClassesOf(dst);
#ifdef ASCSIM_HAS_VECTOR
  rt::RecordBarrier(form);
#endif
}

}  // namespace ascsim::reg::api
