// The device, its memory and one stream, for as long as this object lives.
#pragma once

#include <cstdint>
#include <vector>

#include "array.h"

namespace kernels {

class Device {
 public:
  enum class Family { Ascend310P, Ascend910B, Ascend950 };

  Device();
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  // These give null for no bytes.
  uint8_t* Allocate(size_t bytes);
  uint8_t* Upload(const Array& array) { return Upload(array.bytes.data(), array.bytes.size()); }
  uint8_t* Upload(const std::vector<uint32_t>& words) { return Upload(words.data(), words.size() * sizeof(uint32_t)); }
  // Waits for the stream first.
  Array Download(const uint8_t* memory, const Format& format, Shape shape) const;

  Family family = Family::Ascend910B;
  uint32_t cubeCores = 0;
  uint32_t vectorCores = 0;
  uint64_t ubBytes = 0;  // That a kernel may lay out.
  uint64_t l0cBytes = 0;
  void* stream = nullptr;

 private:
  uint8_t* Upload(const void* data, size_t bytes);

  std::vector<void*> allocations_;
};

}  // namespace kernels
