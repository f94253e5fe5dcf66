// nvcc's command line, as data.

#ifndef CU2CL_NVCC_OPTIONS_H
#define CU2CL_NVCC_OPTIONS_H

#include "cu2cl/Support/CodeOptions.h"
#include "cu2cl/Support/Diagnostics.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace cu2cl::nvcc {

using Words = std::vector<std::string>;

/// What the command produces, in the order of a build.
enum class Phase {
  Help,
  Version,
  ListArchitectures,
  ListCodes,
  NvrtcAnswer,
  Dependencies,
  Preprocess,
  HostText,
  LoadableModule,
  Compile,
  Archive,
  DeviceLink,
  Link
};

/// `Linkable` is an object or a library; `Unknown` is a file whose suffix says nothing.
enum class FileKind { Cuda, C, Cxx, Linkable, Unknown };

struct InputFile {
  std::string Path;
  FileKind Kind;
};

struct DependencyOptions {
  /// -MD: write the rule while compiling.
  bool WhileCompiling = false;
  bool SystemHeaders = true;
  bool PhonyTargets = false;
  std::string File;
  std::string Target;
};

struct Options {
  Phase Goal = Phase::Link;
  std::vector<InputFile> Inputs;
  std::optional<FileKind> Language;
  std::string Output;
  std::string OutputDirectory;
  std::string ModuleSuffix = "fatbin";
  DependencyOptions Depend;

  /// -I, -D and their kin, in the spelling that GCC and Clang share. Each is a single word.
  Words SourceFlags;
  /// As in `c++17`.
  std::string Standard;
  /// The requested values of __CUDA_ARCH__.
  std::vector<unsigned> Architectures;
  bool Relocatable = false;
  CodeOptions Code;
  bool Validate = false;

  std::string HostCompiler;
  /// -O, -g and whatever -Xcompiler passes on.
  Words HostFlags;
  /// Libraries by name and -Xlinker's flags, in order, as the host compiler takes them.
  Words LinkFlags;
  Words LibraryDirectories;
  bool LinkRuntime = true;
  bool LinkDeviceCode = true;

  bool Run = false;
  Words RunArguments;
  bool Keep = false;
  std::string KeepDirectory;
  bool Verbose = false;
  bool DryRun = false;
  bool Clean = false;
  bool Warnings = true;
  bool ForwardUnknown = false;
};

/// Reads `Arguments`, and the options files that they name. Mistakes go to `Diags`. Those files'
/// paths start from `Directory`, or else from the current one.
Options parseOptions(llvm::ArrayRef<std::string> Arguments, Diagnostics &Diags,
                     llvm::StringRef Directory = "");

/// Splits text into words as a shell would.
Words splitWords(llvm::StringRef Text);

FileKind kindOfFile(llvm::StringRef Path);

} // namespace cu2cl::nvcc

#endif
