cu2cl_add_library(cu2clHostCompile
  ../Frontend/HostCompile.cpp
  ../Frontend/HostCompileModule.cpp
  ../Frontend/HostCompileOrder.cpp
  LINK cu2clDialect "${CU2CL_CLANG_LIBRARY}")

cu2cl_add_library(cu2clNvcc
  CommandReader.cpp
  Compile.cpp
  DeviceLink.cpp
  DeviceUnit.cpp
  Driver.cpp
  Flags.cpp
  Image.cpp
  Link.cpp
  Options.cpp
  OptionTable.cpp
  Session.cpp
  Toolkit.cpp
  LINK cu2clHostCompile cu2clValidate)
target_compile_definitions(cu2clNvcc PRIVATE CU2CL_VERSION="${PROJECT_VERSION}")
