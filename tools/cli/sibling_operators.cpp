#include "tools/cli/sibling_operators.h"

#include <algorithm>

#include "tools/compiler/cache.h"
#include "tools/compiler/source_tree.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// The operator's own group goes first. Empty if there is none.
fs::path KernelFolderOf(const fs::path& name, const fs::path& ownGroup) {
  std::vector<fs::path> groups;
  std::error_code unreadable;
  for (const fs::directory_entry& group : fs::directory_iterator(ownGroup.parent_path(), unreadable)) {
    groups.push_back(group.path());
  }
  std::ranges::sort(groups);
  groups.insert(groups.begin(), ownGroup);
  for (const fs::path& group : groups) {
    if (fs::is_directory(group / name / "op_kernel", unreadable)) return group / name / "op_kernel";
  }
  return {};
}

}  // namespace

std::vector<fs::path> SiblingIncludeDirs(const fs::path& source, const std::vector<fs::path>& includeDirs) {
  if (source.parent_path().filename() != "op_kernel") return {};
  const fs::path group = source.parent_path().parent_path().parent_path();
  const fs::path links = compiler::CacheFolder() / "siblings" / compiler::HashOf({group});
  // For "../NAME" from an op_kernel folder, and "../../NAME" from one below it.
  const std::vector<fs::path> added = {links / "+", links / "+" / "+"};

  std::set<fs::path> linked;
  for (std::vector<fs::path> searched = includeDirs;;) {
    compiler::SourceTree tree(searched);
    tree.Add(source);
    const size_t known = linked.size();
    for (const std::string& include : tree.OutsideHeaders()) {
      const fs::path header = include;
      const auto name = std::find_if(header.begin(), header.end(), [](const fs::path& part) { return part != ".."; });
      if (name == header.begin() || name == header.end()) continue;
      const fs::path folder = KernelFolderOf(*name, group);
      if (folder.empty() || !linked.insert(*name).second) continue;
      fs::create_directories(added.back());
      std::error_code exists;
      fs::create_directory_symlink(folder, links / *name, exists);
    }
    if (linked.size() == known) return linked.empty() ? std::vector<fs::path>{} : added;
    if (known == 0) searched.insert(searched.end(), added.begin(), added.end());
  }
}

}  // namespace ascsim
