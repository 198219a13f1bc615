#include "sim/check/never_written.h"

#include <fmt/core.h>

#include "isa/vector/compare.h"

namespace ascsim {
namespace {

// 0x7FFF over and over is a NaN in every float format, and a large integer.
std::byte Garbage(Address offset, std::byte real) {
  const std::byte pattern{static_cast<uint8_t>(0xFF ^ static_cast<uint8_t>(offset) << 7)};
  return pattern == real ? std::byte{0x3C} : pattern;
}

}  // namespace

NeverWrittenCheck::NeverWrittenCheck(Environment& environment, Shadows& shadows)
    : environment_(environment), shadows_(shadows) {
  twin_.isTwin = true;
  twin_.arch = environment.spec.arch;
  for (unsigned space = 0; space < kLocalSpaceCount; ++space) {
    twinMemories_[space] = std::make_unique<TwinMemory>(environment.spec.capacity[space]);
    twin_.bases[space] = twinMemories_[space]->bytes.Data();
  }
}

void NeverWrittenCheck::Begin(const Execution& execution) {
  execution_ = &execution;
  writes_.clear();
  taint_ = {};
  const Work& work = execution.plan.work;
  writesGm_ = work.category == Category::Dma && work.to == Space::Gm;
  if (!writesGm_) {
    ++instructions_;
    const LocalMemory& registers = *execution.core.memories[Index(Space::Registers)];
    std::memcpy(twin_.bases[Index(Space::Registers)], registers.bytes.Data(), registers.size);
  }
  for (const Access& access : execution.plan.accesses) Observe(access);
}

void NeverWrittenCheck::Observe(const Access& access) {
  if (!IsTracked(access)) return;
  const Core& core = execution_->core;
  if (access.Reads() && taint_.count == 0 && !IsWritten(core, access)) {
    taint_ = Trace(core, access, PlaceOr(access.place, execution_->place));
  }
  if (access.Writes()) writes_.push_back(access);
  if (!writesGm_) CopyToTwin(access);
}

void NeverWrittenCheck::End() {
  const Core& core = execution_->core;
  for (const Access& access : writes_) MarkWritten(core, access);
  if (taint_.count == 0) return;
  if (writesGm_) return Report(core, taint_, execution_->place, Reader::CopyToGm);

  execution_->family.execute(execution_->instruction, twin_);
  twin_.problems.clear();
  for (const Access& access : writes_) {
    CompareWithTwin(access);
    origins_[PlaceOr(access.place, execution_->place)] = taint_.origin;
  }
}

bool NeverWrittenCheck::Twin::Touch(const Access& access) {
  if (access.Where() == Space::Gm) return false;
  const LocalMemory* memory = check_.execution_->core.memories[Index(access.Where())];
  const Interval extent{LocalAddress(access.Where(), 0),
                        LocalAddress(access.Where(), memory != nullptr ? memory->size : 0)};
  if (!extent.Contains(access.footprint.Hull())) return false;
  if (IsTracked(access)) check_.CopyToTwin(access);
  return true;
}

// Bytes are copied once, before the real run can change them. Their neighbours come along, which does no harm.
void NeverWrittenCheck::CopyToTwin(const Access& access) {
  uint64_t* const copiedFor = twinMemories_[Index(access.Where())]->copiedFor.Data();
  access.footprint.ForEachRun([&](Interval run) {
    const Interval offsets = OffsetsOf(run);
    for (Address unit = offsets.begin / kCopyUnit; unit * kCopyUnit < offsets.end; ++unit) {
      const Address first = unit;
      while (unit * kCopyUnit < offsets.end && copiedFor[unit] != instructions_) copiedFor[unit++] = instructions_;
      if (unit != first) CopyToTwin(access.Where(), {first * kCopyUnit, unit * kCopyUnit});
    }
  });
}

void NeverWrittenCheck::CopyToTwin(Space space, Interval offsets) {
  const LocalMemory& memory = *execution_->core.memories[Index(space)];
  const std::byte* __restrict real = memory.bytes.Data();
  std::byte* __restrict twin = twin_.bases[Index(space)];
  offsets.end = std::min<Address>(offsets.end, memory.size);
  std::memcpy(twin + offsets.begin, real + offsets.begin, offsets.Size());
  const ByteSet& written = shadows_.Of(execution_->core, space).written;
  if (written.HasAll(offsets)) return;
  written.ForEachGap(offsets, [=, this](Interval gap) {
    for (Address offset = gap.begin; offset < gap.end; ++offset) twin[offset] = Garbage(offset, real[offset]);
    if (&execution_->family != &VectorSelect::kFamily) return;
    for (Address offset = gap.begin; offset < gap.end; ++offset) {
      const auto mask = maskBytes_.find(real + offset);
      if (mask != maskBytes_.end() && mask->second.real == real[offset]) twin[offset] = mask->second.twin;
    }
  });
}

void NeverWrittenCheck::CompareWithTwin(const Access& access) {
  const Core& core = execution_->core;
  const std::byte* real = core.memories[Index(access.Where())]->bytes.Data();
  const std::byte* twin = twin_.bases[Index(access.Where())];
  ByteSet& written = shadows_.Of(core, access.Where()).written;
  access.footprint.ForEachRun([&](Interval run) {
    const Interval offsets = OffsetsOf(run);
    for (Address begin = offsets.begin; begin < offsets.end; begin += kBlockBytes) {
      const Address end = std::min(begin + kBlockBytes, offsets.end);
      if (std::memcmp(real + begin, twin + begin, end - begin) == 0) continue;
      for (Address offset = begin; offset < end; ++offset) {
        if (real[offset] == twin[offset]) continue;
        written.Remove(offset);
        if (&execution_->family == &VectorCompare::kFamily) maskBytes_[real + offset] = {real[offset], twin[offset]};
      }
    }
  });
}

NeverWrittenCheck::Taint NeverWrittenCheck::Trace(const Core& core, const Access& access, PlaceId place) {
  LocalShadow& shadow = shadows_.Of(core, access.Where());
  const Address base = LocalAddress(access.Where(), 0);
  Taint taint;
  access.footprint.ForEachRun([&](Interval run) {
    shadow.written.ForEachGap(OffsetsOf(run), [&](Interval gap) {
      taint.bytes = taint.bytes.Unite({base + gap.begin, base + gap.end});
      taint.count += gap.Size();
    });
  });
  taint.origin = {place, taint.bytes};
  shadow.history.ForEach(OffsetsOf({taint.bytes.begin, taint.bytes.begin + 1}), [&](const Record& record, Interval) {
    const auto passedOn = origins_.find(record.place);
    if (record.Writes() && passedOn != origins_.end()) taint.origin = passedOn->second;
  });
  return taint;
}

void NeverWrittenCheck::ReportScalarLoad(const Core& core, const Access& access, PlaceId place) {
  Report(core, Trace(core, access, place), place, Reader::Scalar);
}

void NeverWrittenCheck::ReportThreadLoad(const Core& core, const Access& access) {
  Report(core, Trace(core, access, access.place), access.place, Reader::Threads);
}

void NeverWrittenCheck::Report(const Core& core, const Taint& taint, PlaceId place, Reader reader) {
  constexpr const char* kFates[] = {"reach GM", "are read by the scalar unit", "are read by SIMT threads"};
  const bool reachesGm = reader == Reader::CopyToGm;
  const Severity severity = reader == Reader::Scalar ? Severity::Error : Severity::Warning;
  environment_.findings.Add({FindingKind::Uninitialized, severity, place, taint.origin.place}, [&](Finding& finding) {
    const bool computed = taint.origin.place != place;
    finding.message =
        fmt::format("{} B of {} {} {}", taint.count, shadows_.Name(taint.bytes),
                    computed ? "come from never-written data, and" : "were never written, and", kFates[Index(reader)]);
    finding.fix = "write these bytes first (Duplicate, or a padded copy), or check the offset, row pitch and length";
    finding.locations = {{place, reachesGm ? "copied to GM here" : "read here"}};
    if (computed) {
      finding.locations.push_back({taint.origin.place, fmt::format("this read {}, where nothing had written",
                                                                   shadows_.Name(taint.origin.bytes))});
    }
    shadows_.PointAtBuffer(core, taint.origin.bytes.begin, finding);
  });
}

}  // namespace ascsim
