// What the steps of one command share: its options, its scratch folder and its messages.

#ifndef CU2CL_NVCC_SESSION_H
#define CU2CL_NVCC_SESSION_H

#include "Options.h"
#include "cu2cl/Support/Process.h"
#include "llvm/ADT/Twine.h"

namespace cu2cl::nvcc {

enum ExitStatus { Done = 0, NotBuilt = 1, WrongUsage = 2 };

/// Functions that return `bool` give false after they have printed an error.
class Session {
public:
  explicit Session(Options Opts) : Opts(std::move(Opts)) {}

  bool report(Diagnostics &Diags) const;
  bool fail(const DiagnosticKind &Kind, const llvm::Twine &Message) const;
  /// With -v, prints a step as nvcc does.
  void trace(const llvm::Twine &Step) const;

  /// A new path that ends in `Name`, in a folder that goes when the session ends.
  std::optional<std::string> scratchFile(const llvm::Twine &Name);
  bool write(llvm::StringRef Path, llvm::StringRef Contents) const;

  /// Returns the exit status, or none if the program did not start or was killed.
  std::optional<int> run(const Words &Command) const;
  bool runHostCompiler(const Words &Arguments) const;

  const Options Opts;

private:
  std::optional<ScratchDirectory> Scratch;
  unsigned ScratchFiles = 0;
};

/// The words as a shell would need them.
std::string joinWords(const Words &Command);

} // namespace cu2cl::nvcc

#endif
