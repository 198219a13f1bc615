#include "sim/check/shadow.h"

#include <fmt/core.h>

namespace ascsim {

LocalShadow& Shadows::Create(const LocalMemory& memory) {
  return *(shadows_[memory.index] = std::make_unique<LocalShadow>(memory.size));
}

void Shadows::Clear(const Core& core) {
  for (const LocalMemory* memory : core.memories) {
    if (memory == nullptr || shadows_[memory->index] == nullptr) continue;
    LocalShadow& shadow = *shadows_[memory->index];
    shadow.history.Clear();
    shadow.written.Clear();
    shadow.buffers.clear();
  }
}

const Buffer* Shadows::BufferAt(const Core& core, Address address) {
  const Space space = SpaceOf(address);
  if (space == Space::Gm || core.memories[Index(space)] == nullptr) return nullptr;
  const std::map<Address, Buffer>& buffers = Of(core, space).buffers;
  const auto above = buffers.upper_bound(OffsetOf(address));
  if (above == buffers.begin()) return nullptr;
  const Buffer& buffer = std::prev(above)->second;
  return OffsetOf(address) < buffer.offsets.end ? &buffer : nullptr;
}

bool Shadows::HasBufferIn(const Core& core, Interval bytes) {
  const std::map<Address, Buffer>& buffers = Of(core, SpaceOf(bytes.begin)).buffers;
  const auto next = buffers.lower_bound(OffsetOf(bytes.begin));
  return next != buffers.end() && next->first < OffsetsOf(bytes).end;
}

std::string Shadows::Name(Interval bytes) const {
  const Space space = SpaceOf(bytes.begin);
  if (space != Space::Gm) {
    return fmt::format("{} bytes {}..{}", NameOf(space), OffsetsOf(bytes).begin, OffsetsOf(bytes).end);
  }
  const GlobalMemory::Allocation* allocation = gm_.Find(bytes.begin);
  if (allocation == nullptr) return fmt::format("{} B at {:#x}", bytes.Size(), bytes.begin);
  const Address base = allocation->bytes.begin;
  return fmt::format("bytes {}..{} of GM allocation {}", bytes.begin - base, bytes.end - base, allocation->number);
}

void Shadows::PointAtBuffer(const Core& core, Address address, Finding& finding) {
  const Buffer* buffer = BufferAt(core, address);
  if (buffer == nullptr) return;
  finding.locations.push_back({buffer->place,
                               fmt::format("{}, {} bytes {}..{}", buffer->label, NameOf(SpaceOf(address)),
                                           buffer->offsets.begin, buffer->offsets.end),
                               /*declaresBuffer=*/true});
}

}  // namespace ascsim
