// Ties the host code's stubs and variables to the OpenCL C of the same name as this file.
// Each string is a "symbol" in the manifest.

extern const unsigned char cu2cl_image_main_49de89[];

CU2CL_REGISTER_MODULE {
  cu2clModule cu2clSelf = cu2cl::registerImage(cu2cl_image_main_49de89);
  cu2cl::registerKernel<int *, int>(
      cu2clSelf, ::turn, "_Z4turnPii");
  cu2cl::registerVariable(cu2clSelf, ::weight, "weight");
}
