#include "traces/page/document.h"

#include <fstream>

namespace ascsim {

Document::Document(std::ostream& out, std::filesystem::path assets) : out_(out), assets_(std::move(assets)) {
  out_ << Asset("head.html") << "<style>\n" << Asset("page.css") << "</style>\n";
}

// With no '<' in it, JSON cannot end the script element that holds it.
void Document::AddData(const char* attribute, std::string_view json) {
  out_ << R"(<script type="application/json" )" << attribute << '>';
  for (size_t next = json.find('<'); next != std::string_view::npos; next = json.find('<')) {
    out_ << json.substr(0, next) << "\\u003c";
    json.remove_prefix(next + 1);
  }
  out_ << json << "</script>\n";
}

void Document::AddScripts(std::initializer_list<const char*> names) {
  out_ << "<script>\n\"use strict\";\n";
  for (const char* name : names) out_ << Asset(name);
  out_ << "</script>\n";
}

std::string Document::Asset(const char* name) const {
  std::ifstream in(assets_ / name, std::ios::binary);
  if (!in) throw std::runtime_error("the installation lacks " + (assets_ / name).string());
  return {std::istreambuf_iterator<char>(in), {}};
}

}  // namespace ascsim
