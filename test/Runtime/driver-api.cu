// The driver API, area by area. This file is also the module that it loads.
// RUN: cu2cl-nvcc -fatbin %s -o %t.fatbin
// RUN: cu2cl-nvcc %s -lcuda -o %t && %t %t.fatbin
// RUN: env CU2CL_MEMORY=buffers %t %t.fatbin

#include <cuda.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#define EXPECT(...) ((__VA_ARGS__) || (++failures, printf("%d: %s\n", __LINE__, #__VA_ARGS__)))
#define OK(call) EXPECT(call == CUDA_SUCCESS)

using Words = std::vector<unsigned>;
int failures;
CUcontext context;
CUstream stream;

__device__ unsigned step = 5;
#ifdef __CU2CL__
__managed__ unsigned shared_step = 6;
#endif

extern "C" __global__ void add(char unused, unsigned *words) {
  words[threadIdx.x] += step;
#ifdef __CU2CL__
  if (unused)
    words[0] = shared_step;
#endif
}

CUdeviceptr toDevice(const Words &words) {
  CUdeviceptr memory = 0;
  OK(cuMemAlloc(&memory, 4 * words.size()));
  OK(cuMemcpyHtoD(memory, words.data(), 4 * words.size()));
  return memory;
}

Words toHost(CUdeviceptr memory, size_t count = 4) {
  Words words(count);
  OK(cuStreamSynchronize(stream));
  OK(cuMemcpyDtoH(words.data(), memory, 4 * count));
  return words;
}

void devices() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  CUuuid uuid;
  char bus[32], sameBus[32];
  int value = -1, active = 0;
  unsigned flags = 0;
  OK(cuDeviceGetUuid(&uuid, 0));
  EXPECT(!memcmp(&uuid, &properties.uuid, sizeof uuid));
  OK(cuDeviceGetPCIBusId(bus, sizeof bus, 0));
  EXPECT(!cudaDeviceGetPCIBusId(sameBus, sizeof sameBus, 0) && !strcmp(bus, sameBus));
  OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
  EXPECT(value == properties.multiProcessorCount);
  EXPECT(!cuDeviceCanAccessPeer(&value, 0, 0) && value == 0);
  OK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
  OK(cuDevicePrimaryCtxRetain(&context, 0));
  OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
  EXPECT((flags & CU_CTX_SCHED_MASK) == CU_CTX_SCHED_YIELD && active);
  OK(cuCtxSetCurrent(context));
}

void contexts() {
  CUcontext other, found;
  CUdevice device = -1;
  CUfunc_cache cache;
  unsigned flags = 0, version = 0;
  int least = 1, greatest = 1;
  size_t heap = 0;
  OK(cuCtxCreate_v4(&other, nullptr, CU_CTX_SCHED_SPIN, 0));
  EXPECT(!cuCtxGetDevice(&device) && device == 0);
  EXPECT(!cuCtxGetFlags(&flags) && (flags & CU_CTX_SCHED_MASK) == CU_CTX_SCHED_SPIN);
  EXPECT(!cuCtxGetApiVersion(other, &version) && version >= 3020);
  OK(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 16 << 20));
  EXPECT(!cuCtxGetLimit(&heap, CU_LIMIT_MALLOC_HEAP_SIZE) && heap == 16 << 20);
  OK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_NONE));
  EXPECT(!cuCtxGetCacheConfig(&cache) && cache == CU_FUNC_CACHE_PREFER_NONE);
  EXPECT(!cuCtxGetStreamPriorityRange(&least, &greatest) && least == 0 && greatest <= 0);
  EXPECT(cuCtxEnablePeerAccess(other, 0) != CUDA_SUCCESS);
  OK(cuCtxPushCurrent(context));
  EXPECT(!cuCtxPopCurrent(&found) && found == context);
  EXPECT(!cuCtxGetCurrent(&found) && found == other);
  OK(cuCtxDestroy(other));
  EXPECT(!cuCtxGetCurrent(&found) && found == context);
}

