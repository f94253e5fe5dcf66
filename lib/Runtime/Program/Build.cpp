#include "Build.h"

#include "Device/Discovery.h"
#include "Failure.h"
#include "OffsetKernels.h"
#include "Prefixes.h"
#include "ProgramCache.h"
#include "Quirks/PlainAddresses.h"
#include "Quirks/PoclSettings.h"
#include "Quirks/RandomState.h"

#include <cstdlib>

namespace cu2cl::runtime {
namespace {

std::string buildOptions(const Device &Target, const Manifest &Contents) {
  // Warnings about generated code would only land among the program's own output.
  std::string Options = "-w";
  auto Support = Target.info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if (Contents.FlushSubnormals && !(Contents.UsesFp64 && Target.has(Quirk::FlushedDoubles)))
    Options += " -cl-denorms-are-zero";
  // OpenCL has one option for the two.
  if ((Contents.PreciseDivision || Contents.PreciseSquareRoot) &&
      (Support & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (std::string Extra = environment("CU2CL_BUILD_OPTIONS"); !Extra.empty())
    Options += " " + Extra;
  return Options;
}

bool includesFiles(const std::string &Source) {
  for (size_t At = 0; (At = Source.find('#', At)) != std::string::npos;) {
    At = std::min(Source.find_first_not_of(" \t", At + 1), Source.size());
    if (Source.compare(At, 7, "include") == 0)
      return true;
  }
  return false;
}

/// Empty if the program is not to be cached.
std::string cacheFolderFor(const Device &Target, const std::string &Source) {
  // The key would miss a change to the other file.
  return includesFiles(Source) || Target.has(Quirk::CostlyBinaries) ? "" : cacheFolder();
}

bool build(cl_program Program, const Device &Target, const std::string &Options) {
  DriversRandomState WhileBuilding;
  return clBuildProgram(Program, 1, &Target.Id, Options.c_str(), nullptr, nullptr) == CL_SUCCESS;
}

bool takesPlainAddresses(const Device &Target) {
  return Target.has(Quirk::CostlyPointerArguments) && Target.Memory != MemoryModel::Buffers;
}

/// Has no program if the driver does not take it.
BuiltModule loadBinary(cl_context Handle, const Device &Target, std::string Binary,
                       const std::string &Options) {
  if (Binary.empty())
    return {};
  BuiltModule Result;
  if (takesPlainAddresses(Target))
    Result.PlainAddresses = passAddressesAsNumbers(Binary);
  const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
  size_t Size = Binary.size();
  Result.Program.reset(
      clCreateProgramWithBinary(Handle, 1, &Target.Id, &Size, &Bytes, nullptr, nullptr));
  return Result.Program && build(Result.Program.get(), Target, Options) ? std::move(Result)
                                                                        : BuiltModule();
}

std::string binaryOf(cl_program Program) {
  std::string Binary(query<size_t>(clGetProgramInfo, Program, CL_PROGRAM_BINARY_SIZES), '\0');
  char *Bytes = Binary.data();
  if (clGetProgramInfo(Program, CL_PROGRAM_BINARIES, sizeof Bytes, static_cast<void *>(&Bytes),
                       nullptr) != CL_SUCCESS)
    return {};
  return Binary;
}

std::string explainFailedBuild(cl_program Program, const Device &Target, const Manifest &Contents) {
  std::string Message = "the kernels of " + Contents.Source + " do not build on " + Target.Name;
  if (Contents.UsesFp64 && !Target.hasExtension("cl_khr_fp64"))
    Message += ", which has no double precision; --demote-fp64 computes in float instead";
  return Message + "\n" +
         queryText(clGetProgramBuildInfo, Program, Target.Id, CL_PROGRAM_BUILD_LOG);
}

} // namespace

CodePath pathFor(const Device &Target, const Manifest &Contents, bool Plain) {
  Plain |= environment("CU2CL_BUILD_OPTIONS").find(target::PlainMacro) != std::string::npos;
  CodePath Path = choosePath(Target.Id, needsOf(Contents), Plain);
  if (!Path.Chosen)
    fail(cudaErrorNoKernelImageForDevice, "the kernels of " + Contents.Source + " cannot run on " +
                                              Target.Name + ": " + Path.Problem);
  if (!Path.Problem.empty())
    warn("on " + Target.Name + ", " + Path.Problem);
  return Path;
}

Build::Build(cl_context Handle, const Device &Target, const Module &Unit, BuildVariant Variant)
    : Handle(Handle), Target(Target), Unit(Unit), Variant(Variant) {
  const Manifest &Contents = Unit.manifest();
  if (!Contents.NeedsInt64Atomics.empty() && !Target.hasExtension("cl_khr_int64_base_atomics"))
    fail(cudaErrorNoKernelImageForDevice, Contents.NeedsInt64Atomics +
                                              " needs 64-bit atomics, and " + Target.Name +
                                              " lacks cl_khr_int64_base_atomics");
  Path = pathFor(Target, Contents, Variant.Plain);
  Options = buildOptions(Target, Contents) + Path.Options + configurePocl(Target);
  if (Path.Chosen->NeedsSelfTest && Target.Memory >= MemoryModel::Fine)
    Options += " -DCU2CL_HOST_MEMORY";
  if (Variant.Registers)
    Options += " -cl-nv-maxrregcount=" + std::to_string(Variant.Registers);
  Prefix = (Variant.RowOf[0] ? rowPrefix(Variant.RowOf) : "") +
           (Variant.MayAlias ? aliasingPrefix(Contents.UsesFp64) : "") +
           (Variant.Only ? singleKernelPrefix(Contents, *Variant.Only) : "");
  if (!Prefix.empty())
    Prefix += "#line 1\n";
  Folder = cacheFolderFor(Target, Unit.Source);
  // Each kernel's entry would hold the whole file again.
  Key = driverIdentity(Target.Id) + environment(PoclMethod) + '\0' + Options + '\0' +
        (Variant.Only ? Variant.Only->Name + std::to_string(Unit.Source.size()) + ' ' +
                            hashOf(Prefix + Unit.Source)
                      : Prefix + Unit.Source);
  if (Variant.WithOffsets)
    Key += abi::writeManifest(Contents);
  Subject = (Variant.Only ? Variant.Only->Name + " of " : "") + Contents.Source +
            (Variant.WithOffsets ? " with offsets" : "") +
            (Variant.MayAlias ? " with aliasing" : "");
}

BuiltModule Build::load() const {
  BuiltModule Result =
      loadBinary(Handle, Target, Folder.empty() ? "" : loadCachedProgram(Folder, Key), Options);
  if (Result.Program)
    log("loaded " + Subject + " from the cache");
  Result.Path = Path;
  return Result;
}

Owned<cl_program> Build::compile(const std::string &Source, const std::string &MoreOptions) const {
  std::string Whole = Prefix + Source;
  const char *Text = Whole.c_str();
  Owned<cl_program> Program =
      create("read a program", clCreateProgramWithSource, Handle, 1, &Text, nullptr);
  if (!build(Program.get(), Target, Options + MoreOptions))
    fail(cudaErrorNoKernelImageForDevice,
         explainFailedBuild(Program.get(), Target, Unit.manifest()));
  return Program;
}

BuiltModule Build::run() const {
  BuiltModule Result = load();
  if (Result.Program)
    return Result;
  log("building " + Subject + ", options " + Options);
  auto FromSource = [&](const std::string &Source, const std::string &MoreOptions) {
    return compile(Source, MoreOptions);
  };
  Owned<cl_program> Program =
      Variant.WithOffsets ? buildOffsetKernels(Unit, Target, FromSource) : compile(Unit.Source, "");
  if (!Folder.empty())
    storeCachedProgram(Folder, Key, binaryOf(Program.get()));
  if (takesPlainAddresses(Target))
    Result = loadBinary(Handle, Target, binaryOf(Program.get()), Options);
  if (!Result.Program)
    Result = {std::move(Program), {}, {}};
  Result.Path = Path;
  return Result;
}

} // namespace cu2cl::runtime
