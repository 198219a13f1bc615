#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "kernels/common/npy_file.h"
#include "tests/support/run.h"
#include "tests/tools/operator/support.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

const std::string kKernel = SourcePath("kernels/example-operator/op_kernel/scale_rows.cpp");

RunResult RunExampleWith(const std::string& from, const std::string& to) {
  std::string text = ReadFile(SourcePath("kernels/example-operator/op.json"));
  for (const std::string folder : {"op_kernel", "op_host"})
    text = Replaced(text, folder, SourcePath("kernels/example-operator/" + folder));
  return Run({WriteScratchFile("op.json", Replaced(text, from, to))});
}

TEST_CASE("The example operator matches what its manifest expects") {
  const RunResult result = Run({"example-operator"});
  CHECK(result.IsClean());
  CHECK_THAT(result.out, Contains("y: all 12 values match"));
}

TEST_CASE("A mismatch names the element, the pattern and the line that wrote it") {
  const RunResult wrong = RunExampleWith("[1, 5, 0, 10]", "[1, 6, 0, 10]");
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.out, Contains("y[0, 1] is 10, expected 9") && Contains("3 runs of 1, one every 4 values"));
  const int line = LineOf(kKernel, "DataCopyPad(TensorAt<T>(y)");
  CHECK_THAT(wrong.out, Contains("scale_rows.cpp:" + std::to_string(line)));

  const nlohmann::json output = nlohmann::json::parse(wrong.report)["outputs"][0];
  CHECK(output["wrong"] == 3);
  CHECK(output["first"]["index"] == nlohmann::json{0, 1});
  CHECK(output["first"]["value"] == "10");
  CHECK(output["first"]["instruction"] == "DataCopyPad");
  CHECK(output["where"] == "within [0:3, 1:2], 3 runs of 1, one every 4 values");
  CHECK(output["locations"][0]["line"] == line);
  const std::string sarif = ScratchFolder() / "wrong.sarif";
  const std::string page = ScratchFolder() / "wrong.html";
  CHECK(RunAscsim({"run", ScratchFolder() / "op.json", "--sarif", sarif, "--html", page}).status == 1);
  for (const std::string& file : {sarif, page})
    CHECK_THAT(ReadFile(file), Contains(R"("mismatch")") && Contains("y[0, 1], is 10"));

  const RunResult missing = RunExampleWith("[0, 2, 3]", "[0, 1, 2]");
  CHECK(missing.status == 1);
  CHECK_THAT(missing.out, Contains("one run to the end") && Contains("4 never written"));
}

TEST_CASE("A wrong value from a SIMT thread is traced to its store") {
  const std::string source = WriteScratchFile("threads.cpp", R"(#include "kernel_operator.h"
__simt_vf__ inline void Count(__gm__ int* y) {
  y[threadIdx.x] = threadIdx.x;  // the store
}
extern "C" __global__ __aicore__ void count(GM_ADDR y) { asc_vf_call<Count>(dim3(3), (__gm__ int*)y); })");
  const RunResult result = Run({WriteScratchFile("threads.json", R"({
    "format": 1, "source": "threads.cpp", "entry": "count", "blocks": 1, "chip": "950", "inputs": [],
    "outputs": [{"name": "y", "dtype": "int32", "shape": [4], "expect": [0, 1, 7, 3]}]})")});
  INFO(result.err);
  CHECK_THAT(result.out, Contains("written by a thread on AIV 0") && Contains("1 never written") &&
                             Contains("threads.cpp:" + std::to_string(LineOf(source, "// the store"))));
}

TEST_CASE("A tiling key that the source does not test for gets a warning") {
  CHECK_THAT(RunExampleWith(R"("tiling_key": 1)", R"("tiling_key": 5)").err, Contains("tests only for 1"));
}

TEST_CASE("Tensors are read from files and saved") {
  const std::string halves("\x00\x3C\x00\x45\x00\x00\x00\x49", 8);  // 1, 5, 0, 10
  WriteScratchFile("bias.bin", halves);
  WriteScratchFile("bias.npy", kernels::NpyPreamble("<f2", {4}) + halves);
  CHECK(RunExampleWith("[1, 5, 0, 10]", R"("bias.npy")").IsClean());
  CHECK(RunExampleWith("[1, 5, 0, 10]", R"("bias.bin", "save": "copy.npy")").IsClean());
  CHECK(ReadFile(ScratchFolder() / "copy.npy") == ReadFile(ScratchFolder() / "bias.npy"));
}

TEST_CASE("A manifest that could be misread is refused") {
  WriteScratchFile("short.bin", "123456");
  WriteScratchFile("whole.bin", "12345678");
  WriteScratchFile("ints.npy", kernels::NpyPreamble("<i2", {4}) + "12345678");
  WriteScratchFile("square.npy", kernels::NpyPreamble("<f2", {2, 2}) + "12345678");
  const std::string bias = "[1, 5, 0, 10]";
  const std::vector<std::array<std::string, 3>> cases = {
      {bias, R"("short.bin")", "has 6 B"},
      {bias, R"("ints.npy")", "has dtype '<i2'"},
      {bias, R"("square.npy")", "has shape [2, 2]"},
      {bias, R"("whole.bin", "save": "whole.bin")", "cannot save bias"},
      {bias, "[1, 5]", "takes 4 values, not 2"},
      {R"("format": 1)", R"("format": 2)", "must be 1"},
      {R"("expect")", R"("expected")", "is unknown"},
      {R"("workspace": 0,)", "", "make 4 arguments"},
      {R"("columns": 4)", R"("columns": -4)", "cannot hold -4"},
  };
  for (const auto& [from, to, message] : cases) {
    const RunResult result = RunExampleWith(from, to);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains(message));
  }
}