void streams() {
  CUcontext owner;
  CUevent start, end;
  unsigned flags = 0;
  int priority = 1, calls = 0;
  float milliseconds = -1;
  OK(cuStreamCreateWithPriority(&stream, CU_STREAM_NON_BLOCKING, 0));
  EXPECT(!cuStreamGetFlags(stream, &flags) && flags == CU_STREAM_NON_BLOCKING);
  EXPECT(!cuStreamGetPriority(stream, &priority) && priority == 0);
  EXPECT(!cuStreamGetCtx(stream, &owner) && owner == context);
  OK(cuEventCreate(&start, 0));
  OK(cuEventCreate(&end, 0));
  OK(cuEventRecord(start, nullptr));
  OK(cuStreamWaitEvent(stream, start, 0));
  OK(cuLaunchHostFunc(stream, [](void *count) { *(int *)count += 1; }, &calls));
  OK(cuStreamAddCallback(stream, [](CUstream, CUresult, void *count) { *(int *)count *= 10; }, &calls, 0));
  OK(cuEventRecord(end, stream));
  EXPECT(!cuEventSynchronize(end) && calls == 10);
  OK(cuEventQuery(end));
  OK(cuStreamQuery(stream));
  EXPECT(!cuEventElapsedTime(&milliseconds, start, end) && milliseconds >= 0);
  OK(cuEventDestroy(start));
  OK(cuEventDestroy(end));
}

void graphs() {
  CUgraph graph;
  CUgraphExec ready;
  CUstreamCaptureStatus status;
  CUdeviceptr memory = toDevice({1, 2, 3, 4});
  OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  EXPECT(!cuStreamIsCapturing(stream, &status) && status == CU_STREAM_CAPTURE_STATUS_ACTIVE);
  OK(cuMemsetD32Async(memory, 0x01020304, 2, stream));
  OK(cuStreamEndCapture(stream, &graph));
  EXPECT(toHost(memory) == Words{1, 2, 3, 4});
  OK(cuGraphInstantiate(&ready, graph, 0));
  OK(cuGraphLaunch(ready, stream));
  EXPECT(toHost(memory) == Words{0x01020304, 0x01020304, 3, 4});
  OK(cuGraphExecDestroy(ready));
  OK(cuGraphDestroy(graph));
}

void allocations() {
  CUdeviceptr memory;
  size_t pitch = 0;
  unsigned type = 0, flags = 0, *host;
  EXPECT(!cuMemAllocPitch(&memory, &pitch, 100, 3, 4) && pitch >= 100 && pitch % 4 == 0);
  OK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory + 2 * pitch));
  EXPECT(type == CU_MEMORYTYPE_DEVICE);
  OK(cuMemAllocAsync(&memory, 16, stream));
  OK(cuMemsetD8Async(memory, 1, 16, stream));
  EXPECT(toHost(memory) == Words(4, 0x01010101));
  OK(cuMemFreeAsync(memory, stream));
  OK(cuMemAllocHost((void **)&host, 16));
  OK(cuMemFreeHost(host));
  OK(cuMemHostAlloc((void **)&host, 16, CU_MEMHOSTALLOC_DEVICEMAP));
  EXPECT(!cuMemHostGetFlags(&flags, host) && (flags & CU_MEMHOSTALLOC_DEVICEMAP));
  OK(cuMemHostGetDevicePointer(&memory, host, 0));
  host[0] = 7;
  EXPECT(toHost(memory, 1) == Words{7});
  alignas(4096) static char page[4096];
  OK(cuMemHostRegister(page, sizeof page, 0));
  EXPECT(cuMemHostRegister(page, sizeof page, 0) == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED);
  OK(cuMemHostUnregister(page));
#ifdef __CU2CL__
  OK(cuMemAllocManaged(&memory, 4, CU_MEM_ATTACH_GLOBAL));
  *(unsigned *)memory = 8;
  OK(cuMemPrefetchAsync(memory, 4, 0, stream));
  EXPECT(toHost(memory, 1) == Words{8});
#endif
}

