#include "cu2cl/Validate/Validate.h"

#include "Build.h"
#include "BuildLog.h"
#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Translate/Translate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cu2cl {
namespace {

struct ConstantUse {
  uint64_t Parameters = 0, Bytes = 0;
};

/// OpenCL has no query for this, so it comes from the manifest.
std::map<std::string, ConstantUse> constantUseByKernel(StringRef ManifestText) {
  std::map<std::string, ConstantUse> Uses;
  std::string Problem;
  abi::Manifest Manifest = abi::readManifest(ManifestText, Problem).value_or(abi::Manifest());
  for (const abi::KernelInfo &Kernel : Manifest.Kernels) {
    ConstantUse &Use = Uses[Kernel.Name];
    for (const abi::ParameterInfo &Parameter : Kernel.Parameters) {
      if (Parameter.Kind == abi::ParameterKind::Variable &&
          Manifest.Variables[Parameter.Variable].Constant) {
        ++Use.Parameters;
        Use.Bytes += Manifest.Variables[Parameter.Variable].Size;
      }
    }
  }
  return Uses;
}

/// Judges one build of a translation, in the terms of the CUDA source.
class Judge {
public:
  Judge(const Translation &Result, const ValidationOptions &Options, Diagnostics &Diags)
      : Result(Result), Options(Options), Diags(Diags),
        Constants(constantUseByKernel(Result.Manifest)) {}

  void judge(const BuildOutcome &Build) {
    if (!Build.PathWarning.empty())
      Diags.warning(diag::SlowerCode, {}, "on " + Build.builder() + ", " + Build.PathWarning);
    if (Build.Device && !Build.Device->HasFp64 && Result.FirstDoubleUse) {
      Diags.error(diag::NoFp64, *Result.FirstDoubleUse,
                  "this needs double precision, and " + Build.builder() +
                      " lacks cl_khr_fp64; pass --demote-fp64 to compute in float");
    } else if (Build.Device && Result.FirstWideAtomic &&
               !Build.Device->hasExtension("cl_khr_int64_base_atomics")) {
      Diags.error(diag::NoInt64Atomics, *Result.FirstWideAtomic,
                  "this needs 64-bit atomics, and " + Build.builder() +
                      " lacks cl_khr_int64_base_atomics");
    } else if (!Build.Error.empty()) {
      explainFailure(Build);
    } else if (Build.Device) {
      for (const KernelSummary &Kernel : Result.Kernels)
        checkKernel(Kernel, Build, *Build.Device);
    }
  }

private:
  Position cudaOrigin(const Position &Where) const {
    if (Where.File != Options.FileName || !Where.Line || Where.Line > Result.LineOrigins.size())
      return {};
    const Position &Origin = Result.LineOrigins[Where.Line - 1];
    return Origin.Line ? Origin : Position{};
  }

  void explainFailure(const BuildOutcome &Build) {
    constexpr size_t MaxErrorsShown = 5;
    std::vector<Note> Errors = errorsInLog(Build.Log), Notes;
    Position First = Errors.empty() ? Position{} : cudaOrigin(Errors.front().Where);
    for (const Note &Error : ArrayRef(Errors).take_front(MaxErrorsShown)) {
      Notes.push_back(Error);
      if (Position Origin = cudaOrigin(Error.Where); Origin.Line && Notes.size() > 1)
        Notes.push_back({Origin, "translated from here"});
    }
    reportBuildFailure(Build, First, std::move(Notes), Diags);
  }

  void checkKernel(const KernelSummary &Kernel, const BuildOutcome &Build,
                   const DeviceInfo &Device) {
    auto Built =
        find_if(Build.Kernels, [&](const BuiltKernel &K) { return K.Name == Kernel.Name; });
    Diagnostic *Problem = nullptr;
    if (Built == Build.Kernels.end())
      Problem = &Diags.error(diag::BuildFailed, Kernel.Where,
                             formatv("{0} built the program, but has no kernel '{1}' in it",
                                     Build.builder(), Kernel.Name));
    else
      Problem = checkLocalMemory(*Built, Device, Kernel.Where, Diags);
    if (!Problem)
      Problem = checkConstantMemory(Kernel, Device);
    if (Problem)
      Problem->Kernels.push_back(Kernel.Symbol);
  }

  Diagnostic *checkConstantMemory(const KernelSummary &Kernel, const DeviceInfo &Device) {
    ConstantUse Use = Constants[Kernel.Name];
    if (Use.Bytes > Device.ConstantBytes)
      return &Diags.error(
          diag::ConstantMemoryLimit, Kernel.Where,
          formatv("kernel '{0}' needs {1} bytes of constant memory, and device '{2}' has {3}",
                  Kernel.Name, Use.Bytes, Device.Name, Device.ConstantBytes));
    if (Use.Parameters > Device.MaxConstantArguments)
      return &Diags.warning(
          diag::ConstantMemoryLimit, Kernel.Where,
          formatv("kernel '{0}' has {1} __constant parameters, and device '{2}' promises {3}",
                  Kernel.Name, Use.Parameters, Device.Name, Device.MaxConstantArguments));
    return nullptr;
  }

  const Translation &Result;
  const ValidationOptions &Options;
  Diagnostics &Diags;
  std::map<std::string, ConstantUse> Constants;
};

/// Moves the diagnostics over, and says whether all were warnings.
bool moveInto(Diagnostics &All, Diagnostics &Part) {
  bool Clean = !Part.hasErrors();
  llvm::move(Part.all(), std::back_inserter(All.all()));
  Part.all().clear();
  return Clean;
}

} // namespace

Validation validate(const Translation &Result, const ValidationOptions &Options,
                    Diagnostics &Diags) {
  Diagnostics Found;
  std::vector<BuildOutcome> Builds =
      buildEverywhere(Result.OpenCL, {Options}, Found, Result.Manifest);
  Validation Verdict{moveInto(Diags, Found)};
  Judge TheJudge(Result, Options, Found);
  for (const BuildOutcome &Build : Builds) {
    TheJudge.judge(Build);
    if (!moveInto(Diags, Found))
      Verdict.Succeeded = false;
    else if (Build.Device)
      Verdict.Devices.push_back(Build.Device->Name);
  }
  return Verdict;
}

} // namespace cu2cl
