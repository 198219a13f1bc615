// LocalTensor and GlobalTensor: typed views of device memory. Members that end in an underscore and are public are so
// in the vendor's classes too, and kernels use them.
#pragma once

#include <cstdint>

#include "ascendc/element.h"
#include "ascendc/position.h"
#include "ascendc/shape_info.h"
#include "ascsim/buffers.h"
#include "ascsim/runtime.h"

namespace ascsim {

// The shape or trait that a tensor carries besides its address.
template <class T, bool kIsTrait = ElementOf<T>::kIsTrait>
class TensorDescription {
 public:
  void SetShapeInfo(const AscendC::ShapeInfo& shape) { shape_ = rt::InternShape(shape); }
  AscendC::ShapeInfo GetShapeInfo() const { return shape_ ? *shape_ : AscendC::ShapeInfo(); }

 private:
  const AscendC::ShapeInfo* shape_ = nullptr;
};

template <class Trait>
class TensorDescription<Trait, true> {
 public:
  void SetTensorTrait(const Trait& trait) { trait_ = trait; }
  Trait& GetTensorTrait() { return trait_; }
  const Trait& GetTensorTrait() const { return trait_; }
  decltype(auto) GetLayout() const { return trait_.GetLayout(); }
  decltype(auto) GetShape() const { return trait_.GetShape(); }
  decltype(auto) GetStride() const { return trait_.GetStride(); }

 private:
  Trait trait_ = {};
};

template <class T>
T LoadScalar(Operand tensor, uint64_t index, ScalarMode mode = ScalarMode::Load) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), rt::ScalarAccess(tensor + BytesOfElements<T>(index), sizeof(T), mode),
                   sizeof(T));
  if constexpr (kIsHalfByte<T>) return FromWord<T>(ToWord(value) >> index % 2 * 4 & 0xF);
  return value;
}

template <class T>
void StoreScalar(Operand tensor, uint64_t index, T value, ScalarMode mode = ScalarMode::Store) {
  void* memory = rt::ScalarAccess(tensor + BytesOfElements<T>(index), sizeof(T), mode);
  if constexpr (kIsHalfByte<T>) {
    auto& byte = *static_cast<uint8_t*>(memory);
    const unsigned shift = index % 2 * 4;
    byte = static_cast<uint8_t>((byte & 0xF0 >> shift) | (ToWord(value) & 0xF) << shift);
  } else {
    __builtin_memcpy(memory, &value, sizeof(T));
  }
}

// What `a + b` on tensors gives: a call that waits for its destination.
template <class Compute>
struct TensorExpression {
  Compute computeInto;
};

}  // namespace ascsim

namespace AscendC {

using TBufHandle = uint8_t*;
using TTagType = int32_t;

struct TBuffAddr {
  uint32_t dataLen = 0;  // In bytes.
  uint32_t bufferAddr = 0;
  TBufHandle bufferHandle = nullptr;
  uint8_t logicPos = 0;
  uint32_t bufferEnd = ~uint32_t{0};  // Of the buffer that the tensor was cut from. Accesses are checked against it.
};

template <class T>
class LocalTensor : public ascsim::TensorDescription<T> {
 public:
  using PrimType = PrimT<T>;

  LocalTensor() = default;
  explicit LocalTensor(const TBuffAddr& address) : address_(address) {}
  LocalTensor(TPosition position, uint32_t offset, uint32_t elements) { Place(position, offset, elements); }
  // Only with a trait, or any number would convert to a tensor.
  template <class Trait = T, class = decltype(Trait::tPos)>
  LocalTensor(uint32_t offset) {
    Place(T::tPos, offset, this->GetLayout().GetSize());
  }
  template <class Layout>
  LocalTensor(uint32_t offset, const Layout& layout) {
    this->GetTensorTrait().SetLayout(layout);
    Place(T::tPos, offset, layout.GetSize());
  }

  ascsim::Operand AsOperand() const {
    const ascsim::Address base = ascsim::LocalAddress(ascsim::SpaceOf(static_cast<TPosition>(address_.logicPos)), 0);
    return {base + address_.bufferAddr, base + address_.bufferEnd};
  }
  uint64_t GetPhyAddr() const { return AsOperand().address; }
  uint64_t GetPhyAddr(uint32_t index) const { return (*this)[index].GetPhyAddr(); }
  int32_t GetPosition() const { return address_.logicPos; }

  PrimType GetValue(uint32_t index) const {
    return IsOfOtherCore() ? PrimType{} : ascsim::LoadScalar<PrimType>(AsOperand(), index);
  }
  template <class Value>
  void SetValue(uint32_t index, Value value) const {
    if (!IsOfOtherCore()) ascsim::StoreScalar(AsOperand(), index, static_cast<PrimType>(value));
  }
  PrimType& operator()(uint32_t index) const { return *reinterpret_cast<PrimType*>(GetPhyAddr(index)); }

  LocalTensor operator[](uint32_t index) const {
    const auto bytes = static_cast<uint32_t>(ascsim::BytesOfElements<T>(index));
    LocalTensor rest = *this;
    rest.address_.bufferAddr += bytes;
    rest.address_.dataLen -= bytes;
    return rest;
  }
  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(address_);
  }

