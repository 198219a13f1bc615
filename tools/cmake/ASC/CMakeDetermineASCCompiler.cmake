# The compiler is the ascsim that this package came with, so there is nothing to look for.
find_program(CMAKE_AR ar REQUIRED)
configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
  "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
set(CMAKE_ASC_COMPILER "${ASCSIM_EXECUTABLE}")
set(CMAKE_ASC_COMPILER_ENV_VAR ASC)
