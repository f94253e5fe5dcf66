// Turns the host side of CUDA files into plain C++, changing as little text as it can.
//
// `analyzeHostUnit` parses each translation unit. The edits of all units are then merged, so that
// `rewriteHostSource` handles a shared header once. `checkHostCode` parses the result.

#ifndef CU2CL_HOST_REWRITE_H
#define CU2CL_HOST_REWRITE_H

#include "cu2cl/Support/Language.h"
#include "cu2cl/Support/Source.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cu2cl::host {

/// A line and a column, from 1, in the text that `cleanSource` gives.
using TextPoint = std::pair<unsigned, unsigned>;
using TextRange = std::pair<TextPoint, TextPoint>;

/// A change to one piece of device code.
struct DeviceEdit {
  enum class Form {
    /// `Range` is a function's body, and `Text` the one statement that it keeps.
    Body,
    /// `Range` runs from a constructor's first initialiser to its end. A declaration is left.
    Initializers,
    /// `Text` replaces `Range`.
    Text
  };
  /// Where units disagree, the greatest need wins.
  enum class Need { Nothing, Replacement, Original, KernelStub };

  std::string File;
  TextRange Range;
  Form Shape = Form::Text;
  Need HostNeeds = Need::Replacement;
  std::string Text;
  /// The whole declaration, which goes if the host needs nothing.
  std::optional<TextRange> Declaration;
  /// What messages and comments call this code.
  std::string Name;
};

struct HostKernel {
  std::string Symbol;
  std::string CudaName;
  Position Where;
  /// C++ that names the kernel and its parameters' types at the end of the unit.
  std::string Reference;
  std::string ParameterTypes;
  /// Why plain C++ cannot launch it. Empty if it can.
  std::string Obstacle;
};

/// A device variable or a texture reference. Its host copy stands for it in the runtime's API.
struct HostVariable {
  std::string Symbol;
  std::string Reference;
  /// Makes the host copy static, as nvcc does, where that is needed and possible.
  std::optional<DeviceEdit> MakeStatic;
};

struct ResolvedInclude {
  std::string Includer;
  unsigned Line = 0;
  bool Quoted = false;
  std::string Name;
  std::string Target;
};

/// Mangled names with external linkage.
struct LinkSymbols {
  std::set<std::string> Defined;
  std::set<std::string> Undefined;
};

/// What one translation unit holds. Paths are real paths, and system headers are left out,
/// apart from cu2cl's CUB and cooperative groups.
struct UnitAnalysis {
  std::vector<std::string> Files;
  std::vector<ResolvedInclude> Includes;
  std::vector<DeviceEdit> Edits;
  std::vector<HostKernel> Kernels;
  std::vector<HostVariable> Variables;
  LinkSymbols HostSymbols;
  LinkSymbols DeviceSymbols;
  /// Some global object's constructor runs, so the unit matters even if nothing refers to it.
  bool RunsCodeAtStart = false;
  bool HadErrors = false;
  /// These have no target.
  std::vector<ResolvedInclude> MissingHeaders;
};

/// Parses the host side of a unit. It carries on past errors, and only records that it met some.
/// Generated names depend on where files are below `Root`, but not on where `Root` is.
UnitAnalysis analyzeHostUnit(const SourceInput &Input, Language Kind, llvm::StringRef Root);

/// What a file's tokens show without parsing it, inactive branches included.
struct SourceOutline {
  /// Each name, and whether it is in quotes.
  std::vector<std::pair<std::string, bool>> Includes;
  /// Macros that expand to `<<<...>>>` alone.
  std::set<std::string> ConfigurationMacros;
  bool DefinesKernels = false;
  bool LaunchesKernels = false;
  bool CallsOpenMP = false;
};

SourceOutline outlineSource(llvm::StringRef Bytes);

struct RewritePlan {
  /// At most one edit for each place.
  std::vector<DeviceEdit> Edits;
  /// New names for the `#include` directives on these lines.
  std::map<unsigned, std::string> Includes;
  /// Those of the whole code base.
  std::set<std::string> ConfigurationMacros;
  /// Lines to add at the start and at the end.
  std::string FirstLine;
  std::string LastLine;
};

struct RewrittenSource {
  std::string Bytes;
  /// The name and line of each kernel that no unit compiled. They are marked `CU2CL_UNPORTED`.
  std::vector<std::pair<std::string, unsigned>> InactiveKernels;
};

/// Applies the plan, rewrites every launch and drops CUDA's qualifiers. All other bytes stay,
/// unless a C++ compiler would reject them.
RewrittenSource rewriteHostSource(llvm::StringRef Bytes, const RewritePlan &Plan);

/// The symbols that a unit's object file will have.
struct ObjectSymbols {
  /// `Weak` ones may be defined more than once.
  std::set<std::string> Strong, Weak;
  /// Those that cu2cl's runtime does not define, and where each is declared.
  std::map<std::string, Position> Undefined;
};

struct HostCheck {
  /// The first few.
  std::vector<Note> Errors;
  /// None if Clang can make no code of it.
  std::optional<ObjectSymbols> Symbols;
};

/// Compiles plain C or C++ as far as its symbols. `Files`, by absolute path, overlay the disk.
HostCheck checkHostCode(llvm::StringRef Path, Language Kind, const std::vector<std::string> &Flags,
                        const std::map<std::string, llvm::StringRef> &Files);

/// Flags that make Clang accept the host code that GCC and nvcc accept.
std::vector<std::string> clangLeniencies(Language Kind);

} // namespace cu2cl::host

#endif
