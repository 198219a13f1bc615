// The vendor's build puts every operator's op_kernel folder side by side under the operator's name, so kernels include
// each other's headers as "../NAME/header.h".
#pragma once

#include <filesystem>
#include <vector>

namespace ascsim {

// The folder op_kernel, if the source is in it or just below it.
std::filesystem::path KernelFolderAround(const std::filesystem::path& source);

// Include folders from which those names lead to GROUP/NAME/op_kernel in the source's repository. Usually none.
std::vector<std::filesystem::path> SiblingIncludeDirs(const std::filesystem::path& source,
                                                      const std::vector<std::filesystem::path>& includeDirs);

}  // namespace ascsim
