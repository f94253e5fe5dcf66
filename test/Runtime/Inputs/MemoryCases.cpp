#include "Harness.h"

#include <algorithm>
#include <cstdint>

CASE(memory, allocations_are_aligned_and_apart) {
  std::mt19937 Random = seeded(1);
  struct Live {
    char *Start;
    size_t Size;
    char Mark;
  };
  std::vector<Live> All;
  auto CheckAndFree = [&](size_t Index) {
    Live Doomed = All[Index];
    char Ends[2] = {};
    OK(cudaMemcpy(&Ends[0], Doomed.Start, 1, cudaMemcpyDefault));
    OK(cudaMemcpy(&Ends[1], Doomed.Start + Doomed.Size - 1, 1, cudaMemcpyDefault));
    EXPECT(Ends[0] == Doomed.Mark && Ends[1] == Doomed.Mark);
    OK(cudaFree(Doomed.Start));
    All.erase(All.begin() + Index);
  };
  size_t FreeBefore = 0, FreeAfter = 0, Total = 0;
  OK(cudaMemGetInfo(&FreeBefore, &Total));
  for (char Mark = 1; Mark < 100; ++Mark) {
    Live Next{nullptr, (size_t(1) << Random() % 21) + Random() % 2, Mark};
    OK(cudaMalloc(&Next.Start, Next.Size));
    EXPECT(reinterpret_cast<uintptr_t>(Next.Start) % 256 == 0);
    OK(cudaMemset(Next.Start, Mark, Next.Size));
    All.push_back(Next);
    if (Random() % 2)
      CheckAndFree(Random() % All.size());
  }
  OK(cudaMemGetInfo(&FreeAfter, &Total));
  EXPECT(FreeAfter < FreeBefore && FreeBefore <= Total);
  while (!All.empty())
    CheckAndFree(0);
  OK(cudaMemGetInfo(&FreeAfter, &Total));
  EXPECT(FreeAfter == FreeBefore);
}

