cu2cl_add_library(cu2clValidate
  Build.cpp
  BuildLog.cpp
  Check.cpp
  DeviceProcess.cpp
  Spirv.cpp
  SpirvInput.cpp
  SpirvOutput.cpp
  Validate.cpp
  LINK cu2clAbi cu2clSupport cu2clTarget)
target_compile_definitions(cu2clValidate PRIVATE CU2CL_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(cu2clValidate cu2cl-device)
