#include "gallery.h"

#include <cstdio>
#include <cstring>
#include <vector>

#include "acl/acl.h"

namespace gallery {
namespace {

void Run(const Case& chosen, bool fixed) {
  std::vector<float> values(kBufferBytes / sizeof(float));
  for (size_t i = 0; i < values.size(); ++i) values[i] = 1 + static_cast<float>(i % 97) / 8;

  aclInit(nullptr);
  aclrtSetDevice(0);
  void* in = nullptr;
  void* out = nullptr;
  aclrtMalloc(&in, kBufferBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&out, kBufferBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(in, kBufferBytes, values.data(), kBufferBytes, ACL_MEMCPY_HOST_TO_DEVICE);
  aclrtMemset(out, kBufferBytes, 0, kBufferBytes);
  chosen.launch(static_cast<uint8_t*>(in), static_cast<uint8_t*>(out), fixed);
  aclrtSynchronizeDevice();
  std::vector<uint64_t> words(kBufferBytes / sizeof(uint64_t));
  aclrtMemcpy(words.data(), kBufferBytes, out, kBufferBytes, ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtFree(in);
  aclrtFree(out);
  aclrtResetDevice(0);
  aclFinalize();

  unsigned long long checksum = 0;
  for (const uint64_t word : words) checksum = (checksum ^ checksum >> 29) * 1'000'003 + word;
  std::printf("output checksum %016llx\n", checksum);
}

}  // namespace

int RunCase(int argc, char** argv, std::initializer_list<Case> cases) {
  const bool fixed = argc == 3 && std::strcmp(argv[2], "--fixed") == 0;
  for (const Case& candidate : cases) {
    if ((argc != 2 && !fixed) || std::strcmp(argv[1], candidate.name) != 0) continue;
    Run(candidate, fixed);
    return 0;
  }
  std::puts("usage: ascsim run gallery/NAME [-- --fixed]");
  return 2;
}

}  // namespace gallery
