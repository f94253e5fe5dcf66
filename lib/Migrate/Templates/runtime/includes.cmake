# Follows the lines `#include "NAME.clh"` and `#include "NAME.inc"` of OpenCL C, from the tree's root.

include_guard(GLOBAL)

# Sets OUTPUT to the text of FILE with that of the others in it. A .clh comes only the first time.
# The global property CU2CL_INCLUDED lists the files that were read; clear it first.
function(cu2cl_read_with_includes root file output)
  file(READ "${file}" text)
  string(ASCII 239 187 191 byte_order_mark)
  string(REGEX REPLACE "^${byte_order_mark}" "" text "${text}")
  string(REGEX MATCHALL "\n#include \"[A-Za-z0-9_+./ -]+\\.(clh|inc)\"" lines "${text}")
  list(REMOVE_DUPLICATES lines)
  foreach(line IN LISTS lines)
    string(REGEX REPLACE ".*\"(.*)\"" "${root}/\\1" path "${line}")
    if(NOT EXISTS "${path}")
      continue()
    elseif(path IN_LIST cu2cl_open_files)
      message(FATAL_ERROR "${path} includes itself")
    endif()
    get_property(known GLOBAL PROPERTY CU2CL_INCLUDED)
    set(inner "")
    if(path MATCHES "inc$" OR NOT path IN_LIST known)
      set_property(GLOBAL APPEND PROPERTY CU2CL_INCLUDED "${path}")
      if(path MATCHES "inc$")
        list(APPEND cu2cl_open_files "${path}")
      endif()
      cu2cl_read_with_includes("${root}" "${path}" inner)
      list(REMOVE_ITEM cu2cl_open_files "${path}")
    endif()
    # A header's guard makes its later copies in this file empty.
    string(REPLACE "${line}" "\n${inner}" text "${text}")
  endforeach()
  set(${output} "${text}" PARENT_SCOPE)
endfunction()
