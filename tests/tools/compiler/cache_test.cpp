#include "tools/compiler/cache.h"

#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <thread>

#include "tests/support/run.h"
#include "tools/compiler/build.h"

namespace ascsim::compiler {
namespace {

using Catch::Contains;
using test::WriteScratchFile;

// The folder is looked up once, so this must come before any use of the cache.
void UseScratchCache() { setenv("XDG_CACHE_HOME", (test::ScratchFolder() / "cache").c_str(), 1); }

int StatusOf(const BuildRequest& request) { return test::RunProgram({BuildProgram(request)}).status; }

ino_t InodeOf(const fs::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status.st_ino;
}

}  // namespace

TEST_CASE("A program is rebuilt when a header or flag changes, and only then") {
  UseScratchCache();
  const fs::path source = WriteScratchFile("rebuild/main.cpp", "#include \"a b.h\"\nint main() { return A + B; }\n");
  const fs::path header = WriteScratchFile("rebuild/second/a b.h", "#define A 1\n");
  const fs::path folder = source.parent_path();
  BuildRequest request{.sources = {source}, .defines = {"B=10"}, .includeDirs = {folder / "first", folder / "second"}};
  CHECK(StatusOf(request) == 11);

  const ino_t built = InodeOf(BuildProgram(request));
  WriteFile(header, "#define A 1\n");
  CHECK(InodeOf(BuildProgram(request)) == built);

  const fs::file_time_type time = fs::last_write_time(header);
  WriteScratchFile("rebuild/second/a b.h", "#define A 2\n");
  fs::last_write_time(header, time);
  CHECK(StatusOf(request) == 12);
  WriteScratchFile("rebuild/first/a b.h", "#define A 3\n");
  CHECK(StatusOf(request) == 13);
  WriteScratchFile("rebuild/a b.h", "#define A 4\n");
  CHECK(StatusOf(request) == 14);
  request.defines = {"B=20"};
  CHECK(StatusOf(request) == 24);
}

TEST_CASE("A new header that hides one of the system's own causes a rebuild") {
  UseScratchCache();
  const fs::path source = WriteScratchFile("hide/main.cpp", "#include <cerrno>\nint main() { return EPERM; }\n");
  const BuildRequest request{.sources = {source}, .includeDirs = {source.parent_path()}};
  CHECK(StatusOf(request) == EPERM);
  WriteScratchFile("hide/linux/errno.h", "#define EPERM 42\n");
  CHECK(StatusOf(request) == 42);
}

TEST_CASE("The cache survives failures and damage") {
  UseScratchCache();
  const fs::path input = WriteScratchFile("damage/input", "text");
  int runs = 0;
  bool editsInput = false;
  const Recipe copy = [&](const fs::path& output) {
    ++runs;
    WriteFile(output, ReadFile(input));
    if (editsInput) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      WriteFile(input, "edited meanwhile");
    }
    return Dependencies{{input}};
  };
  const Words key = {"damage"};
  const auto product = [&] { return Cached(key, "", copy).path; };
  const fs::path first = product();
  CHECK(product() == first);
  CHECK(runs == 1);

  fs::resize_file(first, 1);
  CHECK(ReadFile(product()) == "text");
  fs::resize_file(CacheFolder() / (HashOf(key) + ".record"), 40);
  CHECK(ReadFile(product()) == "text");
  CHECK(runs == 3);

  WriteFile(input, "other");
  const Recipe fail = [](const fs::path& output) -> Dependencies {
    WriteFile(output, "half");
    throw std::runtime_error("disk full");
  };
  CHECK_THROWS_WITH(Cached(key, "", fail), "disk full");
  CHECK(ReadFile(first) == "text");

  editsInput = true;
  CHECK(ReadFile(product()) == "other");
  editsInput = false;
  CHECK(ReadFile(product()) == "edited meanwhile");
}

TEST_CASE("The cache is private, and sheds its oldest files and abandoned folders") {
  UseScratchCache();
  CHECK(fs::status(CacheFolder()).permissions() == fs::perms::owner_all);
  const auto aged = [](const fs::path& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    return path;
  };
  const auto megabytes = [&](const std::string& name, int hours) {
    WriteFile(CacheFolder() / name, "");
    fs::resize_file(CacheFolder() / name, 100 << 20);
    return aged(CacheFolder() / name, hours);
  };
  const fs::path oldest = megabytes("oldest", 2);
  const fs::path newer = megabytes("newer", 1);
  fs::create_directory(CacheFolder() / "scratch-left");
  const fs::path abandoned = aged(CacheFolder() / "scratch-left", 1);
  const Scratch slowBuild;
  aged(slowBuild.Path(), 1);

  TrimCache(190 << 20);
  CHECK(!fs::exists(oldest));
  CHECK(fs::exists(newer));
  CHECK(!fs::exists(abandoned));
  CHECK(fs::exists(slowBuild.Path()));
}

TEST_CASE("A build that cannot write its files fails, and the next one works") {
  const fs::path source = WriteScratchFile("full.cpp", "char data[1 << 20] = {1};\nint main() { return data[1]; }\n");
  const char* script = R"(trap "" XFSZ; ulimit -f 64; "$0" run "$1")";
  CHECK(test::RunProgram({"sh", "-c", script, ASCSIM_BINARY_DIR "/bin/ascsim", source}).status == 2);
  CHECK(test::RunAscsim({"run", source}).status == 0);
}

TEST_CASE("Runs that start together share one build") {
  const fs::path source = WriteScratchFile("together.cpp", "#warning compiled\nint main() {}\n");
  const test::RunResult result = test::RunProgram(
      {"sh", "-c", R"("$0" run "$1" & "$0" run "$1" && wait $!)", ASCSIM_BINARY_DIR "/bin/ascsim", source});
  CHECK(result.status == 0);
  CHECK_THAT(result.err, Contains("warning: compiled"));
  CHECK(result.err.find("warning: compiled") == result.err.rfind("warning: compiled"));
}

}  // namespace ascsim::compiler
