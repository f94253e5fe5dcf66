// More of NVRTC and the driver API: names of variables, code without __device__, packed arguments,
// libraries, the linker, fills, pitched copies, textures, and the errors of each.
// flags: -lnvrtc -lcuda
#include <cuda.h>
#include <nvrtc.h>
#include <cstdio>
#include <cstdlib>
#include <string>

const char *kSource = R"(
namespace tables { template <class T> __device__ T start = T(7); __constant__ short steps[2] = {10, 20}; }
int twice(int x) { return PAIR(x, x); }
struct Wide { char tag; double value; };
template <int N> __global__ void packed(char first, Wide wide, int *out, short last) {
  out[threadIdx.x] = twice(first) + wide.tag + wide.value + N * last + tables::start<int> + tables::steps[threadIdx.x % 2];
}
extern "C" __global__ void sample(unsigned long long texture, int *out) {
  out[threadIdx.x] = 255 * tex2D<float>(texture, threadIdx.x, 1) + 0.5f;
}
)";

#define CHECK(call) if (int status = (call)) printf("%s: %d\n", #call, status), exit(1)
#define SHOW(call) printf("%s: %d\n", #call, int(call))

void show(const char *label, CUdeviceptr data) {
  unsigned words[8];
  CHECK(cuMemcpyDtoH(words, data, sizeof words));
  printf("%s:", label);
  for (unsigned word : words) printf(" %x", word);
  puts("");
}

int main() {
  nvrtcProgram program;
  const char *names[] = {"packed<1 + 2>", "&tables::start<int>", "&tables::steps"}, *symbols[3], *unknown = "--frobnicate";
  const char *options[] = {"-default-device", "-DPAIR(a,b)=a+b", "-arch=compute_90", "-use_fast_math"};
  CHECK(nvrtcCreateProgram(&program, kSource, nullptr, 0, nullptr, nullptr));
  SHOW(nvrtcCompileProgram(program, 1, &unknown));
  CHECK(nvrtcDestroyProgram(&program));
  CHECK(nvrtcCreateProgram(&program, kSource, nullptr, 0, nullptr, nullptr));
  for (const char *name : names) CHECK(nvrtcAddNameExpression(program, name));
  SHOW(nvrtcGetLoweredName(program, names[0], symbols));
  CHECK(nvrtcCompileProgram(program, 4, options));
  SHOW(nvrtcAddNameExpression(program, "sample"));
  SHOW(nvrtcGetLoweredName(program, "sample", symbols));
  for (int i = 0; i < 3; ++i) {
    CHECK(nvrtcGetLoweredName(program, names[i], symbols + i));
    puts(symbols[i]);
  }
  size_t size;
  CHECK(nvrtcGetPTXSize(program, &size));
  std::string code(size, '\0');
  CHECK(nvrtcGetPTX(program, code.data()));

  CUcontext context;
  CUlinkState link;
  CUmodule module;
  CUfunction kernel;
  CUdeviceptr out, start;
  void *linked;
  CHECK(cuInit(0));
  CHECK(cuCtxGetCurrent(&context));
  printf("a context before any is made: %d\n", context != nullptr);
  CHECK(cuCtxCreate(&context, nullptr, 0, 0));
  CHECK(cuLinkCreate(0, nullptr, nullptr, &link));
  CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, code.data(), size, "code", 0, nullptr, nullptr));
  CHECK(cuLinkComplete(link, &linked, nullptr));
  CHECK(cuModuleLoadData(&module, linked));
  CHECK(cuLinkDestroy(link));
  SHOW(cuModuleGetFunction(&kernel, module, "packed"));
  SHOW(cuModuleGetGlobal(&start, &size, module, "start"));
  SHOW(cuModuleLoad(&module, "/no/such/file") == CUDA_ERROR_FILE_NOT_FOUND);
  CHECK(cuModuleLoadData(&module, code.data()));
  SHOW(cuMemAlloc(&out, 0));
  CHECK(cuMemAlloc(&out, 64));
  CHECK(cuMemsetD16(out, 0x1234, 16));
  CHECK(cuMemsetD2D8(out + 1, 8, 0xab, 2, 2));
  CHECK(cuMemsetD2D32Async(out + 16, 8, 0xfeedf00d, 1, 2, nullptr));
  CHECK(cuMemsetD16(out + 22, 0x5678, 1));
  SHOW(cuMemsetD32(out + 2, 0, 1));
  show("filled", out);

  struct { char first; struct { char tag; double value; } wide; CUdeviceptr out; short last; } arguments = {1, {2, 300}, out, 1000};
  size = sizeof arguments - 6;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &arguments, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  CHECK(cuModuleGetFunction(&kernel, module, symbols[0]));
  CHECK(cuModuleGetGlobal(&start, nullptr, module, symbols[1]));
  CHECK(cuMemsetD32(start, 0x10000, 1));
  CHECK(cuLaunchKernel(kernel, 1, 1, 1, 3, 1, 1, 0, nullptr, nullptr, extra));
  SHOW(cuLaunchKernel(kernel, 1, 1, 1, 5000, 1, 1, 0, nullptr, nullptr, extra));
  printf("the runtime's last error: %d\n", cudaGetLastError());
  show("packed", out);

  CUlibrary library;
  CUkernel sampler;
  CUtexObject texture;
  CUDA_ARRAY_DESCRIPTOR shape = {4, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CUDA_RESOURCE_DESC resource = {};
  CUDA_TEXTURE_DESC sampling = {};
  CUDA_MEMCPY2D copy = {};
  CHECK(cuArrayCreate(&resource.res.array.hArray, &shape));
  copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = "abcdefghijklmnopqr", copy.srcPitch = 6, copy.srcXInBytes = 2, copy.srcY = 1;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = resource.res.array.hArray, copy.WidthInBytes = 4, copy.Height = 2;
  CHECK(cuMemcpy2D(&copy));
  CHECK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  CHECK(cuLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  CHECK(cuLibraryGetKernel(&sampler, library, "sample"));
  void *addresses[] = {&texture, &out};
  CHECK(cuLaunchKernel((CUfunction)sampler, 1, 1, 1, 6, 1, 1, 0, nullptr, addresses, nullptr));
  show("sampled", out);
  CHECK(cuMemGetAddressRange(&start, &size, out + 9));
  printf("range: %d %zu\n", start == out, size);
  CHECK(cuTexObjectDestroy(texture));
  CHECK(cuLibraryUnload(library));
  CHECK(cuCtxDestroy(context));
  CHECK(cuCtxCreate(&context, nullptr, 0, 0));
  printf("memory outlives its context: %d\n", cuMemGetAddressRange(&start, &size, out) == CUDA_SUCCESS);
  CHECK(nvrtcDestroyProgram(&program));
}
