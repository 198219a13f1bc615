#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ascsim {

// A queue that recycles its elements without constructing them again. One that is usually empty reuses one slot.
template <class T>
class Ring {
 public:
  bool IsEmpty() const { return size_ == 0; }
  size_t Size() const { return size_; }
  T& operator[](size_t index) { return slots_[(head_ + index) & mask_]; }
  const T& operator[](size_t index) const { return slots_[(head_ + index) & mask_]; }
  T& Front() { return slots_[head_]; }
  const T& Front() const { return slots_[head_]; }

  // The new element holds whatever its slot held last.
  T& Push() {
    if (size_ == 0) [[likely]]
      return slots_[size_++];
    if (size_ > mask_) [[unlikely]]
      Grow();
    return (*this)[size_++];
  }
  void Pop() {
    if (--size_ == 0) [[likely]] {
      head_ = 0;
    } else {
      head_ = (head_ + 1) & mask_;
    }
  }
  void Clear() { head_ = size_ = 0; }

 private:
  [[gnu::noinline]] void Grow() {
    std::rotate(slots_.begin(), slots_.begin() + static_cast<ptrdiff_t>(head_), slots_.end());
    slots_.resize(slots_.size() * 2);
    head_ = 0;
    mask_ = slots_.size() - 1;
  }

  std::vector<T> slots_ = std::vector<T>(1);
  size_t head_ = 0;
  size_t size_ = 0;
  size_t mask_ = 0;
};

}  // namespace ascsim
