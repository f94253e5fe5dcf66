# This must not link LLVM: drivers load their own, of another version.
find_package(OpenCL REQUIRED)
add_executable(cu2cl-device Devices.cpp Main.cpp)
target_compile_definitions(cu2cl-device PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(cu2cl-device PRIVATE OpenCL::OpenCL)
