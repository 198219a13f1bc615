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
  using Permissions = std::optional<std::filesystem::perms>;

  // Refuses a path that cannot be written. The permissions are by default those of the older file.
  explicit OutputFile(const std::filesystem::path& path, Permissions permissions = std::nullopt);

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

// Replaces the file in one step, or leaves it as it was.
void WriteFile(const std::filesystem::path& path, std::string_view bytes,
               OutputFile::Permissions permissions = std::nullopt);

// Throws std::system_error if they cannot be written, since a result that is lost must not look like success.
void WriteToStdout(std::string_view bytes);

}  // namespace ascsim
