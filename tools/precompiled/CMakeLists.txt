# Sets of other projects' headers, each compiled once for every target that names it.
set(Standard algorithm array atomic chrono cmath cstdio cstdlib cstring deque functional map memory mutex
  optional set string string_view tuple unordered_map utility variant vector)

set(Llvm ArrayRef DenseSet MapVector STLExtras SetVector StringExtras StringMap StringSet StringSwitch)
list(TRANSFORM Llvm REPLACE ".+" "llvm/ADT/\\0.h")
set(support Error FileSystem FormatVariadic MemoryBuffer Path SaveAndRestore raw_ostream)
list(TRANSFORM support REPLACE ".+" "llvm/Support/\\0.h")
list(APPEND Llvm ${support} ${Standard})

set(Ast ${Llvm} "${PROJECT_SOURCE_DIR}/lib/Frontend/Clang.h")
set(Sema ${Ast} clang/Frontend/CompilerInstance.h clang/Frontend/FrontendAction.h clang/Sema/Sema.h)

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
foreach(set IN ITEMS Standard Llvm Ast Sema)
  set(name cu2clPrecompiled${set})
  add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp")
  list(TRANSFORM ${set} REPLACE ".+" "<\\0>" OUTPUT_VARIABLE headers)
  target_precompile_headers(${name} PRIVATE ${headers})
  target_compile_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  if(set STREQUAL "Standard")
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  else()
    target_link_libraries(${name} PRIVATE cu2clLlvm)
  endif()
endforeach()
