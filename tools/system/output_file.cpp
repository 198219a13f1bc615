#include "tools/system/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

namespace ascsim {

namespace fs = std::filesystem;

namespace {

fs::perms DefaultPermissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return static_cast<fs::perms>(0666 & ~mask);
}

bool NamesADescriptor(const std::string& path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

}  // namespace

TemporaryFile::TemporaryFile(const fs::path& folder, fs::perms permissions, const std::string& extension) {
  std::string name = fs::absolute(folder) / (".ascsim-XXXXXX" + extension);
  const int file = mkstemps(name.data(), static_cast<int>(extension.size()));
  if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot create a file in " + folder.string());
  fchmod(file, static_cast<mode_t>(permissions));
  close(file);
  path_ = name;
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

OutputFile::OutputFile(const fs::path& path, Permissions permissions) : name_(path) {
  if (path.empty()) throw std::runtime_error("the name of an output file is empty");
  try {
    const fs::file_status old = fs::status(path);
    if (fs::is_directory(old) || !path.has_filename()) Fail(EISDIR);
    if (fs::exists(old) && access(path.c_str(), W_OK) != 0) Fail(errno);
    if (fs::exists(old) && (!fs::is_regular_file(old) || NamesADescriptor(path))) {
      target_ = fs::absolute(path);
    } else {
      target_ = fs::weakly_canonical(fs::absolute(path));
      temporary_.emplace(target_.parent_path(),
                         permissions.value_or(fs::exists(old) ? old.permissions() : DefaultPermissions()));
    }
  } catch (const std::system_error& error) {
    Fail(error.code().value());
  }
  stream_.open(WorkingPath(), std::ios::binary | std::ios::app);
  if (!stream_) Fail(errno);
}

bool OutputFile::Replaces(const fs::path& other) const {
  std::error_code ignored;
  return temporary_ && target_ == fs::weakly_canonical(fs::absolute(other), ignored);
}

void OutputFile::Close() {
  if (stream_ || errno == 0) errno = EIO;  // Otherwise it has the cause of the write that failed.
  stream_.close();
  if (!stream_) Fail(errno);
}

void OutputFile::Commit() {
  if (temporary_ && rename(temporary_->Path().c_str(), target_.c_str()) != 0) Fail(errno);
}

void OutputFile::Fail(int error) const {
  throw std::runtime_error("cannot write " + name_.string() + ": " + std::generic_category().message(error));
}

void WriteFile(const fs::path& path, std::string_view bytes, OutputFile::Permissions permissions) {
  OutputFile file(path, permissions);
  file.Stream() << bytes;
  file.Close();
  file.Commit();
}

void WriteToStdout(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

}  // namespace ascsim
