cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES dav-3510 CACHE STRING "NPU architecture")
find_package(ASC REQUIRED)
project(fill LANGUAGES ASC CXX)

set_source_files_properties(main.cpp PROPERTIES LANGUAGE ASC)
add_library(fill SHARED kernel.asc value.asc)
target_compile_options(fill PRIVATE -dc)
add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE fill ascendcl tiling_api m)

# The loader must find the simulator even for a program that the C++ compiler links with no run path.
add_executable(host_only host_only.cpp)
target_link_libraries(host_only PRIVATE ascendcl)
set_target_properties(host_only PROPERTIES SKIP_BUILD_RPATH ON)

enable_testing()
ascsim_add_test(NAME fill TARGET demo OPTIONS --chip 950)
