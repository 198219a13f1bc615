// How the cores of a launch relate to each other.
#pragma once

#include <optional>

#include "isa/events.h"

namespace ascsim {

// The 3 of "AIV 3".
inline uint64_t NumberOf(const CoreInfo& core) { return std::stoul(core.name.substr(core.name.rfind(' ') + 1)); }

// Whose UB `core` means by `space`: a cube core reaches those of its vector cores.
inline std::optional<CoreId> OwnerOfUb(const std::vector<CoreInfo>& cores, CoreId core, Space space) {
  if (space != Space::Ub && space != Space::SecondUb) return std::nullopt;
  if (cores[core].kind != CoreKind::Cube) return core;
  unsigned skip = space == Space::Ub ? 0 : 1;
  for (size_t other = 0; other < cores.size(); ++other) {
    const bool isPartner = cores[other].kind == CoreKind::Vector && cores[other].group == cores[core].group;
    if (isPartner && skip-- == 0) return static_cast<CoreId>(other);
  }
  return std::nullopt;
}

}  // namespace ascsim
