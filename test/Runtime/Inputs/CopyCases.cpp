#include "Harness.h"

#include <cstring>

namespace {

using Bytes = std::vector<char>;

/// Pitched memory of one kind, and what it should hold.
struct Volume {
  static constexpr size_t Height = 5, Depth = 3;

  Volume(cudaMemoryType Kind, size_t Pitch)
      : Pitch(Pitch), Model(Pitch * Height * Depth), Pageable(Model.size()) {
    for (size_t I = 0; I < Model.size(); ++I)
      Model[I] = static_cast<char>(I * 7 + Pitch);
    Start = Pageable.data();
    if (Kind == cudaMemoryTypeDevice)
      OK(cudaMalloc(&Start, Model.size()));
    if (Kind == cudaMemoryTypeHost)
      OK(cudaMallocHost(&Start, Model.size()));
    if (Kind == cudaMemoryTypeManaged)
      OK(cudaMallocManaged(&Start, Model.size()));
    OK(cudaMemcpy(Start, Model.data(), Model.size(), cudaMemcpyDefault));
  }

  size_t offset(cudaPos At, size_t Y = 0, size_t Z = 0) const {
    return ((At.z + Z) * Height + At.y + Y) * Pitch + At.x;
  }
  cudaPitchedPtr pitched(size_t Offset = 0) const {
    return make_cudaPitchedPtr(Start + Offset, Pitch, Pitch, Height);
  }

  bool matchesModel() const {
    Bytes Actual(Model.size());
    OK(cudaMemcpy(Actual.data(), Start, Actual.size(), cudaMemcpyDefault));
    return Actual == Model;
  }

  size_t Pitch;
  Bytes Model, Pageable;
  char *Start;
};

/// Uses the function with the fewest dimensions that can do it.
cudaError_t copyBox(Volume &To, cudaPos ToAt, Volume &From, cudaPos FromAt, cudaExtent Box,
                    bool Async) {
  char *Target = To.Start + To.offset(ToAt), *Source = From.Start + From.offset(FromAt);
  constexpr cudaMemcpyKind Kind = cudaMemcpyDefault;
  if (Box.depth == 1 && Box.height == 1)
    return Async ? cudaMemcpyAsync(Target, Source, Box.width, Kind)
                 : cudaMemcpy(Target, Source, Box.width, Kind);
  if (Box.depth == 1)
    return Async ? cudaMemcpy2DAsync(Target, To.Pitch, Source, From.Pitch, Box.width, Box.height,
                                     Kind)
                 : cudaMemcpy2D(Target, To.Pitch, Source, From.Pitch, Box.width, Box.height, Kind);
  cudaMemcpy3DParms P = {nullptr, FromAt, From.pitched(), nullptr, ToAt, To.pitched(), Box, Kind};
  return Async ? cudaMemcpy3DAsync(&P) : cudaMemcpy3D(&P);
}

cudaError_t fillBox(Volume &To, cudaPos At, int Value, cudaExtent Box, bool Async) {
  cudaPitchedPtr Target = To.pitched(To.offset(At));
  if (Box.depth == 1 && Box.height == 1)
    return Async ? cudaMemsetAsync(Target.ptr, Value, Box.width)
                 : cudaMemset(Target.ptr, Value, Box.width);
  if (Box.depth == 1)
    return Async ? cudaMemset2DAsync(Target.ptr, To.Pitch, Value, Box.width, Box.height)
                 : cudaMemset2D(Target.ptr, To.Pitch, Value, Box.width, Box.height);
  return Async ? cudaMemset3DAsync(Target, Value, Box) : cudaMemset3D(Target, Value, Box);
}

} // namespace

CASE(copy, random_boxes_between_all_kinds_of_memory) {
  Volume All[] = {{cudaMemoryTypeUnregistered, 8},
                  {cudaMemoryTypeHost, 11},
                  {cudaMemoryTypeDevice, 8},
                  {cudaMemoryTypeDevice, 13},
                  {cudaMemoryTypeManaged, 16}};
  std::mt19937 Random = seeded(2);
  for (int Step = 0; Step < 500; ++Step) {
    Volume &To = All[Random() % std::size(All)], &From = All[Random() % std::size(All)];
    cudaExtent Box = make_cudaExtent(1 + Random() % 8, 1 + Random() % Volume::Height,
                                     1 + Random() % Volume::Depth);
    auto Place = [&](const Volume &In) {
      size_t X = Random() % (In.Pitch - Box.width + 1),
             Y = Random() % (Volume::Height - Box.height + 1);
      return make_cudaPos(X, Y, Random() % (Volume::Depth - Box.depth + 1));
    };
    cudaPos ToAt = Place(To), FromAt = Place(From);
    bool IsFill = &To == &From, Async = Random() % 2;
    if (IsFill && &To == All)
      continue;
    OK(IsFill ? fillBox(To, ToAt, Step, Box, Async) : copyBox(To, ToAt, From, FromAt, Box, Async));
    for (size_t Row = 0; Row < Box.height * Box.depth; ++Row) {
      size_t Y = Row % Box.height, Z = Row / Box.height;
      if (IsFill)
        std::memset(&To.Model[To.offset(ToAt, Y, Z)], Step, Box.width);
      else
        std::memcpy(&To.Model[To.offset(ToAt, Y, Z)], &From.Model[From.offset(FromAt, Y, Z)],
                    Box.width);
    }
    EXPECT(To.matchesModel());
  }
  OK(cudaFree(All[4].Start));
}

