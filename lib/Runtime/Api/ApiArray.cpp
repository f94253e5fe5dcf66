// The API's functions on arrays.

#include "Device/Context.h"
#include "Execution/Graph.h"
#include "HandleTable.h"
#include "Memory/Array.h"

using namespace cu2cl::runtime;

static void validateArrayShape(cudaExtent Extent, unsigned Flags) {
  constexpr size_t MaxSide = 1 << 17, CubeFaces = 6;
  require((Flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                     cudaArrayTextureGather)) == 0);
  require(Extent.width > 0 && Extent.width <= MaxSide && Extent.height <= MaxSide &&
          Extent.depth <= MaxSide);
  bool Layered = Flags & cudaArrayLayered;
  require(Layered ? Extent.depth > 0 : Extent.depth == 0 || Extent.height > 0);
  if (Flags & cudaArrayCubemap)
    require(Extent.width == Extent.height &&
            (Layered ? Extent.depth % CubeFaces == 0 : Extent.depth == CubeFaces));
}

static cudaArray_t createArray(const cudaChannelFormatDesc &Format, cudaExtent Extent,
                               unsigned Flags) {
  validateArrayShape(Extent, Flags);
  Context &Owner = currentContext();
  auto Created = std::make_shared<Array>(Array{Format, Extent, Flags, nullptr});
  size_t Size = Created->rowPitch() * Created->rows() * Created->slices();
  Created->Memory = addDeviceMemory(Owner, MemoryKind::Internal, Owner.Memory.allocate(Size), Size);
  Created->Memory->IsArray = true;
  return handles<Array>().add<cudaArray_t>(Created, &Owner);
}

static void destroyArray(cudaArray_t Handle) {
  AllocationPtr Memory = findArray(Handle)->Memory;
  Memory->Owner->requireUsable();
  Memory->Owner->synchronize();
  handles<Array>().remove(Handle);
  removeAllocation(*Memory);
}

/// Layers and the faces of a cube do not shrink.
static cudaExtent extentOfLevel(cudaExtent Whole, unsigned Flags, unsigned Level) {
  auto Shrink = [&](size_t Side) { return Side ? std::max<size_t>(Side >> Level, 1) : 0; };
  bool IsVolume = !(Flags & (cudaArrayLayered | cudaArrayCubemap));
  return {Shrink(Whole.width), Shrink(Whole.height), IsVolume ? Shrink(Whole.depth) : Whole.depth};
}

static Region rectangleInArray(cudaArray_const_t Handle, size_t X, size_t Y, size_t Width,
                               size_t Height) {
  return findArray(Handle)->region({X, Y, 0}, {Width, Height, 1});
}

static Copy copyToArray(cudaArray_t To, size_t X, size_t Y, Region From, size_t Width,
                        size_t Height, cudaMemcpyKind Kind) {
  return {rectangleInArray(To, X, Y, Width, Height), From, {Width, Height, 1}, Kind};
}

static Copy copyFromArray(Region To, cudaArray_const_t From, size_t X, size_t Y, size_t Width,
                          size_t Height, cudaMemcpyKind Kind) {
  return {To, rectangleInArray(From, X, Y, Width, Height), {Width, Height, 1}, Kind};
}

/// Copies a run of bytes that can span rows, as up to three rectangles.
static void copyRun(cudaStream_t Stream, cudaArray_const_t Handle, cudaPos Start, size_t Size,
                    const void *Other, bool IntoArray, cudaMemcpyKind Kind, Timing When) {
  size_t RowBytes = findArray(Handle)->rowBytes();
  std::vector<Copy> Pieces;
  for (size_t Done = 0; Done < Size; Start.x = 0) {
    require(Start.x < RowBytes);
    size_t Width = std::min(Size - Done, RowBytes - Start.x);
    size_t Height = Width == RowBytes ? (Size - Done) / RowBytes : 1;
    Region Inside = rectangleInArray(Handle, Start.x, Start.y, Width, Height);
    Region Outside = planarRegion(reinterpret_cast<const void *>(addressOf(Other) + Done), Width);
    Pieces.push_back(
        {IntoArray ? Inside : Outside, IntoArray ? Outside : Inside, {Width, Height, 1}, Kind});
    Done += Width * Height;
    Start.y += Height;
  }
  for (const Copy &Piece : Pieces)
    submit(Stream, Piece, When);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Handle, const cudaChannelFormatDesc *Format,
                              cudaExtent Extent, unsigned Flags) {
  return api(__func__, [&] {
    required(Handle) = nullptr;
    *Handle = createArray(required(Format), Extent, Flags);
  });
}

cudaError_t cudaMallocArray(cudaArray_t *Handle, const cudaChannelFormatDesc *Format, size_t Width,
                            size_t Height, unsigned Flags) {
  return cudaMalloc3DArray(Handle, Format, {Width, Height, 0}, Flags);
}

