// The frame of a page that holds its own style, data and scripts.
#pragma once

#include <filesystem>
#include <ostream>

namespace ascsim {

// `assets` is the installed copy of traces/page/assets. It throws std::runtime_error if that cannot be read.
class Document {
 public:
  Document(std::ostream& out, std::filesystem::path assets);

  // `attribute` lets the scripts find it.
  void AddData(const char* attribute, std::string_view json);
  void AddScripts(std::initializer_list<const char*> names);

 private:
  std::string Asset(const char* name) const;

  std::ostream& out_;
  std::filesystem::path assets_;
};

}  // namespace ascsim
