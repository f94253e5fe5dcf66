#include "cu2cl/Support/Process.h"

#include "cu2cl/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <chrono>
#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <thread>

using namespace llvm;

namespace cu2cl {
namespace {

/// LLVM's own wait sets the process's one alarm, which threads cannot share.
Expected<ProcessResult> waitFor(pid_t Child, unsigned Seconds) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Deadline = Clock::now() + std::chrono::seconds(Seconds);
  ProcessResult Result;
  int Status = 0;
  for (pid_t Ended; (Ended = waitpid(Child, &Status, WNOHANG)) != Child;) {
    if (Ended < 0 && errno != EINTR)
      return errorCodeToError(errnoAsErrorCode());
    if (!Result.TimedOut && Clock::now() > Deadline) {
      kill(Child, SIGKILL);
      Result.TimedOut = true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (WIFSIGNALED(Status))
    Result.Signal = WTERMSIG(Status);
  else
    Result.ExitStatus = WEXITSTATUS(Status);
  return Result;
}

} // namespace

Expected<ScratchDirectory> ScratchDirectory::create() {
  SmallString<128> Root;
  if (std::error_code Failure = sys::fs::createUniqueDirectory("cu2cl", Root))
    return createStringError("cannot create a temporary folder: " + Failure.message());
  return ScratchDirectory(absolutePath(Root));
}

ScratchDirectory::~ScratchDirectory() {
  if (!Root.empty())
    (void)sys::fs::remove_directories(Root);
}

std::string ProcessResult::describeEnd() const {
  if (TimedOut)
    return "out of time";
  return Signal ? strsignal(Signal) : "exit status " + std::to_string(ExitStatus);
}

Expected<ProcessResult> runProcess(ArrayRef<std::string> Args, unsigned Seconds,
                                   const ScratchDirectory &Scratch) {
  std::string OutputPath = Scratch.path("output"), Failure;
  (void)sys::fs::remove(OutputPath);
  std::optional<StringRef> Redirects[] = {"", OutputPath, OutputPath};
  sys::ProcessInfo Child =
      sys::ExecuteNoWait(Args.front(), SmallVector<StringRef>(Args.begin(), Args.end()),
                         /*Env=*/std::nullopt, Redirects, /*MemoryLimit=*/0, &Failure);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError("cannot run '" + Args.front() + "': " + Failure);
  Expected<ProcessResult> Result = waitFor(Child.Pid, Seconds);
  if (ErrorOr<std::string> Output = readFile(OutputPath); Result && Output)
    Result->Output = std::move(*Output);
  return Result;
}

} // namespace cu2cl
