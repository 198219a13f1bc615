// The one call of the vendor's lower runtime that programs use beside acl.
#pragma once

#include "acl/acl.h"

typedef int32_t rtError_t;  // NOLINT(modernize-use-using): this header is also valid C.
#define RT_ERROR_NONE 0

// As aclrtGetHardwareSyncAddr.
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) rtError_t
    rtGetC2cCtrlAddr(uint64_t* address, uint32_t* bytes);
