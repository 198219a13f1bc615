// Fixes are written with the calls of the C++ API. Code in the C API gets them in its own.
#pragma once

#include "isa/finding_log.h"

namespace ascsim {

// Changes nothing unless the user calls the C API at one of the finding's places.
void WordFixForCApi(const Places& places, Finding& finding);

}  // namespace ascsim
