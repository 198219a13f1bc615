// The host side of the test programs in this folder.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"

// Device memory that starts as a copy of a vector.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    aclrtMalloc(&memory_, Bytes(), ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(memory_, Bytes(), values.data(), Bytes(), ACL_MEMCPY_HOST_TO_DEVICE);
  }
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { aclrtFree(memory_); }

  T* Data() const { return static_cast<T*>(memory_); }
  std::vector<T> Values() const {
    std::vector<T> values(size_);
    aclrtMemcpy(values.data(), Bytes(), memory_, Bytes(), ACL_MEMCPY_DEVICE_TO_HOST);
    return values;
  }

 private:
  size_t Bytes() const { return size_ * sizeof(T); }

  void* memory_ = nullptr;
  size_t size_;
};

// 0, 1, 2 and so on, from `first`.
template <class T>
std::vector<T> Counting(size_t size, int first = 0) {
  std::vector<T> values(size);
  for (size_t i = 0; i < size; ++i) values[i] = static_cast<T>(first + i);
  return values;
}

inline void Expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("wrong: %s\n", what);
  std::exit(1);
}
