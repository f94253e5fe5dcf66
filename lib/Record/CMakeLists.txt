# The recorder is carried to other machines, so it needs only the C library.
add_library(cu2clRecord MODULE Interposer.cpp RealCuda.cpp Recorder.cpp Snapshot.cpp)
target_include_directories(cu2clRecord SYSTEM PRIVATE "${PROJECT_SOURCE_DIR}/lib/Headers")
target_link_libraries(cu2clRecord PRIVATE cu2clRecording ${CMAKE_DL_LIBS})
target_link_options(cu2clRecord PRIVATE -static-libstdc++ -static-libgcc -Wl,--no-undefined
  "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
cu2cl_precompile(cu2clRecord Standard)
set_target_properties(cu2clRecord PROPERTIES
  OUTPUT_NAME cu2cl-record
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
