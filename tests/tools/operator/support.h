#pragma once

#include <string>

namespace ascsim::test {

inline std::string Replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace ascsim::test
