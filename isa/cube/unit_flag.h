#pragma once

#include "isa/plan.h"

namespace ascsim::cube {

inline void SetUnitFlag(Plan& plan, uint8_t value) {
  if (value == 0) return;
  if (plan.arch == Arch::V2002) return plan.Unsupported("the 310P has no unitFlag");
  if (value != Index(UnitFlag::Keep) && value != Index(UnitFlag::Flip)) {
    return plan.Report(FindingKind::BadParameter, "unitFlag is {}, but must be 0, 2 or 3", value);
  }
  plan.unitFlag = static_cast<UnitFlag>(value);
}

}  // namespace ascsim::cube
