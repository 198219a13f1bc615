// The acl calls for memory.
#include <cstdlib>
#include <cstring>
#include <map>

#include "sim/host/host_state.h"
#include "sim/runtime/simulator.h"

namespace ascsim::host {
namespace {

constexpr size_t kHostAlignment = 64;

GlobalMemory& Gm() { return CurrentSimulator().Memory(); }
Address AddressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }

// What aclrtMallocHost has handed out: the end of each allocation by its start.
std::map<Address, Address>& HostAllocations() {
  static auto& allocations = *new std::map<Address, Address>;
  return allocations;
}

aclError FailOverrun(const char* call, const char* role, Interval access, Interval allocation) {
  return Fail(ACL_ERROR_RT_PARAM_INVALID, call,
              fmt::format("{} B at offset {} of the {} go past the end of its allocation of {} B", access.Size(),
                          access.begin - allocation.begin, role, allocation.Size()));
}

// Memory that the program got in another way cannot be checked.
aclError RequireAllocated(const char* call, const char* role, const void* pointer, size_t bytes) {
  if (!pointer) return Fail(ACL_ERROR_INVALID_PARAM, call, fmt::format("the {} is null", role));
  const Interval access{AddressOf(pointer), AddressOf(pointer) + bytes};
  if (access.begin - kWindowBase < kWindowBytes) {
    const GlobalMemory::Allocation* allocation = Gm().Find(access.begin);
    if (!allocation) {
      return Fail(ACL_ERROR_RT_PARAM_INVALID, call, fmt::format("the {} is in no allocation; was it freed?", role));
    }
    if (bytes > allocation->paddedEnd - access.begin) return FailOverrun(call, role, access, allocation->bytes);
  } else if (const auto above = HostAllocations().upper_bound(access.begin); above != HostAllocations().begin()) {
    const auto [begin, end] = *std::prev(above);
    if (access.begin < end && bytes > begin + RoundUp(end - begin, kHostAlignment) - access.begin) {
      return FailOverrun(call, role, access, {begin, end});
    }
  }
  return ACL_SUCCESS;
}

aclError RequireDestination(const char* call, void* dst, size_t dstBytes, size_t bytes) {
  if (bytes <= dstBytes) return RequireAllocated(call, "destination", dst, bytes);
  return Fail(ACL_ERROR_RT_PARAM_INVALID, call, fmt::format("{} B do not fit a destination of {} B", bytes, dstBytes));
}

aclError CopyBytes(const char* call, void* dst, size_t dstBytes, const void* src, size_t bytes) {
  if (bytes == 0) return ACL_SUCCESS;
  if (const aclError error = RequireDestination(call, dst, dstBytes, bytes)) return error;
  if (const aclError error = RequireAllocated(call, "source", src, bytes)) return error;
  std::memmove(dst, src, bytes);
  CurrentSimulator().NoteHostWrite(dst, bytes);
  return ACL_SUCCESS;
}

aclError RequireRequest(const char* call, void** pointer, size_t bytes) {
  if (bytes == 0) return Fail(ACL_ERROR_INVALID_PARAM, call, "the size is 0");
  return Deliver(call, pointer, nullptr);
}

}  // namespace
}  // namespace ascsim::host

using namespace ascsim;
using namespace ascsim::host;

aclError aclrtMalloc(void** pointer, size_t bytes, aclrtMemMallocPolicy /*policy*/) {
  if (const aclError error = RequireRequest(__func__, pointer, bytes)) return error;
  if (const aclError error = RequireDevice(__func__)) return error;
  *pointer = reinterpret_cast<void*>(Gm().Allocate(bytes));
  if (*pointer) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, __func__,
              fmt::format("there is no room for {} B: {} of {} B are in use", bytes, Gm().Used(), Gm().Capacity()));
}

aclError aclrtMallocAlign32(void** pointer, size_t bytes, aclrtMemMallocPolicy policy) {
  return aclrtMalloc(pointer, bytes, policy);
}

aclError aclrtMallocCached(void** pointer, size_t bytes, aclrtMemMallocPolicy policy) {
  return aclrtMalloc(pointer, bytes, policy);
}

