cu2cl_add_library(cu2clCompilationDatabase CompilationDatabase.cpp Paths.cpp LINK cu2clNvcc)

cu2cl_add_library(cu2clMigrate
  BuildFiles.cpp
  CheckHost.cpp
  CheckLinks.cpp
  GuessFlags.cpp
  GuessIncludes.cpp
  HostFiles.cpp
  Jobs.cpp
  KernelFiles.cpp
  Kernels.cpp
  Layout.cpp
  Libraries.cpp
  Linker.cpp
  Migrate.cpp
  Outputs.cpp
  Report.cpp
  ReportFormats.cpp
  SplitKernels.cpp
  Summary.cpp
  Targets.cpp
  Units.cpp
  VerifyKernels.cpp
  Walk.cpp
  LINK cu2clCompilationDatabase cu2clHostRewrite cu2clSplit cu2clTranslate cu2clValidate
       cu2clVerify)

# A migrated tree gets copies of these.
cu2cl_share("${CMAKE_CURRENT_SOURCE_DIR}/Templates" migrate)
cu2cl_share("${PROJECT_SOURCE_DIR}/lib/Runtime" runtime)
foreach(folder IN LISTS CU2CL_RUNTIME_FOLDERS)
  cu2cl_share("${PROJECT_SOURCE_DIR}/lib/${folder}" "runtime-needs/${folder}")
  cu2cl_share("${PROJECT_SOURCE_DIR}/include/cu2cl/${folder}" "runtime-needs/cu2cl/${folder}")
endforeach()
get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
find_path(CU2CL_JSON_HEADERS nlohmann/json.hpp HINTS ${json_folders} REQUIRED)
find_file(CU2CL_JSON_LICENSE NAMES copyright LICENSE.MIT HINTS "${CU2CL_JSON_HEADERS}/../share"
  PATH_SUFFIXES doc/nlohmann-json3-dev licenses/nlohmann-json NO_DEFAULT_PATH REQUIRED)
cu2cl_share("${CU2CL_JSON_HEADERS}/nlohmann" runtime-needs/nlohmann)
cu2cl_share("${CU2CL_JSON_LICENSE}" runtime-needs/nlohmann.LICENSE)
