add_executable(cu2cl-replay Main.cpp)
target_link_libraries(cu2cl-replay PRIVATE cu2clReplay)
