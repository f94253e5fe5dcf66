#include "Image.h"
#include "cu2cl/Abi/Image.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Validate/Validate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

bool isKind(const Diagnostic &D, StringRef Name) { return D.Kind->Name == Name; }

/// The name keeps `.cu`, so that it cannot be that of a hand-written port beside the source.
bool keep(const Session &Build, StringRef Source, StringRef OpenCL) {
  const std::string &Folder = Build.Opts.KeepDirectory;
  // If this fails, the write says why.
  if (!Folder.empty())
    (void)sys::fs::create_directories(Folder);
  return Build.write(absolutePath(sys::path::filename(Source), Folder) + ".cl", OpenCL);
}

bool buildsOnDevice(const Session &Build, const Translation &Result) {
  Diagnostics Diags;
  if (!Result.Kernels.empty())
    validate(Result, {}, Diags);
  return Build.report(Diags);
}

} // namespace

Translation translateUnit(const Session &Build, const DeviceUnit &Unit, Diagnostics &Diags) {
  const SourceInput &Input = Unit.Options.Input;
  // CMake takes the default architecture from this line.
  Build.trace("translate -arch compute_" + utostr(Input.Architecture / 10) + " " +
              joinWords(Input.Flags) + " " + joinWords({Input.Path}));
  if (Build.Opts.DryRun)
    return {/*Succeeded=*/true};
  Translation Result = translate(Unit.Options, Diags);
  erase_if(Diags.all(), [](const Diagnostic &D) {
    return D.Level == Severity::Warning &&
           (isKind(D, "no-kernels") || isKind(D, "uninstantiated-kernel"));
  });
  return Result;
}

bool lacksOnlyDefinitions(const Diagnostics &Diags) {
  return Diags.hasErrors() && all_of(Diags.all(), [](const Diagnostic &D) {
           return D.Level == Severity::Warning || isKind(D, "undefined-device-function");
         });
}

std::optional<std::string> makeImage(const Session &Build, const DeviceUnit &Unit,
                                     const Translation &Result) {
  if (Build.Opts.Keep && !keep(Build, Unit.Options.Input.Path, Result.OpenCL))
    return std::nullopt;
  if (Build.Opts.Validate && !Build.Opts.DryRun && !buildsOnDevice(Build, Result))
    return std::nullopt;
  return abi::writeImage({Result.Manifest, Result.OpenCL});
}

} // namespace cu2cl::nvcc