CASE(copy, large_unaligned_fill) {
  constexpr size_t Size = (1 << 20) + 64;
  char *Data = nullptr;
  OK(cudaMalloc(&Data, Size));
  OK(cudaMemset(Data, 1, Size));
  OK(cudaMemset(Data + 3, 2, Size - 10));
  Bytes Expected(Size, 1), Actual(Size);
  std::memset(&Expected[3], 2, Size - 10);
  OK(cudaMemcpyAsync(Actual.data(), Data, Size, cudaMemcpyDeviceToHost));
  EXPECT(Actual == Expected);
}

CASE(copy, within_one_allocation) {
  int *Data = toDevice(sequence(8));
  OK(cudaMemcpy(Data, Data + 1, 12, cudaMemcpyDeviceToDevice));
  OK(cudaMemcpy2D(Data + 4, 8, Data, 4, 4, 2, cudaMemcpyDeviceToDevice));
  EXPECT(toHost(Data, 8) == Ints{1, 2, 3, 3, 1, 5, 2, 7});
}

CASE(copy, pitched_allocations) {
  int *Plane = nullptr;
  size_t Pitch = 0;
  cudaPitchedPtr Cube{};
  OK(cudaMallocPitch(&Plane, &Pitch, 12, 2));
  OK(cudaMalloc3D(&Cube, make_cudaExtent(600, 2, 3)));
  EXPECT(Pitch == 512 && Cube.pitch == 1024 && Cube.xsize == 600 && Cube.ysize == 2);
  OK(cudaMemcpy2D(Plane, Pitch, sequence(6).data(), 12, 12, 2, cudaMemcpyHostToDevice));
  EXPECT(toHost(Plane + 128, 3) == Ints{3, 4, 5});
  OK(cudaMemset3D(Cube, 0, make_cudaExtent(600, 2, 3)));
  FAILS(cudaErrorInvalidValue, cudaMemset3D(Cube, 0, make_cudaExtent(600, 2, 4)));
}

CASE(copy, symbols) {
  int *Out = toDevice(Ints(4)), Value = 0;
  EXPECT(Managed[0] == 100 && Managed[1] == 0);
  OK(launch(Count, Out));
  EXPECT(toHost(Out) == Ints{7, 264, 0, 0} && Managed[1] == 111);

  Managed[0] = 1000;
  OK(cudaMemcpyToSymbol(Table, Ints{5, 6}.data(), 8, 8));
  OK(cudaMemcpyToSymbolAsync(Counter, &(Value = 20), 4));
  OK(launch(Count, Out));
  OK(cudaMemcpyFromSymbolAsync(&Value, Counter, 4));
  EXPECT(toHost(Out) == Ints{7, 264, 5, 6} && Value == 21 && Managed[1] == 1132);

  void *Address = nullptr, *Pointee = nullptr;
  size_t Size = 0;
  OK(cudaGetSymbolAddress(&Address, Counter));
  EXPECT(reinterpret_cast<size_t>(Address) % 256 == 0 &&
         toHost(static_cast<int *>(Address), 1) == Ints{21});
  FAILS(cudaErrorInvalidValue, cudaFree(Address));
  OK(cudaGetSymbolAddress(&Address, Table));
  OK(cudaMemcpyFromSymbol(static_cast<void *>(&Pointee), Cursor, sizeof Pointee));
  OK(cudaGetSymbolSize(&Size, Table));
  EXPECT(Pointee == static_cast<int *>(Address) + 1 && Size == 16);

  OK(cudaMemcpyFromSymbol(&Value, Fixed, 4));
  EXPECT(Value == 42);
  FAILS(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(Fixed, &Value, 4));
  FAILS(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(Value, &Value, 4));
  FAILS(cudaErrorInvalidValue, cudaMemcpyToSymbol(Table, &Value, 4, 13));
  FAILS(cudaErrorInvalidMemcpyDirection,
        cudaMemcpyToSymbol(Table, &Value, 4, 0, cudaMemcpyDeviceToHost));
}
