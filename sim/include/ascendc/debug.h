// Printing and assertions in kernels. Output goes to stdout as the call is made. ASCENDC_DUMP=0 turns printing off.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <type_traits>

#include "ascendc/sync.h"
#include "ascendc/system.h"
#include "ascendc/tensor.h"
#include "ascsim/region.h"

namespace ascsim {

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0 && defined(__NPU_ARCH__)
constexpr bool kKernelsPrint = false;
#else
constexpr bool kKernelsPrint = true;
#endif

// The device passes every number in 64 bits, so a conversion need not name its width.
template <class T>
auto Printable(const T& value) {
  if constexpr (std::is_floating_point_v<T> || std::is_pointer_v<std::decay_t<T>> || std::is_null_pointer_v<T>) {
    return value;
  } else if constexpr (kIsFloatClass<T>) {
    return static_cast<double>(static_cast<float>(value));
  } else {
    return static_cast<int64_t>(value);
  }
}

namespace rt {

int Print(const char* format, ...);
[[noreturn]] void FailAssertion(const char* condition, const char* file, int line, const char* format = "", ...);
void Dump(Address address, DataType type, uint32_t label, uint32_t count, const AscendC::ShapeInfo* shape);
// The body of a dump, for data that is in no memory.
void PrintElements(const void* data, DataType type, uint32_t count);
void MarkStamp(Pipe pipe, uint32_t index);
void PrintBlocks(Address address, DataType type, uint32_t count);
// Returns 0, or -1 if the file cannot be written.
int32_t WriteToFile(Address address, uint32_t bytes, const char* path);

}  // namespace rt

template <class... Args>
[[noreturn]] void FailAssertion(const char* condition, const char* file, int line, const Args&... message) {
  rt::FailAssertion(condition, file, line, Printable(message)...);
}

template <class T>
void Dump(Address address, uint32_t label, uint32_t count, const AscendC::ShapeInfo* shape = nullptr) {
  const Space space = SpaceOf(address);
  const bool ofOtherCore = space != Space::Gm && g_coreType == (space == Space::Ub ? AscendC::AIC : AscendC::AIV);
  if (kKernelsPrint && !ofOtherCore) rt::Dump(address, kDataTypeOf<AscendC::PrimT<T>>, label, count, shape);
}

}  // namespace ascsim

namespace AscendC {

template <class... Args>
int printf(const char* format, const Args&... args) {
  return ascsim::kKernelsPrint ? ascsim::rt::Print(format, ascsim::Printable(args)...) : 0;
}

template <class... Args>
int PRINTF(const char* format, const Args&... args) {
  return AscendC::printf(format, args...);
}

template <class T, template <class> class Tensor>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count) {
  ascsim::Dump<T>(tensor.AsOperand().address, label, count);
}

template <class T, template <class> class Tensor>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& shape) {
  ascsim::Dump<T>(tensor.AsOperand().address, label, count, &shape);
}

template <class T, template <class> class Tensor>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t label, uint32_t first, uint32_t count) {
  DumpTensor(tensor[first], label, count);
}

template <class T>
void LocalTensor<T>::Print(uint32_t count) const {
  if (!IsOfOtherCore()) ascsim::rt::PrintBlocks(GetPhyAddr(), ascsim::kDataTypeOf<PrimType>, count);
}

template <class T>
int32_t LocalTensor<T>::ToFile(const char* path) const {
  return IsOfOtherCore() ? 0 : ascsim::rt::WriteToFile(GetPhyAddr(), GetLength(), path);
}

inline void PrintTimeStamp([[maybe_unused]] uint32_t label) {
#ifdef ASCENDC_TIME_STAMP_ON
  AscendC::printf("descId is %u, rsv is 0, timeStamp is %ld.\n", label, GetSystemCycle());
#endif
}

// An empty region in the reports and the trace.
template <pipe_t kPipe>
void MarkStamp(uint16_t index) {
  ascsim::rt::MarkStamp(ascsim::OnePipe(kPipe), index);
}
template <pipe_t kPipe, uint16_t kIndex>
void MarkStamp() {
  MarkStamp<kPipe>(kIndex);
}

// They narrow what the vendor's profiler records. Reports here cover the whole kernel, and regions name its parts.
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

[[noreturn]] inline void Trap() { ascsim::rt::Abort(ascsim::FindingKind::Crash, nullptr, "the kernel calls Trap"); }

}  // namespace AscendC

#ifdef __NPU_ARCH__
using AscendC::printf;
#endif
using AscendC::PRINTF;

inline void trap() { AscendC::Trap(); }

// A pointer says which memory it is in, so one function serves for all.
template <class T>
void asc_dump(T* data, uint32_t label, uint32_t count) {
  ascsim::Dump<T>(reinterpret_cast<ascsim::Address>(data), label, count);
}
#define asc_dump_gm asc_dump
#define asc_dump_ubuf asc_dump
#define asc_dump_cbuf asc_dump
#define asc_dump_l1buf asc_dump

// Spans may overlap, which regions cannot. So each end is an empty region.
#ifdef ASCENDC_TRACE_ON
#define ASCSIM_TRACE_POINT(name) \
  do {                           \
    ASCSIM_REGION(name);         \
  } while (false)
#else
#define ASCSIM_TRACE_POINT(name)
#endif
#define TRACE_START(...) ASCSIM_TRACE_POINT("TRACE_START(" #__VA_ARGS__ ")")
#define TRACE_STOP(...) ASCSIM_TRACE_POINT("TRACE_STOP(" #__VA_ARGS__ ")")

#define ascendc_assert(condition, ...) \
  ((condition) ? void() : ::ascsim::FailAssertion(#condition, __FILE__, __LINE__, ##__VA_ARGS__))

// A kernel's assert may carry a message.
#undef assert
#ifdef NDEBUG
#define assert(...) void()
#else
#define assert(...) ascendc_assert(__VA_ARGS__)
#endif

// The vendor checks these only in its CPU mode.
#define ASCENDC_ASSERT(condition, ...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
#ifndef ASSERT
#define ASSERT(condition)
#endif
