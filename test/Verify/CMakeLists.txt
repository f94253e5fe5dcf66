add_library(stand-in-cuda SHARED Inputs/StandIn.cpp)
target_include_directories(stand-in-cuda SYSTEM PUBLIC "${PROJECT_SOURCE_DIR}/lib/Headers")
add_executable(foreign-program Inputs/Foreign.cpp)
target_link_libraries(foreign-program PRIVATE stand-in-cuda)
