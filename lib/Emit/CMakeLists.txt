cu2cl_add_library(cu2clEmit LINK cu2clIR)
