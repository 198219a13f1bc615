find_package(CLI11 REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

# Kernels are compiled by the clang that loads the plugin, so both come from one LLVM.
set(ASCSIM_LLVM /usr/lib/llvm-19 CACHE PATH "Where LLVM 19, clang and lld are installed")

# It runs inside clang, which resolves its symbols and has no sanitizers.
file(GLOB plugin_sources CONFIGURE_DEPENDS compiler/plugin/*.cpp)
add_library(ascsim_plugin MODULE ${plugin_sources})
target_include_directories(ascsim_plugin PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/sim/include)
target_include_directories(ascsim_plugin SYSTEM PRIVATE ${ASCSIM_LLVM}/include)
target_compile_options(ascsim_plugin PRIVATE -Wall -Wextra -Werror -O1 -fno-exceptions)
target_compile_definitions(ascsim_plugin PRIVATE NDEBUG)
# LLVM's headers parse much faster as C++17.
set_target_properties(ascsim_plugin PROPERTIES CXX_STANDARD 17)

file(GLOB compiler_sources CONFIGURE_DEPENDS compiler/*.cpp)
add_library(ascsim_compiler STATIC ${compiler_sources})
target_link_libraries(ascsim_compiler PUBLIC ascsim_runtime PRIVATE PkgConfig::XXHASH)
target_compile_definitions(ascsim_compiler PRIVATE ASCSIM_LLVM="${ASCSIM_LLVM}" ASCSIM_SANITIZE=$<BOOL:${ASCSIM_SANITIZE}>
  ASCSIM_ASAN_FOLDER="${ASCSIM_ASAN_FOLDER}")
add_dependencies(ascsim_compiler ascsim_plugin)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp sweep/*.cpp)
add_executable(ascsim main.cpp ${cli_sources})
target_link_libraries(ascsim PRIVATE ascsim_compiler CLI11::CLI11)

add_subdirectory(bench)

add_subdirectory(cmake)
