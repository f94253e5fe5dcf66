# The runtime's tests drive it with hand-written images, so they do not depend on the translator.
file(GLOB cases CONFIGURE_DEPENDS Inputs/*.cpp)
add_executable(runtime-tests ${cases})
target_link_libraries(runtime-tests PRIVATE cu2clRuntime)
set_target_properties(runtime-tests PROPERTIES UNITY_BUILD ON)

# The same, with the runtime's own source compiled in under the sanitizers.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
get_target_property(runtime_sources cu2clRuntime SOURCES)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(runtime-tests-sanitized ${cases} ${runtime_sources})
target_include_directories(runtime-tests-sanitized SYSTEM PRIVATE "${PROJECT_SOURCE_DIR}/lib/Headers")
target_include_directories(runtime-tests-sanitized PRIVATE
  "${PROJECT_SOURCE_DIR}/lib/Runtime" "${PROJECT_SOURCE_DIR}/include")
target_compile_options(runtime-tests-sanitized PRIVATE ${sanitizers} -O0)
target_link_options(runtime-tests-sanitized PRIVATE ${sanitizers})
target_link_libraries(runtime-tests-sanitized PRIVATE
  OpenCL::OpenCL Threads::Threads nlohmann_json::nlohmann_json)
set_target_properties(runtime-tests-sanitized PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

add_library(strict-driver MODULE Inputs/Driver/StrictDriver.cpp)
target_include_directories(strict-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(strict-driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(strict-driver PRIVATE ${CMAKE_DL_LIBS})
