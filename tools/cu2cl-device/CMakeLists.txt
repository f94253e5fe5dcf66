# This must not link LLVM: drivers load their own, of another version.
find_package(OpenCL REQUIRED)
set(runtime "${PROJECT_SOURCE_DIR}/lib/Runtime")
set(shared Device/CodePath.cpp Device/Discovery.cpp Device/SelfTest.cpp Device/Status.cpp Program/ProgramCache.cpp)
list(TRANSFORM shared PREPEND "${runtime}/")
add_executable(cu2cl-device Main.cpp ${shared})
target_include_directories(cu2cl-device PRIVATE "${runtime}" "${PROJECT_SOURCE_DIR}/lib/Headers")
target_link_libraries(cu2cl-device PRIVATE OpenCL::OpenCL cu2clAbi cu2clTarget)
