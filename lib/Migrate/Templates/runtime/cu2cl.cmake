# Builds the CUDA runtime API on OpenCL from the source in this folder, and embeds kernels.
#
#   cu2cl::runtime       the library, its headers, and the flags that migrated code needs
#   cu2cl::openmp        OpenMP for C and C++, after find_package(OpenMP)
#   cu2cl_embed_image(TARGET SYMBOL OPENCL_FILE MANIFEST_FILE)
#   cu2cl_link_if_found(TARGET LIBRARY...)

set(CU2CL_RUNTIME_LIBRARY "" CACHE FILEPATH "An existing build of the runtime, to share between trees")
set(CU2CL_RUNTIME_DIR "${CMAKE_CURRENT_LIST_DIR}")

if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
# Release would also define NDEBUG, and so drop assertions that the CUDA build had.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O2)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

if(CU2CL_RUNTIME_LIBRARY)
  add_library(cu2cl_runtime STATIC IMPORTED GLOBAL)
  set_target_properties(cu2cl_runtime PROPERTIES
    IMPORTED_LOCATION "${CU2CL_RUNTIME_LIBRARY}" IMPORTED_LINK_INTERFACE_LANGUAGES CXX)
else()
  file(GLOB_RECURSE cu2cl_sources CONFIGURE_DEPENDS "${CU2CL_RUNTIME_DIR}/src/*.cpp")
  add_library(cu2cl_runtime STATIC ${cu2cl_sources})
  target_include_directories(cu2cl_runtime PRIVATE
    "${CU2CL_RUNTIME_DIR}/include" "${CU2CL_RUNTIME_DIR}/src" ${OpenCL_INCLUDE_DIRS})
  set_target_properties(cu2cl_runtime PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
endif()
if(TARGET cu2cl::runtime)
  # find_package(cu2cl) came first. Its headers and library must give way to this tree's.
  set_target_properties(cu2cl::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_LINK_LIBRARIES cu2cl_runtime)
else()
  add_library(cu2cl::runtime ALIAS cu2cl_runtime)
endif()
target_include_directories(cu2cl_runtime SYSTEM INTERFACE "${CU2CL_RUNTIME_DIR}/include")
target_link_libraries(cu2cl_runtime INTERFACE OpenCL::OpenCL Threads::Threads m ${CMAKE_DL_LIBS})

# nvcc accepts these old and loose forms.
set(cu2cl_clang_cxx -Wno-register -Wno-reserved-user-defined-literal -Wno-c++11-narrowing -Wno-non-pod-varargs)
set(cu2cl_clang_c -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion
  -Wno-incompatible-pointer-types -Wno-return-type)
target_compile_options(cu2cl_runtime INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-narrowing>"
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:${cu2cl_clang_cxx}>"
  "$<$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>:${cu2cl_clang_c}>")

add_library(cu2cl::openmp INTERFACE IMPORTED)
target_link_libraries(cu2cl::openmp INTERFACE
  $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C> $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

include("${CU2CL_RUNTIME_DIR}/includes.cmake")

# Editing either file, or one that the OpenCL C includes, makes the next build embed it again.
function(cu2cl_embed_image target symbol opencl manifest)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/cu2cl-images/${target}/${symbol}.cpp")
  set(opencl "${CMAKE_CURRENT_SOURCE_DIR}/${opencl}")
  set(manifest "${CMAKE_CURRENT_SOURCE_DIR}/${manifest}")
  set_property(GLOBAL PROPERTY CU2CL_INCLUDED "")
  cu2cl_read_with_includes("${CMAKE_CURRENT_SOURCE_DIR}" "${opencl}" text)
  get_property(included GLOBAL PROPERTY CU2CL_INCLUDED)
  if(included)
    # An edit can add an #include.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${opencl}" ${included})
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DOPENCL=${opencl}" "-DMANIFEST=${manifest}"
            "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" "-DOUTPUT=${output}"
            -P "${CU2CL_RUNTIME_DIR}/embed.cmake"
    DEPENDS "${opencl}" "${manifest}" ${included} "${CU2CL_RUNTIME_DIR}/embed.cmake"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

include("${CU2CL_RUNTIME_DIR}/old-names.cmake")

# The original build names these, though perhaps only for another target or system.
function(cu2cl_link_if_found target)
  foreach(name IN LISTS ARGN)
    find_library(CU2CL_LIBRARY_${name} "${name}")
    if(CU2CL_LIBRARY_${name})
      target_link_libraries(${target} PRIVATE "${CU2CL_LIBRARY_${name}}")
    endif()
  endforeach()
endfunction()
