# Built programs link this, so it is plain C++17 and needs only the OpenCL loader.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cu2clRuntime STATIC ${sources})
target_include_directories(cu2clRuntime SYSTEM PUBLIC "${PROJECT_SOURCE_DIR}/lib/Headers")
target_include_directories(cu2clRuntime PRIVATE .)
target_link_libraries(cu2clRuntime PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(cu2clRuntime PROPERTIES
  OUTPUT_NAME cu2cl-runtime
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  POSITION_INDEPENDENT_CODE ON)
