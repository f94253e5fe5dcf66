# Finds Thrust's own headers. Those in include/thrust come first, and give them a device system.

find_path(CU2CL_THRUST_INCLUDE_DIR thrust/version.h NO_SYSTEM_ENVIRONMENT_PATH
  DOC "The folder that holds Thrust 1.17's folder thrust")
if(NOT EXISTS "${CU2CL_THRUST_INCLUDE_DIR}/thrust/version.h")
  message(FATAL_ERROR "This project needs Thrust 1.17. Install the package libthrust-dev, or set "
    "CU2CL_THRUST_INCLUDE_DIR.")
endif()
target_include_directories(cu2cl_runtime SYSTEM INTERFACE "${CU2CL_THRUST_INCLUDE_DIR}")
