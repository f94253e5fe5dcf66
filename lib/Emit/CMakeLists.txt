cu2cl_add_library(cu2clEmit LINK cu2clIR
  PRECOMPILE <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <deque> <map> <set>
             <string> <variant> <vector>)
