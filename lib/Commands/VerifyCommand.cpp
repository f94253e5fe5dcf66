#include "TranslateRequest.h"
#include "cu2cl/Migrate/Migrate.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "cu2cl/Verify/Verify.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;

namespace cu2cl {

namespace diag {
#include "cu2cl/Support/Diagnostics/Verify.def"
} // namespace diag

namespace {

std::optional<std::string> read(const std::string &Path, Diagnostics &Diags) {
  ErrorOr<std::string> Bytes = readFile(Path);
  if (Bytes)
    return std::move(*Bytes);
  reportUnreadable(Path, Bytes.getError(), Diags);
  return std::nullopt;
}

std::optional<verify::Subject> translated(const Arguments &Args, const std::string &CudaFile,
                                          Diagnostics &Diags) {
  TranslateRequest Request = readTranslation(Args, CudaFile, Diags);
  Translation Result = Diags.hasErrors() ? Translation() : translate(Request.Translate, Diags);
  if (!Result.Succeeded)
    return std::nullopt;
  verify::Subject Made{{Result.Manifest, Result.OpenCL, CudaFile, Request.BuildMacros}};
  for (const KernelSummary &Kernel : Result.Kernels)
    Made.Places[Kernel.Symbol] = Kernel.Where;
  Made.DemotedFp64 = Request.Translate.DemoteFp64;
  return Made;
}

/// The CUDA file that the opening comment of a translation names.
std::string originOf(StringRef Path, StringRef Source) {
  constexpr size_t Opening = 4096;
  StringRef Line = Source.take_front(Opening).split("// Translated from ").second.split('\n').first;
  return Line.contains(" by cu2cl") ? Line.rsplit(" by cu2cl").first.str()
                                    : sys::path::stem(Path).str() + ".cu";
}

/// Beside the OpenCL C, in the current folder, or above its folder as after `--split`.
std::string findCudaFile(StringRef Folder, StringRef Name) {
  for (const std::string &Path :
       {(Folder + "/" + Name).str(), Name.str(), (Folder + "/../" + Name).str()})
    if (sys::fs::is_regular_file(Path))
      return StringRef(Path).starts_with("./") ? Path.substr(2) : Path;
  return "";
}

/// An OpenCL C file, with the manifest and the unedited code of wherever it came from.
std::optional<verify::Subject> edited(const Arguments &Args, const std::string &Path,
                                      const verify::Recording &Recorded, Diagnostics &Diags) {
  std::optional<std::string> Source = verify::readOpenCL(Path, Diags);
  if (!Source)
    return std::nullopt;
  std::string Folder = sys::path::has_parent_path(Path) ? sys::path::parent_path(Path).str() : ".";
  std::string Origin = originOf(Path, *Source);
  std::optional<MigratedFile> Migrated = findMigratedFile(Path);
  std::optional<verify::Subject> Unedited;
  if (Migrated && !Args.hasArg(OPT_Source))
    Unedited = Migrated->Unedited;
  std::string CudaFile = Args.getLastArgValue(OPT_Source, findCudaFile(Folder, Origin)).str();
  Diagnostics OfTranslation;
  if (!Unedited && !CudaFile.empty())
    Unedited = translated(Args, CudaFile, OfTranslation);

  std::optional<std::string> Manifest;
  std::string Beside = (Folder + "/" + sys::path::stem(Path) + ".manifest.json").str();
  if (Args.hasArg(OPT_Manifest) || sys::fs::exists(Beside))
    Manifest = read(Args.getLastArgValue(OPT_Manifest, Beside).str(), Diags);
  else if (Unedited)
    Manifest = Unedited->Code.Manifest;
  else
    Manifest = verify::recordedManifest(Recorded, *Source, Origin);
  if (!Unedited && (!Manifest || Args.hasArg(OPT_Source)))
    append_range(Diags.all(), OfTranslation.all());
  if (!Manifest && !Diags.hasErrors())
    Diags.error(diag::NoManifest, {Path},
                "cannot find '" + Origin +
                    "', which this file came from; name it with --source, "
                    "or a manifest with --manifest");
  if (Diags.hasErrors())
    return std::nullopt;

  verify::Subject Made = Unedited.value_or(verify::Subject());
  if (Unedited)
    Made.Unedited = Unedited->Code;
  Made.DemotedFp64 |= Args.hasArg(OPT_DemoteFp64);
  Made.Code = {*Manifest, *Source, Path, {}, {Folder}};
  if (Migrated)
    Made.Code.IncludeFolders = {Migrated->Root, Folder};
  append_range(Made.Code.IncludeFolders, Args.getAllArgValues(OPT_IncludeDirectory));
  for (const opt::Arg *Macro : Args.filtered(OPT_Define, OPT_Undefine))
    Made.Code.Macros.push_back((Macro->getSpelling() + Macro->getValue()).str());
  return Made;
}

double tolerance(const Arguments &Args, OptionId Option, Diagnostics &Diags) {
  const opt::Arg *Given = Args.getLastArg(Option);
  double Value = -1;
  if (Given && (!to_float(Given->getValue(), Value) || !std::isfinite(Value) || Value < 0))
    reportUsage("'" + Given->getSpelling() + "' takes a number of at least 0, not '" +
                    Given->getValue() + "'",
                Diags);
  return Value;
}

} // namespace

verify::Options verifyOptions(const Arguments &Args, Diagnostics &Diags) {
  return {validationOptions(Args, Diags),
          {tolerance(Args, OPT_RelativeTolerance, Diags),
           tolerance(Args, OPT_AbsoluteTolerance, Diags)}};
}

void runVerify(const Arguments &Args, raw_ostream &Out, Diagnostics &Diags) {
  verify::Options Chosen = verifyOptions(Args, Diags);
  std::vector<std::string> Inputs = Args.getAllArgValues(OPT_INPUT);
  std::string JsonFile = Args.getLastArgValue(OPT_Json).str();
  if (Inputs.size() != 2)
    return reportUsage("expected a recording and a file, as in 'cu2cl verify DIR FILE'", Diags);
  std::vector<std::string> Read = verify::recordingFiles(Inputs[0]);
  Read.insert(Read.end(), {Inputs[1], Args.getLastArgValue(OPT_Source).str(),
                           Args.getLastArgValue(OPT_Manifest).str()});
  for (StringRef Input : Read)
    if (!JsonFile.empty() && sys::fs::equivalent(JsonFile, Input))
      Diags.error(diag::OutputIsInput, {}, "--json would overwrite the input '" + JsonFile + "'");
  if (Diags.hasErrors())
    return;
  std::optional<verify::Recording> Recorded = verify::Recording::open(Inputs[0], Diags);
  if (!Recorded)
    return;
  std::optional<verify::Subject> Tried = sys::path::extension(Inputs[1]).equals_insensitive(".cl")
                                             ? edited(Args, Inputs[1], *Recorded, Diags)
                                             : translated(Args, Inputs[1], Diags);
  std::optional<verify::Verification> Result =
      Tried ? verify::verify(*Recorded, {*Tried}, Chosen, Diags) : std::nullopt;
  if (!Result)
    return;
  if (JsonFile != "-")
    verify::printTable(*Result, Out);
  if (JsonFile.empty())
    return;
  if (Error Failure = writeFileAtomically(
          JsonFile, formatv("{0:2}\n", json::Value(verify::toJson(*Result))).str()))
    Diags.error(diag::UnwritableOutput, {},
                "cannot write '" + JsonFile + "': " + toString(std::move(Failure)));
}

} // namespace cu2cl
