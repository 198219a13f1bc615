// The build cache, in $XDG_CACHE_HOME/ascsim. A product is never changed once it has its name, and a record names it
// only after it is complete, so an interrupted or concurrent build cannot spoil another.
#pragma once

#include <functional>

#include "tools/compiler/dependencies.h"
#include "tools/system/file_lock.h"

namespace ascsim::compiler {

std::string HashOf(const Words& words);
fs::path CacheFolder();

// A private folder for intermediate files.
class Scratch {
 public:
  Scratch();
  ~Scratch();

  const fs::path& Path() const { return path_; }

 private:
  fs::path path_;
  FileLock inUse_;
};

struct Product {
  fs::path path;
  Dependencies dependencies;
};

// Writes the product to the given path, and returns what it was made from.
using Recipe = std::function<Dependencies(const fs::path& output)>;

// Returns what `recipe` last made under `key`, or runs it if that is gone or out of date.
Product Cached(const Words& key, const std::string& extension, const Recipe& recipe);

// A file that holds this text.
fs::path CachedText(const std::string& text, const std::string& extension);

// Removes the least recently used files down to `bytes`, and what interrupted builds have left.
void TrimCache(uintmax_t bytes = uintmax_t{2} << 30);

}  // namespace ascsim::compiler
