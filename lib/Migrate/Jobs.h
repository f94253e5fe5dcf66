// Runs work in parallel, each piece in a process of its own, so that a crash loses only that piece.

#ifndef CU2CL_MIGRATE_JOBS_H
#define CU2CL_MIGRATE_JOBS_H

#include "Archive.h"
#include "JobCache.h"

#include <functional>

namespace cu2cl::migrate {

struct JobResult {
  std::string Bytes;
  /// The files that the result depends on. Without a list, the result is not kept.
  std::optional<std::vector<std::string>> Dependencies;
};
CU2CL_MEMBERS(JobResult, V.Bytes, V.Dependencies);

struct Job {
  /// Is told if the process crashes.
  Unit *Subject;
  /// Everything but files that the result depends on.
  std::string Key;
  /// Runs in the child process.
  std::function<JobResult()> Work;
  /// Runs in this process.
  std::function<void(llvm::StringRef Bytes)> Accept;
};

class JobRunner {
public:
  JobRunner(unsigned Processes, JobCache &Cache) : Processes(Processes), Cache(Cache) {}

  /// `Activity` is a word such as `translating`, for the progress bar and for messages.
  void run(llvm::StringRef Activity, const std::vector<Job> &Jobs);

  /// Whether any of the unit's jobs had to run.
  bool workedOn(const Unit &U) const { return Worked.count(&U) != 0; }

private:
  unsigned Processes;
  JobCache &Cache;
  std::set<const Unit *> Worked;
};

} // namespace cu2cl::migrate

#endif
