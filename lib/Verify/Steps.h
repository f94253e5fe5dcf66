// The parts of a verification.

#ifndef CU2CL_LIB_VERIFY_STEPS_H
#define CU2CL_LIB_VERIFY_STEPS_H

#include "cu2cl/Abi/Manifest.h"
#include "cu2cl/Verify/Verify.h"
#include "llvm/Support/Error.h"

namespace cu2cl::diag {
#include "cu2cl/Support/Diagnostics/Verify.def"
} // namespace cu2cl::diag

namespace cu2cl::verify {

inline std::string nameInSource(const abi::KernelInfo &Kernel) {
  return recording::sourceName(Kernel.Symbol.empty() ? Kernel.Name : Kernel.Symbol);
}

struct Match {
  const recording::RecordedProcess *Process;
  const recording::Launch *Recorded;
  /// Indices among the manifests, and among that one's kernels.
  size_t Manifest, Kernel;
  /// The kernel has the recorded one's name, but other parameters.
  bool IsStale = false;
};

/// Finds each launch's kernel. Counts in `Others`, by name, the launches that have none.
std::vector<Match> matchLaunches(const Recording &Recorded,
                                 const std::vector<abi::Manifest> &Manifests,
                                 std::map<std::string, size_t> &Others);

/// Runs `Work` with `Code` in as many processes as it takes, and gives an outcome for each task.
llvm::Expected<std::vector<recording::Outcome>> replay(recording::Job Work, const KernelCode &Code);

/// The source, and then each file that it includes, once.
std::string textWithIncludes(const KernelCode &Code);

void reportVerdicts(const Verification &Result, Diagnostics &Diags);

llvm::StringRef nameOf(Verdict State);

} // namespace cu2cl::verify

#endif
