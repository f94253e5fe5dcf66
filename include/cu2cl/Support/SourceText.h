// The text of one source file, as Clang should see it. Source.h applies this to all files.

#ifndef CU2CL_SUPPORT_SOURCETEXT_H
#define CU2CL_SUPPORT_SOURCETEXT_H

#include "cu2cl/Support/Diagnostics.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <system_error>

namespace cu2cl {

constexpr unsigned MaxBracketDepth = 1000;

struct CleanSource {
  std::string Text;
  /// Why the file must be refused. Its position has no file name.
  std::optional<Diagnostic> Refusal;
  /// What was not ASCII, outside comments and literals, with its offset in `Text`.
  std::vector<std::pair<size_t, std::string>> StrayCharacters;
};

/// Gives the name to use for `#include "Name"` or `#include <Name>`.
using IncludeSpeller = llvm::function_ref<std::string(llvm::StringRef Name, bool Quoted)>;

/// Decodes to UTF-8 with `\n` line ends, makes unusual spaces plain and joins launch chevrons.
/// Every line keeps its number, and every literal its value.
CleanSource cleanSource(llvm::StringRef Bytes, IncludeSpeller SpellInclude = nullptr);

Position positionAt(llvm::StringRef Text, size_t Offset, std::string File);

/// Reports why `readFile` failed.
void reportUnreadable(llvm::StringRef Path, std::error_code Reason, Diagnostics &Diags);

} // namespace cu2cl

#endif
