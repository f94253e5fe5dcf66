// The driver API's modules, its libraries, which are the same here, and its linker.

#include "Api/HandleTable.h"
#include "Contexts.h"
#include "Device/Context.h"
#include "Memory/DeviceVariables.h"
#include "cu2cl/Abi/LoadableModule.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

using namespace cu2cl;
using namespace cu2cl::runtime;

namespace {

[[noreturn]] void failAs(CUresult Code, std::string Reason = {}) {
  fail(static_cast<cudaError_t>(Code), std::move(Reason));
}

struct LoadedModule {
  Module &Unit;
};

/// The options of a load or a link. Only the logs mean anything here.
class JitOptions {
public:
  JitOptions(unsigned Count = 0, CUjit_option *Names = nullptr, void **Values = nullptr) {
    require(Count == 0 || (Names && Values));
    for (unsigned I = 0; I < Count; ++I)
      Slots[Names[I]] = &Values[I];
    if (auto Time = Slots.find(CU_JIT_WALL_TIME); Time != Slots.end())
      *Time->second = nullptr;
    write(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, "");
    write(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, "");
  }

  [[noreturn]] void refuse(CUresult Code, const std::string &Why) const {
    write(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, Why);
    failAs(Code, Why);
  }

private:
  void write(CUjit_option Buffer, CUjit_option Size, const std::string &Text) const {
    if (Slots.count(Buffer) && Slots.count(Size) && *Slots.at(Buffer))
      std::snprintf(static_cast<char *>(*Slots.at(Buffer)),
                    static_cast<unsigned>(addressOf(*Slots.at(Size))), "%s", Text.c_str());
  }

