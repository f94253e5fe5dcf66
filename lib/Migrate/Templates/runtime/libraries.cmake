# Builds those of cu2cl::cublas, cu2cl::cufft, cu2cl::curand and cu2cl::cusparse whose source is in
# the folder libraries. Include cu2cl.cmake first.

set(CU2CL_LIBRARIES_DIR "" CACHE PATH "A folder with existing builds of the libraries, such as libcu2cl-blas.a")

function(cu2cl_add_cuda_library folder)
  string(TOLOWER "${folder}" name)
  set(target cu2cl_${name})
  set(root "${CU2CL_RUNTIME_DIR}/libraries")
  if(CU2CL_LIBRARIES_DIR)
    add_library(${target} STATIC IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES IMPORTED_LINK_INTERFACE_LANGUAGES CXX
      IMPORTED_LOCATION "${CU2CL_LIBRARIES_DIR}/libcu2cl-${name}.a")
  else()
    file(GLOB sources CONFIGURE_DEPENDS "${root}/${folder}/*.cpp" "${root}/${folder}/*.c")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE "${root}")
    target_include_directories(${target} SYSTEM PRIVATE "${CU2CL_RUNTIME_DIR}/include"
      ${OpenCL_INCLUDE_DIRS} ${ARGN})
    set_target_properties(${target} PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
  endif()
  if(folder STREQUAL Common)
    target_link_libraries(${target} INTERFACE cu2cl_runtime)
  else()
    target_link_libraries(${target} INTERFACE cu2cl_common)
    add_library(cu2cl::cu${name} ALIAS ${target})
  endif()
endfunction()

function(cu2cl_require variable product package)
  if(NOT EXISTS "${${variable}}${ARGN}")
    message(FATAL_ERROR "This project needs ${product}. Install the package ${package}, or set ${variable}.")
  endif()
endfunction()

cu2cl_add_cuda_library(Common)

if(EXISTS "${CU2CL_RUNTIME_DIR}/libraries/Blas/Images.cpp")
  find_path(CU2CL_CLBLAST_INCLUDE_DIR clblast.h DOC "The folder that holds clblast.h")
  find_library(CU2CL_CLBLAST_LIBRARY clblast DOC "CLBlast, which stands under cuBLAS")
  cu2cl_require(CU2CL_CLBLAST_INCLUDE_DIR CLBlast libclblast-dev /clblast.h)
  cu2cl_require(CU2CL_CLBLAST_LIBRARY CLBlast libclblast-dev)
  cu2cl_add_cuda_library(Blas "${CU2CL_CLBLAST_INCLUDE_DIR}")
  target_link_libraries(cu2cl_blas INTERFACE "${CU2CL_CLBLAST_LIBRARY}")
endif()

if(EXISTS "${CU2CL_RUNTIME_DIR}/libraries/Fft/Images.cpp")
  enable_language(C)
  find_path(CU2CL_VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT DOC "The folder that holds vkFFT.h")
  cu2cl_require(CU2CL_VKFFT_INCLUDE_DIR VkFFT libvkfft-dev /vkFFT.h)
  cu2cl_add_cuda_library(Fft "${CU2CL_VKFFT_INCLUDE_DIR}")
  # It only writes kernels, and takes minutes to optimise.
  set_source_files_properties("${CU2CL_RUNTIME_DIR}/libraries/Fft/VkFft.c" PROPERTIES COMPILE_OPTIONS -O0)
endif()

if(EXISTS "${CU2CL_RUNTIME_DIR}/libraries/Rand/Images.cpp")
  find_path(CU2CL_BOOST_INCLUDE_DIR boost/random/sobol.hpp DOC "The folder that holds Boost's headers")
  cu2cl_require(CU2CL_BOOST_INCLUDE_DIR "Boost's headers" libboost-dev /boost/random/sobol.hpp)
  cu2cl_add_cuda_library(Rand "${CU2CL_BOOST_INCLUDE_DIR}")
endif()

if(EXISTS "${CU2CL_RUNTIME_DIR}/libraries/Sparse/Images.cpp")
  cu2cl_add_cuda_library(Sparse)
endif()
