// The acl calls for errors, the device and contexts.
#include <set>
#include <utility>

#include "runtime/rt.h"
#include "sim/host/host_state.h"
#include "sim/runtime/simulator.h"

namespace ascsim::host {
namespace {

struct DeviceState {
  bool isInitialized = false;
  bool isFinalized = false;
  aclError lastError = ACL_SUCCESS;
  std::string lastMessage;
  std::set<aclrtContext> contexts;
  aclrtContext current = nullptr;
  uintptr_t contextsMade = 0;
  uint32_t setDeviceCalls = 0;
};

// Never destroyed, because programs make acl calls from the destructors of their globals.
DeviceState& Device() {
  static DeviceState& state = *new DeviceState;
  return state;
}

// The context that aclrtSetDevice makes.
aclrtContext DefaultContext() { return &Device(); }

aclError RequireFirstDevice(const char* call, int64_t device) {
  if (device == 0) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_INVALID_DEVICEID, call, fmt::format("there is no device {}, only device 0", device));
}

aclError RequireContext(const char* call, aclrtContext context) {
  if (Device().contexts.contains(context)) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_CONTEXT_NULL, call, "this context does not exist");
}

}  // namespace

aclError Fail(aclError code, const char* call, const std::string& cause) {
  Device().lastError = code;
  Device().lastMessage = fmt::format("{} failed with {}: {}", call, code, cause);
  fmt::print(stderr, "ascsim: {}\n", Device().lastMessage);
  return code;
}

aclError RequireDevice(const char* call) {
  if (Device().contexts.contains(Device().current)) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_CONTEXT_NULL, call, "no device is selected; call aclrtSetDevice first");
}

}  // namespace ascsim::host

using namespace ascsim;
using namespace ascsim::host;

// The configuration file sets up the vendor's dump and profiling tools, for which ascsim has its own options.
aclError aclInit(const char* /*configPath*/) {
  if (std::exchange(Device().isInitialized, true)) {
    return Fail(ACL_ERROR_REPEAT_INITIALIZE, __func__, "it has been called before");
  }
  Device().isFinalized = false;
  return ACL_SUCCESS;
}

aclError aclFinalize() {
  if (std::exchange(Device().isFinalized, true)) {
    return Fail(ACL_ERROR_REPEAT_FINALIZE, __func__, "it has been called before");
  }
  Device().isInitialized = false;
  return ACL_SUCCESS;
}

const char* aclGetRecentErrMsg() {
  static std::string& delivered = *new std::string;
  delivered = std::exchange(Device().lastMessage, "");
  return delivered.empty() ? nullptr : delivered.c_str();
}

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) { return std::exchange(Device().lastError, ACL_SUCCESS); }
aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return Device().lastError; }

aclError aclrtSetDevice(int32_t device) {
  if (const aclError error = RequireFirstDevice(__func__, device)) return error;
  ++Device().setDeviceCalls;
  Device().contexts.insert(Device().current = DefaultContext());
  return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t device) {
  if (const aclError error = RequireFirstDevice(__func__, device)) return error;
  if (Device().setDeviceCalls > 0 && --Device().setDeviceCalls == 0) Device().contexts.erase(DefaultContext());
  return ACL_SUCCESS;
}

aclError aclrtResetDeviceForce(int32_t device) {
  if (device == 0) Device().setDeviceCalls = 1;
  return aclrtResetDevice(device);
}

aclError aclrtGetDevice(int32_t* device) {
  if (const aclError error = RequireDevice(__func__)) return error;
  return Deliver(__func__, device, 0);
}

aclError aclrtGetDeviceCount(uint32_t* count) { return Deliver(__func__, count, 1); }
aclError aclrtGetRunMode(aclrtRunMode* mode) { return Deliver(__func__, mode, ACL_HOST); }
aclError aclrtSynchronizeDevice() { return RequireDevice(__func__); }
aclError aclrtSynchronizeDeviceWithTimeout(int32_t /*milliseconds*/) { return RequireDevice(__func__); }
const char* aclrtGetSocName() { return CurrentChip().part.c_str(); }

// Kernels only hand this address on to SetSyncBaseAddr.
aclError aclrtGetHardwareSyncAddr(void** address) { return Deliver(__func__, address, &Device()); }

rtError_t rtGetC2cCtrlAddr(uint64_t* address, uint32_t* bytes) {
  if (const aclError error = Deliver(__func__, address, reinterpret_cast<uint64_t>(&Device()))) return error;
  return Deliver(__func__, bytes, sizeof(uint64_t));
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value) {
  if (const aclError error = RequireFirstDevice(__func__, device)) return error;
  const ChipSpec& chip = CurrentChip();
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM: return Deliver(__func__, value, chip.groups);
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: return Deliver(__func__, value, chip.VectorCores());
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: return Deliver(__func__, value, chip.memory.gmBytes);
    case ACL_DEV_ATTR_L2_CACHE_SIZE: return Deliver(__func__, value, chip.memory.l2Bytes);
  }
  return Fail(ACL_ERROR_INVALID_PARAM, __func__, fmt::format("attribute {} is unknown", Index(attribute)));
}

aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo info, int64_t* value) {
  switch (info) {
    case ACL_DEVICE_INFO_AI_CORE_NUM: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_AICORE_CORE_NUM, value);
    case ACL_DEVICE_INFO_VECTOR_CORE_NUM: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_VECTOR_CORE_NUM, value);
    case ACL_DEVICE_INFO_L2_SIZE: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_L2_CACHE_SIZE, value);
  }
  return Fail(ACL_ERROR_INVALID_PARAM, __func__, fmt::format("attribute {} is unknown", Index(info)));
}

aclError aclrtCreateContext(aclrtContext* context, int32_t device) {
  if (const aclError error = RequireFirstDevice(__func__, device)) return error;
  if (const aclError error = Deliver(__func__, context, reinterpret_cast<void*>(++Device().contextsMade))) return error;
  Device().contexts.insert(Device().current = *context);
  return ACL_SUCCESS;
}

aclError aclrtDestroyContext(aclrtContext context) {
  if (const aclError error = RequireContext(__func__, context)) return error;
  Device().contexts.erase(context);
  if (Device().current == context) Device().current = DefaultContext();
  return ACL_SUCCESS;
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  if (const aclError error = RequireContext(__func__, context)) return error;
  Device().current = context;
  return ACL_SUCCESS;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  if (const aclError error = RequireDevice(__func__)) return error;
  return Deliver(__func__, context, Device().current);
}
