// Calls that start and stop the vendor's profiler. Reports here cover every launch, so they succeed with no effect.
#pragma once

#include "acl/acl.h"

#define ACL_PROF_ACL_API 0x1ULL
#define ACL_PROF_TASK_TIME 0x2ULL
#define ACL_PROF_AICORE_METRICS 0x4ULL
#define ACL_PROF_AICPU 0x8ULL
#define ACL_PROF_L2CACHE 0x10ULL
#define ACL_PROF_MSPROFTX 0x80ULL
#define ACL_PROF_RUNTIME_API 0x100ULL

enum aclprofAicoreMetrics {
  ACL_AICORE_ARITHMETIC_UTILIZATION,
  ACL_AICORE_PIPE_UTILIZATION,
  ACL_AICORE_MEMORY_BANDWIDTH,
  ACL_AICORE_L0B_AND_WIDTH,
  ACL_AICORE_RESOURCE_CONFLICT_RATIO,
  ACL_AICORE_MEMORY_UB,
  ACL_AICORE_L2_CACHE,
  ACL_AICORE_NONE = 0xFF,
};

struct aclprofAicoreEvents;
struct aclprofConfig {};

inline aclError aclprofInit(const char* /*folder*/, size_t /*length*/) { return ACL_SUCCESS; }
inline aclError aclprofFinalize() { return ACL_SUCCESS; }
inline aclError aclprofStart(const aclprofConfig* config) { return config ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM; }
inline aclError aclprofStop(const aclprofConfig* config) { return aclprofStart(config); }

inline aclprofConfig* aclprofCreateConfig(uint32_t* /*devices*/, uint32_t /*count*/, aclprofAicoreMetrics /*metrics*/,
                                          const aclprofAicoreEvents* /*events*/, uint64_t /*kinds*/) {
  return new aclprofConfig;
}

inline aclError aclprofDestroyConfig(const aclprofConfig* config) {
  delete config;
  return ACL_SUCCESS;
}
