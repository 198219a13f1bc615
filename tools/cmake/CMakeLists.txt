# Puts into the build tree what other projects' builds look for: the package ASC, and the toolkit's files by name.

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ASC/*)
foreach(file ${package_files})
  configure_file(${file} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/${file} COPYONLY)
endforeach()

file(MAKE_DIRECTORY ${ASCSIM_SHARE}/lib64)
foreach(name acl_rt ascend_dump ascend_hal ascendalog ascendc_runtime ascendcl c_sec error_manager graph graph_base
        mmpa msprofiler nnopbase platform profapi register runtime tiling_api unified_dlog)
  file(CREATE_LINK ../../../lib/libascsim.so ${ASCSIM_SHARE}/lib64/lib${name}.so SYMBOLIC)
endforeach()

configure_file(toolkit/ascendc.cmake ${ASCSIM_SHARE}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake COPYONLY)
configure_file(toolkit/set_env.sh ${ASCSIM_SHARE}/set_env.sh COPYONLY)
configure_file(toolkit/bisheng ${ASCSIM_SHARE}/bin/bisheng COPYONLY)
foreach(folder compiler/ccec_compiler x86_64-linux/ccec_compiler tools/bisheng_compiler)
  file(MAKE_DIRECTORY ${ASCSIM_SHARE}/${folder}/bin)
  file(CREATE_LINK ../../../bin/bisheng ${ASCSIM_SHARE}/${folder}/bin/bisheng SYMBOLIC)
endforeach()

include(header_aliases.cmake)
include(library_aliases.cmake)

# An installation has the layout of the build tree, and can be moved like it.
set_target_properties(ascsim PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS ascsim ascsim_runtime ascsim_plugin RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ASC DESTINATION lib/cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/isa DESTINATION share/ascsim FILES_MATCHING PATTERN *.h)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sim/include ${PROJECT_SOURCE_DIR}/models/chips ${PROJECT_SOURCE_DIR}/kernels
  ${PROJECT_SOURCE_DIR}/traces/page/assets ${ASCSIM_SHARE}/aliases ${ASCSIM_SHARE}/compiler
  ${ASCSIM_SHARE}/lib64 ${ASCSIM_SHARE}/tools ${ASCSIM_SHARE}/x86_64-linux DESTINATION share/ascsim)
install(FILES toolkit/set_env.sh DESTINATION share/ascsim)
install(PROGRAMS toolkit/bisheng DESTINATION share/ascsim/bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/ascsim)
file(GLOB front_pages ${PROJECT_SOURCE_DIR}/*.md)
install(FILES ${front_pages} DESTINATION share/doc/ascsim)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/ascsim RENAME copyright)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ascsim)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ascsim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cycle-approximate simulator of Huawei Ascend AI cores")
set(CPACK_PACKAGE_DESCRIPTION "Compiles, runs, checks and times Ascend C kernels on a machine with no NPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-19, lld-19, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gdb")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
