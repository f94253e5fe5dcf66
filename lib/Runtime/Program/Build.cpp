#include "Build.h"

#include "Failure.h"
#include "OffsetKernels.h"
#include "ProgramCache.h"
#include "Quirks/PlainAddresses.h"
#include "Quirks/PoclSettings.h"

#include <cstdlib>

namespace cu2cl::runtime {
namespace {

std::string buildOptions(const Device &Target, const Manifest &Contents) {
  // Warnings about generated code would only land among the program's own output.
  std::string Options = "-w";
  auto Support = Target.info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if (Contents.FlushSubnormals)
    Options += " -cl-denorms-are-zero";
  // OpenCL has one option for the two.
  if ((Contents.PreciseDivision || Contents.PreciseSquareRoot) &&
      (Support & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (std::string Extra = environment("CU2CL_BUILD_OPTIONS"); !Extra.empty())
    Options += " " + Extra;
  return Options;
}

/// Empty if the program is not to be cached.
std::string cacheFolder(const Device &Target, const std::string &Source) {
  // The key would miss a change to the other file.
  if (Source.find("#include") != std::string::npos)
    return {};
  if (const char *Chosen = std::getenv("CU2CL_CACHE_DIR"))
    return Chosen;
  // PoCL has its own cache, and compiles every kernel once more if asked for a binary.
  if (Target.Vendor == Driver::Pocl || Target.Vendor == Driver::Oclgrind)
    return {};
  if (std::string Caches = environment("XDG_CACHE_HOME"); !Caches.empty())
    return Caches + "/cu2cl";
  std::string Home = environment("HOME");
  return Home.empty() ? Home : Home + "/.cache/cu2cl";
}

std::string cacheKey(const Device &Target, const std::string &Options, const std::string &Source) {
  std::string Key;
  for (const std::string &Part : {Target.Name, Target.PlatformVersion,
                                  queryText(clGetDeviceInfo, Target.Id, CL_DRIVER_VERSION),
                                  environment(PoclMethod), Options, Source})
    Key += Part + '\0';
  return Key;
}

bool build(cl_program Program, const Device &Target, const std::string &Options) {
  return clBuildProgram(Program, 1, &Target.Id, Options.c_str(), nullptr, nullptr) == CL_SUCCESS;
}

bool takesPlainAddresses(const Device &Target) {
  return Target.Vendor == Driver::Nvidia && Target.Memory != MemoryModel::Buffers;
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

BuiltModule buildModule(cl_context Handle, const Device &Target, const Module &Unit,
                        BuildVariant Variant) {
  const Manifest &Contents = Unit.manifest();
  std::string Options = buildOptions(Target, Contents) + configurePocl(Target);
  if (Variant.Registers)
    Options += " -cl-nv-maxrregcount=" + std::to_string(Variant.Registers);
  std::string Folder = cacheFolder(Target, Unit.Source);
  std::string Key = cacheKey(Target, Options, Unit.Source);
  if (Variant.WithOffsets)
    Key += abi::writeManifest(Contents);
  std::string Subject = Contents.Source + (Variant.WithOffsets ? " with offsets" : "");

  if (!Folder.empty()) {
    if (BuiltModule Cached = loadBinary(Handle, Target, loadCachedProgram(Folder, Key), Options);
        Cached.Program) {
      log("loaded " + Subject + " from the cache");
      return Cached;
    }
  }
  log("building " + Subject + ", options " + Options);
  auto FromSource = [&](const std::string &Source, const std::string &MoreOptions) {
    const char *Text = Source.c_str();
    Owned<cl_program> Program =
        create("read a program", clCreateProgramWithSource, Handle, 1, &Text, nullptr);
    if (!build(Program.get(), Target, Options + MoreOptions))
      fail(cudaErrorNoKernelImageForDevice, explainFailedBuild(Program.get(), Target, Contents));
    return Program;
  };
  Owned<cl_program> Program = Variant.WithOffsets ? buildOffsetKernels(Unit, Target, FromSource)
                                                  : FromSource(Unit.Source, "");
  if (!Folder.empty())
    storeCachedProgram(Folder, Key, binaryOf(Program.get()));
  BuiltModule Quicker;
  if (takesPlainAddresses(Target))
    Quicker = loadBinary(Handle, Target, binaryOf(Program.get()), Options);
  return Quicker.Program ? std::move(Quicker) : BuiltModule{std::move(Program)};
}

} // namespace cu2cl::runtime
