#include "device.h"

#include "acl/acl.h"
#include "options.h"
#include "tiling/platform/platform_ascendc.h"

namespace kernels {
namespace {

constexpr uint64_t kReservedUbBytes = 8192;  // Some of the vendor's tensor calls use the top of UB.

void Check(aclError error, const char* action) {
  if (error != ACL_SUCCESS) Fail("cannot %s: acl error %d", action, error);
}

}  // namespace

Device::Device() {
  Check(aclInit(nullptr), "initialise acl");
  Check(aclrtSetDevice(0), "open the device");
  Check(aclrtCreateStream(&stream), "create a stream");

  using platform_ascendc::SocVersion;
  const auto* platform = platform_ascendc::PlatformAscendCManager::GetInstance();
  if (platform->GetSocVersion() == SocVersion::ASCEND310P) family = Family::Ascend310P;
  if (platform->GetSocVersion() == SocVersion::ASCEND950) family = Family::Ascend950;
  cubeCores = platform->GetCoreNumAic();
  vectorCores = platform->GetCoreNumAiv();
  platform->GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
  ubBytes -= kReservedUbBytes;
  platform->GetCoreMemSize(platform_ascendc::CoreMemType::L0_C, l0cBytes);
}

Device::~Device() {
  for (void* memory : allocations_) aclrtFree(memory);
  aclrtDestroyStream(stream);
  aclrtResetDevice(0);
  aclFinalize();
}

uint8_t* Device::Allocate(size_t bytes) {
  if (bytes == 0) return nullptr;
  void* memory = nullptr;
  Check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST), "allocate device memory");
  allocations_.push_back(memory);
  return static_cast<uint8_t*>(memory);
}

uint8_t* Device::Upload(const void* data, size_t bytes) {
  uint8_t* memory = Allocate(bytes);
  if (bytes != 0) Check(aclrtMemcpy(memory, bytes, data, bytes, ACL_MEMCPY_HOST_TO_DEVICE), "copy to the device");
  return memory;
}

Array Device::Download(const uint8_t* memory, const Format& format, Shape shape) const {
  Check(aclrtSynchronizeStream(stream), "run the kernel");
  Array array(format, std::move(shape));
  const size_t bytes = array.bytes.size();
  Check(aclrtMemcpy(array.bytes.data(), bytes, memory, bytes, ACL_MEMCPY_DEVICE_TO_HOST), "copy from the device");
  return array;
}

}  // namespace kernels
