cmake_minimum_required(VERSION 3.20)
project(cu2cl VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(CU2CL_WERROR "Treat compiler warnings as errors" OFF)
# std::stable_sort calls a function that libstdc++ 12 itself marks deprecated.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations
  $<$<BOOL:${CU2CL_WERROR}>:-Werror>)

option(CU2CL_SANITIZE "Build the translator with AddressSanitizer and UBSan" OFF)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
if(LLVM_ENABLE_ASSERTIONS)
  # lib/Dialect/NvccRules.cpp turns off errors, which Clang's assertions forbid.
  message(FATAL_ERROR "cu2cl needs an LLVM that was built without assertions")
endif()
find_library(CU2CL_CLANG_LIBRARY clang-cpp HINTS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
set(CU2CL_CLANG_RESOURCE_DIR "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

find_package(nlohmann_json 3.11 REQUIRED)

# The folders of lib that need no LLVM. The translator links them, and the runtime compiles them.
set(CU2CL_RUNTIME_FOLDERS Abi Target)

# Compiles a target with one of the sets of headers in tools/precompiled: Standard, Llvm, Ast or Sema.
function(cu2cl_precompile name headers)
  target_precompile_headers(${name} REUSE_FROM cu2clPrecompiled${headers})
endfunction()

# A library of the translator, which links LLVM. The runtime does not use this. Its sources are those
# named, or else all in the current folder and below.
function(cu2cl_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILE" "LINK")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE .)
  if(NOT arg_PRECOMPILE)
    set(arg_PRECOMPILE Llvm)
  endif()
  cu2cl_precompile(${name} ${arg_PRECOMPILE})
  target_link_libraries(${name} PUBLIC cu2clLlvm ${arg_LINK})
endfunction()

add_library(cu2clLlvm INTERFACE)
target_include_directories(cu2clLlvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(cu2clLlvm INTERFACE LLVM)
if(CU2CL_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(cu2clLlvm INTERFACE ${sanitizers} -gline-tables-only)
  target_link_options(cu2clLlvm INTERFACE ${sanitizers})
endif()

# The programs find their data in ../share/cu2cl, in the build tree as in an installed one.
function(cu2cl_share source name)
  set(path "share/cu2cl/${name}")
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(CREATE_LINK "${source}" "${PROJECT_BINARY_DIR}/${path}" SYMBOLIC)
  if(IS_DIRECTORY "${source}")
    install(DIRECTORY "${source}/" DESTINATION "${path}")
  else()
    cmake_path(GET path FILENAME file)
    file(REAL_PATH "${source}" source)
    install(FILES "${source}" DESTINATION "${folder}" RENAME "${file}")
  endif()
endfunction()

cu2cl_share("${PROJECT_SOURCE_DIR}/lib/Headers" include)
cu2cl_share("${PROJECT_SOURCE_DIR}/lib/Builtins" builtins)

file(GLOB components CONFIGURE_DEPENDS lib/*/CMakeLists.txt tools/*/CMakeLists.txt test/CMakeLists.txt)
list(PREPEND components "${PROJECT_SOURCE_DIR}/tools/precompiled/CMakeLists.txt")
list(REMOVE_DUPLICATES components)
foreach(component IN LISTS components)
  cmake_path(GET component PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
