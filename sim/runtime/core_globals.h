// A kernel's mutable globals exist once per core on the chip, but once per process here, so cores take turns.
#pragma once

#include <cstddef>
#include <vector>

namespace ascsim {

void ResetCoreGlobals();
void SaveCoreGlobals(std::vector<std::byte>& saved);
void RestoreCoreGlobals(const std::vector<std::byte>& saved);

}  // namespace ascsim

// Compiled kernels call this as they are loaded.
extern "C" void ascsimRegisterCoreData(void* begin, void* end);
