cu2cl_add_library(cu2clFrontend LINK cu2clDialect cu2clIR PRECOMPILE Ast)
