# The build tree already has the installed layout, so installing copies it.

foreach(program IN ITEMS cu2cl cu2cl-device cu2cl-fill-cache cu2cl-nvcc cu2cl-replay)
  set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${program} DESTINATION bin)
endforeach()
install(TARGETS cu2clRecord cu2clRuntime DESTINATION lib)

include(CMakePackageConfigHelpers)
set(config "${PROJECT_BINARY_DIR}/lib/cmake/cu2cl")
configure_file(cu2clConfig.cmake "${config}/cu2clConfig.cmake" COPYONLY)
write_basic_package_version_file("${config}/cu2clConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/cu2cl" DESTINATION lib)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/cu2cl)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/cu2cl OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cu2cl maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Translates CUDA to readable OpenCL C")
set(CPACK_PACKAGE_DESCRIPTION "cu2cl translates CUDA kernels to OpenCL C and migrates whole code bases.
cu2cl-nvcc stands in for nvcc, and builds unchanged CUDA programs that run on OpenCL.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# dpkg-shlibdeps finds the shared libraries, but misses LLVM's behind the links in its own folder.
# The rest is what the programs run, include and link.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  libllvm${LLVM_VERSION_MAJOR} libclang-cpp${LLVM_VERSION_MAJOR} clang-${LLVM_VERSION_MAJOR}
  g++ libomp-${LLVM_VERSION_MAJOR}-dev "ocl-icd-opencl-dev | opencl-dev" libclblast-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, cmake, libthrust-dev, libvkfft-dev, libboost-dev")
include(CPack)
