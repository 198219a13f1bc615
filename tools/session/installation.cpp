#include "tools/session/installation.h"

#include <dlfcn.h>

namespace ascsim {

const Installation& ThisInstallation() {
  // Never destroyed, because reports are written while the program exits.
  static const Installation* const installation = [] {
    static const char inThisLibrary = 0;
    Dl_info library{};
    dladdr(&inThisLibrary, &library);
    const std::filesystem::path lib = std::filesystem::canonical(library.dli_fname).parent_path();
    return new Installation{lib.parent_path() / "bin", lib, lib.parent_path() / "share" / "ascsim"};
  }();
  return *installation;
}

}  // namespace ascsim
