# Built programs link these, so like the runtime they are plain C++17. A migrated tree builds them
# with Migrate/Templates/runtime/libraries.cmake.
find_package(OpenCL REQUIRED)
find_library(CU2CL_CLBLAST_LIBRARY clblast REQUIRED)
find_library(CU2CL_CLBLAST_ARCHIVE NAMES libclblast.a clblast REQUIRED)
find_path(CU2CL_CLBLAST_HEADERS clblast.h REQUIRED)
find_path(CU2CL_VKFFT_HEADERS vkFFT.h REQUIRED)
find_path(CU2CL_BOOST_HEADERS boost/random/sobol.hpp REQUIRED)

set(toolkit_libraries "${PROJECT_BINARY_DIR}/lib/cu2cl/toolkit/lib64")
file(MAKE_DIRECTORY "${toolkit_libraries}")
file(GLOB_RECURSE cuda_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/Headers/*.h")
list(FILTER cuda_headers EXCLUDE REGEX "/Headers/(cub|thrust|cuda)/")
file(GLOB builtins CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/Builtins/*")
add_custom_target(cu2clLibraries)

foreach(name IN ITEMS Common Blas Fft Rand Sparse)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.c)
  file(GLOB kernels CONFIGURE_DEPENDS ${name}/Kernels/*.cu)
  if(kernels)
    file(GLOB headers CONFIGURE_DEPENDS ${name}/Kernels/*h Common/*.cuh Common/Parameters.h)
    set(images "${CMAKE_CURRENT_BINARY_DIR}/${name}Images.cpp")
    add_custom_command(OUTPUT "${images}"
      COMMAND cu2cl-library-images "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${images}"
      DEPENDS cu2cl-library-images ${kernels} ${headers} ${cuda_headers} ${builtins}
      COMMENT "Translating the kernels of ${name}" VERBATIM)
    list(APPEND sources "${images}")
  endif()
  string(TOLOWER "cu2cl-${name}" archive)
  add_library(cu2clLibrary${name} STATIC ${sources})
  target_include_directories(cu2clLibrary${name} PRIVATE .)
  target_include_directories(cu2clLibrary${name} SYSTEM PRIVATE "${PROJECT_SOURCE_DIR}/lib/Headers"
    ${OpenCL_INCLUDE_DIRS} "${CU2CL_CLBLAST_HEADERS}" "${CU2CL_VKFFT_HEADERS}" "${CU2CL_BOOST_HEADERS}")
  set_target_properties(cu2clLibrary${name} PROPERTIES OUTPUT_NAME ${archive}
    ARCHIVE_OUTPUT_DIRECTORY "${toolkit_libraries}" POSITION_INDEPENDENT_CODE ON)
  cu2cl_precompile(cu2clLibrary${name} Standard)
  add_dependencies(cu2clLibraries cu2clLibrary${name})
endforeach()
# It only writes kernels, and takes minutes to optimise.
set_source_files_properties(Fft/VkFft.c PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# Linker scripts stand in for NVIDIA's files. Debian's archive of CLBlast cannot be part of a shared
# object, so only the static names take it.
function(cu2cl_add_linker_scripts name archive shared_needs static_needs)
  set(group "libcu2cl-${archive}.a libcu2cl-common.a libcudart_static.a")
  file(CONFIGURE OUTPUT "${toolkit_libraries}/lib${name}.so" CONTENT "GROUP(${shared_needs} ${group})\n")
  file(CONFIGURE OUTPUT "${toolkit_libraries}/lib${name}_static.a" CONTENT "GROUP(${static_needs} ${group})\n")
endfunction()
foreach(name IN ITEMS cublas cublasLt)
  cu2cl_add_linker_scripts(${name} blas "AS_NEEDED(\"${CU2CL_CLBLAST_LIBRARY}\")" "\"${CU2CL_CLBLAST_ARCHIVE}\"")
endforeach()
foreach(name IN ITEMS fft rand sparse)
  cu2cl_add_linker_scripts(cu${name} ${name} "" "")
endforeach()
file(CONFIGURE OUTPUT "${toolkit_libraries}/libculibos.a" CONTENT "!<arch>\n")

# A migrated tree gets copies of those that it uses.
cu2cl_share("${CMAKE_CURRENT_SOURCE_DIR}" libraries)
