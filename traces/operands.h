// An instruction's operands in words, for the trace and the page.
#pragma once

#include <string>

#include "isa/events.h"

namespace ascsim {

// "UB+0x40, 8 x 32 B"
std::string DescribeAccess(const Access& access);
// "MTE2_V id 0", or "" if the instruction is not a flag.
std::string DescribeFlag(const InstructionEvent& event);

}  // namespace ascsim
