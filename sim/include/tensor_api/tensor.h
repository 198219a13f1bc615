// AscendC::Te is the vendor's library, and is not part of ascsim. This header leads on to the user's copy.
#pragma once

#if !__has_include_next(<tensor_api/tensor.h>)
#error \
    "ascsim does not ship AscendC::Te. Add -I and your copy of asc-devkit (include/tensor_api and impl/tensor_api are enough), or of ops-tensor's include/tensor_api"
#endif
#include_next <tensor_api/tensor.h>
