// Every rearrangement of lanes. Each is written once, for bytes; its other uses are derived from that.
#pragma once

#include "isa/reg/bits.h"

namespace ascsim::reg {

// `result` is neither of the sources.
void ShuffleBytes(Form form, Register& result, const Register& a, const Register& b);

// Moves bits as ShuffleBytes moves bytes.
Bits ShuffleBits(Form form, const Bits& a, const Bits& b);

// The bytes of a and of b that end up in these bytes of the result.
std::array<Bits, 2> SourcesOf(Form form, const Bits& result);

}  // namespace ascsim::reg
