/* texture<> and surface<>, which CUDA 12 removed, and the C++ forms of binding them. */

#ifndef CU2CL_TEXTURE_REFERENCES_H
#define CU2CL_TEXTURE_REFERENCES_H

#include "../channel_descriptor.h"

#ifdef __cplusplus

template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct CU2CL_CUDA_ATTRIBUTE(device_builtin_texture_type) texture : textureReference {
  texture(int norm = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
          cudaTextureAddressMode address = cudaAddressModeClamp,
          cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    cu2cl_object = 0;
    normalized = norm;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = desc;
    sRGB = 0;
    cu2cl_readMode = Mode;
  }
};

template <class T, int Dim = cudaSurfaceType1D>
struct CU2CL_CUDA_ATTRIBUTE(device_builtin_surface_type) surface : surfaceReference {
  surface(cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    cu2cl_object = 0;
    channelDesc = desc;
  }
};

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                                   const cudaChannelFormatDesc &desc, size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &tex, devPtr, &desc, size);
}

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                                   size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &tex, devPtr, &tex.channelDesc, size);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                                     const void *devPtr, const cudaChannelFormatDesc &desc,
                                     size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &tex, devPtr, &desc, width, height, pitch);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                                     const void *devPtr, size_t width, size_t height,
                                     size_t pitch) {
  return cudaBindTexture2D(offset, &tex, devPtr, &tex.channelDesc, width, height, pitch);
}

inline cudaError_t cudaBindTextureToArray(const textureReference &tex, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &desc) {
  return cudaBindTextureToArray(&tex, array, &desc);
}

inline cudaError_t cudaBindTextureToArray(const textureReference &tex, cudaArray_const_t array) {
  return cudaBindTextureToArray(&tex, array, NULL);
}

inline cudaError_t cudaUnbindTexture(const textureReference &tex) {
  return cudaUnbindTexture(&tex);
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &desc) {
  return cudaBindSurfaceToArray(&surf, array, &desc);
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf, cudaArray_const_t array) {
  return cudaBindSurfaceToArray(&surf, array, NULL);
}

#endif
#endif
