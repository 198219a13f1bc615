# What a project in the vendor's older style includes from ASCEND_CANN_PACKAGE_PATH, after project().

include("${CMAKE_CURRENT_LIST_DIR}/../../../../../lib/cmake/ASC/ASCConfig.cmake")
enable_language(ASC)

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE)
  target_link_libraries(host_intf_pub INTERFACE ascendcl)
endif()
