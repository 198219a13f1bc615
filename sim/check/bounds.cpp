#include "sim/check/bounds.h"

#include <fmt/core.h>

#include "sim/check/reserve.h"

namespace ascsim {
namespace {

std::string DescribeShape(const Shape& shape) {
  std::string text = fmt::format("{} B", shape.bytes);
  for (const Repeat& repeat : {shape.inner, shape.middle, shape.outer}) {
    if (repeat.count > 1) text += fmt::format(", {} times {} B apart", repeat.count, repeat.stride);
  }
  return text;
}

}  // namespace

Interval BoundsCheck::FindAllocation(Address address) {
  const GlobalMemory::Allocation* allocation = gm_.Find(address);
  return lastAllocation_ = allocation != nullptr ? allocation->bytes : Interval{};
}

bool BoundsCheck::Exists(const Core& core, Interval bytes) {
  if (bytes.end < bytes.begin) return false;
  if (SpaceOf(bytes.begin) != Space::Gm) return Extent(core, bytes.begin).Contains(bytes);
  const GlobalMemory::Allocation* allocation = gm_.Find(bytes.begin);
  return allocation != nullptr && bytes.end <= allocation->paddedEnd;
}

template <class Explain>
void BoundsCheck::Report(const Access& access, PlaceId place, Severity severity, Explain explain) {
  const uint16_t variant = access.Writes() ? 1 : 0;
  environment_.findings.Add({FindingKind::OutOfBounds, severity, place, 0, variant}, [&](Finding& finding) {
    const char* verb = access.Writes() ? "write" : "read";
    finding.message = fmt::format("the {} of {} ", verb, access.role);
    finding.fix = "check the offset, count and strides of this access against the size of its buffer";
    finding.locations = {{place, fmt::format("{}s {}", verb, DescribeShape(access.footprint.shape))}};
    explain(finding);
  });
}

bool BoundsCheck::Examine(const Core& core, const Access& access, PlaceId place) {
  return access.Where() == Space::Gm ? ExamineGm(access, place) : ExamineLocal(core, access, place);
}

// Working kernels use these bytes, and get away with it while nothing else does.
void BoundsCheck::WarnOfReservedUb(const Access& access, PlaceId place) {
  Report(access, place, Severity::Warning, [&](Finding& finding) {
    finding.message += fmt::format("covers {}, but UB from {} B on is reserved for register spills and some API calls",
                                   shadows_.Name(access.footprint.Hull()), usableUbBytes_);
    finding.fix = "use smaller tiles or fewer buffers";
  });
}

bool BoundsCheck::ExamineLocal(const Core& core, const Access& access, PlaceId place) {
  const Interval hull = access.footprint.Hull();
  const Interval memory = Extent(core, access.footprint.address);
  const char* space = NameOf(access.Where());
  const bool exists = memory.Contains(hull) && !hull.IsEmpty();
  // Tensors take whole blocks.
  if (exists && hull.end <= RoundUp(std::min(access.limit, hull.end), kBlockBytes)) {
    if (ReachesReservedUb(hull) && access.limit != kReserveLimit) WarnOfReservedUb(access, place);
    return true;
  }

  // The cube moves whole fractals, and working kernels size their static tensors without that padding.
  const bool harmless =
      exists && access.Where() > Space::SecondUb && !shadows_.HasBufferIn(core, {access.limit, hull.end});
  Report(access, place, harmless ? Severity::Warning : Severity::Error, [&](Finding& finding) {
    if (memory.IsEmpty()) {
      finding.message += fmt::format("is in {}, which {} cannot reach", space, core.Name());
      finding.fix = "run this code on the other kind of core (ASCEND_IS_AIC, ASCEND_IS_AIV)";
    } else if (hull.begin < memory.begin) {
      finding.message += fmt::format("starts {} B before {}", memory.begin - hull.begin, space);
    } else if (!exists) {
      finding.message += fmt::format("covers {} and so ends {} B past the {} B of {}", shadows_.Name(hull),
                                     hull.end - memory.end, memory.Size(), space);
    } else {
      finding.message +=
          fmt::format("covers {} and so ends {} B past its tensor", shadows_.Name(hull), hull.end - access.limit);
    }
    const Address inside = std::min(access.footprint.address, access.limit - 1);
    shadows_.PointAtBuffer(core, inside, finding);
    if (exists && shadows_.BufferAt(core, hull.end - 1) != shadows_.BufferAt(core, inside)) {
      shadows_.PointAtBuffer(core, hull.end - 1, finding);
    }
  });
  return exists;
}

bool BoundsCheck::ExamineGm(const Access& access, PlaceId place) {
  // One copy may stride from one allocation into another, so each run answers for itself.
  Interval stray;
  bool exists = true;
  access.footprint.ForEachRun([&](Interval run) {
    const GlobalMemory::Allocation* allocation = gm_.Find(run.begin);
    if (!exists || (allocation != nullptr && allocation->bytes.Contains(run) && !run.IsEmpty())) return;
    exists = allocation != nullptr && run.end <= allocation->paddedEnd && !run.IsEmpty();
    stray = run;
  });
  const Interval hull = access.footprint.Hull();
  if (stray.Size() == 0) {
    if (hull.end <= access.limit) return true;
    // The chip never sees the size given to SetGlobalBuffer, and working kernels get it wrong.
    Report(access, place, Severity::Warning, [&](Finding& finding) {
      finding.message += fmt::format("covers {} and so ends {} B past the size given to SetGlobalBuffer",
                                     shadows_.Name(hull), hull.end - access.limit);
    });
    return true;
  }

  // The device's allocator pads, so a read into the padding does no harm there.
  Report(access, place, exists && !access.Writes() ? Severity::Warning : Severity::Error, [&](Finding& finding) {
    const GlobalMemory::Allocation* home = gm_.FindBelow(access.footprint.address);
    const GlobalMemory::Allocation* above = gm_.Find(RoundUp(stray.begin, 2 << 20));
    if (above != nullptr && above->bytes.begin > stray.begin) {
      finding.message +=
          fmt::format("starts {} B before GM allocation {}", above->bytes.begin - stray.begin, above->number);
    } else if (home != nullptr && hull.begin - kGmBase < kWindowBytes) {
      finding.message += fmt::format("ends {} B past GM allocation {}, which has {} B", hull.end - home->bytes.end,
                                     home->number, home->bytes.Size());
      if (hull.begin >= home->paddedEnd) finding.message += ", or lies in memory that was freed";
    } else {
      finding.message += fmt::format("is at {:#x}, which is not in any live GM allocation", stray.begin);
      finding.fix = "pass the kernel memory from aclrtMalloc that has not been freed, and call SetGlobalBuffer first";
    }
  });
  // On the chip, a short overrun usually reads whatever comes next, and the rest of the data arrives.
  return exists || (!access.Writes() && !hull.IsEmpty() && gm_.MappedAround(hull.begin).Contains(hull));
}

}  // namespace ascsim
