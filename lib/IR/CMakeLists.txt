cu2cl_add_library(cu2clIR
  Builder.cpp Clone.cpp Declarations.cpp Dump.cpp Effects.cpp Queries.cpp Type.cpp Verify.cpp Walk.cpp
  LINK cu2clSupport)
