#include "Module.h"

#include "Failure.h"

#include <cstring>
#include <unordered_map>

namespace cu2cl::runtime {
namespace {

/// What a host address stands for. `Resolved` is null until the symbol is found in the manifest.
template <class T> struct Registration {
  Module *Home;
  std::string Symbol;
  T *Resolved = nullptr;
};

template <class T> using Registrations = std::unordered_map<const void *, Registration<T>>;

struct Registry {
  std::deque<Module> Modules;
  std::unordered_map<std::string, Module *> ModulesByName;
  std::deque<Variable> Variables;
  std::unordered_map<std::string, Variable *> VariablesByLinkName;
  Registrations<const KernelInfo> KernelHandles;
  Registrations<Variable> HostVariables;
};

Registry &registry() {
  static auto *Everything = new Registry;
  return *Everything;
}

/// The linker keeps the first copy of an inline function or variable, and so does this.
template <class T>
void enter(Registrations<T> &Table, const void *Address, Module &Home, const std::string &Symbol) {
  auto Found = Table.find(Address);
  if (Found != Table.end() && !Found->second.Home->Unloaded)
    return;
  Table.insert_or_assign(Address, Registration<T>{&Home, Symbol});
}

template <class T>
const T *findBySymbolOrName(const std::vector<T> &Entries, const std::string &Text) {
  for (std::string T::*Field : {&T::Symbol, &T::Name})
    for (const T &Entry : Entries)
      if (Entry.*Field == Text)
        return &Entry;
  return nullptr;
}

/// Gives a managed variable its initial value, once both its definition and its host side are
/// known.
void startManagedVariable(Variable &Target) {
  const VariableInfo &Info = *Target.Info;
  if (!Info.Managed || !Info.Defined || !Target.Host || Target.ManagedMemory)
    return;
  void *Host = const_cast<void *>(Target.Host);
  std::memset(Host, 0, Info.Size);
  std::memcpy(Host, Info.Initial.data(), Info.Initial.size());
  Target.ManagedMemory = addHostMemory(nullptr, MemoryKind::ManagedVariable, Host, Info.Size);
}

Variable &linkVariable(Module &Home, const VariableInfo &Info) {
  Registry &All = registry();
  if (Info.LinkName.empty() || Home.StandsAlone)
    return All.Variables.emplace_back(Variable{&Info, &Home});
  Variable *&Linked = All.VariablesByLinkName[Info.LinkName];
  if (!Linked) {
    Linked = &All.Variables.emplace_back(Variable{&Info, &Home});
  } else if (Info.Defined && !Linked->Info->Defined) {
    Linked->Info = &Info;
    Linked->Home = &Home;
    startManagedVariable(*Linked);
  }
  return *Linked;
}

void attachHostVariable(Module &Home, const void *Host, const std::string &Symbol) {
  const VariableInfo *Info = findBySymbolOrName(Home.Contents->Variables, Symbol);
  if (!Info)
    return;
  Variable &Target = *Home.Variables[Info - Home.Contents->Variables.data()];
  Registration<Variable> &Entry = registry().HostVariables.at(Host);
  if (!Entry.Resolved)
    Entry.Resolved = &Target;
  if (Target.Host) {
    Target.Ambiguous |= Info->Managed && Target.Host != Host;
    return;
  }
  Target.Host = Host;
  if (Info->Managed && Entry.Resolved->ManagedMemory)
    Target.ManagedMemory = Entry.Resolved->ManagedMemory;
  startManagedVariable(Target);
}

} // namespace

const Manifest &Module::manifest() const {
  if (!Problem.empty())
    fail(cudaErrorInvalidKernelImage, "the program holds a bad manifest: " + Problem);
  if (!Contents)
    fail(cudaErrorNoKernelImageForDevice, "the program holds no OpenCL C for one of its modules");
  return *Contents;
}

std::deque<Module> &allModules() { return registry().Modules; }

Module &getModule(const char *Name) {
  if (!Name)
    return allModules().emplace_back();
  Module *&Named = registry().ModulesByName[Name];
  if (!Named)
    Named = &allModules().emplace_back();
  return *Named;
}

void setImage(Module &Target, const abi::Image &Parts) {
  if (Target.Contents || !Target.Problem.empty())
    return;
  Target.Contents = abi::readManifest(Parts.Manifest, Target.Problem);
  if (!Target.Contents)
    return;
  Target.Source = Parts.Source;
  for (const VariableInfo &Info : Target.Contents->Variables)
    Target.Variables.push_back(&linkVariable(Target, Info));
  for (const auto &[Host, Symbol] : Target.Waiting)
    attachHostVariable(Target, Host, Symbol);
  Target.Waiting.clear();
}

void registerKernel(Module &Home, const void *Handle, const std::string &Symbol) {
  enter(registry().KernelHandles, Handle, Home, Symbol);
}

void unregisterKernel(const void *Handle) { registry().KernelHandles.erase(Handle); }

void registerVariable(Module &Home, const void *Host, const std::string &Symbol) {
  enter(registry().HostVariables, Host, Home, Symbol);
  if (Home.Contents)
    attachHostVariable(Home, Host, Symbol);
  else
    Home.Waiting.emplace_back(Host, Symbol);
}

Kernel findKernel(const void *Handle) {
  auto Found = registry().KernelHandles.find(Handle);
  if (Found == registry().KernelHandles.end())
    fail(cudaErrorInvalidDeviceFunction, "an address that is not a kernel's was used as one");
  auto &[Home, Symbol, Info] = Found->second;
  if (!Info)
    Info = findBySymbolOrName(Home->manifest().Kernels, Symbol);
  if (!Info)
    fail(cudaErrorInvalidDeviceFunction,
         "the translation of " + Home->manifest().Source + " has no kernel '" + Symbol + "'");
  return {*Home, *Info};
}

Variable &findVariable(const void *Host) {
  if (Allocation *Moved = findAllocation(Host); Moved && Moved->HostVariable && Moved->Base == Host)
    Host = Moved->HostVariable;
  auto Found = registry().HostVariables.find(Host);
  require(Found != registry().HostVariables.end(), cudaErrorInvalidSymbol);
  auto &[Home, Symbol, Resolved] = Found->second;
  if (!Resolved)
    fail(cudaErrorInvalidSymbol,
         "the translation of " + Home->manifest().Source + " has no variable '" + Symbol + "'");
  return *Resolved;
}

bool isRegisteredVariable(const void *Host) { return registry().HostVariables.count(Host) != 0; }

} // namespace cu2cl::runtime
