# Written by `cu2cl migrate`, and yours to edit. It needs OpenCL and a C++ compiler.
cmake_minimum_required(VERSION 3.16)
project(migrated LANGUAGES CXX)

include(cu2cl-runtime/cu2cl.cmake)

add_executable(project main.cpp)
cu2cl_embed_kernels(project cu2cl_image_main_49de89 main.cl main.manifest.json)
target_link_libraries(project PRIVATE cu2cl::runtime)
