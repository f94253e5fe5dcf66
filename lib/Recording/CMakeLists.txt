# The recorder and cu2cl-replay link this, so it links no LLVM.
find_path(CU2CL_XXHASH_HEADERS xxhash.h REQUIRED)
add_library(cu2clRecording STATIC Encoding.cpp Pack.cpp Recording.cpp)
target_include_directories(cu2clRecording PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_include_directories(cu2clRecording SYSTEM PRIVATE "${CU2CL_XXHASH_HEADERS}")
target_link_libraries(cu2clRecording PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(cu2clRecording PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Every recorded byte is hashed, and none of the JSON library's work is timed.
set_property(SOURCE Pack.cpp PROPERTY COMPILE_OPTIONS -O2)
set_property(SOURCE Encoding.cpp PROPERTY COMPILE_OPTIONS -O0)
