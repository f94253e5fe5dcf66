configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# A folder of tests may build programs of its own, which land in bin/ beside the tools.
file(GLOB helpers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(helper IN LISTS helpers)
  cmake_path(GET helper PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
