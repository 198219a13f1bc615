#include "tools/system/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace ascsim {

FileLock::FileLock(const std::filesystem::path& path, bool wait)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      held_(flock(file_, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0) {}

FileLock::~FileLock() { close(file_); }

}  // namespace ascsim
