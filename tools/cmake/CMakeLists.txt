# Puts into the build tree what other projects' builds look for: the package ASC and the toolkit's library names.

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ASC/*)
foreach(file ${package_files})
  configure_file(${file} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/${file} COPYONLY)
endforeach()

file(MAKE_DIRECTORY ${ASCSIM_SHARE}/lib64)
foreach(name acl_rt ascend_dump ascend_hal ascendalog ascendc_runtime ascendcl c_sec error_manager graph graph_base
        mmpa msprofiler nnopbase platform profapi register runtime tiling_api unified_dlog)
  file(CREATE_LINK ../../../lib/libascsim.so ${ASCSIM_SHARE}/lib64/lib${name}.so SYMBOLIC)
endforeach()

include(header_aliases.cmake)
