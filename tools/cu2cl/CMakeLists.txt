add_executable(cu2cl Main.cpp)
target_link_libraries(cu2cl PRIVATE cu2clCommands)
