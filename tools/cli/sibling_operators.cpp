#include "tools/cli/sibling_operators.h"

#include <algorithm>

#include "tools/compiler/cache.h"
#include "tools/compiler/source_tree.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// The operator's own group goes first, and the repository's top last if that group is experimental. Empty if none has
// it.
fs::path KernelFolderOf(const fs::path& name, const fs::path& ownGroup) {
  std::vector<fs::path> groups = {ownGroup};
  std::error_code unreadable;
  for (fs::path root = ownGroup.parent_path();; root = root.parent_path()) {
    const std::set<fs::path> sorted(fs::directory_iterator(root, unreadable), {});
    groups.insert(groups.end(), sorted.begin(), sorted.end());
    if (root.filename() != "experimental") break;
  }
  for (const fs::path& group : groups) {
    if (fs::is_directory(group / name / "op_kernel", unreadable)) return group / name / "op_kernel";
  }
  return {};
}

}  // namespace

fs::path KernelFolderAround(const fs::path& source) {
  const fs::path folder = fs::canonical(source).parent_path();
  if (folder.filename() == "op_kernel") return folder;
  return folder.parent_path().filename() == "op_kernel" ? folder.parent_path() : fs::path();
}

std::vector<fs::path> SiblingIncludeDirs(const fs::path& source, const std::vector<fs::path>& includeDirs) {
  const fs::path own = KernelFolderAround(source);
  if (own.empty()) return {};
  const fs::path group = own.parent_path().parent_path();
  const fs::path links = compiler::CacheFolder() / "siblings" / compiler::HashOf({group});

  std::vector<fs::path> folders = includeDirs;
  std::set<fs::path> linked;
  const auto add = [&](const fs::path& folder) {
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  };
  const auto provide = [&](const fs::path& header) {
    std::error_code ignored;
    for (const fs::path& folder : {own, group / "common", group / "common/op_kernel"}) {
      // A bare name that is left may be one of the toolkit's.
      if (header.has_parent_path() && fs::is_regular_file(folder / header, ignored)) return add(folder);
    }
    const auto name = std::find_if(header.begin(), header.end(), [](const fs::path& part) { return part != ".."; });
    if (name == header.begin() || name == header.end()) return;
    const fs::path folder = KernelFolderOf(*name, group);
    if (folder.empty()) return;
    linked.insert(*name);
    // For "../NAME" from an op_kernel folder, and for "../../NAME" and so on from those below it.
    fs::path below = links;
    for (auto part = header.begin(); part != name; ++part) add(below /= "+");
    fs::create_directories(below);
    fs::create_directory_symlink(folder, links / *name, ignored);
  };
  for (size_t known = SIZE_MAX; known != folders.size() + linked.size();) {
    known = folders.size() + linked.size();
    compiler::SourceTree tree(folders);
    tree.Add(source);
    std::ranges::for_each(tree.OutsideHeaders(), provide);
  }
  return {folders.begin() + std::ssize(includeDirs), folders.end()};
}

}  // namespace ascsim
