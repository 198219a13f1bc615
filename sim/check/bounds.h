// Checks accesses against their memory, their GM allocation and their tensor.
#pragma once

#include "sim/check/shadow.h"

namespace ascsim {

class BoundsCheck {
 public:
  BoundsCheck(Environment& environment, const GlobalMemory& gm, Shadows& shadows)
      : environment_(environment), gm_(gm), shadows_(shadows) {}

  // Reports what is wrong. False if there is no memory behind the access, so that it must not be made.
  [[gnu::always_inline]] bool Admits(const Core& core, const Access& access, PlaceId place) {
    const Interval hull = access.footprint.Hull();
    if (hull.end <= access.limit && Extent(core, access.footprint.address).Contains(hull) && !hull.IsEmpty() &&
        !ReachesReservedUb(hull)) [[likely]] {
      return true;
    }
    return Examine(core, access, PlaceOr(access.place, place));
  }

  // For a core that has a UB: whether the run lies in the usable part, and ends within its tensor.
  [[gnu::always_inline]] bool IsInUb(Interval run, Address limit) const {
    constexpr Address kUb = LocalAddress(Space::Ub, 0);
    return run.begin >= kUb && run.begin < run.end && run.end <= limit && run.end <= usableUbEnd_;
  }

  // Whether there is memory behind these bytes, padding included.
  bool Exists(const Core& core, Interval bytes);
  void BeginLaunch(uint32_t usableUbBytes) {
    lastAllocation_ = {};
    usableUbBytes_ = usableUbBytes;
    usableUbEnd_ = LocalAddress(Space::Ub, usableUbBytes);
  }

  // The memory or the allocation that holds the address.
  Interval Extent(const Core& core, Address address) {
    const Space space = SpaceOf(address);
    if (space == Space::Gm)
      return lastAllocation_.Contains({address, address + 1}) ? lastAllocation_ : FindAllocation(address);
    const LocalMemory* memory = core.memories[Index(space)];
    return {LocalAddress(space, 0), LocalAddress(space, memory != nullptr ? memory->size : 0)};
  }

 private:
  bool ReachesReservedUb(Interval bytes) const {
    return SpaceOf(bytes.begin) <= Space::SecondUb && OffsetOf(bytes.end) > usableUbBytes_;
  }
  Interval FindAllocation(Address address);
  bool Examine(const Core& core, const Access& access, PlaceId place);
  bool ExamineLocal(const Core& core, const Access& access, PlaceId place);
  void WarnOfReservedUb(const Access& access, PlaceId place);
  bool ExamineGm(const Access& access, PlaceId place);
  template <class Explain>
  void Report(const Access& access, PlaceId place, Severity severity, Explain explain);

  Environment& environment_;
  const GlobalMemory& gm_;
  Shadows& shadows_;
  uint32_t usableUbBytes_ = 0;
  Address usableUbEnd_ = 0;
  Interval lastAllocation_;
};

}  // namespace ascsim
