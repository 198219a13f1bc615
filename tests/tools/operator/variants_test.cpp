#include <catch2/catch.hpp>

#include "tests/support/run.h"
#include "tests/tools/operator/support.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

const std::string kFused = SourcePath("tests/tools/operator/fused.asc");

// The product is [[7, -2, 9], [19, -4, 19]].
RunResult RunFusedWith(const std::string& from, const std::string& to) {
  const std::string manifest = R"({
    "format": 1, "source": "SOURCE", "entry": "fused", "blocks": 1, "workspace": 64,
    "template_arguments": ["half", 30],
    "scalars": {"gain": 0.5, "shift": {"sign": -1, "amounts": [7, 100]}},
    "inputs": [{"name": "a", "dtype": "half", "shape": [2, 2], "data": [[1, 2], [3, 4]]},
               {"name": "b", "dtype": "half", "shape": [2, 3], "data": [[5, 0, 1], [1, -1, 4]]}],
    "outputs": [{"name": "y", "dtype": "float", "shape": [2, 3], "expect": [[-96.5, -101, -95.5], [-90.5, -102, -90.5]]}],
    "tiling": {"struct": "FusedTiling", "fields": {"cube": {
      "usedCoreNum": 1, "M": 2, "N": 3, "Ka": 2, "Kb": 2, "singleCoreM": 2, "singleCoreN": 3, "singleCoreK": 2,
      "baseM": 16, "baseN": 16, "baseK": 16, "depthA1": 1, "depthB1": 1, "stepM": 1, "stepN": 1, "stepKa": 1,
      "stepKb": 1, "dbL0A": 1, "dbL0B": 1, "dbL0C": 1}}}})";
  return Run({WriteScratchFile("fused.json", Replaced(Replaced(manifest, "SOURCE", kFused), from, to))});
}

TEST_CASE("A mixed operator with parameters by value runs, chosen by its template arguments or by its key") {
  // The type's code 1 is in the low byte, and above it the position of 30 among 1, 2, 3, 10, 30.
  for (const char* choice : {R"("template_arguments": ["half", 30])", R"("tiling_key": 1025)"}) {
    const RunResult result = RunFusedWith(R"("template_arguments": ["half", 30])", choice);
    INFO(result.out << result.err);
    CHECK(result.IsClean());
    CHECK_THAT(result.out, Contains("y: all 6 values match"));
    CHECK_THAT(result.err, Contains("AIC x1") && Contains("AIV x2"));
  }
}

TEST_CASE("A variant or a scalar that the source does not declare is refused") {
  const std::string arguments = R"("template_arguments": ["half", 30])";
  const std::vector<std::array<std::string, 3>> cases = {
      {"30]", "4]", "makes kMode 4, but ASCENDC_TPL_ARGS_DECL allows only 1 to 3, 10, 30"},
      {"30]", R"("PLAIN"])", "makes kMode 10, but ASCENDC_TPL_SEL has no such combination"},
      {R"(["half")", R"(["float")", "makes T float, but ASCENDC_TPL_ARGS_DECL allows only half, bfloat16_t"},
      {R"(["half")", R"(["bfloat16_t")", "the nearest has half"},
      {", 30]", "]", "has 1 values, but fused is a template of <class T, int kMode>"},
      {arguments, arguments + R"(, "tiling_key": 257)", "stands for the template arguments [half, 2], not [half, 30]"},
      {arguments, R"("tiling_key": 1281)", "selects none of the values that are declared for kMode"},
      {arguments, R"("tiling_key": 4097)", "has more bits"},
      {R"("gain": 0.5,)", "", "fused takes gain by value"},
      {R"("gain")", R"("a": 0, "gain")", "which is a pointer"},
      {R"("gain")", R"("gian")", R"("scalars" has gian, but fused takes (a, gain, b,)"},
      {R"("sign": -1)", R"("sign": 128)", "the scalar shift.sign is int8, which cannot hold 128"},
      {R"("gain": 0.5)", R"("gain": 1e6)", "the scalar gain is half, which cannot hold 1000000"},
      {R"("entry": "fused")", R"("entry": "fuse")", "functions of " + kFused + " are: fused"},
  };
  for (const auto& [from, to, message] : cases) {
    const RunResult result = RunFusedWith(from, to);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("fused.json: ") && Contains(message));
  }
}

TEST_CASE("init takes tensors from the operator's definition, and variants and scalars from its source") {
  WriteScratchFile("group/fused/op_host/fused_def.cpp", R"(class Fused : public OpDef { Fused() {
    static const auto kInputs = {ge::DT_BF16, ge::DT_FLOAT16};
    Input("left").DataType(kInputs); Input("right").ParamType(OPTIONAL).DataType(kInputs);
    Output("sum").DataType({ge::DT_FLOAT})
      .Format({ge::FORMAT_HWCN});
    AICore().AddConfig("ascend950"); } };)");
  const std::string draft = ScratchFolder() / "fused-draft.json";
  const std::string kernel = WriteScratchFile("group/fused/op_kernel/fused.cpp", ReadFile(kFused));
  REQUIRE(RunAscsim({"init", kernel, "-o", draft}).status == 0);
  for (const char* part :
       {R"("chip": "950")", R"("bfloat16_t",  // class T: half, bfloat16_t)", "1  // int kMode",
        R"({"name": "right", "dtype": "bfloat16")", R"({"name": "sum", "dtype": "float", "layout": "HWCN")",
        R"(// Or half, "absent": true.)", R"("gain": 0)", R"("amounts": [])", R"("baseM": 0)"}) {
    CHECK_THAT(ReadFile(draft), Contains(part));
  }
}

}  // namespace
}  // namespace ascsim::test
