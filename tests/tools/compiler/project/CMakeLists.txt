cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES dav-3510 CACHE STRING "NPU architecture")
find_package(ASC REQUIRED)
project(fill LANGUAGES ASC)

set_source_files_properties(main.cpp PROPERTIES LANGUAGE ASC)
add_library(fill SHARED kernel.asc value.asc)
target_compile_options(fill PRIVATE -dc)
add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE fill ascendcl tiling_api m)

enable_testing()
ascsim_add_test(NAME fill TARGET demo OPTIONS --chip 950)
