#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>
#include <utility>

namespace ascsim {

// A line on stderr that is redrawn while work goes on, and wiped after it. It shows only on a terminal.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  ~StatusLine() { Clear(); }

  bool IsVisible() const { return isTerminal_; }

  void Show(const std::string& text) {
    isShown_ = isTerminal_;
    if (isShown_) std::fprintf(stderr, "%s%s\r", kWipe, text.c_str());
  }

  void Clear() {
    if (std::exchange(isShown_, false)) std::fputs(kWipe, stderr);
  }

 private:
  static constexpr const char* kWipe = "\r\x1b[K";

  const bool isTerminal_ = isatty(STDERR_FILENO) == 1;
  bool isShown_ = false;
};

}  // namespace ascsim
