cu2cl_add_library(cu2clCompilationDatabase CompilationDatabase.cpp Paths.cpp LINK cu2clNvcc)

cu2cl_add_library(cu2clMigrate
  BuildFiles.cpp
  CheckHost.cpp
  GuessFlags.cpp
  GuessIncludes.cpp
  HostFiles.cpp
  JobCache.cpp
  Jobs.cpp
  KernelFiles.cpp
  Kernels.cpp
  Layout.cpp
  Linker.cpp
  Migrate.cpp
  Outputs.cpp
  Report.cpp
  ReportFormats.cpp
  Targets.cpp
  Units.cpp
  Walk.cpp
  LINK cu2clCompilationDatabase cu2clHostRewrite cu2clTranslate cu2clValidate)

# A migrated tree gets copies of these.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/Templates" "${PROJECT_BINARY_DIR}/share/cu2cl/migrate" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/lib/Runtime" "${PROJECT_BINARY_DIR}/share/cu2cl/runtime" SYMBOLIC)
