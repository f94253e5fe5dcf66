// Reads and writes of surfaces, whose first coordinate counts bytes.
#pragma once

#include "texture_descriptor.h"

// Marks what --images replaces. The handle comes first, or second if the function returns nothing.
#define CU2CL_ON_IMAGE(Name) __attribute__((device, annotate("cu2cl:image:" #Name)))

namespace cu2cl {

// Null if the access is to be dropped.
template <class Element>
__device__ Element *locateInSurface(cudaSurfaceObject_t Object, int Byte, int Row, int Slice,
                                    cudaSurfaceBoundaryMode Mode) {
  const cu2cl_texture *Image = (const cu2cl_texture *)Object;
  int Last = Image->width * (Image->channels * Image->channelBits / 8) - (int)sizeof(Element);
  if (Mode == cudaBoundaryModeClamp) {
    Byte = max(min(Byte, Last), 0);
    Row = max(min(Row, Image->height - 1), 0);
    Slice = max(min(Slice, Image->depth - 1), 0);
  }
  if ((Byte | Row | Slice) >= 0 && Byte <= Last && Row < Image->height && Slice < Image->depth)
    return (Element *)(Image->data + Slice * Image->slicePitch + (size_t)Row * Image->rowPitch +
                       Byte);
  if (Mode == cudaBoundaryModeTrap)
    __trap();
  return nullptr;
}

// Lets one function take an object or a reference.
struct Surface {
  cudaSurfaceObject_t Object;
  CU2CL_ON_IMAGE(handle) Surface(cudaSurfaceObject_t Handle) : Object(Handle) {}
  CU2CL_ON_IMAGE(handle)
  Surface(const surfaceReference &Reference) : Object(Reference.cu2cl_object) {}
};

} // namespace cu2cl

#define CU2CL_BOUNDARY cudaSurfaceBoundaryMode Mode = cudaBoundaryModeTrap
#define CU2CL_DEFINE(Name, Row, Slice, ...)                                                        \
  template <class Element>                                                                         \
  CU2CL_ON_IMAGE(Name##read)                                                                       \
  Element Name##read(cu2cl::Surface Image, __VA_ARGS__, CU2CL_BOUNDARY) {                          \
    Element *Place = cu2cl::locateInSurface<Element>(Image.Object, x, Row, Slice, Mode);           \
    return Place ? *Place : Element();                                                             \
  }                                                                                                \
  template <class Element>                                                                         \
  CU2CL_ON_IMAGE(Name##read)                                                                       \
  void Name##read(Element *Out, cu2cl::Surface Image, __VA_ARGS__, CU2CL_BOUNDARY) {               \
    Element *Place = cu2cl::locateInSurface<Element>(Image.Object, x, Row, Slice, Mode);           \
    *Out = Place ? *Place : Element();                                                             \
  }                                                                                                \
  template <class Element>                                                                         \
  CU2CL_ON_IMAGE(Name##write)                                                                      \
  void Name##write(Element Value, cu2cl::Surface Image, __VA_ARGS__, CU2CL_BOUNDARY) {             \
    if (Element *Place = cu2cl::locateInSurface<Element>(Image.Object, x, Row, Slice, Mode))       \
      *Place = Value;                                                                              \
  }
CU2CL_DEFINE(surf1D, 0, 0, int x)
CU2CL_DEFINE(surf2D, y, 0, int x, int y)
CU2CL_DEFINE(surf3D, y, z, int x, int y, int z)
CU2CL_DEFINE(surf1DLayered, 0, layer, int x, int layer)
CU2CL_DEFINE(surf2DLayered, y, layer, int x, int y, int layer)
CU2CL_DEFINE(surfCubemap, y, face, int x, int y, int face)
CU2CL_DEFINE(surfCubemapLayered, y, face, int x, int y, int face)
#undef CU2CL_DEFINE
#undef CU2CL_BOUNDARY
