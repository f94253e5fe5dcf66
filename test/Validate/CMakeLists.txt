find_package(OpenCL REQUIRED)
add_library(fake-driver MODULE Inputs/FakeDriver.cpp)
target_include_directories(fake-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(fake-driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
