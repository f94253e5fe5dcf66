cu2cl_add_library(cu2clIR LINK cu2clAbi cu2clSupport cu2clTarget)
