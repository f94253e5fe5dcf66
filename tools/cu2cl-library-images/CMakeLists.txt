# Only the build runs this.
add_executable(cu2cl-library-images Main.cpp)
target_link_libraries(cu2cl-library-images PRIVATE cu2clTranslate)
