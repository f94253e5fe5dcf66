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

/// Assembler directives for the object that holds an image. They make a linker take from an archive
/// the files that define its `extern` variables, which the host code may never name.
std::string linkerRequests(std::string_view Manifest);

} // namespace cu2cl::abi

#endif
