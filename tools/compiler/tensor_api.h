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

// The template argument, if any, that the call at `index` needs because addresses and pointers differ from the chip's:
// - MakeMemPtr(pointer) takes the memory from the pointer's qualifier, which here is found in the text.
// - asc_get_phy_buf_addr(0) + x must take a whole address for x.
std::string ImpliedArgument(const std::vector<Token>& tokens, size_t index);

}  // namespace ascsim::compiler
