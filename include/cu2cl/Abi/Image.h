// What a program carries for one CUDA file: a manifest and OpenCL C, each ended by a NUL byte.

#ifndef CU2CL_ABI_IMAGE_H
#define CU2CL_ABI_IMAGE_H

#include <string>
#include <string_view>

namespace cu2cl::abi {

struct Image {
  std::string_view Manifest, Source;
};

inline std::string writeImage(const Image &Parts) {
  return std::string(Parts.Manifest) + '\0' + std::string(Parts.Source) + '\0';
}

inline Image readImage(const char *Bytes) {
  std::string_view Manifest = Bytes;
  return {Manifest, Bytes + Manifest.size() + 1};
}

} // namespace cu2cl::abi

#endif