  uint32_t GetSize() const { return static_cast<uint32_t>(ascsim::ElementsInBytes<T>(address_.dataLen)); }
  void SetSize(uint32_t elements) { address_.dataLen = static_cast<uint32_t>(ascsim::BytesOfElements<T>(elements)); }
  uint32_t GetLength() const { return address_.dataLen; }
  void SetBufferLen(uint32_t bytes) { address_.dataLen = bytes; }

  void SetAddr(const TBuffAddr& address) { address_ = address; }
  template <class U>
  void SetAddrWithOffset(const LocalTensor<U>& source, uint32_t index) {
    address_ = source[index].address_;
  }
  void InitBuffer(uint32_t offset, uint32_t elements) {
    address_ = {0, offset, nullptr, address_.logicPos};
    SetSize(elements);
  }
  TBufHandle GetBufferHandle() const { return address_.bufferHandle; }
  void SetUserTag(TTagType tag) { ascsim::rt::UserTag(address_.bufferHandle) = tag; }
  TTagType GetUserTag() const { return ascsim::rt::UserTag(address_.bufferHandle); }

  // Defined in debug.h.
  void Print(uint32_t count) const;
  void Print() const { Print(GetSize()); }
  int32_t ToFile(const char* path) const;
  template <class String>
  auto ToFile(const String& path) const -> decltype(path.c_str(), int32_t()) {
    return ToFile(path.c_str());
  }

  template <class Compute>
  void operator=(const ascsim::TensorExpression<Compute>& expression) {
    expression.computeInto(*this);
  }

  TBuffAddr address_;

 private:
  // A cube core skips the vector code's accesses to UB.
  bool IsOfOtherCore() const {
    if ASCEND_IS_AIC {
      return GetPhyType(static_cast<TPosition>(address_.logicPos)) == Hardware::UB;
    }
    return false;
  }

  void Place(TPosition position, uint32_t offset, uint32_t elements) {
    address_ = {0, offset, nullptr, static_cast<uint8_t>(position)};
    SetSize(elements);
    // A size of 0 is how kernels say that they want only an address.
    if (elements == 0) return;
    address_.bufferEnd = static_cast<uint32_t>(ascsim::RoundUp(offset + address_.dataLen, ascsim::kBlockBytes));
    ascsim::rt::PlaceTensor(GetPhyAddr(), address_.dataLen);
  }
};

enum class CacheMode : uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

template <class T>
class GlobalTensor : public ascsim::TensorDescription<T> {
 public:
  using PrimType = PrimT<T>;

  void SetGlobalBuffer(PrimType* buffer, uint64_t elements = 0) {
    address_ = buffer;
    bufferSize_ = elements;
    const ascsim::Address begin = AsOperand().address;
    declared_ = {begin, elements == 0 ? ascsim::Operand::kUnbounded : begin + ascsim::BytesOfElements<T>(elements)};
  }

  ascsim::Operand AsOperand() const {
    const auto address = reinterpret_cast<ascsim::Address>(address_);
    // The declared end says nothing once the kernel has pointed address_ elsewhere.
    return {address, address == declared_.address ? declared_.limit : ascsim::Operand::kUnbounded};
  }
  const PrimType* GetPhyAddr() const { return address_; }
  PrimType* GetPhyAddr(uint64_t index) const {
    return reinterpret_cast<PrimType*>(AsOperand().address + OffsetOf(index));
  }
  uint64_t GetSize() const { return bufferSize_; }

  PrimType GetValue(uint64_t index) const { return ascsim::LoadScalar<PrimType>(AsOperand(), index); }
  void SetValue(uint64_t index, PrimType value) const { ascsim::StoreScalar(AsOperand(), index, value); }
  PrimType& operator()(uint64_t index) const { return *GetPhyAddr(index); }

  GlobalTensor operator[](uint64_t index) const {
    GlobalTensor rest = *this;
    rest.address_ = GetPhyAddr(index);
    rest.bufferSize_ = index < bufferSize_ ? bufferSize_ - index : 0;
    rest.declared_ = AsOperand() + OffsetOf(index);
    return rest;
  }
  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> other;
    other.address_ = reinterpret_cast<PrimT<U>*>(address_);
    other.bufferSize_ = ascsim::ElementsInBytes<U>(ascsim::BytesOfElements<T>(bufferSize_));
    other.cacheMode_ = cacheMode_;
    other.declared_ = declared_;
    return other;
  }

  // The vendor reserves `kDirection`: the hint holds for reads and writes alike.
  template <CacheRwMode kDirection = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    cacheMode_ = mode;
  }
  bool BypassesL2() const { return cacheMode_ == CacheMode::CACHE_MODE_DISABLE; }

  PrimType* address_ = nullptr;
  uint64_t bufferSize_ = 0;
  CacheMode cacheMode_ = CacheMode::CACHE_MODE_NORMAL;

 private:
  template <class>
  friend class GlobalTensor;

  static int64_t OffsetOf(uint64_t index) {
    return ascsim::kIsHalfByte<PrimType> ? static_cast<int64_t>(index) / 2 : ascsim::BytesOfElements<T>(index);
  }

  ascsim::Operand declared_;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
Operand OperandOf(const AscendC::LocalTensor<T>& tensor) {
  return tensor.AsOperand();
}

template <class T>
Operand OperandOf(const AscendC::GlobalTensor<T>& tensor) {
  return tensor.AsOperand();
}

}  // namespace ascsim
