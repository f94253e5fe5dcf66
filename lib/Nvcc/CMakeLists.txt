cu2cl_add_library(cu2clNvcc LINK cu2clHostCompile cu2clValidate)
target_compile_definitions(cu2clNvcc PRIVATE CU2CL_VERSION="${PROJECT_VERSION}")
