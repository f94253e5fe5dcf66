#include "OffsetKernels.h"

#include "Failure.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

struct OffsetKernel {
  const KernelInfo *Info;
  std::string Definition;
  bool HasLocalVariables;
};

Owned<cl_kernel> kernelNamed(cl_program Program, const std::string &Name) {
  return Owned<cl_kernel>(clCreateKernel(Program, Name.c_str(), nullptr));
}

bool hasLocalVariables(const Owned<cl_kernel> &Kernel, const Device &Target) {
  return query<cl_ulong>(clGetKernelWorkGroupInfo, Kernel.get(), Target.Id,
                         CL_KERNEL_LOCAL_MEM_SIZE) != 0;
}

void addToList(std::string &List, const std::string &Item) {
  List += (List.empty() ? "" : ", ") + Item;
}

/// The types come from the driver, since a manifest may lack them, or predate an edit.
std::string defineOffsetKernel(const KernelInfo &Info, cl_kernel Original) {
  std::string Parameters, Offsets, Arguments;
  for (cl_uint I = 0; I < Info.Parameters.size(); ++I) {
    std::string Name = "cu2cl_parameter" + std::to_string(I);
    std::string Type = queryText(clGetKernelArgInfo, Original, I, CL_KERNEL_ARG_TYPE_NAME);
    auto Qualifier = query<cl_kernel_arg_address_qualifier>(clGetKernelArgInfo, Original, I,
                                                            CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    // The driver's name for an image lacks its access qualifier.
    if (Info.Parameters[I].isImage())
      Type = Info.Parameters[I].Type;
    if (Type.empty() || Type.back() != '*') {
      addToList(Parameters, Type + " " + Name);
      addToList(Arguments, Name);
    } else if (Qualifier == CL_KERNEL_ARG_ADDRESS_LOCAL) {
      // The driver aligns local memory for this type. It spells no array or pointer as C does.
      bool IsPlain = Type.find_first_of("*[(") == Type.size() - 1;
      addToList(Parameters, "__local " + (IsPlain ? Type : "ulong2 *") + Name);
      addToList(Arguments, "(__local void *)" + Name);
    } else {
      std::string Space = Qualifier == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant" : "__global";
      addToList(Parameters, Space + " char *" + Name);
      if (Info.Parameters[I].Kind == ParameterKind::Pointer) {
        Offsets += ", long cu2cl_offset" + std::to_string(I);
        Name += " + cu2cl_offset" + std::to_string(I);
      }
      addToList(Arguments, "(" + Space + " void *)(" + Name + ")");
    }
  }
  std::string Warps(abi::WarpsAttribute);
  // Some drivers cannot run a barrier in a function that is not inlined.
  return (Info.UsesWarps ? "#ifdef " + Warps + "\n" + Warps + "\n#endif\n" : "") +
         "__kernel __attribute__((flatten)) void " + offsetKernelName(Info) + "(" + Parameters +
         Offsets + ") {\n  " + Info.Name + "(" + Arguments + ");\n}\n";
}

std::vector<OffsetKernel> planOffsetKernels(const Module &Unit, const Device &Target,
                                            cl_program Plain) {
  std::vector<OffsetKernel> Planned;
  auto Plan = [&](const KernelInfo &Info) {
    Owned<cl_kernel> Original = kernelNamed(Plain, Info.Name);
    if (!Original || query<cl_uint>(clGetKernelInfo, Original.get(), CL_KERNEL_NUM_ARGS) !=
                         Info.Parameters.size())
      return;
    Planned.push_back(
        {&Info, defineOffsetKernel(Info, Original.get()), hasLocalVariables(Original, Target)});
  };
  for (const KernelInfo &Info : Unit.manifest().Kernels) {
    Plan(Info);
    std::for_each(Info.StandIns.begin(), Info.StandIns.end(), Plan);
  }
  return Planned;
}

/// A macro that redeclares the kernel with a symbol that starts with that of its offset kernel.
std::string labelMacro(const KernelInfo &Info) {
  std::string Parameters;
  for (size_t I = 0; I < std::max<size_t>(Info.Parameters.size(), 1); ++I)
    addToList(Parameters, "cu2cl_parameter" + std::to_string(I));
  std::string Declarator = Info.Name + "(" + Parameters + ")";
  return "#define " + Declarator + " " + Declarator + " __asm__(\"" + offsetKernelName(Info) +
         ".body\"); __kernel void " + Declarator + "\n";
}

std::string withOffsetKernels(const std::string &Source, const std::vector<OffsetKernel> &Planned,
                              bool WithLabels) {
  std::string Before, After;
  for (const OffsetKernel &Each : Planned) {
    if (WithLabels && Each.HasLocalVariables) {
      Before += labelMacro(*Each.Info);
      After += "#undef " + Each.Info->Name + "\n";
    }
    After += Each.Definition;
  }
  return (Before.empty() ? "" : Before + "#line 1\n") + Source + "\n\n" + After;
}

} // namespace

std::string offsetKernelName(const KernelInfo &Kernel) { return "cu2cl_offsets_" + Kernel.Name; }

Owned<cl_program> buildOffsetKernels(const Module &Unit, const Device &Target,
                                     const SourceBuilder &Build) {
  std::string Padding;
  for (const KernelInfo &Info : Unit.manifest().Kernels)
    if (Info.Parameters.empty() && Target.has(Quirk::EmptyParameterList))
      Padding += "#define " + Info.Name + "(none) " + Info.Name + "(int cu2cl_unused)\n";
  std::vector<OffsetKernel> Planned = planOffsetKernels(
      Unit, Target, Build(Padding + "#line 1\n" + Unit.Source, " -cl-kernel-arg-info").get());
  // OpenCL lets a driver choose what becomes of the __local variables of a kernel that another
  // calls. Some tell a variable's kernel by its symbol, and all work-groups would share the rest.
  for (bool WithLabels : {false, true}) {
    Owned<cl_program> Program = Build(withOffsetKernels(Unit.Source, Planned, WithLabels), "");
    if (std::all_of(Planned.begin(), Planned.end(), [&](const OffsetKernel &Each) {
          return !Each.HasLocalVariables ||
                 hasLocalVariables(kernelNamed(Program.get(), offsetKernelName(*Each.Info)),
                                   Target);
        }))
      return Program;
  }
  fail(cudaErrorNotSupported, "on " + Target.Name + ", the kernels of " + Unit.manifest().Source +
                                  " can take only pointers to the start of an allocation");
}

} // namespace cu2cl::runtime
