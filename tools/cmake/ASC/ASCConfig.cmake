# Makes find_package(ASC) and the language ASC resolve to ascsim. Like the vendor's package, it comes before project().

get_filename_component(ASCSIM_ROOT "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(ASCSIM_ROOT "${ASCSIM_ROOT}/../../.." ABSOLUTE)
set(ASCSIM_EXECUTABLE "${ASCSIM_ROOT}/bin/ascsim")
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# Projects look for the toolkit's include/ and lib64/ here. A real toolkit's would not fit the simulator.
set(ENV{ASCEND_HOME_PATH} "${ASCSIM_ROOT}/share/ascsim")

# For sources and targets that the project builds with its C++ compiler.
set(ASCSIM_INCLUDE_DIRS "$ENV{ASCEND_HOME_PATH}/include" "$ENV{ASCEND_HOME_PATH}/aliases" "$ENV{ASCEND_HOME_PATH}")
include_directories(SYSTEM ${ASCSIM_INCLUDE_DIRS})
link_directories("${ASCSIM_ROOT}/lib" "${ASCSIM_ROOT}/share/ascsim/lib64")
# Projects turn CMake's own run paths off, since the toolkit's set_env.sh leads to its libraries.
add_link_options("LINKER:-rpath,${ASCSIM_ROOT}/lib")

include("${CMAKE_CURRENT_LIST_DIR}/AscendCLibrary.cmake")

function(ascendc_compile_definitions)
  if(ARGV MATCHES HAVE_WORKSPACE)
    message(WARNING "ascsim does not act on HAVE_WORKSPACE: mark the kernel's parameter __kfc_workspace__ instead")
  endif()
  target_compile_definitions(${ARGV})
endfunction()

function(ascendc_compile_options)
  target_compile_options(${ARGV})
endfunction()

function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()

# ascsim_add_test(NAME name {TARGET target | SOURCES file...} [OPTIONS option...] [ARGS argument...])
# The test fails if the program does, or if the simulator finds an error in a kernel.
function(ascsim_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test "" "NAME;TARGET" "SOURCES;OPTIONS;ARGS")
  if(NOT test_NAME OR test_UNPARSED_ARGUMENTS OR (test_TARGET AND test_SOURCES) OR NOT (test_TARGET OR test_SOURCES))
    message(FATAL_ERROR "ascsim_add_test takes a NAME, and either a TARGET or SOURCES")
  endif()
  set(program)
  if(test_TARGET)
    set(program "$<TARGET_FILE:${test_TARGET}>")
  endif()
  foreach(source IN LISTS test_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND program "${source}")
  endforeach()
  add_test(NAME "${test_NAME}" COMMAND "${ASCSIM_EXECUTABLE}" run ${program} ${test_OPTIONS} -- ${test_ARGS})
endfunction()
