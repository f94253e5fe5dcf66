#include "Array.h"

#include "Api/HandleTable.h"

namespace cu2cl::runtime {

ChannelFormat::ChannelFormat(const cudaChannelFormatDesc &Description)
    : Channels(Description.w   ? 4
               : Description.y ? 2
                               : 1),
      Bits(Description.x), Kind(Description.f) {
  int Upper = Channels == 4 ? Bits : 0;
  bool Uniform = Description.y == (Channels > 1 ? Bits : 0) && Description.z == Upper &&
                 Description.w == Upper;
  bool Integer = Kind == cudaChannelFormatKindSigned || Kind == cudaChannelFormatKindUnsigned;
  bool KnownKind = Integer || Kind == cudaChannelFormatKindFloat;
  bool KnownSize = Bits == 32 || Bits == 16 || (Bits == 8 && Integer);
  require(Uniform && KnownKind && KnownSize, cudaErrorInvalidChannelDescriptor);
}

Region Array::region(cudaPos Start, cudaExtent Box) const {
  auto Fits = [](size_t First, size_t Count, size_t Limit) {
    return First <= Limit && Count <= Limit - First;
  };
  require(Fits(Start.x, Box.width, rowBytes()) && Fits(Start.y, Box.height, rows()) &&
          Fits(Start.z, Box.depth, slices()));
  size_t Offset = (Start.z * rows() + Start.y) * rowPitch() + Start.x;
  return {(*Memory->Memory + Offset).Address, rowPitch(), rows() * rowPitch()};
}

std::shared_ptr<Array> findArray(cudaArray_const_t Handle) { return handles<Array>().at(Handle); }

static Region regionOf(cudaArray_const_t Handle, const cudaPitchedPtr &Pitched, cudaPos Start,
                       cudaExtent Box) {
  require((Handle == nullptr) != (Pitched.ptr == nullptr));
  if (Handle) {
    std::shared_ptr<Array> Found = findArray(Handle);
    return Found->region({Start.x * Found->elementSize(), Start.y, Start.z}, Box);
  }
  require(Start.x + Box.width <= Pitched.pitch, cudaErrorInvalidPitchValue);
  size_t SlicePitch = Pitched.pitch * Pitched.ysize;
  size_t Offset = Start.z * SlicePitch + Start.y * Pitched.pitch + Start.x;
  return {reinterpret_cast<const void *>(addressOf(Pitched.ptr) + Offset), Pitched.pitch,
          SlicePitch};
}

Copy describeCopy(const cudaMemcpy3DParms &P) {
  // The width counts elements if either side is an array.
  cudaExtent Box = P.extent;
  if (P.srcArray && P.dstArray)
    require(findArray(P.srcArray)->elementSize() == findArray(P.dstArray)->elementSize());
  if (P.srcArray || P.dstArray)
    Box.width *= findArray(P.srcArray ? P.srcArray : P.dstArray)->elementSize();
  return {regionOf(P.dstArray, P.dstPtr, P.dstPos, Box),
          regionOf(P.srcArray, P.srcPtr, P.srcPos, Box), Box, P.kind};
}

} // namespace cu2cl::runtime
