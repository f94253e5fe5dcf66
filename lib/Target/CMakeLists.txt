# The runtime compiles this folder too, so it links no LLVM.
add_library(cu2clTarget STATIC Drivers.cpp Quirks.cpp SelfTest.cpp Targets.cpp)
target_include_directories(cu2clTarget PUBLIC "${PROJECT_SOURCE_DIR}/include")
