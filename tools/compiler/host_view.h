// Hides the bodies of device functions from the host pass. They may use names that exist only when __NPU_ARCH__ is
// set, and instantiating them once more would only cost time.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace ascsim::compiler {

using Names = std::set<std::string, std::less<>>;

// The words that mark a function: the qualifiers, and the user's macros that hold them.
struct Markers {
  Names kernels;
  Names deviceFunctions;
};

// Lines, directives and KERNEL_TASK_TYPE_DEFAULT stay. So does any body that the host may need or whose end is in
// doubt.
std::string WithoutDeviceBodies(std::string_view source, const Markers& markers);

}  // namespace ascsim::compiler
