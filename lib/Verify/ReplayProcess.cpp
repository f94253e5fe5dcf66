// Runs cu2cl-replay, and turns its crashes and hangs into outcomes.

#include "BuildLog.h"
#include "Steps.h"
#include "cu2cl/Support/Files.h"
#include "cu2cl/Support/Replace.h"
#include "cu2cl/Support/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>

using namespace llvm;
using namespace cu2cl::recording;

namespace cu2cl::verify {
namespace {

/// Completes the outcome of the task at which the process ended.
void explainEnd(Outcome &Last, const ProcessResult &Process, const Job &Work) {
  bool WasBuilding = Last.Reached == Stage::Building;
  std::string Who = WasBuilding ? "the driver's compiler" : "it";
  unsigned TimeLimit = WasBuilding ? Work.buildTimeLimit() : Work.TimeLimit;
  if (Process.Signal == SIGALRM)
    Last.Reason = Who + " did not end within " + utostr(TimeLimit) + " s";
  else if (!Process.succeeded())
    Last.Reason = Who + " crashed (" + Process.describeEnd() + ")";
  if (Last.Reached == Stage::Reordering)
    Last.Reason = "other orders of its threads could not be tried: " + Last.Reason;
}

} // namespace

Expected<std::vector<Outcome>> replay(Job Work, const KernelCode &Code) {
  Work.Manifest = Code.Manifest;
  Work.Source = markSource(Code.Source, Code.Macros);
  std::vector<Outcome> Outcomes;
  while (!Work.Tasks.empty()) {
    Expected<ScratchDirectory> Scratch = ScratchDirectory::create();
    if (!Scratch)
      return Scratch.takeError();
    std::string Folder = Scratch->path(".");
    Work.BuildOptions.clear();
    // Drivers split their options at spaces, which a folder's own name may have.
    auto LinkTo = [&](size_t Index) { return Scratch->path("include-" + utostr(Index) + ".d"); };
    for (auto [Index, Included] : enumerate(Code.IncludeFolders)) {
      // The options are part of the key of a driver's cache.
      if (!StringRef(Code.Source).contains("include"))
        break;
      if (std::error_code Failure = sys::fs::create_link(absolutePath(Included), LinkTo(Index)))
        return errorCodeToError(Failure);
      Work.BuildOptions += " -I" + LinkTo(Index);
    }
    if (Error Failure = writeFileAtomically(jobFile(Folder), encode(Work)))
      return Failure;
    // It times each step itself.
    Expected<ProcessResult> Process =
        runProcess({installPrefix() + "/bin/cu2cl-replay", Folder}, UINT_MAX, *Scratch);
    if (!Process)
      return Process.takeError();
    size_t Count = 0;
    while (ErrorOr<std::string> Bytes = readFile(outcomeFile(Folder, Count))) {
      Outcomes.push_back(decode<Outcome>(*Bytes));
      ++Count;
    }
    if (!Count)
      return createStringError("cu2cl-replay did not start (" + Process->describeEnd() + ")\n" +
                               Process->Output);
    Work.Tasks.erase(Work.Tasks.begin(), Work.Tasks.begin() + Count);
    Outcome &Last = Outcomes.back();
    if (Last.Reached != Stage::Done)
      explainEnd(Last, *Process, Work);
    Last.Reason = StringRef(nameSource(Last.Reason, Code.Name)).rtrim().str();
    for (auto [Index, Included] : enumerate(Code.IncludeFolders))
      Last.Reason = replaced(Last.Reason, LinkTo(Index), Included);
    if (Last.Reached == Stage::Building)
      Outcomes.insert(Outcomes.end(), std::exchange(Work.Tasks, {}).size(), Outcome(Last));
  }
  return Outcomes;
}

} // namespace cu2cl::verify
