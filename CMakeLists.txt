cmake_minimum_required(VERSION 3.25)
project(ascsim VERSION 0.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the layout of an installation, so one rule finds headers and chips in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(ASCSIM_SHARE ${PROJECT_BINARY_DIR}/share/ascsim)
file(MAKE_DIRECTORY ${ASCSIM_SHARE})
foreach(folder isa sim/include models/chips kernels traces/page/assets)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${ASCSIM_SHARE}/${name} SYMBOLIC)
endforeach()

option(ASCSIM_SANITIZE "Build with ASan and UBSan" OFF)
option(ASCSIM_UNITY "Compile each folder as one unit: a whole build is much quicker, and a small change slower" OFF)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS context)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET systemc)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy)

add_library(ascsim_options INTERFACE)
target_include_directories(ascsim_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/sim/include)
# Results must not depend on the host, so the compiler may not fuse multiplies and adds on its own.
target_compile_options(ascsim_options INTERFACE -Wall -Wextra -Werror -Wno-missing-field-initializers
  -ffp-contract=off -fno-semantic-interposition)
# Debian builds SystemC as C++17.
target_compile_definitions(ascsim_options INTERFACE SC_CPLUSPLUS=201703L ASCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(ascsim_options INTERFACE fmt::fmt nlohmann_json::nlohmann_json)
# Any x86 processor since 2009 has these instructions. Newer ones are chosen at run time, through Highway.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(ascsim_options INTERFACE -march=x86-64-v2)
endif()
if(ASCSIM_SANITIZE)
  # ASan cannot follow the stacks of SystemC's threads.
  target_compile_options(ascsim_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all
    "SHELL:-mllvm -asan-stack=0")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE asan_library OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET asan_library PARENT_PATH ASCSIM_ASAN_FOLDER)
  target_link_options(ascsim_options INTERFACE -fsanitize=address,undefined -shared-libsan -Wl,-rpath,${ASCSIM_ASAN_FOLDER})
endif()

# Every instruction passes through this part. It never reinterprets simulated memory, so it can be optimised harder.
file(GLOB chip_sources CONFIGURE_DEPENDS models/*.cpp sim/check/*.cpp sim/runtime/*.cpp traces/listeners/*.cpp)
add_library(ascsim_chip OBJECT ${chip_sources})
target_link_libraries(ascsim_chip PRIVATE ascsim_options PkgConfig::SYSTEMC PkgConfig::HWY)
if(NOT ASCSIM_SANITIZE)
  target_compile_options(ascsim_chip PRIVATE $<$<CONFIG:Release>:-O3 -fno-plt>)
endif()

# What every simulated program links against.
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS isa/*.cpp models/*.cpp sim/*.cpp traces/*.cpp tools/session/*.cpp
  tools/system/*.cpp tools/operator/*.cpp)
list(REMOVE_ITEM runtime_sources ${chip_sources})
add_library(ascsim_runtime SHARED ${runtime_sources})
target_compile_options(ascsim_runtime PUBLIC -fno-strict-aliasing)
set_target_properties(ascsim_runtime PROPERTIES OUTPUT_NAME ascsim)
target_link_libraries(ascsim_runtime PUBLIC ascsim_options PRIVATE ascsim_chip PkgConfig::SYSTEMC PkgConfig::HWY
  Boost::context)
target_link_options(ascsim_runtime PRIVATE -Wl,-Bsymbolic-functions)
if(NOT ASCSIM_UNITY)
  # Otherwise a source that misses an inline definition still links, and fails only in a kernel.
  target_link_options(ascsim_runtime PRIVATE -Wl,--no-undefined)
endif()
if(ASCSIM_SANITIZE)
  # Without optimisation, clang passes AVX-512 vectors on a misaligned stack.
  foreach(source ${runtime_sources} ${chip_sources})
    file(STRINGS ${source} dispatches REGEX "HWY_TARGET_INCLUDE")
    if(dispatches)
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O1)
    endif()
  endforeach()
endif()

add_subdirectory(tools)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

# The pipes, the checker and the runtime share a unit, so that the path of one instruction can be inlined.
function(compile_by_folder directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(sources ${target} SOURCES)
    # Each benchmark baseline is a program of its own, and Catch2's main must stand alone.
    if(NOT sources MATCHES ";" OR target STREQUAL test_support)
      continue()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source ${sources})
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory})
      # Highway includes such a file again for each instruction set.
      file(STRINGS ${source} dispatches REGEX "HWY_TARGET_INCLUDE")
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
      cmake_path(GET folder PARENT_PATH folder)
      string(REGEX REPLACE "^(models|sim/check|sim/runtime)$" "chip" folder ${folder})
      string(MAKE_C_IDENTIFIER ${folder} group)
      if(NOT dispatches)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
      endif()
    endforeach()
  endforeach()
  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory ${subdirectories})
    compile_by_folder(${subdirectory})
  endforeach()
endfunction()

if(ASCSIM_UNITY)
  compile_by_folder(${PROJECT_SOURCE_DIR})
endif()