TEST_CASE("Lists, template arguments, nested tiling, keyed task types and raw intrinsics work") {
  const std::string manifest = R"({
    "format": 1, "source": "SOURCE", "entry": "lists", "blocks": 1, "tiling_key": 7, "workspace": 64,
    "template_arguments": ["float", true],
    "inputs": [{"name": "x", "dtype": "float", "list": [{"shape": [3], "data": [1, -2, 3]}, {"shape": [9], "data": 4}]},
               {"name": "unused", "dtype": "int8", "absent": true}],
    "outputs": [{"name": "y", "dtype": "half",
                 "list": [{"shape": [3], "expect": [3, -2, 9]}, {"shape": [9], "expect": 6}]}],
    "tiling": {"struct": "ListTiling",
               "fields": {"tensors": 2, "parts": [{"count": 3, "gain": 2}, {"count": 9, "gain": 0.5}]}}})";
  const RunResult result =
      Run({WriteScratchFile("lists.json", Replaced(manifest, "SOURCE", SourcePath("tests/tools/operator/lists.asc")))});
  INFO(result.out << result.err);
  CHECK(result.IsClean());
  CHECK_THAT(result.out, Contains("y[1]: all 9 values match"));
}

TEST_CASE("A kernel finds another operator's header, and may have the name of a C function") {
  std::filesystem::create_directories(ScratchFolder() / "repo/math/floor/op_kernel");
  std::filesystem::create_directories(ScratchFolder() / "repo/common/shared/op_kernel");
  WriteScratchFile("repo/common/shared/op_kernel/value.h", "constexpr float kValue = 9;");
  WriteScratchFile("repo/math/floor/op_kernel/floor.cpp", R"(#include "../shared/value.h"
    extern "C" __global__ __aicore__ void floor(GM_ADDR y) {
      KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_VECTOR_CORE)
      using Tensor = const AscendC::LocalTensor<float>&;
      [[maybe_unused]] void (*call)(Tensor, Tensor, const int32_t&) = AscendC::Exp;
      AscendC::WriteGmByPassDCache(reinterpret_cast<__gm__ int32_t*>(y), static_cast<int32_t>(sqrt(kValue)));
    })");
  const RunResult result = Run({WriteScratchFile("floor.json", R"({
    "format": 1, "source": "repo/math/floor/op_kernel/floor.cpp", "entry": "floor", "blocks": 1, "inputs": [],
    "outputs": [{"name": "y", "dtype": "int32", "shape": [], "expect": 3}]})")});
  INFO(result.out << result.err);
  CHECK(result.IsClean());
}

TEST_CASE("init drafts a manifest that runs, and replaces no file") {
  const std::string draft = ScratchFolder() / "draft.json";
  CHECK(RunAscsim({"init", kKernel, "-o", draft}).status == 0);
  CHECK_THAT(ReadFile(draft), Contains(R"("struct": "ScaleRowsTiling")") && Contains(R"("firstRow": [])"));
  CHECK(RunAscsim({"init", kKernel, "-o", draft}).status == 2);
  const RunResult result =
      Run({WriteScratchFile("draft.json", Replaced(ReadFile(draft), R"("columns": 0)", R"("columns": 8)"))});
  CHECK(result.status == 0);
  CHECK_THAT(result.out, Contains("not checked"));
}

}  // namespace
}  // namespace ascsim::test
