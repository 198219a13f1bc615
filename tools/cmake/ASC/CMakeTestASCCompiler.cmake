if(NOT EXISTS "${CMAKE_ASC_COMPILER}")
  message(FATAL_ERROR "${CMAKE_ASC_COMPILER} does not exist. Build ascsim first.")
endif()
