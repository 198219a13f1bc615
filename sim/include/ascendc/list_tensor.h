// A kernel argument that lists several tensors. In 64-bit words it holds the byte offset of the pointers, then for each
// tensor its rank and index followed by its extents, and then the pointers.
#pragma once

#include <cstdint>

#include "ascendc/tensor.h"

namespace AscendC {

template <class T>
class TensorDesc {
 public:
  // Where ListTensorDesc::GetDesc is to put the extents.
  void SetShapeAddr(uint64_t* extents) { extents_ = extents; }

  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t axis) const { return extents_[axis]; }
  T* GetDataPtr() const { return data_; }
  GlobalTensor<T> GetDataObj() const {
    uint64_t elements = 1;
    for (uint32_t axis = 0; axis < rank_; ++axis) elements *= extents_[axis];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, elements);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint64_t* extents_ = nullptr;
  T* data_ = nullptr;
  uint32_t rank_ = 0;
  uint32_t index_ = 0;
};

class ListTensorDesc {
 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* data, uint32_t bytes = kUnchecked, uint32_t tensors = kUnchecked) { Init(data, bytes, tensors); }

  void Init(void* data, uint32_t bytes = kUnchecked, uint32_t tensors = kUnchecked) {
    const auto address = reinterpret_cast<ascsim::Address>(data);
    list_ = {address, bytes == kUnchecked ? ascsim::Operand::kUnbounded : address + bytes};
    firstPointer_ = Word(0) / sizeof(uint64_t);
    // All have the rank of the first. One of rank 0 still has a word for its extents.
    const auto rank = static_cast<uint32_t>(Word(1));
    wordsPerTensor_ = 1 + uint64_t{rank == 0 ? 1 : rank};
    size_ = static_cast<uint32_t>((firstPointer_ - 1) / wordsPerTensor_);
    if (tensors != kUnchecked && tensors != size_) {
      ascsim::rt::Report(ascsim::FindingKind::BadParameter, nullptr, "the list holds %u tensors, not %u", size_,
                         tensors);
    }
  }

  uint32_t GetSize() const { return size_; }

  template <class T>
  T* GetDataPtr(uint32_t index) const {
    return reinterpret_cast<T*>(Word(firstPointer_ + index));
  }

  template <class T>
  void GetDesc(TensorDesc<T>& desc, uint32_t index) const {
    const uint64_t start = 1 + index * wordsPerTensor_;
    const uint64_t head = Word(start);
    desc.rank_ = static_cast<uint32_t>(head);
    desc.index_ = static_cast<uint32_t>(head >> 32);
    desc.data_ = GetDataPtr<T>(index);
    for (uint32_t axis = 0; axis < desc.rank_; ++axis) desc.extents_[axis] = Word(start + 1 + axis);
  }

 private:
  static constexpr uint32_t kUnchecked = ~uint32_t{0};

  uint64_t Word(uint64_t index) const { return ascsim::LoadScalar<uint64_t>(list_, index); }

  ascsim::Operand list_;
  uint64_t firstPointer_ = 0;
  uint64_t wordsPerTensor_ = 0;
  uint32_t size_ = 0;
};

}  // namespace AscendC
