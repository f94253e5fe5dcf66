// Runs other programs, and survives them.

#ifndef CU2CL_SUPPORT_PROCESS_H
#define CU2CL_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace cu2cl {

/// A temporary folder, removed with its contents.
class ScratchDirectory {
public:
  static llvm::Expected<ScratchDirectory> create();
  ScratchDirectory(ScratchDirectory &&Other) noexcept : Root(std::exchange(Other.Root, "")) {}
  ~ScratchDirectory();

  std::string path(llvm::StringRef Name) const { return Root + "/" + Name.str(); }

private:
  explicit ScratchDirectory(std::string Root) : Root(std::move(Root)) {}

  std::string Root;
};

struct ProcessResult {
  int ExitStatus = 0;
  /// The signal that ended it, or 0.
  int Signal = 0;
  bool TimedOut = false;
  /// Its standard output and standard error together.
  std::string Output;

  bool succeeded() const { return !ExitStatus && !Signal && !TimedOut; }
  /// As in `Segmentation fault` or `exit status 3`.
  std::string describeEnd() const;
};

/// Runs the program whose path is `Args[0]`, and kills it after `Seconds`. Thread-safe.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> Args, unsigned Seconds,
                                         const ScratchDirectory &Scratch);

} // namespace cu2cl

#endif
