// What `cu2cl verify` asks of cu2cl-replay, and what it gets back.

#ifndef CU2CL_RECORDING_JOB_H
#define CU2CL_RECORDING_JOB_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace cu2cl::recording {

/// A negative value stands for the default of each type.
struct Tolerance {
  double Relative = -1, Absolute = -1;
};

struct Task {
  std::string File;
  /// Indices among the file's launches, and among the manifest's kernels.
  uint64_t Launch = 0, Kernel = 0;
};

struct Job {
  std::string Manifest, Source;
  /// Each starts with a space.
  std::string BuildOptions;
  uint64_t Device = 0;
  /// Seconds for each run of a kernel.
  unsigned TimeLimit = 0;
  Tolerance Allowed;
  bool DemotedFp64 = false;
  /// What stands for the address of a function or a vtable in this code.
  std::vector<uint64_t> FunctionNumbers;
  /// Relocate even the words whose type speaks against it.
  bool RelocateAll = false;
  /// Those of one kernel are best kept together.
  std::vector<Task> Tasks;

  unsigned buildTimeLimit() const { return std::max(TimeLimit, 60U); }
};

/// What is amiss in one field of all the elements behind one parameter.
struct Finding {
  /// As in `particles`, `particles[].velocity.y` and `particles[17].velocity.y`.
  std::string Parameter, Field, Element;
  /// The values of `Element`.
  std::string Recorded, Replayed;
  /// How many elements are not as recorded. If none, `Element` is one that varies.
  uint64_t Differing = 0;
  double LargestError = 0;
  /// The evidence that the values are not the kernel's to decide. Empty for a fault.
  std::string Cause;
};

/// From the best to the worst.
enum class Verdict { Same, OrderDependent, Skipped, Different, Failed };

/// What cu2cl-replay was about to do when it last wrote the outcome.
enum class Stage { Building, Running, Reordering, Done };

struct Outcome {
  Verdict State = Verdict::Failed;
  Stage Reached = Stage::Building;
  /// Why it failed or was skipped, or what else could not be done.
  std::string Reason;
  /// What the recording lacks that could explain a difference or a failure.
  std::string Excuse;
  /// Some words were not relocated although they look like addresses or handles.
  bool HasDoubtfulWords = false;
  double Seconds = 0;
  std::vector<Finding> Findings;

  bool isFault() const { return State >= Verdict::Different; }
};

/// cu2cl-replay takes a folder. It reads the job there, and writes each task's outcome.
inline std::string jobFile(const std::string &Folder) { return Folder + "/job"; }
inline std::string outcomeFile(const std::string &Folder, size_t Task) {
  return Folder + "/outcome-" + std::to_string(Task);
}

} // namespace cu2cl::recording

#endif
