cu2cl_add_library(cu2clDialect Dialect.cpp NvccRules.cpp Prelude.cpp
  LINK cu2clSupport ${CU2CL_CLANG_LIBRARY})
target_compile_definitions(cu2clDialect PRIVATE
  CU2CL_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

cu2cl_add_library(cu2clFrontend
  Assignments.cpp BitFields.cpp Builtins.cpp Calls.cpp Casts.cpp Comments.cpp Constants.cpp
  Construction.cpp Dispatch.cpp ErrorCollector.cpp Expressions.cpp Functions.cpp Globals.cpp
  Heap.cpp Hierarchy.cpp Jumps.cpp Kernels.cpp Lifetimes.cpp Locals.cpp MacroLog.cpp Macros.cpp
  Names.cpp Objects.cpp Parse.cpp Places.cpp Program.cpp Records.cpp Statements.cpp Syntax.cpp
  Types.cpp Unit.cpp Values.cpp WideIntegers.cpp
  LINK cu2clDialect cu2clIR ${CU2CL_CLANG_LIBRARY})
target_precompile_headers(cu2clFrontend PRIVATE Clang.h)
target_compile_options(cu2clFrontend PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
