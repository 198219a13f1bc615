// Host-side plumbing of the simulated programs.
#pragma once

#include <vector>

#include "acl/acl.h"
#include "measure.h"

namespace bench {

template <class T>
class DeviceArray {
 public:
  // Filled with Sample(seed), Sample(seed + 1) and so on.
  DeviceArray(size_t count, uint32_t seed) : host_(count) {
    for (size_t i = 0; i < count; ++i) host_[i] = static_cast<T>(Sample(seed + i));
    aclrtMalloc(&device_, Bytes(), ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(device_, Bytes(), host_.data(), Bytes(), ACL_MEMCPY_HOST_TO_DEVICE);
  }
  ~DeviceArray() { aclrtFree(device_); }

  uint8_t* Address() const { return static_cast<uint8_t*>(device_); }
  void Download() { aclrtMemcpy(host_.data(), Bytes(), device_, Bytes(), ACL_MEMCPY_DEVICE_TO_HOST); }
  float operator[](size_t index) const { return static_cast<float>(host_[index]); }

 private:
  size_t Bytes() const { return host_.size() * sizeof(T); }

  std::vector<T> host_;
  void* device_ = nullptr;
};

}  // namespace bench
