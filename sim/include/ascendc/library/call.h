// What all high-level calls share. Most have one form that takes a temporary, and one that uses the free end of UB.
#pragma once

#include "ascendc/library/options.h"
#include "ascendc/library/requests.h"
#include "ascendc/pipe.h"
#include "ascendc/vector/mask.h"
#include "kernel_tiling/kernel_tiling.h"

namespace ascsim::library {

using Temporary = AscendC::LocalTensor<uint8_t>;

// The default of a count.
inline constexpr uint32_t kWholeTensor = ~uint32_t{0};

inline uint32_t CountOf(uint32_t count, const Argument& tensor) { return count == kWholeTensor ? tensor.count : count; }

template <class T>
constexpr uint32_t RoundUpToBlock(uint32_t count) {
  return static_cast<uint32_t>(RoundUp(count, ElementsInBytes<T>(kBlockBytes)));
}

// A scalar as a T, or a tensor as it is.
template <class T, class Source>
Argument As(const Source& source) {
  if constexpr (std::is_arithmetic_v<Source> || kIsFloatClass<Source>) {
    return static_cast<AscendC::PrimT<T>>(source);
  } else {
    return source;
  }
}

// What InitBuffer has left, which is nothing if the kernel has no TPipe.
inline Temporary Stack() {
  Temporary rest;
  if (ThisCore().resources.pipe != nullptr) AscendC::PopStackBuffer<uint8_t, AscendC::TPosition::LCM>(rest);
  return rest;
}

template <class Request>
void Run([[maybe_unused]] const char* name, [[maybe_unused]] const Temporary& temporary,
         [[maybe_unused]] const Request& request) {
#ifdef ASCSIM_HAS_VECTOR
  CountedLanes(0);  // Leaves the mask as a count form does.
  rt::IssueOnVector(Call{name, static_cast<Arch>(ASCSIM_ARCH), temporary}, request);
#endif
}

// For a documented condition that only the vendor's sequence depends on: ours goes on, and gives the result.
inline void Expect([[maybe_unused]] bool holds, [[maybe_unused]] const char* name, [[maybe_unused]] const char* need) {
#ifdef ASCSIM_HAS_VECTOR
  if (!holds) rt::Report(FindingKind::BadParameter, nullptr, "%s needs %s", name, need);
#endif
}

inline void ExpectBasicBlock(bool isBasicBlock, const char* name, Rows shape) {
  Expect(!isBasicBlock || IsBasicBlock(shape.rows, shape.pitch), name,
         "a multiple of 8 rows with isBasicBlock, whose length is a multiple of 64 below 2048");
}

template <class T>
void ExpectReusable(bool isReuseSource, const char* name) {
  Expect(!isReuseSource || sizeof(AscendC::PrimT<T>) == sizeof(float), name, "floats to reuse its source");
}

template <class Request>
void RunOn950(const char* name, const Temporary& temporary, const Request& request) {
  if (ASCSIM_ARCH != 3510) rt::Unsupported("%s in this form exists only on architecture 3510", name);
  Run(name, temporary, request);
}

}  // namespace ascsim::library

namespace AscendC {

// Short names for the headers of this folder.
namespace hl = ascsim::library;

}  // namespace AscendC