  std::map<CUjit_option, void **> Slots;
};

struct Link {
  JitOptions Options;
  std::string Result;
};

abi::Image partsOf(const char *Bytes, const JitOptions &Options) {
  require(Bytes != nullptr);
  if (!abi::isModule(Bytes)) {
    bool IsBinary =
        std::strncmp(Bytes, "\177ELF", 4) == 0 || std::strncmp(Bytes, "P\355U\272", 4) == 0;
    bool IsPtx = !IsBinary && std::strstr(Bytes, ".version");
    Options.refuse(IsPtx ? CUDA_ERROR_INVALID_PTX : CUDA_ERROR_INVALID_IMAGE,
                   std::string("cannot load ") +
                       (IsPtx      ? "PTX"
                        : IsBinary ? "a cubin or a fatbin of NVIDIA's"
                                   : "these bytes") +
                       " on OpenCL; make the module from CUDA, with NVRTC or `cu2cl-nvcc -fatbin`");
  }
  std::string Problem;
  std::optional<abi::Image> Parts = abi::readModule(Bytes, Problem);
  if (!Parts || !abi::readManifest(Parts->Manifest, Problem))
    Options.refuse(CUDA_ERROR_INVALID_IMAGE, "cannot load a module: " + Problem);
  return *Parts;
}

std::string contentsOf(const char *Path) {
  std::ifstream File(&required(Path), std::ios::binary);
  if (!File)
    failAs(CUDA_ERROR_FILE_NOT_FOUND);
  std::ostringstream Bytes;
  Bytes << File.rdbuf();
  return Bytes.str();
}

CUmodule load(const void *Bytes, const JitOptions &Options = {}) {
  abi::Image Parts = partsOf(static_cast<const char *>(Bytes), Options);
  Module &Unit = getModule(nullptr);
  Unit.StandsAlone = true;
  setImage(Unit, Parts);
  for (const KernelInfo &Info : Unit.manifest().Kernels)
    registerKernel(Unit, &Info, Info.Symbol);
  // The host's side of a managed variable lasts as long as the program.
  for (const VariableInfo &Info : Unit.manifest().Variables)
    if (Info.Managed)
      registerVariable(Unit, operator new(Info.Size, std::align_val_t(AllocationAlignment)),
                       Info.Symbol);
  return handles<LoadedModule>().add<CUmodule>(std::make_shared<LoadedModule>(LoadedModule{Unit}),
                                               nullptr);
}

CUmodule loadInContext(const void *Bytes, const JitOptions &Options = {}) {
  return *currentDriverContext()->Modules.insert(load(Bytes, Options)).first;
}

Module &moduleOf(const void *Handle) { return handles<LoadedModule>().at(Handle)->Unit; }

void unload(const void *Handle) {
  Module &Unit = moduleOf(Handle);
  handles<LoadedModule>().remove(Handle);
  handles<DriverContext>().forEach([&](const void *, DriverContext &Owner) {
    Owner.Modules.erase(static_cast<CUmodule>(const_cast<void *>(Handle)));
  });
  for (const KernelInfo &Info : Unit.manifest().Kernels)
    unregisterKernel(&Info);
  for (Context *User : activeContexts()) {
    if (!User->isUsable())
      continue;
    User->finishStreams();
    User->Code.forget(Unit);
    for (const Variable *Each : Unit.Variables)
      if (auto Entry = User->Variables.extract(Each); Entry && !Each->Info->Managed)
        removeAllocation(*Entry.mapped());
  }
  std::string().swap(Unit.Source);
}

template <class T> const T &findSymbol(const std::vector<T> &Entries, const char *Name) {
  require(Name != nullptr);
  auto Found = std::find_if(Entries.begin(), Entries.end(),
                            [&](const T &Entry) { return Entry.Symbol == Name; });
  if (Found == Entries.end())
    failAs(CUDA_ERROR_NOT_FOUND);
  return *Found;
}

template <class Handle> Handle kernelIn(const void *Loaded, const char *Name) {
  const KernelInfo &Info = findSymbol(moduleOf(Loaded).manifest().Kernels, Name);
  return reinterpret_cast<Handle>(const_cast<KernelInfo *>(&Info));
}

void locateVariable(CUdeviceptr *Pointer, size_t *Bytes, const void *Loaded, const char *Name) {
  Module &Unit = moduleOf(Loaded);
  const std::vector<VariableInfo> &All = Unit.manifest().Variables;
  const VariableInfo &Info = findSymbol(All, Name);
  if (Pointer)
    *Pointer =
        addressOf(variableMemory(currentContext(), *Unit.Variables[&Info - All.data()]).Base);
  if (Bytes)
    *Bytes = Info.Size;
}

void addToLink(CUlinkState Handle, const std::string &Bytes) {
  Link &State = *handles<Link>().at(Handle);
  partsOf(Bytes.c_str(), State.Options);
  if (!State.Result.empty())
    State.Options.refuse(CUDA_ERROR_NOT_SUPPORTED,
                         "cannot link several modules; compile their sources as one program");
  State.Result = Bytes;
}

} // namespace

CUresult cuModuleLoad(CUmodule *Handle, const char *Path) {
  return driverApi(__func__, [&] { required(Handle) = loadInContext(contentsOf(Path).c_str()); });
}

CUresult cuModuleLoadDataEx(CUmodule *Handle, const void *Bytes, unsigned Count,
                            CUjit_option *Names, void **Values) {
  return driverApi(__func__,
                   [&] { required(Handle) = loadInContext(Bytes, {Count, Names, Values}); });
}

CUresult cuModuleLoadData(CUmodule *Handle, const void *Bytes) {
  return cuModuleLoadDataEx(Handle, Bytes, 0, nullptr, nullptr);
}

CUresult cuModuleLoadFatBinary(CUmodule *Handle, const void *Bytes) {
  return cuModuleLoadData(Handle, Bytes);
}

CUresult cuModuleUnload(CUmodule Handle) {
  return driverApi(__func__, [&] { unload(Handle); });
}

CUresult cuModuleGetFunction(CUfunction *Function, CUmodule Handle, const char *Name) {
  return driverApi(__func__, [&] { required(Function) = kernelIn<CUfunction>(Handle, Name); });
}

