// AscendC::Te is not ours to ship, so a few lines of the same build stand in for it.
#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {
namespace {

constexpr const char* kStandIn = R"(
#include "c_api/asc_simd.h"
#include "include/utils/std/type_traits.h"
namespace AscendC::Te {
static_assert(Std::is_same_v<decltype(Std::Int<2>() * Std::Int<3>()), Std::Int<6>> && Std::is_integral_v<Std::Int<1>>);
struct Location { struct GM {}; struct UB {}; struct L1 {}; };
template <class Where> struct Pointer { float* at; };
template <class Where = Location::GM> __aicore__ auto MakeMemPtr(float* at) { return Pointer<Where>{at}; }
__aicore__ inline void Copy(Pointer<Location::UB> dst, Pointer<Location::GM> src) { asc_copy_gm2ub(dst.at, src.at, 64); }
__aicore__ inline void Copy(Pointer<Location::GM> dst, Pointer<Location::UB> src) { asc_copy_ub2gm(dst.at, src.at, 64); }
}
)";

// It compiles only if each pointer is found to be in its own memory.
constexpr const char* kOnTe = R"(
#include "acl/acl.h"
#include "kernel_operator.h"
#include "tensor_api/tensor.h"
using namespace AscendC::Te;
struct Stage {
  __aicore__ Pointer<Location::L1> Tile() { return MakeMemPtr(this->tile + 8); }
  __cbuf__ float* tile;
};
__aicore__ Pointer<Location::L1> Cast(uint64_t offset) { return MakeMemPtr(reinterpret_cast<__cbuf__ float*>(offset)); }
__aicore__ Pointer<Location::L1> Other(__cbuf__ float* data) { return MakeMemPtr(data); }
__global__ __vector__ void copy(__gm__ float* data) {
  __ubuf__ float buffer[32];
  auto second = &buffer[16];
  Copy(MakeMemPtr(second), MakeMemPtr(data));  // load
  Copy(MakeMemPtr(data + 16), MakeMemPtr(buffer + 16));  // store
}
int main() {
  aclrtSetDevice(0);
  void* data = nullptr;
  aclrtMalloc(&data, 128, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(data, 128, 0, 128);
  copy<<<1, nullptr, nullptr>>>(static_cast<float*>(data));
}
)";

}  // namespace

TEST_CASE("A copy of Te is found in the vendor's tree, whose other headers stay hidden") {
  for (const char* folder : {"include/tensor_api", "include/c_api", "impl/tensor_api"})
    std::filesystem::create_directories(ScratchFolder() / "devkit" / folder);
  WriteScratchFile("devkit/include/tensor_api/tensor.h", "#include \"impl/tensor_api/copy.h\"\n");
  WriteScratchFile("devkit/impl/tensor_api/copy.h", kStandIn);
  for (const char* header : {"devkit/include/kernel_operator.h", "devkit/include/c_api/asc_simd.h"})
    WriteScratchFile(header, "#error the vendor's header was read\n");
  const std::string source = WriteScratchFile("on_te.asc", kOnTe);

  const std::string folder = GENERATE("devkit", "devkit/include");
  const RunResult result = Run({source, "--chip", "950", "-I", ScratchFolder() / folder});
  INFO(result.err);
  const ReportedFinding* race = result.Find("race-raw");
  REQUIRE(race != nullptr);
  CHECK(race->lines[0] == LineOf(source, "// store"));
  CHECK(race->lines[1] == LineOf(source, "// load"));
  CHECK_THAT(race->fix, Catch::Contains("SetFlag<HardEvent::MTE2_MTE3>"));
}

TEST_CASE("Without a copy of Te, the error says what to bring") {
  const RunResult result = Run({WriteScratchFile("no_te.asc", "#include \"tensor_api/tensor.h\"\n"), "--chip", "950"});
  CHECK(result.status != 0);
  CHECK_THAT(result.err, Catch::Contains("does not ship AscendC::Te"));
}

}  // namespace ascsim::test
