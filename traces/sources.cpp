#include "traces/sources.h"

#include <filesystem>
#include <fstream>

namespace ascsim {

const std::vector<std::string>& Sources::Lines(const std::string& file) {
  const auto [entry, isNew] = files_.try_emplace(file);
  std::vector<std::string>& lines = entry->second;
  std::error_code ignored;
  if (!isNew || !std::filesystem::is_regular_file(file, ignored)) return lines;

  std::ifstream stream(file, std::ios::binary);
  for (std::string line; std::getline(stream, line);) {
    if (lines.empty() && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

const std::string* Sources::Line(const Position& position) {
  const std::vector<std::string>& lines = Lines(position.file);
  return position.line >= 1 && position.line <= lines.size() ? &lines[position.line - 1] : nullptr;
}

std::string ShortPath(const std::string& file) {
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored).string() + '/';
  // An operator reaches its neighbours' headers through `..` and a link.
  std::error_code missing;
  const std::filesystem::path real = file.find("/../") == file.npos ? "" : std::filesystem::canonical(file, missing);
  const std::string normal = real.empty() ? std::filesystem::path(file).lexically_normal() : real;
  return folder.size() > 1 && normal.starts_with(folder) ? normal.substr(folder.size()) : normal;
}

std::string BriefPosition(const Position& position) {
  if (position.file.empty()) return "(no line)";
  return position.file.substr(position.file.rfind('/') + 1) + ':' + std::to_string(position.line);
}

bool PathEndsWith(const std::string& path, const std::string& suffix) {
  return path == suffix || path.ends_with('/' + suffix);
}

}  // namespace ascsim
