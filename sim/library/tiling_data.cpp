#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "register/tilingdata_base.h"

namespace ascsim {

void SaveTiling(const char* name, const void* tiling, size_t bytes, void* buffer, size_t capacity) {
  if (buffer == nullptr || capacity < bytes) {
    std::fprintf(stderr, "ascsim: error: %s::SaveToBuffer needs %zu bytes, but the buffer has %zu\n", name, bytes,
                 buffer == nullptr ? 0 : capacity);
    std::exit(2);
  }
  std::memcpy(buffer, tiling, bytes);
}

}  // namespace ascsim
