// The API's functions on devices.

#include "Device/Context.h"
#include "HandleTable.h"
#include "Memory/Array.h"
#include "Memory/ManagedVariables.h"

#include <cstdio>

using namespace cu2cl::runtime;

static unsigned &flagsOfCurrentDevice() {
  static auto *Flags = new std::map<int, unsigned>;
  return (*Flags)[deviceAt(currentOrdinal()).Ordinal];
}

static int attributeOf(const cudaDeviceProp &Properties, cudaDeviceAttr Attribute) {
  switch (Attribute) {
#define CU2CL_DEVICE_ATTRIBUTE(Name, Value, Field)                                                 \
  case Name:                                                                                       \
    return static_cast<int>(Properties.Field);
#include "cu2cl/device_attributes.def"
  default:
    fail(cudaErrorInvalidValue);
  }
}

static void resetDevice(const Device &Target) {
  Context *Doomed = findContext(Target);
  if (!Doomed)
    return;
  try {
    Doomed->finishStreams();
    if (Doomed->isUsable())
      Doomed->Status.check();
  } catch (const Failure &Error) {
    report(Error.Reason);
  }
  evictManagedVariables(*Doomed);
  handles<Stream>().removeOwnedBy(*Doomed);
  handles<Event>().removeOwnedBy(*Doomed);
  handles<TextureObject>().removeOwnedBy(*Doomed);
  handles<Mipmap>().removeOwnedBy(*Doomed);
  handles<Array>().removeOwnedBy(*Doomed);
  removeAllocationsOf(*Doomed);
  destroyContext(Target);
}

cudaError_t cudaGetDeviceCount(int *Count) {
  return api(__func__, [&] {
    required(Count) = 0;
    *Count = static_cast<int>(visibleDevices().size());
  });
}

cudaError_t cudaGetDevice(int *Ordinal) {
  return api(__func__, [&] { required(Ordinal) = deviceAt(currentOrdinal()).Ordinal; });
}

cudaError_t cudaSetDevice(int Ordinal) {
  return api(__func__, [&] {
    // As in CUDA 12, this starts the device. One that has failed can still be chosen, to reset it.
    if (!findContext(deviceAt(Ordinal)))
      contextOf(deviceAt(Ordinal));
    currentOrdinal() = Ordinal;
  });
}

cudaError_t cudaChooseDevice(int *Ordinal, const cudaDeviceProp *Wanted) {
  return api(__func__, [&] {
    const cudaDeviceProp &Least = required(Wanted);
    int BestScore = -1;
    for (const Device &Candidate : visibleDevices()) {
      const cudaDeviceProp &Has = Candidate.Properties;
      int Score = (std::pair(Has.major, Has.minor) >= std::pair(Least.major, Least.minor)) +
                  (Has.totalGlobalMem >= Least.totalGlobalMem) +
                  (Has.multiProcessorCount >= Least.multiProcessorCount);
      if (Score > BestScore) {
        BestScore = Score;
        required(Ordinal) = Candidate.Ordinal;
      }
    }
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Properties, int Ordinal) {
  return api(__func__, [&] { required(Properties) = deviceAt(Ordinal).Properties; });
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute, int Ordinal) {
  return api(__func__,
             [&] { required(Value) = attributeOf(deviceAt(Ordinal).Properties, Attribute); });
}

cudaError_t cudaDeviceGetPCIBusId(char *Text, int Length, int Ordinal) {
  return api(__func__, [&] {
    const cudaDeviceProp &P = deviceAt(Ordinal).Properties;
    require(Text && Length > 0);
    std::snprintf(Text, Length, "%04X:%02X:%02X.0", P.pciDomainID, P.pciBusID, P.pciDeviceID);
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api(__func__, [] { currentContext().synchronize(); });
}

cudaError_t cudaDeviceReset() {
  return api(__func__, [] { resetDevice(deviceAt(currentOrdinal())); });
}

cudaError_t cudaDeviceGetLimit(size_t *Value, cudaLimit Limit) {
  return api(__func__, [&] { required(Value) = currentContext().limit(Limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit Limit, size_t Value) {
  return api(__func__, [&] { currentContext().setLimit(Limit, Value); });
}

cudaError_t cudaGetDeviceFlags(unsigned *Flags) {
  return api(__func__, [&] { required(Flags) = flagsOfCurrentDevice() | cudaDeviceMapHost; });
}

cudaError_t cudaSetDeviceFlags(unsigned Flags) {
  return api(__func__, [&] {
    require((Flags & ~cudaDeviceMask) == 0);
    flagsOfCurrentDevice() = Flags;
  });
}

// Each device has an OpenCL context of its own, so none reaches another's memory.

cudaError_t cudaDeviceCanAccessPeer(int *CanAccess, int Ordinal, int Peer) {
  return api(__func__, [&] {
    deviceAt(Ordinal);
    deviceAt(Peer);
    required(CanAccess) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int Peer, unsigned) {
  return api(__func__, [&] {
    require(deviceAt(Peer).Ordinal != currentOrdinal(), cudaErrorInvalidDevice);
    fail(cudaErrorPeerAccessUnsupported);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int Peer) {
  return api(__func__, [&] {
    deviceAt(Peer);
    fail(cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaThreadGetLimit(size_t *Value, cudaLimit Limit) {
  return cudaDeviceGetLimit(Value, Limit);
}

cudaError_t cudaThreadSetLimit(cudaLimit Limit, size_t Value) {
  return cudaDeviceSetLimit(Limit, Value);
}
