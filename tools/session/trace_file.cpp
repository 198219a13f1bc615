#include "tools/session/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace ascsim {

TraceFile::TraceFile(const std::string& path) : file_(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)) {
  if (file_ < 0) {
    error_ = errno;
    return;
  }
  const bool isTaken = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!isTaken && lseek(file_, 0, SEEK_END) <= 0) owner_ = getpid();
}

TraceFile::~TraceFile() { close(file_); }

int TraceFile::Write(std::string_view bytes) {
  while (error_ == 0 && !bytes.empty() && getpid() == owner_) {
    if (const ssize_t written = write(file_, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(static_cast<size_t>(written));
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
  return error_;
}

}  // namespace ascsim
