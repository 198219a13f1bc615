# `tools/dev bench` builds and runs these. Each native_*.cpp is the baseline of the .asc file of the same name.
add_executable(ascsim_bench EXCLUDE_FROM_ALL main.cpp process.cpp tables.cpp)
target_link_libraries(ascsim_bench PRIVATE ascsim_options)
target_compile_definitions(ascsim_bench PRIVATE ASCSIM_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  ASCSIM_BENCH_BUILD_DIR="${CMAKE_CURRENT_BINARY_DIR}" ASCSIM_COMMAND="$<TARGET_FILE:ascsim>" ASCSIM_LLVM="${ASCSIM_LLVM}")
add_dependencies(ascsim_bench ascsim)

file(GLOB native_sources CONFIGURE_DEPENDS native_*.cpp)
foreach(source ${native_sources})
  cmake_path(GET source STEM program)
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${program} PRIVATE -O3 -march=native -Wall -Wextra -Werror)
  add_dependencies(ascsim_bench ${program})
endforeach()
target_link_libraries(native_matmul PRIVATE openblas)
target_link_libraries(native_families PRIVATE openblas)