#ifdef __CU2CL__
void virtualMemory() {
  int supported = 1;
  OK(cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0));
  EXPECT(!supported);
  CUmemAllocationProp wanted = {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
  CUmemAccessDesc access = {wanted.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle handle = 0;
  CUdeviceptr range = 0;
  size_t size = 2 << 20;
  for (CUresult result : {cuMemGetAllocationGranularity(&size, &wanted, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
                          cuMemCreate(&handle, size, &wanted, 0), cuMemAddressReserve(&range, size, 0, 0, 0),
                          cuMemMap(range, size, 0, handle, 0), cuMemSetAccess(range, size, &access, 1),
                          cuMemUnmap(range, size), cuMemAddressFree(range, size), cuMemRelease(handle)})
    EXPECT(result == CUDA_ERROR_NOT_SUPPORTED);
}
#endif

void copies() {
  Words words = {1, 2, 3, 4, 5, 6};
  CUdeviceptr from = toDevice(words), to = toDevice(Words(6));
  OK(cuMemcpy(to, from + 20, 4));
  OK(cuMemcpyDtoD(to + 4, from + 16, 4));
  OK(cuMemcpyPeer(to + 8, context, from + 12, context, 4));
  OK(cuCtxSynchronize());
  OK(cuMemcpyAsync(to + 12, from + 8, 4, stream));
  OK(cuMemcpyPeerAsync(to + 16, context, from + 4, context, 4, stream));
  OK(cuMemcpyHtoDAsync(to + 20, words.data(), 4, stream));
  EXPECT(toHost(to, 6) == Words{6, 5, 4, 3, 2, 1});

  CUDA_MEMCPY2D column = {};
  column.srcMemoryType = column.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  column.srcDevice = from, column.srcPitch = 8, column.srcXInBytes = 4;
  column.dstDevice = to, column.dstPitch = column.WidthInBytes = 4, column.Height = 3;
  OK(cuMemcpy2DUnaligned(&column));
  OK(cuCtxSynchronize());
  column.srcXInBytes = 0, column.dstY = 3;
  OK(cuMemcpy2DAsync(&column, stream));
  EXPECT(toHost(to, 6) == Words{2, 4, 6, 1, 3, 5});
}

void fills() {
  CUdeviceptr memory = toDevice(Words(8));
  OK(cuMemsetD2D16(memory, 16, 0x0102, 1, 2));
  OK(cuMemsetD2D32(memory + 4, 16, 0x03040506, 1, 2));
  OK(cuCtxSynchronize());
  OK(cuMemsetD2D8Async(memory + 8, 16, 7, 1, 2, stream));
  OK(cuMemsetD2D16Async(memory + 10, 16, 0x0809, 1, 2, stream));
  OK(cuMemsetD16Async(memory + 12, 0x0a0b, 2, stream));
  EXPECT(toHost(memory, 8) == Words{0x0102, 0x03040506, 0x08090007, 0x0a0b0a0b, 0x0102, 0x03040506, 0x08090007, 0});
}

void arrays() {
  CUDA_ARRAY3D_DESCRIPTOR cube = {2, 2, 2, CU_AD_FORMAT_UNSIGNED_INT32, 1, CUDA_ARRAY3D_SURFACE_LDST}, seen;
  CUDA_ARRAY_DESCRIPTOR line = {4, 0, CU_AD_FORMAT_UNSIGNED_INT32, 1}, flat;
  CUarray array;
  Words words = {1, 2, 3, 4, 5, 6, 7, 8}, back(2);
  OK(cuArrayCreate(&array, &line));
  EXPECT(!cuArrayGetDescriptor(&flat, array) && flat.Width == 4 && flat.Format == line.Format);
  OK(cuMemcpyHtoA(array, 4, words.data(), 12));
  EXPECT(!cuMemcpyAtoH(back.data(), array, 8, 8) && back == Words{2, 3});
  OK(cuArrayDestroy(array));

  OK(cuArray3DCreate(&array, &cube));
  EXPECT(!cuArray3DGetDescriptor(&seen, array) && seen.Depth == 2 && seen.Flags == cube.Flags);
  CUDA_MEMCPY3D in = {}, out = {};
  in.srcMemoryType = CU_MEMORYTYPE_HOST, in.srcHost = words.data(), in.srcPitch = 8, in.srcHeight = 2;
  in.dstMemoryType = CU_MEMORYTYPE_ARRAY, in.dstArray = array;
  in.WidthInBytes = 8, in.Height = in.Depth = 2;
  OK(cuMemcpy3D(&in));
  out.srcMemoryType = CU_MEMORYTYPE_ARRAY, out.srcArray = array, out.srcXInBytes = 4, out.srcY = 1;
  out.dstMemoryType = CU_MEMORYTYPE_DEVICE, out.dstDevice = toDevice(Words(2));
  out.dstPitch = out.WidthInBytes = 4, out.dstHeight = out.Height = 1, out.Depth = 2;
  OK(cuCtxSynchronize());
  OK(cuMemcpy3DAsync(&out, stream));
  EXPECT(toHost(out.dstDevice, 2) == Words{4, 8});

  CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
  resource.res.array.hArray = array;
  CUsurfObject surface = 0;
  EXPECT(!cuSurfObjectCreate(&surface, &resource) && surface);
  OK(cuSurfObjectDestroy(surface));

  CUmipmappedArray mipmap;
  OK(cuMipmappedArrayCreate(&mipmap, &cube, 2));
  OK(cuMipmappedArrayGetLevel(&array, mipmap, 1));
  EXPECT(!cuArray3DGetDescriptor(&seen, array) && seen.Width == 1 && seen.Depth == 1);
  EXPECT(cuMipmappedArrayGetLevel(&array, mipmap, 2) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMipmappedArrayDestroy(mipmap));
}

void launches(CUfunction function, unsigned expectedStep) {
  CUdeviceptr memory = toDevice({1, 2, 3, 4});
  char unused = 0;
  void *arguments[] = {&unused, &memory};
  CUlaunchConfig config = {1, 1, 1, 4, 1, 1, 0, stream};
  OK(cuLaunchKernelEx(&config, function, arguments, nullptr));
  OK(cuLaunchCooperativeKernel(function, 1, 1, 1, 2, 1, 1, 0, stream, arguments));
  EXPECT(toHost(memory) == Words{1 + 2 * expectedStep, 2 + 2 * expectedStep, 3 + expectedStep, 4 + expectedStep});
}

void queries(CUfunction function) {
  const char *name = "";
  size_t offset = 0, size = 0;
  int most = 0, blocks = 0, same = 0, grid = 0, block = 0;
  EXPECT(!cuFuncGetName(&name, function) && !strcmp(name, "add"));
  EXPECT(!cuFuncGetParamInfo(function, 1, &offset, &size) && offset == 8 && size == 8);
  EXPECT(cuFuncGetParamInfo(function, 2, &offset, &size) == CUDA_ERROR_INVALID_VALUE);
  EXPECT(!cuFuncGetAttribute(&most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function) && most >= 64);
  OK(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1024));
  OK(cuFuncSetCacheConfig(function, CU_FUNC_CACHE_PREFER_L1));
  EXPECT(!cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, 64, 0) && blocks > 0);
  EXPECT(!cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&same, function, 64, 0, 0) && same == blocks);
  EXPECT(!cuOccupancyMaxPotentialBlockSize(&grid, &block, function, nullptr, 0, 64) && grid > 0 && block == 64);
}

