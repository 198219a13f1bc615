// The file that the command has made ready for the trace. Of several processes, the first to ask gets it.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace ascsim {

class TraceFile {
 public:
  explicit TraceFile(const std::string& path);
  TraceFile(const TraceFile&) = delete;
  ~TraceFile();

  // Does nothing in any other process. Returns an errno, or 0.
  int Write(std::string_view bytes);

 private:
  int file_;
  int error_ = 0;
  pid_t owner_ = 0;
};

}  // namespace ascsim
