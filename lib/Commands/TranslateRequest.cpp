#include "TranslateRequest.h"

#include "cu2cl/Migrate/CompilationDatabase.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/SourceText.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cu2cl {
namespace {

OutputKind outputKind(const Arguments &Args, Diagnostics &Diags) {
  StringRef Name = Args.getLastArgValue(OPT_Emit, "cl");
  auto Kind = StringSwitch<std::optional<OutputKind>>(Name)
                  .Case("cl", OutputKind::OpenCL)
                  .Case("header", OutputKind::Header)
                  .Case("manifest", OutputKind::Manifest)
                  .Case("spirv", OutputKind::Spirv)
                  .Case("python", OutputKind::Python)
                  .Case("host", OutputKind::Host)
                  .Default(std::nullopt);
  if (!Kind)
    reportUsage("--emit takes cl, header, manifest, spirv, python or host, not '" + Name + "'",
                Diags);
  return Kind && !Args.hasArg(OPT_DumpAfter) ? *Kind : OutputKind::Dump;
}

std::string defaultOutput(StringRef Input, OutputKind Kind) {
  if (Input == "-" || Kind == OutputKind::Manifest || Kind == OutputKind::Dump)
    return "-";
  // `IN.h` is likely to be the user's own header.
  return withExtension(Input, Kind == OutputKind::Header   ? "cl.h"
                              : Kind == OutputKind::Spirv  ? "spv"
                              : Kind == OutputKind::Python ? "py"
                              : Kind == OutputKind::Host   ? "host.h"
                                                           : "cl");
}

/// Every other kind of output is one file with all of the code, in the folder if `-o` names one.
void chooseFolder(const Arguments &Args, StringRef Input, TranslateRequest &Request,
                  Diagnostics &Diags) {
  StringRef Folder = Args.getLastArgValue(OPT_Output);
  bool Splits = Request.Kind == OutputKind::OpenCL;
  if (Splits && (Folder.empty() || isStream(Folder) || sys::fs::is_regular_file(Folder)))
    return reportUsage("--split writes several files; name a folder for them with -o", Diags);
  if (!Splits && (Folder.empty() || isStream(Folder) ||
                  (sys::path::has_extension(Folder) && !sys::fs::is_directory(Folder))))
    return;
  StringRef Named = Input == "-" ? "kernels.cu" : Input;
  std::string File = defaultOutput(Named, Request.Kind);
  SmallString<128> Path = Folder;
  sys::path::append(
      Path, sys::path::filename(File != "-" ? File
                                            : withExtension(Named, Request.Kind == OutputKind::Dump
                                                                       ? "txt"
                                                                       : "manifest.json")));
  Request.Output = Path.str();
  Request.MakesFolder = true;
}

void chooseOutputs(const Arguments &Args, StringRef Input, TranslateRequest &Request,
                   Diagnostics &Diags) {
  Request.Kind = outputKind(Args, Diags);
  Request.Output = Args.getLastArgValue(OPT_Output, defaultOutput(Input, Request.Kind)).str();
  if (Request.Translate.Split)
    chooseFolder(Args, Input, Request, Diags);
  bool IsStream = isStream(Request.Output);
  if (!IsStream)
    Request.RejectedFile = Request.Output + ".rejected";
  if (Args.hasArg(OPT_DependencyFile))
    Request.DependencyFile = Args.getLastArgValue(OPT_DependencyFile);
  else if (Args.hasArg(OPT_Dependencies) && IsStream)
    reportUsage("-MD needs -MF when the output is a stream", Diags);
  else if (Args.hasArg(OPT_Dependencies))
    Request.DependencyFile = withExtension(Request.Output, "d");
}

std::vector<Specialization> specializations(const Arguments &Args, Diagnostics &Diags) {
  // The kernel's name may be qualified, so it ends at the last colon.
  Regex Form("^(.*[^:]):([^:= ]+)=([A-Za-z_][A-Za-z0-9_]*)$");
  std::vector<Specialization> Result;
  for (const std::string &Text : Args.getAllArgValues(OPT_Specialize)) {
    SmallVector<StringRef, 4> Parts;
    if (Form.match(Text, &Parts))
      Result.push_back({Parts[1].str(), Parts[2].str(), Parts[3].str()});
    else
      reportUsage("--specialize takes KERNEL:ARG=MACRO, not '" + Text + "'", Diags);
  }
  return Result;
}

void addCompilerFlags(const Arguments &Args, SourceInput &Input, Diagnostics &Diags) {
  for (const opt::Arg *Flag :
       Args.filtered(OPT_IncludeDirectory, OPT_SystemDirectory, OPT_Define, OPT_Undefine))
    Input.Flags.push_back((Flag->getSpelling() + Flag->getValue()).str());
  for (const std::string &File : Args.getAllArgValues(OPT_IncludeFile))
    Input.Flags.insert(Input.Flags.end(), {"-include", File});
  if (Args.hasArg(OPT_Standard))
    Input.Flags.push_back("-std=" + Args.getLastArgValue(OPT_Standard).str());
  append_range(Input.Flags, Args.getAllArgValues(OPT_Remaining));
  Input.Architecture = architecture(Args, Diags).value_or(Input.Architecture);
}

void applyDatabase(StringRef Path, TranslationOptions &Options, Diagnostics &Diags) {
  Expected<CompilationDatabase> Database = CompilationDatabase::load(Path);
  if (!Database) {
    Diags.error(diag::NoCompileCommand, {}, toString(Database.takeError()));
    return;
  }
  const CompileCommand *Command = Database->find(Options.Input.Path);
  if (!Command) {
    Diags.error(diag::NoCompileCommand, {Options.Input.Path},
                "the compilation database of '" + Path.str() + "' has no command for this file");
    return;
  }
  Options.Input.Flags = Command->Input.Flags;
  Options.Input.Architecture = Command->Input.Architecture;
  CodeOptions::Settings Given = Options.settings();
  Options.set(Command->settings());
  Options.set(Given);
  Options.Relocatable = Command->Relocatable;
  for (const CompileCommand &Other : Database->Commands)
    if (Other.Kind == Language::Cuda && Other.Input.Path != Command->Input.Path)
      Options.Libraries.push_back(Other.Input);
}

/// The output does not build until the macros of `--specialize` are defined.
std::vector<std::string> specializedMacros(const TranslateRequest &Request, Diagnostics &Diags) {
  // A whole warp, so that sizes such as `N / 32` and `N - 2` are valid.
  constexpr StringLiteral TrialValue = "32";
  std::vector<std::string> Macros;
  for (const Specialization &Wanted : Request.Translate.Specializations) {
    std::string Start = "-D" + Wanted.Macro, Definition;
    for (StringRef Flag : Request.Translate.Input.Flags)
      if (Flag.split('=').first == Start)
        Definition = Flag;
    if (Definition.empty() && Request.Kind == OutputKind::Spirv)
      reportUsage("SPIR-V has no macros, so --specialize needs -D " + Wanted.Macro + "=VALUE",
                  Diags);
    if (Definition.empty())
      Definition = Start + "=" + TrialValue.str();
    if (!is_contained(Macros, Definition))
      Macros.push_back(Definition);
  }
  return Macros;
}

SourceInput openInput(const std::string &Path, Diagnostics &Diags) {
  SourceInput Input{Path == "-" ? "<stdin>" : Path};
  ErrorOr<std::string> Bytes = readFile(Path);
  if (!Bytes)
    reportUnreadable(Input.Path, Bytes.getError(), Diags);
  else if (isStream(Path)) // A stream can be read only once.
    Input.Files[absolutePath(Input.Path)] = std::move(*Bytes);
  return Input;
}

TranslationOptions translationOptions(const Arguments &Args, Diagnostics &Diags) {
  TranslationOptions Options = sharedOptions(Args, Diags);
  Options.Kernels = Args.getAllArgValues(OPT_Kernel);
  Options.Specializations = specializations(Args, Diags);
  Options.DumpAfter = Args.getLastArgValue(OPT_DumpAfter);
  return Options;
}

void readInputs(const Arguments &Args, const std::string &Input, TranslateRequest &Request,
                Diagnostics &Diags) {
  TranslationOptions &Options = Request.Translate;
  Options.Input = openInput(Input, Diags);
  if (Args.hasArg(OPT_Database) && !Diags.hasErrors())
    applyDatabase(Args.getLastArgValue(OPT_Database), Options, Diags);
  addCompilerFlags(Args, Options.Input, Diags);
  Request.BuildMacros = specializedMacros(Request, Diags);
  for (const std::string &Path : Args.getAllArgValues(OPT_Library)) {
    SourceInput Library = openInput(Path, Diags);
    Library.Flags = Options.Input.Flags;
    Library.Architecture = Options.Input.Architecture;
    Options.Libraries.push_back(std::move(Library));
  }
}

} // namespace

TranslateRequest readTranslateRequest(const Arguments &Args, Diagnostics &Diags) {
  TranslateRequest Request{translationOptions(Args, Diags), validationOptions(Args, Diags)};
  std::string Input = onlyInput(Args, "CUDA file", Diags);
  chooseOutputs(Args, Input, Request, Diags);
  if (Args.hasArg(OPT_NoValidate, OPT_DumpAfter))
    Request.Validate.reset();
  if (!Diags.hasErrors())
    readInputs(Args, Input, Request, Diags);
  return Request;
}

TranslateRequest readTranslation(const Arguments &Args, const std::string &Input,
                                 Diagnostics &Diags) {
  TranslateRequest Request{translationOptions(Args, Diags)};
  if (!Diags.hasErrors())
    readInputs(Args, Input, Request, Diags);
  return Request;
}

} // namespace cu2cl