CUresult cuModuleGetGlobal(CUdeviceptr *Pointer, size_t *Bytes, CUmodule Handle, const char *Name) {
  return driverApi(__func__, [&] { locateVariable(Pointer, Bytes, Handle, Name); });
}

CUresult cuLibraryLoadData(CUlibrary *Handle, const void *Bytes, CUjit_option *Names, void **Values,
                           unsigned Count, CUlibraryOption *, void **, unsigned) {
  return driverApi(__func__, [&] {
    required(Handle) = reinterpret_cast<CUlibrary>(load(Bytes, {Count, Names, Values}));
  });
}

CUresult cuLibraryLoadFromFile(CUlibrary *Handle, const char *Path, CUjit_option *Names,
                               void **Values, unsigned Count, CUlibraryOption *, void **,
                               unsigned) {
  return driverApi(__func__, [&] {
    required(Handle) =
        reinterpret_cast<CUlibrary>(load(contentsOf(Path).c_str(), {Count, Names, Values}));
  });
}

CUresult cuLibraryUnload(CUlibrary Handle) {
  return driverApi(__func__, [&] { unload(Handle); });
}

CUresult cuLibraryGetModule(CUmodule *Result, CUlibrary Handle) {
  return driverApi(__func__, [&] {
    moduleOf(Handle);
    required(Result) = reinterpret_cast<CUmodule>(Handle);
  });
}

CUresult cuLibraryGetKernel(CUkernel *Result, CUlibrary Handle, const char *Name) {
  return driverApi(__func__, [&] { required(Result) = kernelIn<CUkernel>(Handle, Name); });
}

CUresult cuLibraryGetGlobal(CUdeviceptr *Pointer, size_t *Bytes, CUlibrary Handle,
                            const char *Name) {
  return driverApi(__func__, [&] { locateVariable(Pointer, Bytes, Handle, Name); });
}

CUresult cuLibraryGetManaged(CUdeviceptr *Pointer, size_t *Bytes, CUlibrary Handle,
                             const char *Name) {
  return cuLibraryGetGlobal(Pointer, Bytes, Handle, Name);
}

CUresult cuKernelGetFunction(CUfunction *Function, CUkernel Handle) {
  return driverApi(__func__, [&] {
    findKernel(Handle);
    required(Function) = reinterpret_cast<CUfunction>(Handle);
  });
}

CUresult cuLinkCreate(unsigned Count, CUjit_option *Names, void **Values, CUlinkState *Handle) {
  return driverApi(__func__, [&] {
    required(Handle) = handles<Link>().add<CUlinkState>(
        std::make_shared<Link>(Link{{Count, Names, Values}, ""}), nullptr);
  });
}

CUresult cuLinkAddData(CUlinkState Handle, CUjitInputType, void *Bytes, size_t Size, const char *,
                       unsigned, CUjit_option *, void **) {
  return driverApi(__func__,
                   [&] { addToLink(Handle, {&required(static_cast<char *>(Bytes)), Size}); });
}

CUresult cuLinkAddFile(CUlinkState Handle, CUjitInputType, const char *Path, unsigned,
                       CUjit_option *, void **) {
  return driverApi(__func__, [&] {
    // A module has its own code for launches from kernels.
    if (!std::strstr(&required(Path), "libcudadevrt"))
      addToLink(Handle, contentsOf(Path));
  });
}

CUresult cuLinkComplete(CUlinkState Handle, void **Bytes, size_t *Size) {
  return driverApi(__func__, [&] {
    std::string &Result = handles<Link>().at(Handle)->Result;
    require(!Result.empty());
    required(Bytes) = Result.data();
    if (Size)
      *Size = Result.size() + 1;
  });
}

CUresult cuLinkDestroy(CUlinkState Handle) {
  return driverApi(__func__, [&] { handles<Link>().remove(Handle); });
}
