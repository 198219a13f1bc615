// A source and the user's headers that it may include, read without a preprocessor: every #include line counts.
#pragma once

#include <map>
#include <set>

#include "tools/compiler/host_view.h"
#include "tools/compiler/rewriter.h"
#include "tools/compiler/system.h"

namespace ascsim::compiler {

struct RewrittenFile {
  std::string original;
  Rewritten rewritten;
};

enum class HiddenBodies : uint8_t { None, Kernels, AllDeviceCode };

// Absolute, and without `.` and `..`, as clang looks a file up in an overlay.
std::string NormalPath(const fs::path& path);

class SourceTree {
 public:
  explicit SourceTree(std::vector<fs::path> includeDirs) : includeDirs_(std::move(includeDirs)) {}

  // Reads the file and what it includes, unless that has been done.
  void Add(const fs::path& path);
  // Adds the file that `#include "name"` finds from `folder`, if it is one of the user's.
  void AddInclude(const std::string& name, const fs::path& folder);

  bool Mentions(std::string_view name) const { return names_.contains(name); }
  const std::set<std::string>& DefinedMacros() const { return macros_; }
  // The includes that lead to ascsim's or the system's headers.
  const std::set<std::string>& OutsideHeaders() const { return outsideHeaders_; }
  // Where a search for a header has looked, whether or not it was there.
  const std::set<std::string>& Searched() const { return searched_; }
  const std::map<std::string, RewrittenFile>& RewrittenFiles() const { return rewritten_; }

  // For clang's -ivfsoverlay. It puts the rewritten files, stored in `folder`, in place of the originals.
  fs::path WriteOverlay(const fs::path& folder, HiddenBodies hidden) const;

 private:
  void ReadMacro(const std::vector<Token>& tokens, size_t name);
  void ReadDirectives(const std::vector<Token>& tokens, const fs::path& folder);

  std::vector<fs::path> includeDirs_;
  std::map<std::string, std::string> texts_;  // After rewriting.
  Markers markers_ = {{"__global__"},
                      {"__aicore__", "__simd_vf__", "__simd_callee__", "__simt_vf__", "__simt_callee__"}};
  Names names_;  // Only the reserved ones and kernel types.
  std::set<std::string> macros_;
  std::set<std::string> outsideHeaders_;
  std::set<std::string> searched_;
  std::map<std::string, RewrittenFile> rewritten_;
};

}  // namespace ascsim::compiler
