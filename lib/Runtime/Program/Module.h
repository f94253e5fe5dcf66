// The modules, kernels and variables that the program has registered. None of this is per device.

#ifndef CU2CL_RUNTIME_PROGRAM_MODULE_H
#define CU2CL_RUNTIME_PROGRAM_MODULE_H

#include "Memory/Allocation.h"
#include "cu2cl/Abi/Image.h"
#include "cu2cl/Abi/Manifest.h"

#include <deque>
#include <optional>

namespace cu2cl::runtime {

using abi::KernelInfo;
using abi::Manifest;
using abi::ParameterInfo;
using abi::ParameterKind;
using abi::Relocation;
using abi::VariableInfo;

struct Module;

/// One object, though with separate compilation several modules list it.
struct Variable {
  /// From the module that defines it, if any does.
  const VariableInfo *Info;
  Module *Home;
  /// The first host variable that was registered for it.
  const void *Host = nullptr;
  /// For a managed variable, that host variable's memory.
  AllocationPtr ManagedMemory = nullptr;
  /// It is managed, and another host variable stands for it too.
  bool Ambiguous = false;
};

struct Module {
  /// Fails if the module has no image, or a bad one.
  const Manifest &manifest() const;

  std::optional<Manifest> Contents;
  std::string Source;
  /// Why there are no contents, once there is an image.
  std::string Problem;
  /// In the manifest's order.
  std::vector<Variable *> Variables;
  /// The host variables that came before the image.
  std::vector<std::pair<const void *, std::string>> Waiting;
  /// Its library was closed, so another may reuse its addresses.
  bool Unloaded = false;
  /// The driver API loaded it, so it shares no variable with another.
  bool StandsAlone = false;
  /// Its host code lets managed variables move: see ManagedVariables.h.
  bool HostAsksForAddresses = false;
};

struct Kernel {
  Module &Home;
  const KernelInfo &Info;
};

std::deque<Module> &allModules();

Module &getModule(const char *Name);
void setImage(Module &Target, const abi::Image &Parts);
void registerKernel(Module &Home, const void *Handle, const std::string &Symbol);
void unregisterKernel(const void *Handle);
void registerVariable(Module &Home, const void *Host, const std::string &Symbol);

/// Fails with cudaErrorInvalidDeviceFunction.
Kernel findKernel(const void *Handle);

/// Fails with cudaErrorInvalidSymbol.
Variable &findVariable(const void *Host);
bool isRegisteredVariable(const void *Host);

} // namespace cu2cl::runtime

#endif
