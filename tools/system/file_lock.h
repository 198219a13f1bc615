#pragma once

#include <filesystem>

namespace ascsim {

// Held until it is destroyed or the process ends.
class FileLock {
 public:
  FileLock(const std::filesystem::path& path, bool wait);
  FileLock(const FileLock&) = delete;
  ~FileLock();

  bool IsHeld() const { return held_; }

 private:
  int file_;
  bool held_;
};

}  // namespace ascsim