aclError aclrtFree(void* pointer) {
  if (!pointer) return Fail(ACL_ERROR_INVALID_PARAM, __func__, "the pointer is null");
  if (Gm().Free(AddressOf(pointer))) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_PARAM_INVALID, __func__, "aclrtMalloc did not return this pointer, or it has been freed");
}

aclError aclrtMemFlush(void* pointer, size_t bytes) { return RequireAllocated(__func__, "range", pointer, bytes); }
aclError aclrtMemInvalidate(void* pointer, size_t bytes) { return RequireAllocated(__func__, "range", pointer, bytes); }

aclError aclrtMallocHost(void** pointer, size_t bytes) {
  if (const aclError error = RequireRequest(__func__, pointer, bytes)) return error;
  if (bytes < kWindowBytes) *pointer = std::aligned_alloc(kHostAlignment, RoundUp(bytes, kHostAlignment));
  if (!*pointer) return Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, __func__, fmt::format("there is no room for {} B", bytes));
  HostAllocations()[AddressOf(*pointer)] = AddressOf(*pointer) + bytes;
  return ACL_SUCCESS;
}

aclError aclrtFreeHost(void* pointer) {
  if (!pointer) return Fail(ACL_ERROR_INVALID_PARAM, __func__, "the pointer is null");
  if (HostAllocations().erase(AddressOf(pointer)) == 0) {
    return Fail(ACL_ERROR_RT_PARAM_INVALID, __func__,
                "aclrtMallocHost did not return this pointer, or it has been freed");
  }
  std::free(pointer);
  return ACL_SUCCESS;
}

// The chips have one kind of device memory.
aclError aclrtGetMemInfo(aclrtMemAttr /*memory*/, size_t* freeBytes, size_t* totalBytes) {
  if (const aclError error = Deliver(__func__, freeBytes, Gm().Capacity() - Gm().Used())) return error;
  return Deliver(__func__, totalBytes, Gm().Capacity());
}

aclError aclrtMemcpy(void* dst, size_t dstBytes, const void* src, size_t bytes, aclrtMemcpyKind /*kind*/) {
  return CopyBytes(__func__, dst, dstBytes, src, bytes);
}

aclError aclrtMemcpyAsync(void* dst, size_t dstBytes, const void* src, size_t bytes, aclrtMemcpyKind /*kind*/,
                          aclrtStream stream) {
  if (const aclError error = RequireStream(__func__, stream)) return error;
  return CopyBytes(__func__, dst, dstBytes, src, bytes);
}

aclError aclrtMemcpy2d(void* dst, size_t dstPitch, const void* src, size_t srcPitch, size_t width, size_t height,
                       aclrtMemcpyKind /*kind*/) {
  if (width > srcPitch) return Fail(ACL_ERROR_INVALID_PARAM, __func__, "the width exceeds the source's pitch");
  for (size_t row = 0; row < height; ++row) {
    if (const aclError error = CopyBytes(__func__, static_cast<char*>(dst) + row * dstPitch, dstPitch,
                                         static_cast<const char*>(src) + row * srcPitch, width)) {
      return error;
    }
  }
  return ACL_SUCCESS;
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dstPitch, const void* src, size_t srcPitch, size_t width, size_t height,
                            aclrtMemcpyKind kind, aclrtStream stream) {
  if (const aclError error = RequireStream(__func__, stream)) return error;
  return aclrtMemcpy2d(dst, dstPitch, src, srcPitch, width, height, kind);
}

aclError aclrtMemset(void* dst, size_t dstBytes, int32_t value, size_t bytes) {
  if (bytes == 0) return ACL_SUCCESS;
  if (const aclError error = RequireDestination(__func__, dst, dstBytes, bytes)) return error;
  std::memset(dst, value, bytes);
  ascsim::CurrentSimulator().NoteHostWrite(dst, bytes);
  return ACL_SUCCESS;
}

aclError aclrtMemsetAsync(void* dst, size_t dstBytes, int32_t value, size_t bytes, aclrtStream stream) {
  if (const aclError error = RequireStream(__func__, stream)) return error;
  return aclrtMemset(dst, dstBytes, value, bytes);
}
