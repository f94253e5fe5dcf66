#include "OptionTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cu2cl::nvcc {
namespace {

template <auto Field, auto Value> bool set(Options &Opts, StringRef) {
  Opts.*Field = Value;
  return true;
}

template <std::string Options::*Field> bool store(Options &Opts, StringRef Value) {
  Opts.*Field = Value.str();
  return !Value.empty();
}

template <bool Options::*Field> bool storeBool(Options &Opts, StringRef Value) {
  Opts.*Field = Value == "true";
  return Value == "true" || Value == "false";
}

bool add(Words &Flags, const Twine &Flag) {
  Flags.push_back(Flag.str());
  return true;
}

bool addSourceFlag(Options &Opts, StringRef Flag, StringRef Value) {
  return !Value.empty() && add(Opts.SourceFlags, Flag + Value);
}

bool define(Options &Opts, StringRef Macro) { return addSourceFlag(Opts, "-D", Macro); }

/// Takes `sm_80`, `compute_90a`, `lto_75`, and the words that leave the choice to the compiler.
bool addArchitecture(Options &Opts, StringRef Name) {
  if (Name == "native" || Name == "all" || Name == "all-major")
    return true;
  auto [Family, Number] = Name.split('_');
  unsigned Capability = 0;
  if (!is_contained({"sm", "compute", "lto"}, Family) ||
      Number.rtrim("af").getAsInteger(10, Capability) || Capability < 10 || Capability > 999)
    return false;
  Opts.Architectures.push_back(Capability * 10);
  return true;
}

/// `arch=compute_80,code=sm_80`: only the first part reaches __CUDA_ARCH__.
bool addGeneratedCode(Options &Opts, StringRef Value) {
  StringRef Name = Value.split("arch=").second.split(',').first;
  return addArchitecture(Opts, Name.trim("\"'"));
}

bool setLanguage(Options &Opts, StringRef Name) {
  Opts.Language = StringSwitch<std::optional<FileKind>>(Name)
                      .Case("cu", FileKind::Cuda)
                      .Case("c", FileKind::C)
                      .Case("c++", FileKind::Cxx)
                      .Default(std::nullopt);
  return Opts.Language.has_value();
}

bool setStandard(Options &Opts, StringRef Name) {
  Opts.Standard = Name.str();
  return (Name.consume_front("c++") || Name.consume_front("gnu++")) &&
         is_contained({"98", "03", "0x", "11", "14", "17", "20", "23"}, Name);
}

bool setOptimization(Options &Opts, StringRef Level) {
  return (is_contained({"s", "g", "fast"}, Level) || (!Level.empty() && all_of(Level, isDigit))) &&
         add(Opts.HostFlags, "-O" + Level);
}

/// nvcc hands these to a shell, so that spaces separate them too.
bool addHostFlags(Options &Opts, StringRef Flags) {
  append_range(Opts.HostFlags, splitWords(Flags));
  return true;
}

bool addLinkerFlags(Options &Opts, StringRef Flags) {
  for (const std::string &Flag : splitWords(Flags))
    Opts.LinkFlags.insert(Opts.LinkFlags.end(), {"-Xlinker", Flag});
  return true;
}

/// Of these, only the one that changes results matters.
bool addAssemblerFlags(Options &Opts, StringRef Flags) {
  if (Flags.split("-fmad").second.ltrim("= ").starts_with("false"))
    Opts.Code.Fmad = false;
  return true;
}

bool setDefaultStream(Options &Opts, StringRef Kind) {
  if (Kind == "per-thread")
    return define(Opts, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  return Kind == "legacy" || Kind == "null";
}

template <bool WhileCompiling, bool SystemHeaders> bool wantDependencies(Options &Opts, StringRef) {
  Opts.Depend.WhileCompiling = WhileCompiling;
  Opts.Depend.SystemHeaders = SystemHeaders;
  if (!WhileCompiling)
    Opts.Goal = Phase::Dependencies;
  return true;
}

/// -c and -dc do not undo -M or -E, wherever they stand.
bool wantObject(Options &Opts, StringRef) {
  Opts.Goal = std::min(Opts.Goal, Phase::Compile);
  return true;
}

constexpr Arity Switch = Arity::Switch;
constexpr Arity Value = Arity::Value;
constexpr Arity List = Arity::List;

// clang-format off
#define DO(Statements) []([[maybe_unused]] Options &Opts, [[maybe_unused]] StringRef Text) -> bool { Statements; }

const OptionRow Rows[] = {
  {"help", "h", Switch, set<&Options::Goal, Phase::Help>, "Print this text"},
  {"version", "V", Switch, set<&Options::Goal, Phase::Version>, "Print the version"},
  {"list-gpu-arch", "arch-ls", Switch, set<&Options::Goal, Phase::ListArchitectures>, "List names that -arch takes, as compute_NN"},
  {"list-gpu-code", "code-ls", Switch, set<&Options::Goal, Phase::ListCodes>, "The same, as sm_NN"},
  {"clean-targets", "clean", Switch, set<&Options::Clean, true>, "Delete the outputs, and build nothing"},
  {"compile", "c", Switch, wantObject, "Make an object of each source"},
  {"device-c", "dc", Switch, DO(Opts.Relocatable = true; return wantObject(Opts, Text)), "-c, with device code that other files can use"},
  {"device-w", "dw", Switch, DO(Opts.Relocatable = false; return wantObject(Opts, Text)), "-c, with self-contained device code"},
  {"relocatable-device-code", "rdc", Value, storeBool<&Options::Relocatable>, "true: device code may span files"},
  {"device-link", "dlink", Switch, set<&Options::Goal, Phase::DeviceLink>, "Link device code into an object, for a host compiler's link"},
  {"no-device-link", "nodlink", Switch, set<&Options::LinkDeviceCode, false>, "Link without linking device code"},
  {"lib", "lib", Switch, set<&Options::Goal, Phase::Archive>, "Make a static library"},
  {"link", "link", Switch, set<&Options::Goal, Phase::Link>, "Make a program (the default)"},
  {"shared", "shared", Switch, DO(return add(Opts.LinkFlags, "-shared")), "Make a shared library"},
  {"relocatable-link", "r", Switch, DO(Opts.LinkRuntime = Opts.LinkDeviceCode = false; return add(Opts.LinkFlags, "-r")), "Join objects into one"},
  {"run", "run", Switch, set<&Options::Run, true>, "Run the program"},
  {"run-args", "run-args", List, DO(return add(Opts.RunArguments, Text)), "Its arguments"},
  {"preprocess", "E", Switch, set<&Options::Goal, Phase::Preprocess>, "Print the preprocessed source"},
  {"cuda", "cuda", Switch, set<&Options::Goal, Phase::HostText>, "Write the preprocessed host side, as NAME.cu.cpp.ii"},
  {"fatbin", "fatbin", Switch, set<&Options::Goal, Phase::LoadableModule>, "Write a module for cuModuleLoad, as NAME.fatbin"},
  {"cubin", "cubin", Switch, DO(Opts.ModuleSuffix = "cubin"; Opts.Goal = Phase::LoadableModule; return true), "The same, as NAME.cubin"},
  {"nvrtc", "", Switch, set<&Options::Goal, Phase::NvrtcAnswer>, "Answer a request of cu2cl's NVRTC library (not an nvcc option)"},
  {"generate-dependencies", "M", Switch, wantDependencies<false, true>, "Print a Make rule"},
  {"generate-nonsystem-dependencies", "MM", Switch, wantDependencies<false, false>, "-M, without system headers"},
  {"generate-dependencies-with-compile", "MD", Switch, wantDependencies<true, true>, "Write a Make rule while compiling"},
  {"generate-nonsystem-dependencies-with-compile", "MMD", Switch, wantDependencies<true, false>, "-MD, without system headers"},
  {"dependency-output", "MF", Value, DO(Opts.Depend.File = Text.str(); return true), "The rule's file"},
  {"dependency-target-name", "MT", Value, DO(Opts.Depend.Target = Text.str(); return true), "The rule's target"},
  {"generate-dependency-targets", "MP", Switch, DO(return Opts.Depend.PhonyTargets = true), "Add an empty rule for each header"},
  {"output-file", "o", Value, store<&Options::Output>, "The output"},
  {"output-directory", "odir", Value, store<&Options::OutputDirectory>, "Where outputs with default names go"},
  {"x", "x", Value, setLanguage, "The language of all sources: cu, c or c++"},
  {"std", "std", Value, setStandard, "The C++ standard"},
  {"include-path", "I", List, DO(return addSourceFlag(Opts, "-I", Text)), "Search a folder for headers"},
  {"system-include", "isystem", List, DO(return addSourceFlag(Opts, "-isystem", Text)), "Search a folder for system headers"},
  {"pre-include", "include", List, DO(return addSourceFlag(Opts, "-include", Text)), "Read a header first"},
  {"define-macro", "D", List, define, "Define a macro"},
  {"undefine-macro", "U", List, DO(return addSourceFlag(Opts, "-U", Text)), "Undefine a macro"},
  {"gpu-architecture", "arch", Value, addArchitecture, "Set __CUDA_ARCH__"},
  {"gpu-name", "", Value, addArchitecture, "The old name of -arch"},
  {"generate-code", "gencode", Value, addGeneratedCode, "Set __CUDA_ARCH__; the highest of several counts"},
  {"use_fast_math", "use_fast_math", Switch, DO(return Opts.Code.set("use_fast_math", "true")), "Trade accuracy for speed in kernels"},
  {"ftz", "ftz", Value, DO(return Opts.Code.set("ftz", Text)), "true: subnormal floats may become zero"},
  {"prec-div", "prec-div", Value, DO(return Opts.Code.set("prec-div", Text)), "false: division of floats may be approximate"},
  {"prec-sqrt", "prec-sqrt", Value, DO(return Opts.Code.set("prec-sqrt", Text)), "false: square roots of floats may be approximate"},
  {"fmad", "fmad", Value, DO(return Opts.Code.set("fmad", Text)), "false: kernels do not fuse a multiplication with an addition"},
  {"extended-lambda", "extended-lambda", Switch, DO(return define(Opts, "__CUDACC_EXTENDED_LAMBDA__")), "Define __CUDACC_EXTENDED_LAMBDA__"},
  {"expt-extended-lambda", "", Switch, DO(return define(Opts, "__CUDACC_EXTENDED_LAMBDA__")), "The old name of --extended-lambda"},
  {"expt-relaxed-constexpr", "", Switch, DO(return define(Opts, "__CUDACC_RELAXED_CONSTEXPR__")), "Define __CUDACC_RELAXED_CONSTEXPR__"},
  {"default-stream", "default-stream", Value, setDefaultStream, "legacy or per-thread"},
  {"optimize", "O", Value, setOptimization, "Optimise host code"},
  {"debug", "g", Switch, DO(return add(Opts.HostFlags, "-g")), "Make host code debuggable"},
  {"profile", "pg", Switch, DO(return add(Opts.HostFlags, "-pg")), "Profile host code with gprof"},
  {"no-exceptions", "noeh", Switch, DO(return add(Opts.HostFlags, "-fno-exceptions")), "Compile host code without exceptions"},
  {"ftemplate-depth", "", Value, DO(return addSourceFlag(Opts, "-ftemplate-depth=", Text)), "How deep templates may nest"},
  {"ptxas-options", "Xptxas", List, addAssemblerFlags, "Only -fmad has an effect"},
  {"machine", "m", Value, DO(return Text == "64"), "Only 64"},
  {"compiler-bindir", "ccbin", Value, store<&Options::HostCompiler>, "The host compiler, or its folder"},
  {"compiler-options", "Xcompiler", List, addHostFlags, "Flags for host code"},
  {"linker-options", "Xlinker", List, addLinkerFlags, "Flags for the linker"},
  {"library", "l", List, DO(return add(Opts.LinkFlags, "-l" + Text)), "Link a library"},
  {"library-path", "L", List, DO(return add(Opts.LibraryDirectories, Text)), "Search a folder for libraries"},
  {"cudart", "cudart", Value, DO(Opts.LinkRuntime = Text != "none"; return is_contained({"none", "static", "shared"}, Text)), "none: do not link the runtime"},
  {"options-file", "optf", List, nullptr, "Read more options from a file"},
  {"forward-unknown-to-host-compiler", "", Switch, set<&Options::ForwardUnknown, true>, "Treat unknown flags as if -Xcompiler passed them"},
  {"forward-unknown-to-host-linker", "", Switch, set<&Options::ForwardUnknown, true>, "The same"},
  {"forward-unknown-opts", "", Switch, set<&Options::ForwardUnknown, true>, "The same"},
  {"disable-warnings", "w", Switch, set<&Options::Warnings, false>, "Print no warnings"},
  {"verbose", "v", Switch, set<&Options::Verbose, true>, "Print each step"},
  {"dryrun", "dryrun", Switch, DO(return Opts.Verbose = Opts.DryRun = true), "Print each step, and run none"},
  {"keep", "keep", Switch, set<&Options::Keep, true>, "Keep each CUDA file's OpenCL C, as NAME.cu.cl"},
  {"save-temps", "save-temps", Switch, set<&Options::Keep, true>, "The same"},
  {"keep-dir", "keep-dir", Value, store<&Options::KeepDirectory>, "Where to keep it"},
  {"validate", "", Switch, set<&Options::Validate, true>, "Build the kernels on a device now (not an nvcc option)"},
  {"demote-fp64", "", Switch, DO(return Opts.Code.set("demote-fp64", "true")), "Compute doubles as floats in kernels (not an nvcc option)"},
  {"images", "", Switch, DO(return Opts.Code.set("images", "true")), "Make textures and surfaces OpenCL images (not an nvcc option)"},
  {"target", "", Value, DO(return Opts.Code.set("target", Text)), "The drivers to write kernels for (not an nvcc option)"},

  // These tune or inspect NVIDIA's code generator, or its messages.
  {"gpu-code", "code", Value}, {"maxrregcount", "maxrregcount", Value},
  {"nvlink-options", "Xnvlink", Value},
  {"fatbin-options", "Xfatbin", Value}, {"opencc-options", "Xopencc", Value},
  {"archive-options", "Xarchive", Value}, {"Xcudafe", "", Value}, {"Xcicc", "", Value},
  {"device-debug", "G", Switch}, {"generate-line-info", "lineinfo", Switch},
  {"dopt", "", Value}, {"Ofast-compile", "Ofc", Value}, {"optimization-info", "opt-info", Value},
  {"dlink-time-opt", "dlto", Switch}, {"lto", "", Switch}, {"gen-opt-lto", "", Switch},
  {"threads", "t", Value}, {"split-compile", "", Value}, {"split-compile-extended", "", Value},
  {"resource-usage", "res-usage", Switch}, {"source-in-ptx", "src-in-ptx", Switch},
  {"extra-device-vectorization", "", Switch}, {"restrict", "", Switch},
  {"keep-device-functions", "", Switch}, {"extensible-whole-program", "ewp", Switch},
  {"no-compress", "", Switch}, {"compress-mode", "", Value}, {"jump-table-density", "jtd", Value},
  {"entries", "e", Value}, {"time", "", Value}, {"cudadevrt", "", Value},
  {"libdevice-directory", "ldir", Value}, {"target-directory", "target-dir", Value},
  {"archiver-binary", "arbin", Value}, {"objdir-as-tempdir", "objtemp", Switch},
  {"allow-unsupported-compiler", "", Switch}, {"use-local-env", "", Switch},
  {"dont-use-profile", "noprof", Switch}, {"device-emulation", "deviceemu", Switch},
  {"m64", "", Switch}, {"no-align-double", "", Switch},
  {"host-linker-script", "hls", Value}, {"augment-host-linker-script", "aug-hls", Switch},
  {"static-global-template-stub", "", Value}, {"device-entity-has-hidden-visibility", "", Value},
  {"no-host-device-initializer-list", "nohdinitlist", Switch},
  {"no-host-device-move-forward", "nohdmoveforward", Switch},
  {"ftemplate-backtrace-limit", "", Value},
  {"frandom-seed", "", Value}, {"device-stack-protector", "", Value},
  {"Werror", "", Value}, {"Wreorder", "", Switch}, {"Wno-deprecated-gpu-targets", "", Switch},
  {"Wno-deprecated-declarations", "", Switch}, {"Wdefault-stream-launch", "", Switch},
  {"Wmissing-launch-bounds", "", Switch}, {"Wext-lambda-captures-this", "", Switch},
  {"diag-suppress", "", Value}, {"diag-warn", "", Value}, {"diag-error", "", Value},
  {"display-error-number", "err-no", Switch}, {"no-display-error-number", "no-err-no", Switch},
  {"brief-diagnostics", "brief-diag", Value}, {"jobserver", "", Switch}, {"sanitize", "", Value},
  {"fdevice-syntax-only", "", Switch}, {"fdevice-time-trace", "", Value},
  {"compile-as-tools-patch", "astoolspatch", Switch}, {"relocatable-ptx", "reloc-ptx", Switch},

  // These are for Windows and QNX.
  {"force-cl-env-setup", "", Switch}, {"qpp-config", "", Value}, {"drive-prefix", "dp", Value},
  {"input-drive-prefix", "idp", Value}, {"dependency-drive-prefix", "ddp", Value},
};

#undef DO
// clang-format on

} // namespace

const OptionRow *findOption(StringRef Name) {
  const OptionRow *Found =
      find_if(Rows, [&](const OptionRow &Row) { return Name == Row.Long || Name == Row.Short; });
  return Name.empty() || Found == std::end(Rows) ? nullptr : Found;
}

bool asksForNvidiaCode(StringRef Name) { return is_contained({"ptx", "optix-ir", "ltoir"}, Name); }

void printOptionHelp(raw_ostream &Out) {
  constexpr unsigned NameWidth = 38;
  for (const OptionRow &Row : Rows) {
    if (Row.Help.empty())
      continue;
    std::string Name = Row.Short.empty() ? "--" + Row.Long.str() : "-" + Row.Short.str();
    if (Row.Takes != Switch)
      Name += Row.Takes == List ? " VALUE,..." : " VALUE";
    Out << "  " << left_justify(Name, NameWidth) << Row.Help << '\n';
  }
}

} // namespace cu2cl::nvcc
