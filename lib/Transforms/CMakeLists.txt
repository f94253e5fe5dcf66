cu2cl_add_library(cu2clTransforms LINK cu2clIR)
