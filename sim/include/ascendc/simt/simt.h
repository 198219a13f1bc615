// The SIMT API. Each of the vendor's simt_api headers leads here.
#pragma once

#include "ascendc/simt/math/math.h"
#include "ascendc/simt/memory.h"
#include "ascendc/simt/older_names.h"
#include "ascendc/simt/warp.h"

[[noreturn]] inline void __trap() { AscendC::Trap(); }
