#include "tools/compiler/cache.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cinttypes>
#include <map>
#include <optional>

namespace ascsim::compiler {
namespace {

// Another run may be about to open a file that it has just looked up.
constexpr int64_t kGraceNanoseconds = 600'000'000'000;
constexpr std::string_view kScratchPrefix = "scratch-";

int64_t Nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

int64_t Now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return Nanoseconds(now);
}

std::string Hash(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  char digits[33];
  std::snprintf(digits, sizeof(digits), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits;
}

std::string Joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text.append(word).push_back('\0');
  return text;
}

struct FileState {
  std::string stamp = "absent";  // Cheap to take, and differs after any change.
  int64_t changed = 0;
  bool isFile = false;
};

FileState StateOf(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  if (!S_ISREG(status.st_mode)) return {"folder"};
  const int64_t changed = Nanoseconds(status.st_ctim);
  return {std::to_string(status.st_ino) + " " + std::to_string(status.st_size) + " " + std::to_string(changed), changed,
          true};
}

// On disk, a record is a list of words: the product's name and size, three for each file, and a checksum.
struct Record {
  struct File {
    std::string path;
    std::string stamp;
    std::string contents;  // A hash. Empty for a place that was only searched.
  };

  std::string product;
  std::string productBytes;
  std::vector<File> files;

  void Write(const fs::path& path) const {
    Words words = {product, productBytes};
    for (const File& file : files) Append(words, {file.path, file.stamp, file.contents});
    const std::string text = Joined(words);
    WriteFile(path, text + Hash(text));
  }

  static std::optional<Record> Read(const fs::path& path) {
    if (!fs::exists(path)) return std::nullopt;
    const std::string text = ReadFile(path);
    const size_t end = text.rfind('\0') + 1;
    if (text.substr(end) != Hash(std::string_view(text).substr(0, end))) return std::nullopt;
    size_t next = 0;
    const auto word = [&] {
      std::string taken = text.c_str() + std::min(next, text.size());
      next += taken.size() + 1;
      return taken;
    };
    Record record{word(), word()};
    while (next < end) record.files.push_back({word(), word(), word()});
    return record;
  }
};

void Touch(const fs::path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::optional<Product> LookUp(const fs::path& recordPath) {
  std::optional<Record> record = Record::Read(recordPath);
  if (!record) return std::nullopt;
  Product product{CacheFolder() / record->product};
  std::error_code missing;
  if (std::to_string(fs::file_size(product.path, missing)) != record->productBytes) return std::nullopt;

  bool restamped = false;
  for (Record::File& file : record->files) {
    const FileState state = StateOf(file.path);
    if (state.stamp != file.stamp) {
      if (!state.isFile || file.contents != Hash(ReadFile(file.path))) return std::nullopt;
      file.stamp = state.stamp;
      restamped = true;
    }
    (file.contents.empty() ? product.dependencies.searched : product.dependencies.read).insert(file.path);
  }
  if (restamped) record->Write(recordPath);
  Touch(recordPath);
  Touch(product.path);
  return product;
}

// Returns nothing if a file changed after `start`, since the product may have been made from either version.
std::optional<Record> Describe(const Dependencies& dependencies, int64_t start) {
  Record record;
  for (const std::string& path : dependencies.read) {
    if (path.starts_with(CacheFolder().string() + "/")) continue;
    if (!StateOf(path).isFile) return std::nullopt;
    const std::string contents = Hash(ReadFile(path));
    const FileState state = StateOf(path);
    if (state.changed >= start) return std::nullopt;
    record.files.push_back({path, state.stamp, contents});
  }
  for (const std::string& path : dependencies.searched) {
    if (dependencies.read.contains(path)) continue;
    const FileState state = StateOf(path);
    if (state.changed >= start) return std::nullopt;
    record.files.push_back({path, state.stamp, ""});
  }
  return record;
}

fs::path MakeCacheFolder() {
  const auto variable = [](const char* name) { return fs::path(std::getenv(name) ? std::getenv(name) : ""); };
  fs::path parent = variable("XDG_CACHE_HOME");
  if (!parent.is_absolute()) {
    const passwd* user = variable("HOME").empty() ? getpwuid(geteuid()) : nullptr;
    parent = fs::absolute((user != nullptr ? user->pw_dir : variable("HOME")) / ".cache");
  }
  const fs::path folder = (parent / "ascsim").lexically_normal();
  std::error_code error;
  fs::create_directories(parent, error);
  struct stat status{};
  if ((mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || stat(folder.c_str(), &status) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make the build cache " + folder.string() + " (XDG_CACHE_HOME moves it)");
  }
  // What is in the cache gets run, so nobody else may have a hand in it.
  if (status.st_uid != geteuid()) {
    throw std::runtime_error("the build cache " + folder.string() + " belongs to another user; set XDG_CACHE_HOME");
  }
  if ((status.st_mode & 077) != 0) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

fs::path MakeScratchFolder() {
  std::string pattern = CacheFolder() / (std::string(kScratchPrefix) + "XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot write to " + CacheFolder().string());
  }
  return pattern;
}

}  // namespace

std::string HashOf(const Words& words) { return Hash(Joined(words)); }

fs::path CacheFolder() {
  static const fs::path folder = MakeCacheFolder();
  return folder;
}

Scratch::Scratch() : path_(MakeScratchFolder()), inUse_(path_ / "lock", true) {}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Product Cached(const Words& key, const std::string& extension, const Recipe& recipe) {
  const std::string name = HashOf(key);
  const fs::path recordPath = CacheFolder() / (name + ".record");
  if (std::optional<Product> product = LookUp(recordPath)) return *product;
  // Only to save work: a second run waits, and then finds what the first has made.
  const FileLock building(CacheFolder() / (name + ".lock"), true);
  if (std::optional<Product> product = LookUp(recordPath)) return *product;

  const int64_t start = Now();
  const Scratch scratch;
  const fs::path output = scratch.Path() / ("product" + extension);
  Product product{{}, recipe(output)};
  const std::string contents = ReadFile(output);
  product.path = CacheFolder() / (Hash(contents) + extension);
  fs::rename(output, product.path);
  if (std::optional<Record> record = Describe(product.dependencies, start)) {
    record->product = product.path.filename();
    record->productBytes = std::to_string(contents.size());
    record->Write(recordPath);
  }
  fs::remove(CacheFolder() / (name + ".lock"));
  TrimCache();
  return product;
}

fs::path CachedText(const std::string& text, const std::string& extension) {
  const auto write = [&](const fs::path& output) {
    WriteFile(output, text);
    return Dependencies{};
  };
  return Cached({"text", extension, text}, extension, write).path;
}

void TrimCache(uintmax_t bytes) {
  const int64_t longAgo = Now() - kGraceNanoseconds;
  std::multimap<int64_t, std::pair<fs::path, uintmax_t>> byAge;
  uintmax_t total = 0;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(CacheFolder())) {
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0) continue;
    const int64_t used = Nanoseconds(status.st_mtim);
    const uintmax_t size = std::max<uintmax_t>(status.st_size, status.st_blksize);
    total += size;
    if (used > longAgo) continue;
    if (!path.filename().string().starts_with(kScratchPrefix)) {
      byAge.emplace(used, std::pair(path, size));
    } else if (FileLock(path / "lock", false).IsHeld()) {
      fs::remove_all(path, ignored);
    }
  }
  for (auto oldest = byAge.begin(); oldest != byAge.end() && total > bytes; ++oldest) {
    fs::remove_all(oldest->second.first, ignored);
    total -= oldest->second.second;
  }
}

}  // namespace ascsim::compiler
