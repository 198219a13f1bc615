// GM: the allocations that the host has made, mapped at the same addresses in every run.
#pragma once

#include <cstdint>
#include <map>

#include "isa/footprint.h"

namespace ascsim {

class GlobalMemory {
 public:
  struct Allocation {
    Interval bytes;     // As requested.
    Address paddedEnd;  // As the device's allocator rounds it.
    uint32_t number;    // Counts from 1 in order of allocation, for messages.
  };

  explicit GlobalMemory(uint64_t capacity) : capacity_(capacity) {}
  GlobalMemory(const GlobalMemory&) = delete;
  GlobalMemory& operator=(const GlobalMemory&) = delete;
  ~GlobalMemory();

  // Zero-filled. Returns 0 if there is no room.
  Address Allocate(uint64_t bytes);
  // False unless an allocation starts there.
  bool Free(Address address);

  // The allocation that holds the address, padding included, or null.
  const Allocation* Find(Address address) const;
  // The allocation that starts nearest below the address, or null.
  const Allocation* FindBelow(Address address) const;
  // That allocation and the spare bytes after it, which the host can still read. Empty if there is none.
  Interval MappedAround(Address address) const;

  uint64_t Capacity() const { return capacity_; }
  uint64_t Used() const { return used_; }

 private:
  std::map<Address, Allocation> allocations_;
  uint64_t capacity_;
  uint64_t used_ = 0;
  Address next_ = kGmBase;
  uint32_t allocated_ = 0;
};

}  // namespace ascsim