CASE(memory, bad_requests) {
  int *Data = toDevice({1, 2}), *Other = Data, Host[4] = {};
  OK(cudaMalloc(&Other, 0));
  EXPECT(!Other);
  for (size_t Size : {size_t(1) << 50, SIZE_MAX}) {
    FAILS(cudaErrorMemoryAllocation, cudaMalloc(&Other, Size));
    size_t Pitch = 0;
    FAILS(cudaErrorMemoryAllocation, cudaMallocPitch(&Other, &Pitch, Size, Size));
  }
  FAILS(cudaErrorMemoryAllocation, cudaMallocHost(&Other, SIZE_MAX));
  FAILS(cudaErrorMemoryAllocation, cudaMallocManaged(&Other, SIZE_MAX));
  FAILS(cudaErrorInvalidValue, cudaMalloc(nullptr, 4));
  FAILS(cudaErrorInvalidValue, cudaFree(Data + 1));
  FAILS(cudaErrorInvalidValue, cudaFree(Host));
  FAILS(cudaErrorInvalidValue, cudaFreeHost(Data));
  FAILS(cudaErrorInvalidValue, cudaMemcpy(Host, Data, 12, cudaMemcpyDeviceToHost));
  FAILS(cudaErrorInvalidValue, cudaMemcpy(Host, Data, 4, cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidValue, cudaMemset(Data + 1, 0, 8));
  FAILS(cudaErrorInvalidValue, cudaMemset(Host, 0, 4));
  FAILS(cudaErrorInvalidMemcpyDirection, cudaMemcpy(Host, Data, 4, static_cast<cudaMemcpyKind>(7)));
  FAILS(cudaErrorInvalidPitchValue, cudaMemcpy2D(Host, 4, Data, 8, 8, 1, cudaMemcpyDefault));
  OK(cudaFree(nullptr));
  OK(cudaFree(Data));
  FAILS(cudaErrorInvalidValue, cudaFree(Data));
}

CASE(memory, pinned) {
  int *Host = nullptr, *Alias = nullptr;
  OK(cudaHostAlloc(&Host, 8 * sizeof(int), cudaHostAllocPortable));
  OK(cudaHostGetDevicePointer(&Alias, Host + 4, 0));
  OK(cudaMemset(Host, 0, 8 * sizeof(int)));
  for (int Round = 1; Round <= 2; ++Round) {
    Host[5] += 10;
    OK(launch(Add, Alias, Round));
    OK(cudaDeviceSynchronize());
  }
  EXPECT(view(Host, 8) == Ints{0, 0, 0, 0, 3, 23, 3, 3});

  // A kernel sees what an earlier copy brings, and a later copy what the kernel made.
  int *Device = toDevice({1, 2, 3, 4});
  OK(cudaMemcpyAsync(Host, Device, 16, cudaMemcpyDeviceToHost));
  OK(launch(Gather, Host + 4, Host, 0));
  OK(launch(Add, Host + 4, 1));
  OK(cudaMemcpyAsync(Device, Host + 4, 16, cudaMemcpyHostToDevice));
  EXPECT(toHost(Device) == Ints{2, 3, 4, 5});

  unsigned Flags = 0;
  OK(cudaHostGetFlags(&Flags, Host));
  EXPECT(Flags & cudaHostAllocPortable);
  OK(cudaFreeHost(Host));
  FAILS(cudaErrorInvalidValue, cudaHostGetDevicePointer(&Alias, Host, 0));
}

CASE(memory, registered) {
  Ints Host = sequence(8);
  OK(cudaHostRegister(&Host[2], 16, cudaHostRegisterMapped));
  FAILS(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(Host.data(), 12, 0));
  OK(launch(Add, &Host[2], 10));
  OK(cudaStreamSynchronize(nullptr));
  EXPECT(Host == Ints{0, 1, 12, 13, 14, 15, 6, 7});
  int *Device = toDevice(Ints(6));
  OK(cudaMemcpy(Device, &Host[2], 24, cudaMemcpyHostToDevice));
  EXPECT(toHost(Device, 6) == Ints{12, 13, 14, 15, 6, 7});
  OK(cudaHostUnregister(&Host[2]));
  FAILS(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(&Host[2]));
}

CASE(memory, managed) {
  int *Data = nullptr;
  OK(cudaMallocManaged(&Data, 8 * sizeof(int)));
  std::fill_n(Data, 8, 1);
  cudaStream_t Stream = nullptr;
  cudaEvent_t Done = nullptr;
  OK(cudaStreamCreate(&Stream));
  OK(cudaEventCreate(&Done));
  OK(cudaMemAdvise(Data, 32, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
  OK(cudaMemPrefetchAsync(Data, 32, 0, Stream));
  OK(cudaStreamAttachMemAsync(Stream, Data));
  FAILS(cudaErrorInvalidValue, cudaMemPrefetchAsync(Data, 36, 0, Stream));

  OK(launchIn(Stream, Add, 1, Data + 1, 2));
  OK(cudaEventRecord(Done, Stream));
  OK(cudaEventSynchronize(Done));
  Data[1] *= 10;
  OK(launchIn(Stream, Add, 2, Data, 1));
  OK(cudaLaunchHostFunc(Stream, [](void *Values) { static_cast<int *>(Values)[2] *= 100; }, Data));
  OK(launchIn(Stream, Add, 2, Data, 1));
  while (cudaStreamQuery(Stream) == cudaErrorNotReady) {
  }
  EXPECT(view(Data, 8) == Ints{3, 32, 401, 5, 5, 3, 3, 3});

  OK(cudaMemset(Data, 0, 4));
  OK(cudaMemcpy(Data + 3, Data + 1, 4, cudaMemcpyDefault));
  EXPECT(view(Data) == Ints{0, 32, 401, 32});
  OK(launch(Add, Data, 1));
  OK(cudaFree(Data));
}

CASE(memory, stored_pointers) {
  struct Pointers {
    int *First, **Table;
  };
  int *Out = toDevice(Ints(4)), *Device = toDevice(sequence(6));
  if (!hasSvm())
    return FAILS(cudaErrorNotSupported, launch(Follow, Out, Pointers{Device, nullptr}));
  OK(launch(Follow, Out, Pointers{Device + 2, nullptr}));
  EXPECT(toHost(Out) == Ints{2, 3, 4, 5});

  int *Pinned = nullptr, *Shared = nullptr, **Slot = nullptr;
  OK(cudaMallocHost(&Pinned, 16));
  std::fill_n(Pinned, 4, 7);
  OK(launch(Follow, Out, Pointers{Pinned, nullptr}));
  EXPECT(toHost(Out) == Ints(4, 7));

  OK(cudaMallocManaged(&Shared, 16));
  OK(cudaMallocManaged(&Slot, sizeof(int *)));
  std::fill_n(Shared, 4, 8);
  *Slot = Shared;
  OK(launch(Follow, Out, Pointers{nullptr, Slot}));
  EXPECT(toHost(Out) == Ints(4, 8));
  OK(cudaFree(Shared));
  OK(cudaFree(static_cast<void *>(Slot)));
}

CASE(memory, pointer_attributes) {
  int *Device = toDevice({1, 2}), *Pinned = nullptr, Plain = 0;
  OK(cudaMallocHost(&Pinned, 4));
  cudaPointerAttributes Found{};
  OK(cudaPointerGetAttributes(&Found, Device + 1));
  EXPECT(Found.type == cudaMemoryTypeDevice && Found.devicePointer == Device + 1 &&
         !Found.hostPointer);
  OK(cudaPointerGetAttributes(&Found, Pinned));
  EXPECT(Found.type == cudaMemoryTypeHost && Found.hostPointer == Pinned && Found.device == 0);
  OK(cudaPointerGetAttributes(&Found, Managed));
  EXPECT(Found.type == cudaMemoryTypeManaged);
  OK(cudaPointerGetAttributes(&Found, &Plain));
  EXPECT(Found.type == cudaMemoryTypeUnregistered && !Found.devicePointer);
}

CASE(memory, stream_ordered) {
  cudaStream_t Stream = nullptr;
  cudaMemPool_t Default = nullptr, Own = nullptr;
  OK(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  OK(cudaDeviceGetDefaultMemPool(&Default, 0));
  cudaMemPoolProps Properties{
      cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice, 0}};
  OK(cudaMemPoolCreate(&Own, &Properties));
  uint64_t Threshold = UINT64_MAX, Stored = 0;
  OK(cudaMemPoolSetAttribute(Default, cudaMemPoolAttrReleaseThreshold, &Threshold));
  OK(cudaMemPoolGetAttribute(Default, cudaMemPoolAttrReleaseThreshold, &Stored));
  EXPECT(Stored == Threshold);

  int *Out = toDevice(Ints(40)), *Scratch = nullptr;
  for (int I = 0; I < 10; ++I) {
    OK(I % 2 ? cudaMallocAsync(&Scratch, 16, Stream)
             : cudaMallocFromPoolAsync(&Scratch, 16, Own, Stream));
    OK(cudaMemcpyAsync(Scratch, Ints{4 * I, 4 * I + 1, 4 * I + 2, 4 * I + 3}.data(), 16,
                       cudaMemcpyHostToDevice, Stream));
    OK(launchIn(Stream, Gather, 1, Out + 4 * I, Scratch, 0));
    OK(cudaFreeAsync(Scratch, Stream));
  }
  FAILS(cudaErrorInvalidValue, cudaFreeAsync(Scratch, Stream));
  OK(cudaStreamSynchronize(Stream));
  EXPECT(toHost(Out, 40) == sequence(40));
  OK(cudaMemPoolTrimTo(Own, 0));
  OK(cudaMemPoolDestroy(Own));
  FAILS(cudaErrorInvalidValue, cudaMemPoolDestroy(Default));
}
