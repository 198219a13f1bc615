#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

std::string InProject(const std::string& name) { return SourcePath("tests/tools/compiler/project/" + name); }
std::string InScratch(const std::string& name) { return ScratchFolder() / name; }

std::string OutputOf(const RunResult& result) {
  INFO(result.out << result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

RunResult Compile(const std::string& name, const std::string& text, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"cc", "-c", WriteScratchFile(name, text), "-o", InScratch("object.o")});
  return RunAscsim(flags);
}

}  // namespace

TEST_CASE("Objects and a static library link into a program that runs alone and under gdb") {
  const std::string object = InScratch("value.o");
  const std::string program = InScratch("fill");
  OutputOf(RunAscsim({"cc", "-dc", "--npu-soc=Ascend910B1", InProject("value.asc"), "-o", object}));
  OutputOf(
      RunAscsim({"cc", "-dc", "-g", "-lib", "--npu-arch=dav-2201", "--cce-auto-sync=off", "-mllvm",
                 "-cce-aicore-record-overflow=true", InProject("kernel.asc"), object, "-o", InScratch("libfill.a")}));
  OutputOf(RunAscsim({"cc", InProject("main.cpp"), "-L", ScratchFolder(), "-lfill", "-lascendcl", "-o", program}));
  CHECK(OutputOf(RunProgram({program})) == "value 12201\n");

  const std::string line = "kernel.asc:" + std::to_string(LineOf(InProject("kernel.asc"), "// breakpoint"));
  const std::string session =
      OutputOf(RunProgram({"gdb", "-nx", "-batch", "-ex", "break " + line, "-ex", "run", program}));
  CHECK_THAT(session, Contains("Breakpoint 1, Fill (out=") && Contains("*out = Value();"));
}

TEST_CASE("A breakpoint stops at a line that only calls the API") {
  const std::string source = SourcePath("kernels/missing-flag/twice.asc");
  OutputOf(RunAscsim({"cc", "-g", source, "-o", InScratch("twice")}));
  const std::string line = "twice.asc:" + std::to_string(LineOf(source, "Muls("));
  CHECK_THAT(OutputOf(RunProgram({"gdb", "-nx", "-batch", "-ex", "break " + line, "-ex", "run", InScratch("twice")})),
             Contains("\t  Muls(ub, ub"));
}

TEST_CASE("`run` links device code across sources") {
  CHECK(OutputOf(Run({InProject("main.cpp"), InProject("kernel.asc"), InProject("value.asc")})) == "value 12201\n");
}

TEST_CASE("A CMake project finds the package ASC with one argument") {
  const std::string build = InScratch("a build");
  OutputOf(
      RunProgram({"cmake", "-G", "Ninja", "-S", InProject(""), "-B", build, "-DCMAKE_PREFIX_PATH=" ASCSIM_BINARY_DIR}));
  OutputOf(RunProgram({"cmake", "--build", build}));
  CHECK(OutputOf(RunProgram({build + "/demo"})) == "value 13510\n");
  CHECK_THAT(OutputOf(RunProgram({"ldd", build + "/host_only"})), Contains("/lib/libascsim.so"));
  CHECK_THAT(OutputOf(RunProgram({"ctest", "--test-dir", build})), Contains("0 tests failed out of 1"));
  CHECK_THAT(OutputOf(RunProgram({"cmake", "--build", build})), Contains("no work to do"));
  CHECK_THAT(OutputOf(RunProgram({"ninja", "-C", build, "-t", "deps"})), Contains("project/fill.h"));
}

TEST_CASE("After set_env.sh, a script finds the compiler under the vendor's name") {
  constexpr const char* kScript = R"(. "$0" && cd "$1" && bisheng -dc "$2"/*.asc &&
      "$ASCEND_HOME_PATH/compiler/ccec_compiler/bin/bisheng" "$2/main.cpp" kernel.o value.o && ./a.out)";
  CHECK(OutputOf(RunProgram({"bash", "-c", kScript, ASCSIM_BINARY_DIR "/share/ascsim/set_env.sh", ScratchFolder(),
                             InProject("")})) == "value 12201\n");
}

TEST_CASE("A library may declare the narrow floats as bytes for the host") {
  OutputOf(Compile("narrow.asc", R"(
#include "kernel_operator.h"
using fp8_e8m0_t = uint8_t;
namespace own { using fp8_e5m2_t = uint8_t; }
static_assert(std::is_same_v<fp8_e8m0_t, float8_e8m0_t> && std::is_same_v<own::fp8_e5m2_t, uint8_t>);)"));
}

TEST_CASE("An error in a launch has the user's line, column and text") {
  WriteScratchFile("errors/launch.h", "inline void Go() {\n  k<<<1, 0, nostream>>>(\n    0); int x = y;\n}\n");
  const RunResult result = Compile("errors/main.asc", "__global__ void k(int) {}\n#include \"launch.h\"\n");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Contains("launch.h:2:13: error: use of undeclared identifier 'nostream'\n"
                                  "    2 |   k<<<1, 0, nostream>>>(\n"
                                  "      |             ^\n"));
  CHECK_THAT(result.err, Contains("launch.h:3:17: error"));
}