cudaError_t cudaFreeArray(cudaArray_t Handle) {
  return api(__func__, [&] {
    if (!Handle)
      return;
    require(!findArray(Handle)->IsLevel);
    destroyArray(Handle);
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *Handle,
                                     const cudaChannelFormatDesc *Format, cudaExtent Extent,
                                     unsigned Levels, unsigned Flags) {
  return api(__func__, [&] {
    required(Handle) = nullptr;
    auto Created = std::make_shared<Mipmap>();
    // The levels end with the one of a single texel, however many were asked for.
    for (unsigned Level = 0; Level < std::max(Levels, 1U); ++Level) {
      cudaExtent Size = extentOfLevel(Extent, Flags, Level),
                 Next = extentOfLevel(Extent, Flags, Level + 1);
      Created->Levels.push_back(createArray(required(Format), Size, Flags));
      findArray(Created->Levels.back())->IsLevel = true;
      if (Size.width == Next.width && Size.height == Next.height && Size.depth == Next.depth)
        break;
    }
    *Handle = handles<Mipmap>().add<cudaMipmappedArray_t>(Created, &currentContext());
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *Result, cudaMipmappedArray_const_t Handle,
                                       unsigned Level) {
  return api(__func__, [&] {
    const std::vector<cudaArray_t> &Levels = handles<Mipmap>().at(Handle)->Levels;
    require(Level < Levels.size());
    required(Result) = Levels[Level];
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t Handle) {
  return api(__func__, [&] {
    if (!Handle)
      return;
    std::shared_ptr<Mipmap> Doomed = handles<Mipmap>().at(Handle);
    handles<Mipmap>().remove(Handle);
    for (cudaArray_t Level : Doomed->Levels)
      destroyArray(Level);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *Format, cudaExtent *Extent, unsigned *Flags,
                             cudaArray_t Handle) {
  return api(__func__, [&] {
    std::shared_ptr<Array> Found = findArray(Handle);
    if (Format)
      *Format = Found->Format;
    if (Extent)
      *Extent = Found->Extent;
    if (Flags)
      *Flags = Found->Flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *Format, cudaArray_const_t Handle) {
  return api(__func__, [&] { required(Format) = findArray(Handle)->Format; });
}

cudaError_t cudaMemcpyToArray(cudaArray_t To, size_t X, size_t Y, const void *From, size_t Size,
                              cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    copyRun(nullptr, To, {X, Y, 0}, Size, From, /*IntoArray=*/true, Kind, Timing::Synchronous);
  });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t To, size_t X, size_t Y, const void *From,
                                   size_t Size, cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api(__func__, [&] {
    copyRun(Handle, To, {X, Y, 0}, Size, From, /*IntoArray=*/true, Kind, Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpyFromArray(void *To, cudaArray_const_t From, size_t X, size_t Y, size_t Size,
                                cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    copyRun(nullptr, From, {X, Y, 0}, Size, To, /*IntoArray=*/false, Kind, Timing::Synchronous);
  });
}

cudaError_t cudaMemcpyFromArrayAsync(void *To, cudaArray_const_t From, size_t X, size_t Y,
                                     size_t Size, cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api(__func__, [&] {
    copyRun(Handle, From, {X, Y, 0}, Size, To, /*IntoArray=*/false, Kind, Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t To, size_t X, size_t Y, const void *From, size_t Pitch,
                                size_t Width, size_t Height, cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    submit(nullptr, copyToArray(To, X, Y, planarRegion(From, Pitch), Width, Height, Kind),
           Timing::Synchronous);
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t To, size_t X, size_t Y, const void *From,
                                     size_t Pitch, size_t Width, size_t Height, cudaMemcpyKind Kind,
                                     cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, copyToArray(To, X, Y, planarRegion(From, Pitch), Width, Height, Kind),
           Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpy2DFromArray(void *To, size_t Pitch, cudaArray_const_t From, size_t X,
                                  size_t Y, size_t Width, size_t Height, cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    submit(nullptr, copyFromArray(planarRegion(To, Pitch), From, X, Y, Width, Height, Kind),
           Timing::Synchronous);
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *To, size_t Pitch, cudaArray_const_t From, size_t X,
                                       size_t Y, size_t Width, size_t Height, cudaMemcpyKind Kind,
                                       cudaStream_t Handle) {
  return api(__func__, [&] {
    submit(Handle, copyFromArray(planarRegion(To, Pitch), From, X, Y, Width, Height, Kind),
           Timing::Asynchronous);
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t To, size_t ToX, size_t ToY, cudaArray_const_t From,
                                     size_t FromX, size_t FromY, size_t Width, size_t Height,
                                     cudaMemcpyKind Kind) {
  return api(__func__, [&] {
    Region Source = rectangleInArray(From, FromX, FromY, Width, Height);
    submit(nullptr, copyToArray(To, ToX, ToY, Source, Width, Height, Kind), Timing::Synchronous);
  });
}
