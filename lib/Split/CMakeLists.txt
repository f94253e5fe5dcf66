cu2cl_add_library(cu2clSplit LINK cu2clEmit)
