#include "tools/compiler/dependencies.h"

#include <map>

namespace ascsim::compiler {

void Dependencies::Add(const Dependencies& other) {
  read.insert(other.read.begin(), other.read.end());
  searched.insert(other.searched.begin(), other.searched.end());
}

void Dependencies::AddMakeRule(const fs::path& file) {
  if (!fs::exists(file)) return;
  const std::string rule = ReadFile(file) + "\n\n";
  std::string word;
  for (size_t index = std::min(rule.find(": "), rule.size()) + 1; index + 1 < rule.size(); ++index) {
    const char letter = rule[index];
    const char next = rule[index + 1];
    if ((letter == '\\' && (next == ' ' || next == '#')) || (letter == '$' && next == '$')) {
      word += rule[++index];
    } else if (letter == '\\' && next == '\n') {
      ++index;
    } else if (letter != ' ' && letter != '\n') {
      word += letter;
    } else {
      // The precompiled headers are made from /dev/null, and every source that uses them lists it.
      if (!word.empty() && word != "/dev/null") read.insert(fs::absolute(word));
      if (letter == '\n') return;
      word.clear();
    }
  }
}

void Dependencies::AddShadows(const std::vector<fs::path>& includeDirs) {
  // Any tail of a header's path may be the name that it was included by.
  std::set<std::string_view> names;
  for (const std::string& path : read) {
    for (size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
      if (path[slash + 1] != '.') names.insert(std::string_view(path).substr(slash + 1));
    }
  }
  // One missing folder stands for all the names below it.
  std::map<std::string, bool> isFolder;
  for (const fs::path& includeDir : includeDirs) {
    const std::string root = fs::absolute(includeDir / "");
    for (const std::string_view name : names) {
      for (size_t end = name.find('/');; end = name.find('/', end + 1)) {
        const auto [place, isNew] = isFolder.try_emplace(root + std::string(name.substr(0, end)));
        std::error_code unreadable;
        if (isNew) place->second = fs::is_directory(place->first, unreadable);
        if (!place->second) searched.insert(place->first);
        if (!place->second || end == std::string_view::npos) break;
      }
    }
  }
}

std::string MakeEscaped(const std::string& path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

}  // namespace ascsim::compiler
