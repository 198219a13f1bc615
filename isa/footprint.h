// The exact bytes that an instruction touches.
#pragma once

#include <algorithm>
#include <cstdint>

#include "isa/hardware.h"
#include "isa/site.h"

namespace ascsim {

struct Repeat {
  uint32_t count = 1;
  int64_t stride = 0;  // In bytes, start to start.
};

// A run of bytes, repeated along up to three dimensions, innermost first. Irregular patterns take several shapes.
struct Shape {
  uint64_t bytes = 0;
  Repeat inner = {};
  Repeat middle = {};
  Repeat outer = {};

  bool IsEmpty() const { return bytes == 0 || inner.count == 0 || middle.count == 0 || outer.count == 0; }
  bool IsOneRun() const { return inner.count == 1 && middle.count == 1 && outer.count == 1; }
  uint64_t Runs() const { return uint64_t{inner.count} * middle.count * outer.count; }
  uint64_t TotalBytes() const { return bytes * Runs(); }

  // The same bytes in as few runs as the strides allow.
  Shape Coalesced() const;
  uint64_t FewestRuns() const { return IsEmpty() ? 0 : Coalesced().Runs(); }
};

struct Interval {
  Address begin = 0;
  Address end = 0;

  uint64_t Size() const { return end - begin; }
  bool IsEmpty() const { return begin >= end; }
  bool Overlaps(Interval other) const { return begin < other.end && other.begin < end; }
  bool Contains(Interval other) const { return begin <= other.begin && other.end <= end; }
  Interval Intersect(Interval other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  Interval Unite(Interval other) const {
    return IsEmpty() ? other : Interval{std::min(begin, other.begin), std::max(end, other.end)};
  }
};

struct Footprint {
  Address address = 0;
  Shape shape;

  Interval FirstRun() const { return {address, address + shape.bytes}; }
  Interval Hull() const {
    Interval hull = FirstRun();
    if (shape.IsOneRun()) [[likely]]
      return hull;
    for (const Repeat& repeat : {shape.inner, shape.middle, shape.outer}) {
      const int64_t reach = repeat.stride * (int64_t{repeat.count} - 1);
      (reach < 0 ? hull.begin : hull.end) += static_cast<Address>(reach);
    }
    return hull;
  }

  template <class Visit>
  [[gnu::always_inline]] void ForEachRun(Visit visit) const {
    if (shape.IsOneRun()) [[likely]]
      return visit(FirstRun());
    ForEachOfManyRuns(visit);
  }

  template <class Visit>
  [[gnu::noinline]] void ForEachOfManyRuns(Visit visit) const {
    for (int64_t k = 0; k < shape.outer.count; ++k) {
      for (int64_t j = 0; j < shape.middle.count; ++j) {
        Address run = address + static_cast<Address>(k * shape.outer.stride + j * shape.middle.stride);
        for (uint32_t i = 0; i < shape.inner.count; ++i, run += static_cast<Address>(shape.inner.stride)) {
          visit(Interval{run, run + shape.bytes});
        }
      }
    }
  }

  bool Overlaps(const Footprint& other) const;
};

enum class AccessMode : uint8_t {
  Read,
  Write,
  Update,  // Reads the bytes, then writes them.
  Atomic,  // An update that does not race with other atomic ones.
};

struct Access {
  Footprint footprint;
  Address limit;     // The end of the tensor that the access goes through.
  const char* role;  // The parameter's name, for messages: "dst", "src0".
  AccessMode mode;
  PlaceId place = 0;  // The line inside a vector function; 0 stands for the instruction's own.

  Space Where() const { return SpaceOf(footprint.address); }
  bool Reads() const { return mode != AccessMode::Write; }
  bool Writes() const { return mode != AccessMode::Read; }
};

}  // namespace ascsim
