#include <catch2/catch.hpp>

#include "tests/support/run.h"

namespace ascsim::test {

TEST_CASE("ACLRT_LAUNCH_KERNEL passes pointers, converted scalars and a struct, however the program is built") {
  WriteScratchFile("launcher/tiling.h", "struct Tiling { long pad[5]; int offset; };\n");
  const auto kernel = WriteScratchFile("launcher/kernel.cpp", R"(#include "kernel_operator.h"
#include "tiling.h"
extern "C" __global__ __aicore__ void scale(GM_ADDR out, const float factor, uint32_t value, Tiling tiling) {
  const auto block = AscendC::GetBlockIdx();
  reinterpret_cast<__gm__ float*>(out)[block * 16] = factor * value + tiling.offset + block;
}
)");
  const auto host = WriteScratchFile("launcher/main.cpp", R"(#include <cstdio>
#include "aclrtlaunch_scale.h"
#include "tiling.h"
int main() {
  aclrtSetDevice(0);
  void* out = nullptr;
  aclrtMalloc(&out, 128, ACL_MEM_MALLOC_HUGE_FIRST);
  Tiling tiling{{}, 100};
  const uint32_t status = ACLRT_LAUNCH_KERNEL(scale)(2, nullptr, out, 3, 7, &tiling);
  float values[32];
  aclrtMemcpy(values, 128, out, 128, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%u %g %g", status, values[0], values[16]);
}
)");
  const std::string folder = kernel.parent_path();
  const auto require = [](const RunResult& step) {
    CAPTURE(step.out, step.err);
    REQUIRE(step.status == 0);
  };
  std::vector<std::string> targets = {kernel, host};
  SECTION("by ascsim run") {}
  SECTION("by ascsim cc") {
    targets = {folder + "/by_cc"};
    require(RunAscsim({"cc", kernel, host, "-o", targets[0]}));
  }
  SECTION("by a CMake project in the vendor's older style") {
    WriteScratchFile("launcher/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
project(launcher CXX)
set(SOC_VERSION Ascend910B1)
include(${ASCEND_CANN_PACKAGE_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
ascendc_library(kernels STATIC kernel.cpp)
add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE host_intf_pub kernels)
)");
    const std::string build = folder + "/build";
    require(RunProgram({"cmake", "-G", "Ninja", "-S", folder, "-B", build,
                        "-DASCEND_CANN_PACKAGE_PATH=" ASCSIM_BINARY_DIR "/share/ascsim"}));
    require(RunProgram({"cmake", "--build", build}));
    targets = {build + "/demo"};
  }
  const RunResult result = Run(targets);
  CAPTURE(result.err);
  CHECK(result.IsClean());
  CHECK(result.out == "0 121 122");
}

}  // namespace ascsim::test
