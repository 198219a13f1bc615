#include <cstdio>

#include "acl/acl.h"
#include "fill.h"

int main() {
  void* out = nullptr;
  int value = 0;
  aclrtSetDevice(0);
  aclrtMalloc(&out, sizeof(value), ACL_MEM_MALLOC_HUGE_FIRST);
  LaunchFill(out);
  aclrtSynchronizeDevice();
  aclrtMemcpy(&value, sizeof(value), out, sizeof(value), ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtFree(out);
  std::printf("value %d\n", value);
}
