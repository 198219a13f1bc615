find_package(Catch2 2 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC ascsim_runtime Catch2::Catch2 PkgConfig::HWY)
target_compile_definitions(test_support PUBLIC
  ASCSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ASCSIM_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the simulator, and Catch2 is slow to optimise.
target_compile_options(test_support PUBLIC -O0)

# The .cpp files of each folder with a *_test.cpp are one program: tests/isa/cube becomes test_isa_cube.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source ${test_sources})
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER test_${folder} program)
  if(NOT TARGET ${program})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE test_support)
    add_test(NAME ${folder} COMMAND ${program})
  endif()
endforeach()

target_link_libraries(test_tools_compiler PRIVATE ascsim_compiler)
