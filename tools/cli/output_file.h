#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

namespace ascsim {

// A file with a fresh name, removed with this object unless it has been renamed.
class TemporaryFile {
 public:
  // Throws std::system_error.
  TemporaryFile(const std::filesystem::path& folder, std::filesystem::perms permissions,
                const std::string& extension = "");
  TemporaryFile(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::filesystem::path& Path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// An output that takes the place of an older file only once it is complete. A device or pipe is written directly.
// Every method throws std::runtime_error, naming the file and the cause.
class OutputFile {
 public:
  // Refuses a path that cannot be written.
  explicit OutputFile(const std::filesystem::path& path);

  std::ostream& Stream() { return stream_; }
  // For another process to write to instead.
  const std::filesystem::path& WorkingPath() const { return temporary_ ? temporary_->Path() : target_; }
  // Whether both would replace the same file.
  bool Replaces(const std::filesystem::path& other) const;

  // Close every output before committing any, so that a full disk leaves all the older ones as they were.
  void Close();
  void Commit();

 private:
  [[noreturn]] void Fail(int error) const;

  std::filesystem::path name_;
  std::filesystem::path target_;
  std::optional<TemporaryFile> temporary_;
  std::ofstream stream_;
};

}  // namespace ascsim
