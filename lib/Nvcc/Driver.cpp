#include "cu2cl/Nvcc/Driver.h"
#include "Compile.h"
#include "DeviceLink.h"
#include "Kinds.h"
#include "Link.h"
#include "Nvrtc.h"
#include "OptionTable.h"
#include "Toolkit.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl {
namespace nvcc {
namespace {

bool isSource(FileKind Kind) { return Kind != FileKind::Linkable && Kind != FileKind::Unknown; }

bool stopsAtEachSource(const Options &Opts) { return Opts.Goal <= Phase::Compile; }

std::string inOutputDirectory(const Options &Opts, StringRef Name) {
  SmallString<128> Result(Opts.OutputDirectory);
  sys::path::append(Result, Name);
  return std::string(Result);
}

std::string defaultObject(const Options &Opts, const InputFile &Source) {
  return inOutputDirectory(Opts, withExtension(sys::path::filename(Source.Path), "o"));
}

/// The file that the command makes from `Input`.
std::string outputFor(const Options &Opts, const InputFile &Input) {
  if (Opts.Goal == Phase::Dependencies && !Opts.Depend.File.empty())
    return Opts.Depend.File;
  if (!Opts.Output.empty())
    return Opts.Output;
  switch (Opts.Goal) {
  case Phase::HostText:
    return inOutputDirectory(Opts, sys::path::filename(Input.Path)) + ".cpp.ii";
  case Phase::LoadableModule:
    return inOutputDirectory(Opts,
                             withExtension(sys::path::filename(Input.Path), Opts.ModuleSuffix));
  case Phase::Compile:
    return defaultObject(Opts, Input);
  case Phase::Archive:
    return inOutputDirectory(Opts, "a.a");
  case Phase::DeviceLink:
    return inOutputDirectory(Opts, "a_dlink.o");
  case Phase::Link:
    return inOutputDirectory(Opts, "a.out");
  default:
    return "-";
  }
}

std::optional<MakeRule> ruleFor(const Options &Opts, const InputFile &Source) {
  const DependencyOptions &Depend = Opts.Depend;
  MakeRule Rule;
  if (Opts.Goal == Phase::Dependencies)
    Rule = {outputFor(Opts, Source), defaultObject(Opts, Source)};
  else if (Depend.WhileCompiling)
    Rule = {Depend.File, outputFor(Opts, Source)};
  else
    return std::nullopt;
  if (Rule.File.empty())
    Rule.File =
        withExtension(stopsAtEachSource(Opts) ? Rule.Target : defaultObject(Opts, Source), "d");
  if (!Depend.Target.empty())
    Rule.Target = Depend.Target;
  return Rule;
}

void checkInputs(const Options &Opts, Diagnostics &Diags) {
  for (const InputFile &Input : Opts.Inputs)
    if (Input.Kind == FileKind::Unknown)
      Diags.error(diag::NvccUsage, {},
                  "the suffix of '" + Input.Path + "' does not tell its language; name it with -x");
  auto Sources = count_if(Opts.Inputs, [](const InputFile &Input) { return isSource(Input.Kind); });
  if (!Diags.hasErrors() && (stopsAtEachSource(Opts) ? Sources == 0 : Opts.Inputs.empty()))
    Diags.error(diag::NvccUsage, {}, "no input files");
  if (Sources > 1 && stopsAtEachSource(Opts) && !Opts.Output.empty())
    Diags.error(diag::NvccUsage, {}, "-o names one file, but each source has an output of its own");
}

void checkOutput(const Options &Opts, const std::string &Output, Diagnostics &Diags) {
  bool IsInput = any_of(
      Opts.Inputs, [&](const InputFile &Input) { return sys::fs::equivalent(Input.Path, Output); });
  // `nvcc -o a.cu b.cu` is a slip that would cost the file.
  bool IsCode = isSource(kindOfFile(Output)) ||
                is_contained({".h", ".hpp", ".cuh"}, sys::path::extension(Output));
  if (IsInput || (IsCode && Opts.Goal != Phase::Preprocess && sys::fs::exists(Output)))
    Diags.error(diag::OutputIsInput, {}, "'" + Output + "' is a source or an input, not an output");
}

void checkCommand(const Options &Opts, Diagnostics &Diags) {
  checkInputs(Opts, Diags);
  for (const InputFile &Input : Opts.Inputs) {
    if (Diags.hasErrors())
      return;
    checkOutput(Opts, outputFor(Opts, Input), Diags);
    if (std::optional<MakeRule> Rule = ruleFor(Opts, Input); Rule && !Diags.hasErrors())
      checkOutput(Opts, Rule->File, Diags);
  }
}

/// Done first, so that not even a crash leaves Make an old object to link.
void removeOldOutputs(const Options &Opts) {
  if (Opts.DryRun || Opts.Goal < Phase::LoadableModule)
    return;
  for (const InputFile &Input : Opts.Inputs) {
    std::string Output = outputFor(Opts, Input);
    // If this fails, so does the write, and that is reported.
    if (sys::fs::is_regular_file(Output) && !sys::fs::is_symlink_file(Output))
      (void)sys::fs::remove(Output);
  }
}

bool inputsExist(const Session &Build) {
  Diagnostics Diags;
  for (const InputFile &Input : Build.Opts.Inputs)
    if (std::error_code Reason = sys::fs::access(Input.Path, sys::fs::AccessMode::Exist))
      reportUnreadable(Input.Path, Reason, Diags);
  return Build.Opts.DryRun || Build.report(Diags);
}

bool processSource(const Session &Build, const InputFile &Source) {
  const Options &Opts = Build.Opts;
  std::optional<MakeRule> Rule = ruleFor(Opts, Source);
  if (Opts.Goal == Phase::Dependencies)
    return Rule && listDependencies(Build, Source, *Rule);
  if (Opts.Goal == Phase::LoadableModule)
    return compileModule(Build, Source, outputFor(Opts, Source), Rule);
  if (Opts.Goal < Phase::Compile)
    return preprocessSource(Build, Source, outputFor(Opts, Source));
  return compileSource(Build, Source, outputFor(Opts, Source), Rule);
}

/// Returns all the inputs, with a temporary object in the place of each source.
std::optional<Words> compileForLink(Session &Build) {
  Words Files;
  for (const InputFile &Input : Build.Opts.Inputs) {
    std::optional<std::string> File = Input.Path;
    if (isSource(Input.Kind)) {
      File = Build.scratchFile(sys::path::stem(Input.Path) + ".o");
      if (!File || !compileSource(Build, Input, *File, ruleFor(Build.Opts, Input)))
        return std::nullopt;
    }
    Files.push_back(*File);
  }
  return Files;
}

bool combine(Session &Build, const std::string &Output) {
  if (Build.Opts.Goal != Phase::Archive && !checkLibraries(Build))
    return false;
  std::optional<Words> Files = compileForLink(Build);
  if (!Files)
    return false;
  if (Build.Opts.Goal == Phase::Archive)
    return writeArchive(Build, *Files, Output);
  if (Build.Opts.Goal == Phase::Link)
    return linkProgram(Build, *Files, Output);
  std::optional<LinkedImages> Images = linkDeviceCode(Build, *Files);
  return Images && writeImageObject(Build, *Images, Output);
}

int build(Session &Build) {
  const Options &Opts = Build.Opts;
  removeOldOutputs(Opts);
  if (Opts.Clean)
    return Done;
  // Build systems ask for the host compiler's version in this way, with an input that is not there.
  if (any_of(Opts.HostFlags, [](StringRef Flag) {
        return is_contained({"--version", "-dumpversion", "-dumpfullversion", "-dumpmachine"},
                            Flag);
      }))
    return Build.runHostCompiler(Opts.HostFlags) ? Done : NotBuilt;
  if (!inputsExist(Build))
    return NotBuilt;
  if (stopsAtEachSource(Opts)) {
    bool Built = all_of(Opts.Inputs, [&](const InputFile &Input) {
      return !isSource(Input.Kind) || processSource(Build, Input);
    });
    return Built ? Done : NotBuilt;
  }
  std::string Output = outputFor(Opts, Opts.Inputs.front());
  if (!combine(Build, Output))
    return NotBuilt;
  if (!Opts.Run || Opts.Goal != Phase::Link)
    return Done;
  Words Command = {absolutePath(Output)};
  append_range(Command, Opts.RunArguments);
  return Build.run(Command).value_or(NotBuilt);
}

Words withEnvironmentFlags(ArrayRef<const char *> Arguments) {
  Words All = splitWords(sys::Process::GetEnv("NVCC_PREPEND_FLAGS").value_or(""));
  append_range(All, Arguments);
  append_range(All, splitWords(sys::Process::GetEnv("NVCC_APPEND_FLAGS").value_or("")));
  return All;
}

void printHelp(raw_ostream &Out) {
  Out << "usage: cu2cl-nvcc [OPTION]... FILE...\n\n"
         "Builds CUDA programs that run on OpenCL, from nvcc's command lines. nvcc's long names\n"
         "work too, and its options that tune NVIDIA's code generator are accepted and "
         "ignored.\n\n";
  printOptionHelp(Out);
}

} // namespace
} // namespace nvcc

int runNvcc(ArrayRef<const char *> Arguments) {
  using namespace nvcc;
  Diagnostics Diags;
  Session Build(parseOptions(withEnvironmentFlags(Arguments), Diags));
  if (!Build.report(Diags))
    return WrongUsage;
  if (Build.Opts.Goal <= Phase::Version) {
    (Build.Opts.Goal == Phase::Help ? printHelp : printVersion)(outs());
    return Done;
  }
  if (Build.Opts.Goal <= Phase::ListCodes) {
    printArchitectures(outs(), Build.Opts.Goal == Phase::ListCodes ? "sm_" : "compute_");
    return Done;
  }
  if (Build.Opts.Goal == Phase::NvrtcAnswer)
    return answerNvrtc();
  traceToolkit(Build);
  checkCommand(Build.Opts, Diags);
  return Build.report(Diags) ? build(Build) : WrongUsage;
}

} // namespace cu2cl
