#pragma once

#include <cstddef>
#include <vector>

namespace ascsim::cube {

// Working memory that is aligned for SIMD and kept between instructions.
template <class T>
class Scratch {
 public:
  T* Reserve(size_t count) {
    const size_t lines = count * sizeof(T) / sizeof(Line) + 1;
    if (lines_.size() < lines) lines_.resize(lines);
    return reinterpret_cast<T*>(lines_.data());
  }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };
  std::vector<Line> lines_;
};

}  // namespace ascsim::cube
