// A kernel does not tell the simulator what its buffers are called, so their names are read from its source.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

// The variable that the call at `column` (from 1) of `line` gives memory to, or "" if the line does not show one:
// `pipe.InitBuffer(x, 64)`, `LocalTensor<half> x(...)` and `x = allocator.Alloc<half>(64)` all give "x".
std::string BufferVariable(std::string_view line, size_t column);

}  // namespace ascsim
