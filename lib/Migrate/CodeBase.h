// What is known about the code base. Each step of Migrate.cpp fills in some more.

#ifndef CU2CL_MIGRATE_CODEBASE_H
#define CU2CL_MIGRATE_CODEBASE_H

#include "cu2cl/Host/Rewrite.h"
#include "cu2cl/Migrate/Migrate.h"
#include "cu2cl/Translate/Translate.h"

namespace cu2cl::diag {
#include "cu2cl/Support/Diagnostics/Input.def"
#include "cu2cl/Support/Diagnostics/Migrate.def"
} // namespace cu2cl::diag

namespace cu2cl::migrate {

/// A file of the input tree, or one from outside that a unit reads.
struct InputFile {
  /// From the input folder. Starts with `..` for a file outside it.
  std::string Path;
  /// From the output folder. Empty if the file has no counterpart there.
  std::string Output;
  /// C, C++ and CUDA text is held in memory, and passes through the rewriter.
  bool IsSource = false;
  std::string Bytes;
  host::SourceOutline Outline;
  /// Some `#include` names it, if only in an inactive branch.
  bool IsIncluded = false;
  bool IsRewritten = false;
  /// One of cu2cl's own headers. `Path` is then its place in the output.
  bool IsLibrary = false;
  Diagnostics Diags;
};

/// A link to a file or folder of the tree, by real path.
struct TreeLink {
  std::string Path;
  std::string Target;
};

struct SkippedEntry {
  std::string Path;
  std::string Reason;
};

/// The outcome of translating and building a unit's kernels.
struct KernelPort {
  /// Holds the kernels that translate and build. If there are none, it has not succeeded.
  Translation Result;
  /// All kernels that the translator found.
  std::vector<KernelSummary> Found;
  std::vector<std::string> Devices;
  /// OpenCL C that a device did not build.
  std::string Rejected;
  Diagnostics Diags;
};

/// How the migrated tree compiles a unit. Paths start from the output folder, unless absolute.
struct BuildFlags {
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> SystemFolders;
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> Macros;
  std::vector<std::string> PreIncludes;
  /// As in `c++17`, or empty.
  std::string Standard;
  bool OpenMP = false;
};

/// A source file with one set of flags.
struct Unit {
  CompileCommand Command;
  /// The real path of the source.
  std::string File;
  /// The targets that the database builds it for.
  std::vector<std::string> Targets;
  /// False for CUDA code that the original build does not reach.
  bool IsBuilt = true;
  bool Crashed = false;
  host::UnitAnalysis Host;
  /// The units that hold the device functions and variables that this one only declares.
  std::vector<const Unit *> DeviceLibraries;
  KernelPort Port;
  /// The index of its OpenCL C among those that were verified.
  std::optional<size_t> Subject;

  /// The output that the build compiles: the rewritten source, or a file that includes it.
  std::string HostFile;
  /// The path of its other outputs, without their extensions.
  std::string Stem;
  BuildFlags Flags;
  bool HostCompiles = false;
  std::optional<host::ObjectSymbols> Object;
  Diagnostics Diags;

  bool isCuda() const { return Command.Kind == Language::Cuda; }
  bool hasMain() const { return Host.HostSymbols.Defined.count("main") != 0; }
  bool hasImage() const {
    return Port.Result.Succeeded && !(Port.Result.Kernels.empty() && Host.Variables.empty());
  }
  /// The kernel as translated, or null if it was held up.
  const KernelSummary *translated(llvm::StringRef Symbol) const {
    auto Found = llvm::find_if(
        Port.Result.Kernels, [&](const KernelSummary &Kernel) { return Kernel.Symbol == Symbol; });
    return Port.Result.Succeeded && Found != Port.Result.Kernels.end() ? &*Found : nullptr;
  }
  std::string openCLFile() const { return Stem + ".cl"; }
  std::string manifestFile() const { return Stem + ".manifest.json"; }
  std::string tableFile() const { return Stem + ".kernels.inc"; }
};

struct Target {
  std::string Name;
  bool IsProgram = false;
  std::vector<const Unit *> Units;
  /// The names of the libraries that it needs.
  std::set<std::string> Libraries;
  /// Installed libraries that the original build may link it with.
  std::vector<std::string> OuterLibraries;
  /// Every unit that it needs compiles.
  bool Builds = true;
  /// Not known for a library, or for a program that does not compile.
  std::optional<bool> Links;
  /// The symbols that keep it from linking.
  std::vector<std::string> Undefined, DefinedTwice;
};

struct OutputFile {
  std::string Bytes;
  /// The file whose permissions it takes.
  std::string Original;
  /// Its contents are `Original`'s, and `Bytes` is not used.
  bool IsCopy = false;
  /// It is a link, and `Bytes` is what the link says.
  bool IsLink = false;
  /// The output that it describes. It is not renewed while that one is not.
  std::string Describes;
};

struct CodeBase {
  const MigrationOptions &Options;
  /// Real paths.
  std::string Root;
  std::string OutputRoot;

  /// By real path.
  std::map<std::string, InputFile> Files;
  /// The path from `Root` of each folder of the tree, by real path.
  std::map<std::string, std::string> Folders;
  std::vector<TreeLink> Links;
  std::vector<SkippedEntry> Skipped;

  std::deque<Unit> Units;
  /// Macros that were taken from the original build's files, and the file of each.
  std::map<std::string, std::string> GuessedMacros;
  std::vector<Target> Targets;
  /// By path from `OutputRoot`.
  std::map<std::string, OutputFile> Outputs;
  /// Nothing without `--verify`, or if no launch could be tried.
  std::optional<verify::Verification> Verified;
  /// They change no kernel's or file's state, which say what was built.
  Diagnostics VerifyDiags;
  /// What concerns no one input file.
  Diagnostics Diags;
};

/// Names in the output folder.
constexpr llvm::StringLiteral StateFolder = ".cu2cl", RuntimeFolder = "cu2cl-runtime",
                              RuntimeHeaders = "cu2cl-runtime/include",
                              JsonReport = "cu2cl-report.json", HtmlReport = "cu2cl-report.html";

} // namespace cu2cl::migrate

#endif
