# Built programs link this, so it is plain C++17 and needs only the OpenCL loader.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

list(TRANSFORM CU2CL_RUNTIME_FOLDERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/lib/\\0/*.cpp" OUTPUT_VARIABLE shared)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${shared})
add_library(cu2clRuntime STATIC ${sources})
target_include_directories(cu2clRuntime SYSTEM PUBLIC "${PROJECT_SOURCE_DIR}/lib/Headers")
target_include_directories(cu2clRuntime PRIVATE . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(cu2clRuntime PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(cu2clRuntime PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
cu2cl_precompile(cu2clRuntime Standard)
set_target_properties(cu2clRuntime PROPERTIES
  OUTPUT_NAME cu2cl-runtime
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  POSITION_INDEPENDENT_CODE ON)
