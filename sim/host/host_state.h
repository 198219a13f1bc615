// What the acl calls share.
#pragma once

#include <fmt/core.h>

#include <string>

#include "acl/acl.h"

namespace ascsim::host {

// Keeps the error for aclGetRecentErrMsg and returns its code. It is also printed, as programs often ignore the code.
aclError Fail(aclError code, const char* call, const std::string& cause);

// These return ACL_SUCCESS, or fail.
aclError RequireDevice(const char* call);
aclError RequireStream(const char* call, aclrtStream stream);

// Stores a call's result where the caller asked for it.
template <class Result, class Value>
aclError Deliver(const char* call, Result* result, Value value) {
  if (!result) return Fail(ACL_ERROR_INVALID_PARAM, call, "the pointer for the result is null");
  *result = static_cast<Result>(value);
  return ACL_SUCCESS;
}

}  // namespace ascsim::host
