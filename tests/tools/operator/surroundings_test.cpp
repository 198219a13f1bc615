#include <catch2/catch.hpp>

#include "tests/support/run.h"
#include "tests/tools/operator/support.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

constexpr const char* kKeyedSource = R"(#include "kernel_operator.h"
#undef __aicore__
#define __aicore__ [aicore]
struct Head { int64_t offset; };
struct Plan { Head head; int64_t gain; };
struct Twin { int64_t offset, gain; };
struct Longer { int64_t offset, gain, more; };

namespace mine { namespace {
inline __aicore__ void Put(GM_ADDR max, int64_t value) {
  PRELOAD(TWO);
  ASSERT_MSG(value != 0, "no offset in %d B\n", EIGHT);
  AscendC::WriteGmByPassDCache(reinterpret_cast<__gm__ DTYPE_MAX*>(max), abs(value));
}

__global__ __aicore__ void keyed(GM_ADDR, GM_ADDR max, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(Plan);
  static_assert(FORMAT_MAX == FORMAT_ND && std::is_same_v<TypeFromId<ORIG_DTYPE_MAX>::type, int64_t>);
  if (TILING_KEY_IS(1)) {
    GET_TILING_DATA_WITH_STRUCT(Head, head, tiling);  // The start of a Plan.
    Put(max, head.offset);
  } else if (TILING_KEY_IS(2)) {
    GET_TILING_DATA_PTR_WITH_STRUCT(const Twin, twin, tiling);
    Put(max, twin->offset);
  } else if (TILING_KEY_IS(3)) {
    using Alias = Longer;
    GET_TILING_DATA_WITH_STRUCT(Alias, longer, tiling);
    Put(max, longer.offset);
  }
}
} })";

RunResult RunKeyed(const std::string& from, const std::string& to) {
  WriteScratchFile("keyed.cpp", kKeyedSource);
  const std::string manifest = R"({
    "format": 1, "source": "keyed.cpp", "entry": "keyed", "blocks": 1, "workspace": 0, "tiling_key": 1,
    "inputs": [{"name": "x", "dtype": "int64", "absent": true}],
    "outputs": [{"name": "max", "dtype": "int64", "shape": [], "expect": 5000000000}],
    "tiling": {"struct": "Plan", "fields": {"head": {"offset": -5000000000}}}})";
  return Run({WriteScratchFile("keyed.json", Replaced(manifest, from, to))});
}

TEST_CASE("An entry in a namespace runs, with the names that the vendor's build gives it") {
  const RunResult result = RunKeyed("", "");
  INFO(result.out << result.err);
  CHECK(result.IsClean());
  CHECK_THAT(result.err, !Contains("warning"));

  const RunResult failed = RunKeyed("-5000000000", "0");
  CHECK(failed.status == 1);
  CHECK_THAT(failed.err, Contains("no offset in 8 B"));
}

TEST_CASE("A kernel that reads another struct than the manifest's is warned of, or stopped if it reads more") {
  const RunResult twin = RunKeyed(R"("tiling_key": 1)", R"("tiling_key": 2)");
  CHECK(twin.IsClean());
  CHECK_THAT(twin.err, Contains("warning: the kernel reads its tiling as const Twin"));

  const RunResult longer = RunKeyed(R"("tiling_key": 1)", R"("tiling_key": 3)");
  CHECK(longer.status == 2);
  const int line = LineOf(ScratchFolder() / "keyed.cpp", "(Alias, longer");
  CHECK_THAT(longer.err, Contains("keyed.cpp:" + std::to_string(line)) && Contains("as Longer") &&
                             Contains("is Plan, which has only 16 of those 24 B"));
}

TEST_CASE("An operator may declare int4 again, as a vector of clang's") {
  WriteScratchFile("quads.cpp", R"(#include "simt_api/asc_simt.h"
    namespace mine { typedef int32_t int4 __attribute__((ext_vector_type(4))); }
    using namespace mine;
    __simt_vf__ void Count(__gm__ int4* y) { y[threadIdx.x] = make_int4(0, 1, 2, 3) + 4 * int(threadIdx.x); }
    __global__ __vector__ void quads(__gm__ int4* y) { asc_vf_call<Count>(dim3(2), y); })");
  const RunResult result = Run({WriteScratchFile("quads.json", R"({
    "format": 1, "source": "quads.cpp", "entry": "quads", "chip": "950", "blocks": 1, "inputs": [],
    "outputs": [{"name": "y", "dtype": "int32", "shape": [8], "expect": [0, 1, 2, 3, 4, 5, 6, 7]}]})")});
  INFO(result.out << result.err);
  CHECK(result.IsClean());
}

TEST_CASE("init shows what each key selects, and finds an output that is updated in place") {
  WriteScratchFile("group/keyed/op_host/keyed_def.cpp", R"(class Keyed : public OpDef { Keyed() {
    Input("max").DataTypeList({ge::DT_INT64}); Output("max").DataTypeList({ge::DT_INT64}); } };)");
  const std::string draft = ScratchFolder() / "keyed-draft.json";
  const std::string kernel = WriteScratchFile("group/keyed/op_kernel/keyed.cpp", kKeyedSource);
  REQUIRE(RunAscsim({"init", kernel, "-o", draft}).status == 0);
  CHECK_THAT(ReadFile(draft),
             Contains("//   1 { GET_TILING_DATA_WITH_STRUCT(Head, head, tiling); Put(max, head.offset); }\n") &&
                 Contains(R"("struct": "Head")") &&
                 Contains(R"({"name": "max", "dtype": "int64", "shape": [1024], "same_as": "max"})"));
  const std::string filled = Replaced(ReadFile(draft), R"("offset": 0)", R"("offset": 1)");
  CHECK(Run({WriteScratchFile("keyed-draft.json", filled)}).IsClean());
}

}  // namespace
}  // namespace ascsim::test
