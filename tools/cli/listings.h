#pragma once

#include <string>

namespace ascsim {

// The output of `ascsim list` and `ascsim chips`.
std::string ListKernels();
std::string ListChips();

}  // namespace ascsim
