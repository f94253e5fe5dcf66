# This must not link LLVM: drivers load their own, of another version.
find_package(OpenCL REQUIRED)
set(runtime "${PROJECT_SOURCE_DIR}/lib/Runtime")
add_executable(cu2cl-device Main.cpp "${runtime}/Device/Discovery.cpp" "${runtime}/Device/Status.cpp")
target_include_directories(cu2cl-device PRIVATE "${runtime}" "${PROJECT_SOURCE_DIR}/lib/Headers")
list(TRANSFORM CU2CL_RUNTIME_FOLDERS PREPEND cu2cl OUTPUT_VARIABLE shared)
target_link_libraries(cu2cl-device PRIVATE OpenCL::OpenCL ${shared})
