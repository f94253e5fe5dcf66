// cu2cl/registration.h, and the functions that Clang's host code calls.

#include "Api.h"
#include "Memory/ManagedVariables.h"
#include "Program/Module.h"
#include "cu2cl/registration.h"
#include "cuda_runtime.h"

using namespace cu2cl::runtime;

namespace {

/// What Clang puts around the embedded image.
struct FatBinaryWrapper {
  int Magic, Version;
  const char *Image;
};

/// A stack, since the arguments of one launch can launch another kernel. It is a bare list so that
/// it has no destructor, and still works in the program's static destructors.
struct CallConfiguration {
  dim3 Grid, Block;
  size_t SharedBytes;
  cudaStream_t Handle;
  CallConfiguration *Outer;
};
thread_local CallConfiguration *PendingCall = nullptr;

Module &moduleOf(cu2clModule Handle) { return required(reinterpret_cast<Module *>(Handle)); }

} // namespace

cu2clModule cu2clGetModule(const char *Name) {
  waitForDevicesAtThreadExit();
  Module *Found = nullptr;
  quietApi([&] { Found = &getModule(Name); });
  return reinterpret_cast<cu2clModule>(Found);
}

void cu2clSetModuleImage(cu2clModule Handle, const char *ManifestText, const char *Source) {
  quietApi([&] { setImage(moduleOf(Handle), {&required(ManifestText), &required(Source)}); });
}

cu2clModule cu2clLoadImage(const void *Image) {
  cu2clModule Handle = cu2clGetModule(nullptr);
  quietApi([&] {
    setImage(moduleOf(Handle), cu2cl::abi::readImage(&required(static_cast<const char *>(Image))));
  });
  return Handle;
}

void cu2clRegisterKernel(cu2clModule Handle, const void *Function, const char *Symbol) {
  quietApi([&] { registerKernel(moduleOf(Handle), Function, &required(Symbol)); });
}

void cu2clRegisterVariable(cu2clModule Handle, const void *Host, const char *Symbol) {
  quietApi([&] { registerVariable(moduleOf(Handle), Host, &required(Symbol)); });
}

// For the host code that cu2cl-nvcc compiles.
extern "C" {

cu2clModule cu2clRegisterFatBinary(const FatBinaryWrapper *Wrapper) {
  cu2clModule Handle = cu2clLoadImage(Wrapper->Image);
  quietApi([&] { moduleOf(Handle).HostAsksForAddresses = true; });
  return Handle;
}

AddressSlot *cu2clManagedSlot(const void *Host, int HostAsks) {
  AddressSlot *Slot = nullptr;
  quietApi([&] { Slot = &slotOfManagedVariable(Host, HostAsks); });
  return Slot;
}

void *cu2clManagedAddress(void *Host) {
  quietApi([&] { Host = claimManagedVariable(Host); });
  return Host;
}
}

// Clang chose these names. Arguments that are of no use here are left unnamed.
extern "C" {

cu2clModule __cudaRegisterFatBinary(const FatBinaryWrapper *Wrapper) {
  return cu2clLoadImage(Wrapper->Image);
}

void __cudaRegisterFatBinaryEnd(cu2clModule) {}

/// The module stays usable, since this can run before static destructors that launch kernels.
void __cudaUnregisterFatBinary(cu2clModule Handle) {
  quietApi([&] { moduleOf(Handle).Unloaded = true; });
}

int __cudaRegisterFunction(cu2clModule Handle, const void *Stub, const char *Symbol, const char *,
                           int, void *, void *, void *, void *, void *) {
  cu2clRegisterKernel(Handle, Stub, Symbol);
  return 0;
}

void __cudaRegisterVar(cu2clModule Handle, const void *Host, const char *Symbol, const char *, int,
                       size_t, int, int) {
  cu2clRegisterVariable(Handle, Host, Symbol);
}

void __cudaRegisterTexture(cu2clModule Handle, const void *Host, const char *Symbol, const char *,
                           int, int, int) {
  cu2clRegisterVariable(Handle, Host, Symbol);
}

void __cudaRegisterSurface(cu2clModule Handle, const void *Host, const char *Symbol, const char *,
                           int, int) {
  cu2clRegisterVariable(Handle, Host, Symbol);
}

unsigned __cudaPushCallConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                                     cudaStream_t Handle) {
  PendingCall = new CallConfiguration{Grid, Block, SharedBytes, Handle, PendingCall};
  return 0;
}

/// Without a configuration the grid is empty, which cudaLaunchKernel refuses.
cudaError_t __cudaPopCallConfiguration(dim3 *Grid, dim3 *Block, size_t *SharedBytes,
                                       cudaStream_t *Handle) {
  std::unique_ptr<CallConfiguration> Top(PendingCall);
  CallConfiguration Call = Top ? *Top : CallConfiguration{dim3(0), dim3(0), 0, nullptr, nullptr};
  PendingCall = Call.Outer;
  *Grid = Call.Grid;
  *Block = Call.Block;
  *SharedBytes = Call.SharedBytes;
  *Handle = Call.Handle;
  return Top ? cudaSuccess : cudaErrorMissingConfiguration;
}
}
