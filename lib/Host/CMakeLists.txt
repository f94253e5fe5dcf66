add_subdirectory(Compile)
add_subdirectory(Rewrite)
