# cu2cl_embed_kernels is the old name of two functions: cu2cl_translate_kernels, of find_package(cu2cl),
# and cu2cl_embed_image, of a migrated tree. A project can have both, so the arguments tell which.

# A second definition would hide that of an older tree, which CMake keeps under a leading underscore.
include_guard(GLOBAL)

function(cu2cl_embed_kernels)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "")
  if(COMMAND cu2cl_translate_kernels AND "${ARGV1}" MATCHES "^(SOURCES|OPTIONS)$")
    cu2cl_translate_kernels(${arg_UNPARSED_ARGUMENTS})
  elseif(COMMAND cu2cl_embed_image)
    cu2cl_embed_image(${arg_UNPARSED_ARGUMENTS})
  elseif(COMMAND _cu2cl_embed_kernels)
    _cu2cl_embed_kernels(${arg_UNPARSED_ARGUMENTS})
  else()
    cu2cl_translate_kernels(${arg_UNPARSED_ARGUMENTS})
  endif()
endfunction()
