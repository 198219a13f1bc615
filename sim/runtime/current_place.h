#pragma once

#include "isa/site.h"

namespace ascsim {

// Where the running kernel made its current call into ascsim::rt.
PlaceId CurrentPlace();

}  // namespace ascsim
