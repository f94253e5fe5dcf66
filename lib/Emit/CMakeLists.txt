cu2cl_add_library(cu2clEmit
  Declarations.cpp Expressions.cpp Helpers.cpp Layout.cpp Literals.cpp Manifest.cpp Program.cpp
  Statements.cpp Types.cpp Wrap.cpp Writer.cpp
  LINK cu2clIR cu2clSupport)
