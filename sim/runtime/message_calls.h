// The flags of models/message_flags.h, for the library's own use.
#pragma once

#include "isa/hardware.h"

namespace ascsim {

void SetMessageFlag(Pipe pipe, unsigned id);
void AwaitMessageFlag(unsigned id);

}  // namespace ascsim
