// Does the port compute the same? Replays recorded launches with OpenCL C, in child processes.

#ifndef CU2CL_VERIFY_VERIFY_H
#define CU2CL_VERIFY_VERIFY_H

#include "cu2cl/Recording/Job.h"
#include "cu2cl/Recording/Recording.h"
#include "cu2cl/Support/Diagnostics.h"
#include "cu2cl/Validate/Validate.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace cu2cl::verify {

using recording::Verdict;

/// The files in `Folder` that belong to a recording, oldest first.
std::vector<std::string> recordingFiles(const std::string &Folder);

struct Recording {
  /// Reports one that is missing, empty or damaged, and warns of what the recorder left out.
  static std::optional<Recording> open(const std::string &Folder, Diagnostics &Diags);

  std::string Folder;
  std::deque<recording::RecordedProcess> Processes;
};

struct KernelCode {
  std::string Manifest, Source;
  /// What messages call the source.
  std::string Name;
  /// `-DNAME[=VALUE]` and `-UNAME`.
  std::vector<std::string> Macros, IncludeFolders;
};

/// One file's kernels.
struct Subject {
  KernelCode Code;
  /// What `Code` was before any edit. An excuse for a difference holds only if this needs it too.
  /// Without it, the code that a program built by cu2cl was recorded with stands in.
  std::optional<KernelCode> Unedited;
  /// By symbol. Those that are not here are placed by the manifest.
  std::map<std::string, Position> Places;
  bool DemotedFp64 = false;
};

/// A translation, as bytes that a migrated tree keeps beside the file that its owner edits.
std::string storeUnedited(const Subject &Translated);
/// Nothing if the bytes are damaged, or of another version.
std::optional<Subject> loadUnedited(llvm::StringRef Bytes);

/// The text of an OpenCL C file. Reports one that cannot be read.
std::optional<std::string> readOpenCL(const std::string &Path, Diagnostics &Diags);

struct Options {
  /// The device, and the time for each run of a kernel.
  ValidationOptions Device;
  recording::Tolerance Allowed;
};

struct LaunchVerdict {
  const recording::RecordedProcess *Process;
  const recording::Launch *Recorded;
  /// An index in `Verification::Devices`.
  size_t Device = 0;
  recording::Outcome Result;
};

struct KernelVerdict {
  /// An index among the subjects.
  size_t Subject;
  std::string Name, Symbol;
  Position Where;
  /// Each launch, for each device.
  std::vector<LaunchVerdict> Launches;
  bool SamplesImages = false;

  /// The name of the worst verdict, or `uncovered`.
  llvm::StringRef state(std::optional<size_t> Device = std::nullopt) const;
};

struct Verification {
  const Recording *Recorded;
  std::vector<std::string> Devices;
  std::vector<KernelVerdict> Kernels;
  /// The recorded kernels that no subject has, and their numbers of launches.
  std::map<std::string, size_t> OtherKernels;
};

/// Reports each launch that is not as recorded, and each kernel that none covers. Gives nothing if
/// no launch could be tried.
std::optional<Verification> verify(const Recording &Recorded, const std::vector<Subject> &Subjects,
                                   const Options &Chosen, Diagnostics &Diags);

/// The manifest of the recorded module that has most of the kernels that `Source` defines, and that
/// comes from `CudaFile` if several do. Only programs that cu2cl built have any.
std::optional<std::string> recordedManifest(const Recording &Recorded, llvm::StringRef Source,
                                            llvm::StringRef CudaFile);

/// A table for each device.
void printTable(const Verification &Result, llvm::raw_ostream &Out);
/// As in `3 same, 1 uncovered`.
std::string summary(const Verification &Result);
/// docs/verify.md describes it.
llvm::json::Object toJson(const Verification &Result);

} // namespace cu2cl::verify

#endif
