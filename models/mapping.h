#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <stdexcept>
#include <string>

namespace ascsim {

// A zero-filled array that costs nothing until it is touched: most of a chip's buffers never are.
template <class T>
class Mapping {
 public:
  explicit Mapping(size_t count) : bytes_(count * sizeof(T) + kSlack) {
    data_ = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data_ == MAP_FAILED) {
      throw std::runtime_error("cannot reserve " + std::to_string(bytes_ >> 20) +
                               " MiB of address space, most of which would stay unused; is `ulimit -v` set?");
    }
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(data_, bytes_); }

  T* Data() const { return static_cast<T*>(data_); }
  T& operator[](size_t index) const { return Data()[index]; }

 private:
  static constexpr size_t kSlack = 4096;  // SIMD code may load whole vectors at the very end.
  size_t bytes_;
  void* data_;
};

}  // namespace ascsim
