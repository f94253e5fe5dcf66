cu2cl_add_library(cu2clSplit LINK cu2clEmit
  PRECOMPILE <llvm/ADT/BitVector.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
             <llvm/ADT/StringSet.h> <deque> <map> <set> <string> <vector>)
