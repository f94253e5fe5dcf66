#include "Compile.h"
#include "Flags.h"
#include "Image.h"
#include "Kinds.h"
#include "cu2cl/Abi/LoadableModule.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/MakeRule.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

const Words &listedFiles(const DependencyOptions &Depend, const ClangOutput &Output) {
  return Depend.SystemHeaders ? Output.Dependencies : Output.UserDependencies;
}

/// The two sides may include different headers.
bool writeRule(const Session &Build, const MakeRule &Rule, const Words &Host, const Words &Device) {
  StringSet<> Seen;
  Words Files;
  for (const std::string &File : concat<const std::string>(Host, Device))
    if (Seen.insert(absolutePath(File)).second)
      Files.push_back(File);
  return Build.write(Rule.File, makeRule(Rule.Target, Files, Build.Opts.Depend.PhonyTargets));
}

/// Copies the user's files into the unit, so that the device link does not depend on where the
/// object has moved, or on what has been edited since.
void storeSources(SourceInput &Input, const Words &Files, Diagnostics &Diags) {
  Input.Directory = absolutePath("");
  for (const std::string &File : Files) {
    if (ErrorOr<std::string> Bytes = readFile(File))
      Input.Files[absolutePath(File)] = std::move(*Bytes);
    else
      reportUnreadable(File, Bytes.getError(), Diags);
  }
}

/// Gives `Host` its image, or the means to get it at the device link. Returns the files read.
std::optional<Words> compileDeviceSide(const Session &Build, HostUnit &Host) {
  DeviceUnit Unit{deviceSideOptions(Build.Opts, Host.Input.Path)};
  Diagnostics Diags;
  Translation Result = translateUnit(Build, Unit, Diags);
  Unit.Deferred = Build.Opts.Relocatable &&
                  (lacksOnlyDefinitions(Diags) || (Result.Succeeded && Result.CallsIndirectly));
  if (Unit.Deferred)
    Diags.all().clear();
  if (Build.Opts.Relocatable && !Diags.hasErrors()) {
    storeSources(Unit.Options.Input, Result.Dependencies, Diags);
    Host.Record = writeRecord(Unit);
  }
  if (!Build.report(Diags))
    return std::nullopt;
  if (Unit.Deferred)
    Host.ImageSymbol = imageSymbol(Host.Record);
  else if (std::optional<std::string> Image = makeImage(Build, Unit, Result))
    Host.Image = std::move(*Image);
  else
    return std::nullopt;
  Host.Assembly = abi::linkerRequests(Result.Manifest);
  return Result.Dependencies;
}

bool compileCuda(const Session &Build, StringRef Path, const std::string &Object,
                 const std::optional<MakeRule> &Rule) {
  Diagnostics Diags;
  HostUnit Host = hostSideOptions(Build.Opts, Path, Diags);
  std::optional<Words> DeviceFiles = compileDeviceSide(Build, Host);
  if (!DeviceFiles)
    return false;
  Build.trace("compile-host " + joinWords(Host.Flags) + " " +
              joinWords({Path.str(), "-o", Object}));
  if (Build.Opts.DryRun)
    return true;
  std::optional<ClangOutput> Output = compileHostSide(Host, Diags);
  if (!Build.report(Diags) || !Output)
    return false;
  if (Rule && !writeRule(Build, *Rule, listedFiles(Build.Opts.Depend, *Output), *DeviceFiles))
    return false;
  return Build.write(Object, Output->Contents);
}

std::optional<ClangOutput> preprocessCuda(const Session &Build, StringRef Path, Side Which) {
  Diagnostics IgnoredFlags;
  HostUnit Unit = hostSideOptions(Build.Opts, Path, IgnoredFlags);
  if (Which == Side::Device)
    Unit = {deviceSideOptions(Build.Opts, Path).Input, {"-w"}};
  Diagnostics Diags;
  std::optional<ClangOutput> Output = preprocess(Unit, Which, Diags);
  return Build.report(Diags) ? Output : std::nullopt;
}

Words ruleFlags(const DependencyOptions &Depend, const MakeRule &Rule) {
  std::string Mode = Depend.SystemHeaders ? "-M" : "-MM";
  Words Flags = {Depend.WhileCompiling ? Mode + "D" : Mode, "-MF", Rule.File, "-MQ", Rule.Target};
  if (Depend.PhonyTargets)
    Flags.emplace_back("-MP");
  return Flags;
}

bool runOnHostSource(const Session &Build, const InputFile &Source, const Words &Action) {
  Words Arguments = hostCompilerFlags(Build.Opts, Source.Kind);
  append_range(Arguments, Action);
  Arguments.push_back(Source.Path);
  return Build.runHostCompiler(Arguments);
}

} // namespace

bool compileSource(const Session &Build, const InputFile &Source, const std::string &Object,
                   const std::optional<MakeRule> &Rule) {
  if (Source.Kind == FileKind::Cuda)
    return compileCuda(Build, Source.Path, Object, Rule);
  Words Action = {"-c", "-o", Object};
  if (Rule)
    append_range(Action, ruleFlags(Build.Opts.Depend, *Rule));
  return runOnHostSource(Build, Source, Action);
}

bool compileModule(const Session &Build, const InputFile &Source, const std::string &Output,
                   const std::optional<MakeRule> &Rule) {
  if (Source.Kind != FileKind::Cuda)
    return Build.fail(diag::NvccUsage, "'" + Source.Path + "' is not CUDA, so it has no kernels");
  DeviceUnit Unit{deviceSideOptions(Build.Opts, Source.Path)};
  Diagnostics Diags;
  Translation Result = translateUnit(Build, Unit, Diags);
  std::optional<std::string> Image =
      Build.report(Diags) ? makeImage(Build, Unit, Result) : std::nullopt;
  return Image && (!Rule || writeRule(Build, *Rule, {}, Result.Dependencies)) &&
         Build.write(Output, abi::writeModule(abi::readImage(Image->c_str())) + '\0');
}

bool preprocessSource(const Session &Build, const InputFile &Source, const std::string &Output) {
  if (Source.Kind != FileKind::Cuda)
    return runOnHostSource(Build, Source, {"-E", "-o", Output});
  Side Which = Build.Opts.Goal == Phase::HostText ? Side::Host : Side::Device;
  Diagnostics Diags;
  if (Which == Side::Host)
    Diags.warning(diag::NvccNvidiaOutput, {},
                  "'" + Output + "' is still CUDA, so a host compiler cannot build it");
  std::optional<ClangOutput> Text = preprocessCuda(Build, Source.Path, Which);
  return Text && Build.write(Output, Text->Contents) && Build.report(Diags);
}

bool listDependencies(const Session &Build, const InputFile &Source, const MakeRule &Rule) {
  const DependencyOptions &Depend = Build.Opts.Depend;
  if (Source.Kind != FileKind::Cuda)
    return runOnHostSource(Build, Source, ruleFlags(Depend, Rule));
  std::optional<ClangOutput> Host = preprocessCuda(Build, Source.Path, Side::Host);
  if (!Host)
    return false;
  std::optional<ClangOutput> Device = preprocessCuda(Build, Source.Path, Side::Device);
  return Device && writeRule(Build, Rule, listedFiles(Depend, *Host), listedFiles(Depend, *Device));
}

} // namespace cu2cl::nvcc
