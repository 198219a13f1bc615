// The Ascend C API, as kernels include it.
#pragma once

#include "ascendc/allocator.h"
#include "ascendc/atomic.h"
#include "ascendc/cache.h"
#include "ascendc/constants.h"
#include "ascendc/copy_intrinsics.h"
#include "ascendc/cross_core.h"
#include "ascendc/cube/cube.h"
#include "ascendc/data_copy.h"
#include "ascendc/debug.h"
#include "ascendc/layout.h"
#include "ascendc/library/library.h"
#include "ascendc/list_tensor.h"
#include "ascendc/pipe.h"
#include "ascendc/scalar.h"
#include "ascendc/scalar_intrinsics.h"
#include "ascendc/shaped_copy.h"
#include "ascendc/software_sync.h"
#include "ascendc/std.h"
#include "ascendc/super_kernel.h"
#include "ascendc/sync.h"
#include "ascendc/system.h"
#include "ascendc/tensor.h"
#include "ascendc/type_codes.h"
#include "ascendc/unsupported.h"
#include "ascendc/vector/intrinsics.h"
#include "ascendc/vector/vector.h"
#include "ascendc/workspace.h"

#if ASCSIM_ARCH == 3510
#include "ascendc/reg/reg.h"
#endif
#ifdef ASCSIM_SIMT
#include "ascendc/simt/simt.h"
#endif
