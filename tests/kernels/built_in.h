#pragma once

#include <catch2/catch.hpp>
#include <sstream>

#include "tests/support/run.h"

namespace ascsim::test {

// `ascsim run` with the words of `line`, and then any that may hold spaces.
inline RunResult RunLine(const std::string& line, const std::vector<std::string>& more = {}) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  words.insert(words.end(), more.begin(), more.end());
  return Run(words);
}

inline RunResult CheckVerified(const std::string& line, const std::vector<std::string>& more = {}) {
  RunResult result = RunLine(line, more);
  INFO("ascsim run " << line << '\n' << result.out << result.err);
  CHECK(result.IsClean());
  CHECK_THAT(result.out, Catch::Contains("PASS"));
  return result;
}

inline void CheckRefused(const std::string& line, const std::string& reason,
                         const std::vector<std::string>& more = {}) {
  const RunResult result = RunLine(line, more);
  INFO("ascsim run " << line);
  CHECK(result.status != 0);
  CHECK_THAT(result.err, Catch::Contains(reason));
}

}  // namespace ascsim::test
