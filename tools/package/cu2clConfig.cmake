# find_package(cu2cl) gives:
#
#   cu2cl::cu2cl, cu2cl::nvcc   the programs
#   cu2cl::runtime              the CUDA runtime API on OpenCL, with its headers
#   cu2cl_TOOLKIT_DIR           the folder with a CUDA toolkit's shape
#   cu2cl_translate_kernels()   described below

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(cu2cl_FOUND FALSE)
  set(cu2cl_NOT_FOUND_MESSAGE "cu2cl needs CMake 3.21 or newer")
  return()
endif()
cmake_policy(VERSION 3.21)

get_filename_component(cu2cl_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(cu2cl_PREFIX "${cu2cl_PREFIX}/../../.." ABSOLUTE)
set(cu2cl_TOOLKIT_DIR "${cu2cl_PREFIX}/lib/cu2cl/toolkit")

if(NOT TARGET cu2cl::cu2cl)
  add_executable(cu2cl::cu2cl IMPORTED)
  set_target_properties(cu2cl::cu2cl PROPERTIES IMPORTED_LOCATION "${cu2cl_PREFIX}/bin/cu2cl")
  add_executable(cu2cl::nvcc IMPORTED)
  set_target_properties(cu2cl::nvcc PROPERTIES IMPORTED_LOCATION "${cu2cl_PREFIX}/bin/cu2cl-nvcc")
endif()
# A migrated tree has a runtime of its own.
if(NOT TARGET cu2cl::runtime)
  add_library(cu2cl::runtime INTERFACE IMPORTED)
  set_target_properties(cu2cl::runtime PROPERTIES
    INTERFACE_LINK_LIBRARIES "${cu2cl_TOOLKIT_DIR}/lib64/libcudart_static.a"
    INTERFACE_INCLUDE_DIRECTORIES "${cu2cl_PREFIX}/share/cu2cl/include")
endif()

# cu2cl_translate_kernels(TARGET SOURCES file.cu... [OPTIONS option...])
#
# Translates each NAME.cu to a header NAME.cl.h that TARGET can include. Each file is a build step of
# its own, which runs again when a header that it includes changes. The translation takes TARGET's
# include directories and definitions, then OPTIONS.
function(cu2cl_translate_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES OR NOT TARGET ${target})
    message(FATAL_ERROR "usage: cu2cl_translate_kernels(TARGET SOURCES file.cu... [OPTIONS option...])")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/cu2cl/${target}")
  file(MAKE_DIRECTORY "${folder}")
  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,.>")
  set(definitions "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,INCLUDE,.>")

  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM LAST_ONLY name)
    set(header "${folder}/${name}.cl.h")
    get_target_property(known ${target} SOURCES)
    if(header IN_LIST known)
      message(FATAL_ERROR "cu2cl_translate_kernels: two sources of ${target} would make ${name}.cl.h")
    endif()
    add_custom_command(OUTPUT "${header}"
      COMMAND cu2cl::cu2cl "${source}" --emit header -o "${header}" -MD -MF "${header}.d"
        "$<$<NOT:$<STREQUAL:${includes},>>:-I$<JOIN:${includes},;-I>>"
        "$<$<NOT:$<STREQUAL:${definitions},>>:-D$<JOIN:${definitions},;-D>>"
        ${arg_OPTIONS}
      DEPENDS "${source}" cu2cl::cu2cl
      DEPFILE "${header}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Translating ${name} to OpenCL C"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${header}")
  endforeach()
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

include("${cu2cl_PREFIX}/share/cu2cl/migrate/runtime/old-names.cmake")
