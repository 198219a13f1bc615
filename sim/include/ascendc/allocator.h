// LocalMemAllocator: tensors side by side in one memory, with no synchronisation.
#pragma once

#include <cstdint>

#include "ascendc/tensor.h"

namespace AscendC {

template <Hardware kMemory = Hardware::UB>
class LocalMemAllocator {
  static_assert(kMemory != Hardware::GM && kMemory != Hardware::MAX, "LocalMemAllocator needs a local memory");

 public:
  uint32_t GetCurAddr() const { return next_; }

  template <TPosition kPosition, class T>
  LocalTensor<T> Alloc(uint32_t elements) {
    static_assert(GetPhyType(kPosition) == kMemory, "this position is not in the allocator's memory");
    return Advance(LocalTensor<T>(kPosition, next_, elements));
  }
  template <TPosition kPosition, class T, uint32_t kElements>
  LocalTensor<T> Alloc() {
    return Alloc<kPosition, T>(kElements);
  }
  template <class T>
  LocalTensor<T> Alloc(uint32_t elements) {
    return Alloc<DefaultPosition(), T>(elements);
  }
  template <class T, uint32_t kElements>
  LocalTensor<T> Alloc() {
    return Alloc<T>(kElements);
  }
  template <class Trait>
  LocalTensor<Trait> Alloc() {
    return Advance(LocalTensor<Trait>(next_));
  }
  template <class Trait, class Layout, class = decltype(&Layout::GetSize)>
  LocalTensor<Trait> Alloc(const Layout& layout) {
    return Advance(LocalTensor<Trait>(next_, layout));
  }

 private:
  static constexpr TPosition DefaultPosition() {
    constexpr TPosition kPositions[] = {TPosition::GM, TPosition::VECCALC, TPosition::A1, TPosition::A2,
                                        TPosition::B2, TPosition::CO1,     TPosition::C2, TPosition::C2PIPE2GM};
    return kPositions[ascsim::Index(kMemory)];
  }

  template <class T>
  LocalTensor<T> Advance(LocalTensor<T> tensor) {
    next_ += static_cast<uint32_t>(ascsim::RoundUp(tensor.GetLength(), ascsim::kBlockBytes));
    ascsim::rt::RequireRoom(ascsim::SpaceOf(kMemory), tensor.address_.bufferAddr, next_);
    return tensor;
  }

  uint32_t next_ = ascsim::ThisCore().resources.arrayBytes[ascsim::Index(ascsim::SpaceOf(DefaultPosition()))];
};

}  // namespace AscendC