TEST_CASE("Messages from every pass are shown, each once") {
  const RunResult result =
      Compile("passes.asc", "#warning everywhere\n#ifdef __DAV_CUBE__\n#error cube\n#endif\n__global__ void k() {}\n");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Contains("passes.asc:3:2: error: cube"));
  CHECK(result.err.find("warning: everywhere") == result.err.rfind("warning: everywhere"));
}

TEST_CASE("A pass that no kernel needs cannot fail the build") {
  OutputOf(
      Compile("unneeded.asc", "#ifdef __DAV_CUBE__\n#error __cube__\n#endif\n__global__ __vector__ void k() {}\n"));
}

TEST_CASE("Device code may use names that the host pass lacks") {
  const std::string source = R"(
    #define DEVICE inline __aicore__
    #ifdef __NPU_ARCH__
    constexpr int kArch = __NPU_ARCH__;
    #endif
    DEVICE int Arch() { return kArch; }
    constexpr DEVICE int Size() { return 4; }
    struct Worker {
      DEVICE Worker() : size{Size()} {}
      DEVICE void Put(int* out) { out[size] = Arch() + kArch; }
      int size;
    };
    __global__ __vector__ void k(int* out) { Worker().Put(out + kArch); }
    int sized[Size()];
  )";
  OutputOf(Compile("arch.asc", source, {"-Wall", "-Wextra", "-Werror"}));
  CHECK_THAT(Compile("arch.asc", source + "int main() { return Arch(); }").err, Contains("host code cannot call"));
}

TEST_CASE("Sources compile as people save them, wherever they are") {
  WriteScratchFile("我的 $dir's; #1/go.h", "\xEF\xBB\xBF#define GO \\\r\n  k<<<1, 0, \\\r\n nullptr>>>()\r\n");
  const RunResult result = Compile("我的 $dir's; #1/核 函数.asc",
                                   "\xEF\xBB\xBF#define NAME \"go.h\"\r\n#include NAME\r\n// \xD6\xD0\xCE\xC4\r\n"
                                   "__global__ __vector__ void k() {}\r\nint main() { GO; }\r\n",
                                   {"-MD", "-MF", InScratch("rule.d")});
  OutputOf(result);
  CHECK(result.err.empty());
  CHECK_THAT(ReadFile(InScratch("rule.d")), Contains("我的\\ $$dir's;\\ \\#1/go.h"));
}

TEST_CASE("Launches are found from a folder that was entered through a symbolic link") {
  WriteScratchFile("real/k.asc", "__global__ __vector__ void k() {}\nvoid Go() { k<<<1>>>(); }\n");
  std::filesystem::create_directory_symlink("real", InScratch("link"));
  OutputOf(RunProgram({"sh", "-c", R"(cd "$1" && export PWD && "$0" cc -c k.asc)", ASCSIM_BINARY_DIR "/bin/ascsim",
                       InScratch("link")}));
}

TEST_CASE("Precompiled headers do not get in the way of valid code") {
  OutputOf(Compile("clash.asc", "#include <vector>\nint y1 = std::vector<int>(1)[0];\n"));
}

TEST_CASE("Flags can be kept to the host or the device") {
  OutputOf(Compile("sides.asc",
                   "#if defined(HOST) == defined(DEVICE) || defined(DEVICE) != defined(__NPU_ARCH__)\n#error\n#endif\n"
                   "__global__ __cube__ void k() {}\n",
                   {"-Xhost-start", "-DHOST", "-Xhost-end", "-Xaicore-start", "-DDEVICE", "-Xaicore-end"}));
}

TEST_CASE("What cannot be honoured is refused by name") {
  const std::string flag = GENERATE("--cce-unheard-of", "--cce-aicpu", "--cce-auto-sync=maybe", "--npu-arch=dav-1001");
  const RunResult result = Compile("empty.asc", "", {flag});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Contains(flag.substr(flag.size() - 8)));
}

TEST_CASE("A link that fails leaves the older program") {
  const std::string program = WriteScratchFile("older", "older");
  CHECK(RunAscsim({"cc", WriteScratchFile("unlinked.c", "void f(); int main() { f(); }"), "-o", program}).status == 2);
  CHECK(ReadFile(program) == "older");
}

TEST_CASE("An output that is a pipe is written to, and not replaced") {
  const std::string source = WriteScratchFile("piped.c", "int x;");
  const char* script =
      R"(mkfifo "$2" && { cat "$2" & "$0" cc -c "$1" -o "$1.o" -MD -MF "$2" && test -p "$2"; } && wait)";
  const RunResult result = RunProgram({"sh", "-c", script, ASCSIM_BINARY_DIR "/bin/ascsim", source, InScratch("pipe")});
  CHECK_THAT(OutputOf(result), Contains("piped.c.o:"));
}

TEST_CASE("Any name stays a name") {
  const std::string source = "__global__ void k() {}\nvoid f() { k<<<1>>>(); }\n";
  OutputOf(Compile("\xce\xd2 \"it's\" $(false) \\\n/k.asc", source));
  CHECK_THAT(Compile("@options.asc", source).err, Contains("cannot start with @"));
  CHECK_THAT(Compile("plain.asc", source, {"-I@options"}).err, Contains("cannot start with @"));
}

TEST_CASE("A source is never overwritten") {
  const std::string source = WriteScratchFile("precious.asc", "int main() {}\n");
  CHECK(RunAscsim({"cc", source, "-o", source}).status == 2);
  CHECK(ReadFile(source) == "int main() {}\n");
}

}  // namespace ascsim::test
