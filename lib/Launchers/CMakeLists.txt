cu2cl_add_library(cu2clLaunchers LINK cu2clAbi cu2clSupport cu2clTarget)
cu2cl_share("${CMAKE_CURRENT_SOURCE_DIR}/Templates" launchers)
