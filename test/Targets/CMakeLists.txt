find_package(OpenCL REQUIRED)
add_library(shim MODULE Inputs/Shim.cpp)
target_include_directories(shim SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(shim PRIVATE CL_TARGET_OPENCL_VERSION=300)
