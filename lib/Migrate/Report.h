// What became of each file and kernel, and the three forms in which that is shown.

#ifndef CU2CL_MIGRATE_REPORT_H
#define CU2CL_MIGRATE_REPORT_H

#include "CodeBase.h"
#include "cu2cl/Abi/Manifest.h"

namespace cu2cl::migrate {

enum class KernelState { Done, Unbuilt, Blocked };
enum class FileState { Ported, Unbuilt, Partial, Failed, Copied, Skipped };

constexpr KernelState AllKernelStates[] = {KernelState::Done, KernelState::Unbuilt,
                                           KernelState::Blocked};
constexpr FileState AllFileStates[] = {FileState::Ported, FileState::Unbuilt, FileState::Partial,
                                       FileState::Failed, FileState::Copied,  FileState::Skipped};

struct KernelReport {
  const Unit *Owner;
  std::string Name;
  std::string Symbol;
  Position Where;
  /// Empty if it is blocked.
  std::string OpenCLName;
  KernelState State = KernelState::Blocked;
  /// The errors that hold it up.
  std::vector<const Diagnostic *> Blockers;
  /// Each file is by its whole path.
  std::vector<abi::Requirement> Requirements;
  /// Empty unless a recording was replayed with it.
  std::string Verdict;
};

struct FileReport {
  std::string Path;
  FileState State = FileState::Copied;
  /// Why it was skipped.
  std::string Reason;
  std::vector<std::string> Outputs;
  std::vector<const Unit *> Units;
  std::vector<const Diagnostic *> Problems;
};

/// One kind of error.
struct Blocker {
  const DiagnosticKind *Kind;
  unsigned Kernels = 0;
  std::set<std::string> Files;
};

struct Report {
  explicit Report(const CodeBase &Code);

  const CodeBase &Code;
  /// By path.
  std::vector<FileReport> Files;
  std::vector<KernelReport> Kernels;
  /// The one that holds up most kernels comes first.
  std::vector<Blocker> Blockers;
  std::set<std::string> Devices;
  /// Each header that was not found, with the files and lines that include it.
  std::map<std::string, std::set<std::pair<std::string, unsigned>>> MissingHeaders;

  size_t count(KernelState State) const;
  size_t count(FileState State) const;
  /// The report's name for a file that Clang or a diagnostic names.
  std::string pathOf(const std::string &File) const;
};

llvm::StringRef nameOf(KernelState State);
llvm::StringRef nameOf(FileState State);

/// `Reused` is the number of units that an earlier run had already done.
void printSummary(const Report &Result, size_t Reused, llvm::raw_ostream &Out);
std::string jsonReport(const Report &Result);
/// Fills in the page's template.
std::string htmlReport(const Report &Result, llvm::StringRef Template);

} // namespace cu2cl::migrate

#endif
