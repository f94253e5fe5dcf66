// Runs work in parallel, each piece in a process of its own, so that a crash loses only that piece.

#ifndef CU2CL_MIGRATE_JOBS_H
#define CU2CL_MIGRATE_JOBS_H

#include "CodeBase.h"
#include "cu2cl/Support/Cache.h"
#include "cu2cl/Translate/Stored.h"

#include <functional>

namespace cu2cl::migrate {

struct JobResult {
  std::string Bytes;
  /// The files that the result depends on. Without a list, the result is not kept.
  std::optional<std::vector<std::string>> Dependencies;
};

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
  /// Entries of `Cache` that another build of cu2cl made are ignored. Files are named from `Root`.
  JobRunner(unsigned Processes, DiskCache &Cache, std::string Root);

  /// `Activity` is a word such as `translating`, for the progress bar and for messages.
  void run(llvm::StringRef Activity, const std::vector<Job> &Jobs);

  /// Whether any of the unit's jobs had to run.
  bool workedOn(const Unit &U) const { return Worked.count(&U) != 0; }

private:
  unsigned Processes;
  DiskCache &Cache;
  std::string Root, ToolVersion;
  std::set<const Unit *> Worked;
};

} // namespace cu2cl::migrate

namespace cu2cl {

CU2CL_MEMBERS(migrate::JobResult, V.Bytes, V.Dependencies);
CU2CL_MEMBERS(migrate::KernelPort, V.Result, V.Found, V.Devices, V.Rejected, V.Diags);
CU2CL_MEMBERS(host::DeviceEdit, V.File, V.Range, V.Shape, V.HostNeeds, V.Text, V.Declaration,
              V.Name);
CU2CL_MEMBERS(host::HostKernel, V.Symbol, V.CudaName, V.Where, V.Reference, V.ParameterTypes,
              V.Obstacle);
CU2CL_MEMBERS(host::HostVariable, V.Symbol, V.Reference, V.MakeStatic);
CU2CL_MEMBERS(host::ResolvedInclude, V.Includer, V.Line, V.Quoted, V.Name, V.Target);
CU2CL_MEMBERS(host::LinkSymbols, V.Defined, V.Undefined);
CU2CL_MEMBERS(host::UnitAnalysis, V.Files, V.Includes, V.Edits, V.Kernels, V.Variables,
              V.HostSymbols, V.DeviceSymbols, V.RunsCodeAtStart, V.HadErrors, V.MissingHeaders);
CU2CL_MEMBERS(host::ObjectSymbols, V.Strong, V.Weak, V.Undefined);
CU2CL_MEMBERS(host::HostCheck, V.Errors, V.Symbols);

} // namespace cu2cl

#endif
