// What the compiler does for AscendC::Te, the vendor's header library that users bring with them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/compiler/tokens.h"

namespace ascsim::compiler {

// If `folder` is a tree of the vendor's headers or its include/, both of these, since Te needs both. Otherwise none.
// They are searched last, so that our headers hide the vendor's.
std::vector<std::filesystem::path> VendorFolders(const std::filesystem::path& folder);
// Whether `name` is a header that we stand in for, though `folder` may have it too.
bool IsOursInstead(const std::filesystem::path& folder, const std::string& name);

// Te's MakeMemPtr(pointer) takes the memory from the pointer's qualifier, which is no part of its type here. If the
// token at `index` starts such a call, this finds the qualifier in the text, and returns the template argument for it.
std::string LocationArgument(const std::vector<Token>& tokens, size_t index);

}  // namespace ascsim::compiler
