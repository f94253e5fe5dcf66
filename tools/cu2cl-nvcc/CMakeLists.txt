add_executable(cu2cl-nvcc Main.cpp)
target_link_libraries(cu2cl-nvcc PRIVATE cu2clNvcc cu2clTranslate)
add_dependencies(cu2cl-nvcc cu2clRuntime)

# A folder with a CUDA toolkit's shape. Its links are relative, so it works wherever it is installed.
set(toolkit "${PROJECT_BINARY_DIR}/lib/cu2cl/toolkit")
file(MAKE_DIRECTORY "${toolkit}/bin" "${toolkit}/lib64")
file(CREATE_LINK ../../../../bin/cu2cl-nvcc "${toolkit}/bin/nvcc" SYMBOLIC)
file(CREATE_LINK ../../../share/cu2cl/include "${toolkit}/include" SYMBOLIC)
file(CREATE_LINK lib64 "${toolkit}/lib" SYMBOLIC)
file(CREATE_LINK ../../../libcu2cl-runtime.a "${toolkit}/lib64/libcu2cl-runtime.a" SYMBOLIC)

find_library(CU2CL_OPENMP_LIBRARY omp HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
foreach(name IN ITEMS libcudart.so libcudart_static.a libcuda.so libnvrtc.so libnvrtc_static.a)
  configure_file(cudart.ld.in "${toolkit}/lib64/${name}" @ONLY)
endforeach()
foreach(name IN ITEMS libcudadevrt.a libnvToolsExt.a)
  file(CONFIGURE OUTPUT "${toolkit}/lib64/${name}" CONTENT "!<arch>\n")
endforeach()
