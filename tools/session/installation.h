// Where ascsim's own files are. Everything is found from libascsim.so, so a build tree or installation can be moved.
#pragma once

#include <filesystem>

namespace ascsim {

struct Installation {
  std::filesystem::path bin;    // The ascsim command.
  std::filesystem::path lib;    // libascsim.so and the compiler plugin.
  std::filesystem::path share;  // Holds isa/, include/, chips/, kernels/ and assets/.

  std::filesystem::path Include() const { return share / "include"; }
  std::filesystem::path Chips() const { return share / "chips"; }
  std::filesystem::path Kernels() const { return share / "kernels"; }
  std::filesystem::path PageAssets() const { return share / "assets"; }
};

const Installation& ThisInstallation();

}  // namespace ascsim
