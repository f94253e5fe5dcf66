// What a host must do for a manifest's kernels, in whichever language.

#ifndef CU2CL_LIB_LAUNCHERS_PLAN_H
#define CU2CL_LIB_LAUNCHERS_PLAN_H

#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Target/Settings.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <set>

namespace cu2cl::launchers {

struct Plan {
  Plan(const abi::Manifest &Contents, llvm::StringRef OpenCL);

  const abi::Manifest &Contents;
  llvm::StringRef OpenCL;

  /// Indices in the manifest: the variables that need memory, and the references that are images.
  std::set<size_t> Variables, References;
  /// The types that the kernels and those variables lead to. Each comes after its parts.
  std::set<size_t> Types;
  /// Those among them that are anonymous members, and so need no name.
  std::set<size_t> Anonymous;
  /// The parts of the support code that are needed.
  std::set<std::string> Features;
  /// What the whole program needs in order to build, and the first line that asks for each.
  std::map<std::string, std::string> Needs;
  std::vector<target::Setting> Settings;
  bool FlushesSubnormals = false, RoundsCorrectly = false;

  bool has(const std::string &Feature) const { return Features.count(Feature) != 0; }
  const abi::TypeInfo &type(size_t Index) const { return Contents.Types[Index]; }
  /// Why no host of ours can launch it, or nothing.
  std::string obstacleTo(const abi::KernelInfo &Kernel) const;
  /// `scale<float>(float *data, int count)`.
  std::string signatureOf(const abi::KernelInfo &Kernel) const;
  std::string declarationOf(size_t Type, const std::string &Name) const;
  /// `FILE:LINE` of what makes the kernel need shared virtual memory.
  std::string svmLineOf(const abi::KernelInfo &Kernel) const;

private:
  void addKernel(const abi::KernelInfo &Kernel);
  void addVariable(size_t Index);
  void addType(abi::TypeIndex Index);
};

/// OpenCL C's name for a number's type, as in `uint`.
std::string numberName(const abi::TypeInfo &Type);

/// Its name in the OpenCL C, without an underscore that only OpenCL C needs.
llvm::StringRef launcherName(const abi::KernelInfo &Kernel);

/// CUDA's name for a struct or a union, as an identifier.
std::string recordName(const abi::TypeInfo &Type);

/// The end of OpenCL's name for the type of such an image, as in `IMAGE2D`.
std::string shapeName(const abi::ImageUse &Use);

} // namespace cu2cl::launchers

#endif
