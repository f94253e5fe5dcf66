cu2cl_add_library(cu2clVerify LINK cu2clRecording cu2clSplit cu2clValidate)
target_include_directories(cu2clVerify PRIVATE ../Validate)
add_dependencies(cu2clVerify cu2cl-replay cu2clRecord)