void modules(const char *path) {
  std::ostringstream file;
  file << std::ifstream(path).rdbuf();
  std::string image = file.str();
  CUmodule loaded[3];
  CUfunction function;
  OK(cuModuleLoadDataEx(&loaded[0], image.c_str(), 0, nullptr, nullptr));
  OK(cuModuleLoadFatBinary(&loaded[1], image.c_str()));
  CUlinkState link;
  void *linked;
  OK(cuLinkCreate(0, nullptr, nullptr, &link));
  OK(cuLinkAddFile(link, CU_JIT_INPUT_FATBINARY, path, 0, nullptr, nullptr));
  OK(cuLinkComplete(link, &linked, nullptr));
  OK(cuModuleLoadData(&loaded[2], linked));
  OK(cuLinkDestroy(link));
  for (CUmodule module : loaded) {
    OK(cuModuleGetFunction(&function, module, "add"));
    launches(function, 5);
  }
  queries(function);
}

void libraries(const char *path) {
  CUlibrary library;
  CUmodule module;
  CUkernel kernel;
  CUfunction function;
  CUdeviceptr variable;
  size_t bytes = 0;
  OK(cuLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT(!cuLibraryGetGlobal(&variable, &bytes, library, "step") && bytes == 4);
  OK(cuMemsetD32(variable, 9, 1));
  OK(cuCtxSynchronize());
  OK(cuLibraryGetKernel(&kernel, library, "add"));
  OK(cuKernelGetFunction(&function, kernel));
  launches(function, 9);
  OK(cuLibraryGetModule(&module, library));
  EXPECT(cuModuleGetFunction(&function, module, "absent") == CUDA_ERROR_NOT_FOUND);
#ifdef __CU2CL__
  EXPECT(!cuLibraryGetManaged(&variable, &bytes, library, "shared_step") && toHost(variable, 1) == Words{6});
#endif
}

int main(int, char **argv) {
  OK(cuInit(0));
  for (auto area : {devices, contexts, streams, graphs, allocations, copies, fills, arrays})
    area();
#ifdef __CU2CL__
  virtualMemory();
#endif
  modules(argv[1]);
  libraries(argv[1]);
  CUdeviceptr memory = toDevice({1});
  OK(cuDevicePrimaryCtxReset(0));
  EXPECT(cuMemFree(memory) != CUDA_SUCCESS);
  return failures != 0;
}
